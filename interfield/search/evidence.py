"""Who meets a need, and the paper and the sentence that show it."""

from functools import cached_property

import numpy as np

from interfield.corpus.arrays import Indices, Mask
from interfield.schema.answers import NeedEvidence
from interfield.search.engine import Search
from interfield.search.people import best_papers
from interfield.search.quotes import Quotes
from interfield.search.showing import Showing


class Proof:
    """One column of the table of people by needs. A person meets the need if a paper of theirs shows it."""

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
        return self.papers > 0

    def cited(self, person: int, most: int) -> list[int]:
        """Return a person's best papers of those that show the need, or else of those that bear on it."""
        scores = self.shown.papers if self.met[person] else self.shown.relevance
        return best_papers(self._corpus, scores, person, most)

    def quote(self, paper: int) -> str:
        alternative = np.argmax([hits.relevance[paper] for hits in self.shown.searches])
        return self._quotes[alternative].of(paper)

    def evidence(self, person: int) -> NeedEvidence:
        corpus, need = self._corpus, self.shown.need
        if not (cited := self.cited(person, 1)):
            return NeedEvidence(need, met=False)
        (paper,), count = cited, int(self.papers[person])
        year = int(corpus.years[paper]) or None
        return NeedEvidence(
            need, count > 0, corpus.paper_ids[paper], self.quote(paper), count, corpus.titles[paper], year
        )
