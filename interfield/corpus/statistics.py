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
        """Each paper's weight by age, falling by a factor of e in 1.5 years."""
        return self._corpus.freshness(1.5)

    @indexed
    def recent(self) -> Floats:
        """Each paper's weight by age, falling by a factor of e in 3 years."""
        return self._corpus.freshness(3)

    @indexed
    def lasting(self) -> Floats:
        """Each paper's weight by age, falling by a factor of e in 8 years."""
        return self._corpus.freshness(8)

    @indexed
    def closeness(self) -> Floats:
        """For each paper, 1 divided by the number of co-authors that each of its authors has on it."""
        return inverse(self._corpus.team_sizes - 1)

    @indexed
    def output(self) -> Floats:
        """Each author's number of papers, weighted by ``recent``."""
        return self._corpus.works @ self.recent

    @indexed
    def ties(self) -> csr_array:
        """Authors by authors: their joint papers, each weighted by ``recent`` and ``closeness``."""
        return self._corpus.ties(self.recent * self.closeness)

    @indexed
    def strengths(self) -> Floats:
        """The sum of each author's ``ties``."""
        return self.ties.sum(axis=1)

    @indexed
    def degrees(self) -> Floats:
        """Each author's number of co-authors."""
        return np.diff(self.ties.indptr).astype(float)

    @indexed
    def citers(self) -> csr_array:
        """Cited papers by citing papers."""
        return self._corpus.citations.T.tocsr()

    @indexed
    def times_cited(self) -> Floats:
        """Each paper's citations from loaded papers, weighted by ``recent``."""
        return self.citers @ self.recent
