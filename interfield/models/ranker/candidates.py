"""The few hundred candidates whom a ranker looks at, gathered from the walk, the topics and the text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from interfield.corpus.arrays import Floats, Indices, Mask, columns_of, largest, row, sum_of_rows
from interfield.models.ranker import features
from interfield.models.ranker.context import Context
from interfield.models.ranker.rankers import Ranker
from interfield.models.walk.random_walk import Engine, WalkDesign

WALK = WalkDesign("collaborative", topic_share=0.15, memory=3)
"""CTL's graph, with a shorter memory."""

_BY_PLAIN_SCORE = 250
_BY_TEXT = 150
_ASKERS_WORDS = 40


@dataclass(frozen=True)
class Candidates:
    """The authors whom a ranker scores for one query. ``describe`` computes their features."""

    plain: Floats
    """Every author's score without a ranker: the walk for an asker, similar papers' votes for a text."""
    people: Indices
    describe: Callable[[], features.Features]

    def scores(self, ranker: Ranker) -> Floats:
        """Score all authors: the candidates by the ranker, and the rest below them by their plain score."""
        if not ranker.weights or not len(self.people):
            return self.plain
        learned = np.zeros(len(self.plain))
        learned[self.people] = ranker.shares(self.describe())
        return _then(learned, self.plain)


def walks_from(context: Context, authors: Sequence[int], engine: Engine) -> Floats:
    """Return a row for each author: the scores of all authors under a walk that restarts there."""
    restarts = np.zeros(
        (len(context.corpus.author_ids) + len(context.topics.domains), len(authors)), np.float32
    )
    restarts[authors, np.arange(len(authors))] = 1
    return np.ascontiguousarray(engine(WALK, restarts).T, float)


def for_asker(context: Context, author: int, papers: Indices, walked: Floats) -> Callable[[Mask], Candidates]:
    """Return a function that selects the candidates from a mask of eligible authors.

    ``papers`` are the asker's, and ``walked`` holds the scores of a walk from the asker.
    """
    corpus, recent = context.corpus, context.statistics.recent
    words = sum_of_rows(context.tfidf.papers, papers, recent[papers])
    kept = largest(words, _ASKERS_WORDS)
    similarity = words[kept] @ context.tfidf.index[kept]
    by_text = corpus.works @ (similarity * similarity * recent)
    known, plain = np.unique(columns_of(corpus.teams, row(corpus.works, author))), _then(walked, by_text)

    def among(eligible: Mask) -> Candidates:
        strangers = eligible.copy()
        strangers[known] = False
        gathered = [largest(walked * strangers, _BY_PLAIN_SCORE), largest(by_text * strangers, _BY_TEXT)]
        people = np.unique(np.concatenate([known[eligible[known]], *gathered]))
        return Candidates(
            plain, people, partial(features.of_asker, context, people, author, walked, similarity)
        )

    return among


def for_text(context: Context, stems: Indices, closeness: Floats | None, eligible: Mask) -> Candidates:
    """Select the eligible authors of the recent papers that are most like a text, in words or in meaning.

    ``closeness`` is that of each paper's meaning, or None if there is no encoder.
    """
    works, statistics = context.corpus.works, context.statistics
    similarity = context.tfidf.similarity(context.tfidf.vector(stems))
    closeness = None if closeness is None else context.space.centred(closeness)
    alike = similarity if closeness is None else features.both(similarity, closeness)
    votes = works @ (alike * alike * alike * statistics.recent)
    # Whoever publishes much nearby is a likely author, even with no one paper that is close.
    nearby = (works @ (alike * statistics.recent) + 0.01 * alike.max() * statistics.output) * (votes > 0)
    people = np.union1d(largest(votes * eligible, _BY_PLAIN_SCORE), largest(nearby * eligible, _BY_TEXT))
    describe = partial(features.of_text, context, people, stems, similarity, closeness, votes)
    return Candidates(votes, people, describe)


def _then(first: Floats, rest: Floats) -> Floats:
    """The scores of ``first``. Whoever has none there follows, in the order of ``rest``."""
    if not rest.any():
        return first
    return np.where(first > 0, first, rest * (first.min(where=first > 0, initial=1) / 2 / rest.max()))
