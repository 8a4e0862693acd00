"""Training examples for the rankers: queries on a corpus's earlier years, answered by its last ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, Mask, columns_of, inverse, largest, row
from interfield.corpus.corpus import Corpus
from interfield.models.encoder.space import Space
from interfield.models.ranker import candidates
from interfield.models.ranker.candidates import walks_from
from interfield.models.ranker.context import Context
from interfield.models.ranker.features import Features
from interfield.models.walk.random_walk import AT_ONCE, Engine, transitions, walk

MOST_QUERIES = 2_000
MOST_PAPERS = 100_000
"""Each query costs a pass over the corpus. So the rankers of a larger one learn from a part of it."""
_CENTRES = 100
_HIDDEN_YEARS = 3
_MOST_HIDDEN = 0.45


@dataclass(frozen=True)
class TrainingExample:
    """One query's candidates, with their features, plain scores and labels."""

    asker: int
    """The author who asks, or the paper whose text does."""
    features: Features
    plain: Floats
    right: Mask
    """Which of the candidates are answers."""
    answers: int
    """How many answers there are, among the candidates or not."""


def first_hidden_year(corpus: Corpus) -> int:
    """Return the year that starts the holdout: the last three, or fewer if they hold over 45% of papers."""
    dated = corpus.years[corpus.years > 0]
    years = range(corpus.now - _HIDDEN_YEARS + 1, corpus.now)
    return next((year for year in years if (dated >= year).sum() <= _MOST_HIDDEN * len(dated)), corpus.now)


def neighbourhoods(corpus: Corpus, year: int, random: Generator) -> Indices:
    """Sample ``MOST_PAPERS`` papers from before a year, and add the later ones by the same people.

    They are the papers of those nearest to a few authors, so that people keep their co-authors and their
    careers. Only the past decides who is near.
    """
    past = (corpus.years > 0) & (corpus.years < year)
    ties = corpus.ties(past * inverse(corpus.team_sizes - 1))
    lately = corpus.works @ (past * corpus.freshness(3))
    restarts = np.bincount(
        random.choice(len(lately), _CENTRES, p=lately / lately.sum()), minlength=len(lately)
    )
    near = walk(transitions(ties), restarts.astype(float)) * inverse(ties.sum(axis=1))
    nearest = corpus.teams.multiply(near + 1e-30 * random.random(len(near))).max(axis=1).toarray()
    chosen = largest(nearest * past, MOST_PAPERS)
    return np.union1d(chosen, np.flatnonzero((corpus.years >= year) & (nearest >= nearest[chosen[-1]])))


class Holdout:
    """A corpus split at a year into the ``past`` and the hidden papers that its authors wrote later."""

    def __init__(self, corpus: Corpus, space: Space, year: int) -> None:
        self.past, known = corpus.before(year)
        self.past_space = space and space.take(corpus.papers_before(year))
        self._corpus, self._space = corpus, space
        self._papers = np.flatnonzero((corpus.years >= year) & corpus.makes_ties)
        self._teams = corpus.teams[self._papers][:, known]
        self._members: dict[tuple[int, bool], Mask] = {}

    def askers(self, random: Generator) -> list[int]:
        """Sample authors who later wrote with a known author, preferring new ties across domains."""
        partners = self._partners.tocoo()
        pairs = partners.row != partners.col
        askers, others = partners.row[pairs], partners.col[pairs]
        if not len(askers):
            return []
        abroad = self.past.homes[askers].multiply(self.past.homes[others]).sum(axis=1) == 0
        crossing = askers[abroad & (self.past.coauthors[askers, others] == 0)]
        shuffled = random.permutation(np.unique(askers))
        return shuffled[np.argsort(~np.isin(shuffled, crossing), kind="stable")][:MOST_QUERIES].tolist()

    def texts(self, random: Generator) -> list[int]:
        """Sample hidden papers that have a known author, as indices among the hidden papers."""
        return random.permutation(np.flatnonzero(np.diff(self._teams.indptr)))[:MOST_QUERIES].tolist()

    def people_examples(
        self, context: Context, engine: Engine, askers: list[int], random: Generator
    ) -> Iterator[TrainingExample]:
        """Yield for each asker an example on all their later co-authors, and one on the new ones."""
        chunks = (askers[first : first + AT_ONCE] for first in range(0, len(askers), AT_ONCE))
        walks = (walked for chunk in chunks for walked in walks_from(context, chunk, engine))
        for asker, walked in zip(askers, walks, strict=True):
            own = row(self.past.works, asker)
            select = candidates.for_asker(context, asker, own, walked)
            for new in (False, True):
                barred = columns_of(self.past.teams, own) if new else [asker]
                later = np.setdiff1d(row(self._partners, asker), barred)
                if len(later):
                    eligible = self._field_of(later, random, home=new, shunned=row(self.past.homes, asker))
                    eligible[barred] = False
                    yield from _example(asker, select(eligible), later, eligible)

    def text_examples(
        self, context: Context, texts: list[int], random: Generator
    ) -> Iterator[TrainingExample]:
        for text in texts:
            stems, writers = self._corpus.wording.of(self._papers[text]), row(self._teams, text)
            if len(known := stems[context.tfidf.papers_with[stems] > 0]):
                eligible = self._field_of(writers, random, home=False, shunned=writers[:0])
                closeness = None
                if self._space:
                    closeness = context.space.closeness(self._space.vectors[self._papers[text]])
                selected = candidates.for_text(context, known, closeness, eligible)
                yield from _example(text, selected, writers, eligible)

    @cached_property
    def _partners(self) -> csr_array:
        return (self._teams.T @ self._teams).tocsr()

    def _field_of(self, people: Indices, random: Generator, *, home: bool, shunned: Indices) -> Mask:
        """The members of a domain that one of the people is in, and if possible not of a shunned one."""
        theirs = columns_of(self.past.homes if home else self.past.memberships, people)
        if not len(theirs):
            return np.ones(len(self.past.author_ids), bool)
        others = theirs[~np.isin(theirs, shunned)]
        domain = random.choice(others if len(others) else theirs)
        if (domain, home) not in self._members:
            wanted = np.arange(len(self.past.domain_names)) == domain
            self._members[domain, home] = self.past.members(wanted, home=home)
        return self._members[domain, home].copy()


def _example(
    asker: int, selected: candidates.Candidates, answers: Indices, eligible: Mask
) -> Iterator[TrainingExample]:
    """Yield one training example, or none if there is no candidate."""
    if len(selected.people):
        features = {name: values.astype(np.float32) for name, values in selected.describe().items()}
        right = np.isin(selected.people, answers)
        yield TrainingExample(
            asker, features, selected.plain[selected.people], right, int(eligible[answers].sum())
        )
