"""Sixteen walks at once, one in each lane of a SIMD vector. ``random_walk.walk`` is the plain version."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee

from interfield.corpus.arrays import Indices, renumbered
from interfield.models.simd import LANES, Floats, aligned_zeros, kernel, load, prefetch, spread, store

_BLOCK = 2_048
"""Nodes are sorted by degree within blocks of this many."""
_PREFETCH_DISTANCE = 32
"""The kernel prefetches the scores that it will need this many edges later."""


class LaneWalker:
    def __init__(self, moves: csr_array) -> None:
        """Renumber the nodes for speed: neighbours close in memory, and by degree within a block."""
        near = reverse_cuthill_mckee(moves, symmetric_mode=True)
        order = near[np.lexsort((np.diff(moves.indptr)[near], np.arange(len(near)) // _BLOCK))]
        self._places, graph = renumbered(moves, order)
        self._starts, self._shares = graph.indptr.astype(np.uint64), graph.data
        self._sources = np.pad(graph.indices, (0, _PREFETCH_DISTANCE)).astype(np.uint32)

    def __call__(self, returning: Floats, onward: float, weights: list[float]) -> Floats:
        """Solve up to ``LANES`` walks. ``returning`` is τ · q, ``onward`` 1 - τ, ``weights`` Chebyshev's."""
        nodes, columns = np.divmod(np.flatnonzero(returning), returning.shape[1])
        before, scores = aligned_zeros(len(returning), LANES), aligned_zeros(len(returning), LANES)
        scores[self._places[nodes], columns] = returning[nodes, columns]
        restart_nodes = np.unique(self._places[nodes])
        restart_weights, restart_nodes = scores[restart_nodes].ravel(), np.append(restart_nodes, -1)
        for weight in weights:
            factors = np.array([onward, weight, 1 - weight], np.float32)
            graph = (self._starts, self._sources, self._shares)
            _step(*graph, restart_nodes, restart_weights, factors, scores.ravel(), before.ravel())
            before, scores = scores, before
        return scores.take(self._places, axis=0, out=before, mode="clip")[:, : returning.shape[1]]


@kernel
def _step(
    starts: NDArray[np.uint64],
    sources: NDArray[np.uint32],
    shares: Floats,
    restart_nodes: Indices,
    restart_weights: Floats,
    factors: Floats,
    scores: Floats,
    before: Floats,
) -> None:
    """Do one step of the iteration, and write the new scores over ``before``.

    ``restart_nodes`` lists the nodes at which any walk restarts, in ascending order.
    ``restart_weights`` has τ · q for each of them.
    """
    onward, weight, rest = spread(factors[0]), spread(factors[1]), spread(factors[2])
    restart = 0
    for node in range(len(starts) - 1):
        after = spread(0)
        for edge in range(starts[node], starts[node + 1]):
            prefetch(scores, int(sources[edge + np.uint64(_PREFETCH_DISTANCE)]) * LANES)
            after = after + spread(shares[edge]) * load(scores, int(sources[edge]) * LANES)
        after = after * onward
        if node == restart_nodes[restart]:
            after = after + load(restart_weights, restart * LANES)
            restart += 1
        store(before, node * LANES, load(before, node * LANES) * rest + after * weight)
