"""How well each person knows a proposal's subject.

affinity(person) = the mean similarity of their three nearest papers to the proposal

An interest that they have stated stands for a whole line of work, so if one is nearer than that mean, its
similarity is their affinity. Nothing is scaled within a proposal, so affinities compare across proposals.
"""

import numpy as np

from interfield.corpus.arrays import Floats, Indices, largest, row
from interfield.corpus.versions import once_each
from interfield.search.similarity import Representation, Similarity

NEAREST = 3


class Affinities:
    """Of the people in ``pool``, which is sorted."""

    def __init__(self, similarity: Similarity, pool: Indices) -> None:
        self._similarity, self._corpus, self.pool = similarity, (corpus := similarity.corpus), pool
        self._writers = pool[corpus.published[pool]]
        self._works = corpus.works[self._writers]
        self._papers = np.union1d(self._works.indices, np.flatnonzero(corpus.is_stated))
        self._owners = np.repeat(np.arange(len(self._writers)), np.diff(self._works.indptr))

    def similarities(self, proposal: Representation) -> Floats:
        return self._similarity.to(proposal, self._papers)

    def of(self, similarities: Floats) -> Floats:
        """Return the affinity of each of the pool. A paper that someone lacks counts as 0."""
        own, total = similarities[self._works.indices], np.zeros(len(self._corpus.author_ids))
        for _ in range(NEAREST):
            best = np.maximum.reduceat(own, self._works.indptr[:-1])
            total[self._writers] += best
            places = np.flatnonzero((own == best[self._owners]) & (own > 0))
            own[places[np.diff(self._owners[places], prepend=-1) > 0]] = 0
        total /= NEAREST
        np.maximum.at(total, self._corpus.stated.authors, similarities[self._corpus.is_stated])
        return np.round(total[self.pool], 6)

    def nearest(self, similarities: Floats, person: int) -> Indices:
        """Return the papers and interests behind an affinity, without those far weaker than the best."""
        papers = row(self._corpus.portfolios, person)
        own = similarities[papers]
        best = papers[largest(own * (2 * own >= own.max()), NEAREST)]
        return np.array(once_each(self._corpus.titles, best), np.intp)
