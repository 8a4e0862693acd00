"""Sixteen walks at once, one in each lane of a vector. ``random_walk.walk`` is its plain twin."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee

from interfield.corpus.arrays import Indices, renumbered
from interfield.models.simd import LANES, Floats, aligned_zeros, kernel, load, prefetch, spread, store

_STRETCH = 2_048
_AHEAD = 32
"""So many edges ahead, the scores at the other end are asked for."""


class LaneWalker:
    def __init__(self, moves: csr_array) -> None:
        """Neighbours are put near each other in memory, and within a stretch nodes are sorted by degree."""
        near = reverse_cuthill_mckee(moves, symmetric_mode=True)
        order = near[np.lexsort((np.diff(moves.indptr)[near], np.arange(len(near)) // _STRETCH))]
        self._places, graph = renumbered(moves, order)
        self._starts, self._shares = graph.indptr.astype(np.uint64), graph.data
        self._sources = np.pad(graph.indices, (0, _AHEAD)).astype(np.uint32)

    def __call__(self, returning: Floats, onward: float, weights: list[float]) -> Floats:
        """Solve up to ``LANES`` walks. ``returning`` is τ · q, ``onward`` 1 - τ, ``weights`` Chebyshev's."""
        nodes, columns = np.divmod(np.flatnonzero(returning), returning.shape[1])
        before, scores = aligned_zeros(len(returning), LANES), aligned_zeros(len(returning), LANES)
        scores[self._places[nodes], columns] = returning[nodes, columns]
        homes = np.unique(self._places[nodes])
        returns, homes = scores[homes].ravel(), np.append(homes, -1)
        for weight in weights:
            factors = np.array([onward, weight, 1 - weight], np.float32)
            graph = (self._starts, self._sources, self._shares)
            _step(*graph, homes, returns, factors, scores.ravel(), before.ravel())
            before, scores = scores, before
        return scores.take(self._places, axis=0, out=before, mode="clip")[:, : returning.shape[1]]


@kernel
def _step(
    starts: NDArray[np.uint64],
    sources: NDArray[np.uint32],
    shares: Floats,
    homes: Indices,
    returns: Floats,
    factors: Floats,
    scores: Floats,
    before: Floats,
) -> None:
    """Write the next scores over ``before``. Walkers restart at ``homes``, which ascend, with ``returns``."""
    onward, weight, rest = spread(factors[0]), spread(factors[1]), spread(factors[2])
    home = 0
    for node in range(len(starts) - 1):
        after = spread(0)
        for edge in range(starts[node], starts[node + 1]):
            prefetch(scores, int(sources[edge + np.uint64(_AHEAD)]) * LANES)
            after = after + spread(shares[edge]) * load(scores, int(sources[edge]) * LANES)
        after = after * onward
        if node == homes[home]:
            after = after + load(returns, home * LANES)
            home += 1
        store(before, node * LANES, load(before, node * LANES) * rest + after * weight)
