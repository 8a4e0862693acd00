"""Who meets a need, and the paper and the sentence that show it."""

from functools import cached_property

import numpy as np

from interfield.corpus.arrays import Floats, Indices, Mask
from interfield.schema.answers import NeedEvidence
from interfield.search.engine import Search
from interfield.search.people import best_interest, best_papers
from interfield.search.quotes import Quotes
from interfield.search.showing import Showing


class Proof:
    """One column of the table of people by needs. A person meets the need if a paper of theirs shows it.

    So does an interest that they have stated, which is never counted or cited as a paper.
    """

    def __init__(self, search: Search, shown: Showing) -> None:
        self.shown, self._corpus = shown, search.corpus
        self._quotes = [Quotes(search, hits) for hits in shown.searches]

    @cached_property
    def papers(self) -> Indices:
        """How many of each author's papers show the need."""
        teams = self._corpus.teams[np.flatnonzero(self.shown.papers)]
        return np.bincount(teams.indices, minlength=teams.shape[1])

    @cached_property
    def met(self) -> Mask:
        return self._corpus.writers(self.shown.papers > 0)

    def cited(self, person: int, most: int) -> list[int]:
        """Return a person's best papers of those that show the need, or else of those that bear on it."""
        return best_papers(self._corpus, self._scores(person), person, most)

    def stated(self, person: int) -> int | None:
        """Return the best of a person's stated interests, by the same rule."""
        return best_interest(self._corpus, self._scores(person), person)

    def _scores(self, person: int) -> Floats:
        return self.shown.papers if self.met[person] else self.shown.relevance

    def quote(self, paper: int) -> str:
        alternative = np.argmax([hits.relevance[paper] for hits in self.shown.searches])
        return self._quotes[alternative].of(paper)

    def evidence(self, person: int) -> NeedEvidence:
        corpus, need = self._corpus, self.shown.need
        if not (cited := self.cited(person, 1)):
            if (interest := self.stated(person)) is None:
                return NeedEvidence(need, met=False)
            return NeedEvidence(need, bool(self.met[person]), quote=corpus.titles[interest], stated=True)
        (paper,), count = cited, int(self.papers[person])
        year = int(corpus.years[paper]) or None
        return NeedEvidence(
            need, count > 0, corpus.paper_ids[paper], self.quote(paper), count, corpus.titles[paper], year
        )
