"""Statistics of authors and papers that the ranker's features use and that no query changes."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from interfield.models.arrays import Floats, inverse
from interfield.models.corpus.corpus import Corpus


class Statistics:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.newest, self.recent, self.lasting = map(corpus.freshness, (1.5, 3, 8))
        """Three weights for each paper, which fade at different speeds."""
        self.closeness = inverse(corpus.team_sizes - 1)
        """The share of an author's attention that each co-author on a paper gets."""
        self.output = corpus.works @ self.recent

    @cached_property
    def ties(self) -> csr_array:
        """Authors by authors, by recency and team size."""
        return self._corpus.ties(self.recent * self.closeness)

    @cached_property
    def strengths(self) -> Floats:
        return self.ties.sum(axis=1)

    @cached_property
    def degrees(self) -> Floats:
        return np.diff(self.ties.indptr).astype(float)

    @cached_property
    def citers(self) -> csr_array:
        """Cited papers by citing papers."""
        return self._corpus.citations.T.tocsr()

    @cached_property
    def times_cited(self) -> Floats:
        return self.citers @ self.recent
