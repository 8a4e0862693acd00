"""Statistics of authors and papers that the ranker's features use and that no query changes."""

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, inverse
from interfield.corpus.corpus import Corpus
from interfield.corpus.packing import indexed


class Statistics:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    @indexed
    def newest(self) -> Floats:
        """A weight for each paper, which fades with its age. ``recent`` and ``lasting`` fade more slowly."""
        return self._corpus.freshness(1.5)

    @indexed
    def recent(self) -> Floats:
        return self._corpus.freshness(3)

    @indexed
    def lasting(self) -> Floats:
        return self._corpus.freshness(8)

    @indexed
    def closeness(self) -> Floats:
        """The share of an author's attention that each co-author on a paper gets."""
        return inverse(self._corpus.team_sizes - 1)

    @indexed
    def output(self) -> Floats:
        return self._corpus.works @ self.recent

    @indexed
    def ties(self) -> csr_array:
        """Authors by authors, by recency and team size."""
        return self._corpus.ties(self.recent * self.closeness)

    @indexed
    def strengths(self) -> Floats:
        return self.ties.sum(axis=1)

    @indexed
    def degrees(self) -> Floats:
        return np.diff(self.ties.indptr).astype(float)

    @indexed
    def citers(self) -> csr_array:
        """Cited papers by citing papers."""
        return self._corpus.citations.T.tocsr()

    @indexed
    def times_cited(self) -> Floats:
        return self.citers @ self.recent
