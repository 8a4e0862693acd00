"""Random walk with restart on an undirected, weighted graph (Eq. 1 of Tang, Wu, Sun and Su, KDD 2012).

    r = (1 - τ) · A D⁻¹ r + τ · q

A is the adjacency matrix, D its degrees, q the ``restarts``, τ the ``restart_probability`` and r the scores.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal, Protocol

import numpy as np
from scipy.sparse import block_array, csr_array, safely_cast_index_arrays

from interfield.corpus.arrays import Floats, Indices, incidence, inverse, renumbered, scale_rows
from interfield.corpus.corpus import Corpus
from interfield.corpus.packing import indexed
from interfield.models.topics.model import TopicModel

if TYPE_CHECKING:
    from interfield.models.walk.simd import LaneWalker

RESTART_PROBABILITY = 0.15
TOLERANCE = 1e-5
LARGE, LARGE_TOLERANCE = 500_000, 2e-3
"""A graph with more nodes than ``LARGE`` gets a looser tolerance.

There the walk takes most of an answer's time, and stopping sooner changes few of the first names.
"""
AT_ONCE = 16
"""How many walks the SIMD kernel computes together, in little more than the time of one."""
_FEWEST_FOR_KERNEL = 4
"""Fewer walks than this are computed with SciPy, and not with the SIMD kernel."""


def transitions(adjacency: csr_array) -> csr_array:
    """Return the transition matrix A D⁻¹. A node with no edges has a column of zeros."""
    data = adjacency.data * inverse(adjacency.sum(axis=0))[adjacency.indices]
    return csr_array((data, adjacency.indices, adjacency.indptr), shape=adjacency.shape)


def steps_for(tolerance: float, restart_probability: float) -> int:
    """Return how many steps ``walk`` needs to reach the tolerance, on any undirected graph."""
    return math.ceil(math.acosh(1 / tolerance) / math.acosh(1 / (1 - restart_probability)))


def walk(
    moves: csr_array,
    restarts: Floats,
    restart_probability: float = RESTART_PROBABILITY,
    steps: int | None = None,
) -> Floats:
    """Solve for r, one walk for each column of ``restarts``.

    The eigenvalues of an undirected graph's ``moves`` are real and within ±1, so Chebyshev's iteration
    applies. It needs under a third of the steps of plain iteration, and their number is known beforehand.
    """
    returning = restart_probability * restarts
    before, scores = np.zeros_like(returning), returning.copy()
    for weight in _chebyshev_weights(restart_probability, steps):
        after = moves @ scores
        after *= 1 - restart_probability
        after += returning
        after *= weight
        before *= 1 - weight
        before += after
        before, scores = scores, before
    return np.maximum(scores, 0)


@dataclass(frozen=True)
class _ByDegree:
    """A transition matrix with its nodes sorted by degree, which helps the processor's branch prediction."""

    order: Indices
    """For each sorted node, its original index."""
    places: Indices
    """For each original node, its sorted index."""
    moves: csr_array


class Walker:
    """Computes walks on one graph in float32: a few with SciPy, and more at once with the SIMD kernel.

    Both add in the same order, so a walk's scores do not depend on which other walks are computed with it.
    """

    def __init__(self, adjacency: Callable[[], csr_array]) -> None:
        self._adjacency = adjacency

    def __call__(self, restarts: Floats, restart_probability: float = RESTART_PROBABILITY) -> Floats:
        graph = self._graph
        restarts = restarts[: len(graph.order)].astype(np.float32, copy=False)
        steps = steps_for(LARGE_TOLERANCE if len(restarts) > LARGE else TOLERANCE, restart_probability)
        if restarts.shape[1] < _FEWEST_FOR_KERNEL:
            walks = (
                walk(graph.moves, column[graph.order], restart_probability, steps) for column in restarts.T
            )
            return np.array([scores[graph.places] for scores in walks]).T
        onward, weights = 1 - restart_probability, _chebyshev_weights(restart_probability, steps)
        blocks = (restarts[:, first : first + AT_ONCE] for first in range(0, restarts.shape[1], AT_ONCE))
        scores = np.hstack([self._lanes(restart_probability * block, onward, weights) for block in blocks])
        return np.maximum(scores, 0, out=scores)

    @indexed
    def _graph(self) -> _ByDegree:
        moves = transitions(self._adjacency())  # Memory access limits the speed, so 32 bits are used.
        cells = moves.data.astype(np.float32), *safely_cast_index_arrays(moves, np.int32)
        order = np.argsort(np.diff(moves.indptr), kind="stable")
        return _ByDegree(order, *renumbered(csr_array(cells, shape=moves.shape), order))

    @cached_property
    def _lanes(self) -> "LaneWalker":
        from interfield.models.walk.simd import LaneWalker

        return LaneWalker(renumbered(self._graph.moves, self._graph.places)[1])


def _chebyshev_weights(restart_probability: float, steps: int | None = None) -> list[float]:
    """Return the weights of Chebyshev's iteration for each step but the first, which only sets r = τ · q."""
    weights = [2.0]
    for _ in range((steps or steps_for(TOLERANCE, restart_probability)) - 1):
        weights.append(1 / (1 - (1 - restart_probability) ** 2 * weights[-1] / 4))
    return weights[1:]


@dataclass(frozen=True)
class WalkDesign:
    """Which graph a walk runs on, and how its edges are weighted."""

    topics: Literal["none", "home", "collaborative"] = "none"
    """Which topics join the co-authors: none, each domain's own, or CTL's collaboration topics."""
    topic_share: float = 0.1
    """The share of an author's weight that leads to topics."""
    alignment_weight: float = 0.15
    """The factor on the weight of an ``ALIGNED_WITH`` edge between two topics. A new paper has 1."""
    memory: float | None = None
    """The number of years in which a paper's weight falls by a factor of e.

    The paper's weight is divided among each author's co-authors on it. With None, every co-author weighs 1.
    """
    restart_probability: float = RESTART_PROBABILITY


CTL = WalkDesign("collaborative", topic_share=0.2, memory=5)


class Engine(Protocol):
    """Computes one walk for each column of ``restarts``, and returns the authors' scores.

    The rows of ``restarts`` are the authors, followed by the topics.
    """

    def __call__(self, design: WalkDesign, restarts: Floats) -> Floats: ...


class MatrixEngine:
    """The ``python`` engine. It builds each graph once."""

    def __init__(self, corpus: Corpus, topics: TopicModel) -> None:
        self._corpus, self._topics = corpus, topics
        self._walkers: dict[WalkDesign, Walker] = {}

    def __call__(self, design: WalkDesign, restarts: Floats) -> Floats:
        return self.walker(design)(restarts, design.restart_probability)[: len(self._corpus.author_ids)]

    def walker(self, design: WalkDesign) -> Walker:
        return self._walkers.setdefault(
            design, Walker(partial(adjacency, self._corpus, self._topics, design))
        )


def adjacency(corpus: Corpus, model: TopicModel, design: WalkDesign) -> csr_array:
    """Build the walk's graph over the authors and then, if the design has any, the topics."""
    if design.memory is None:
        ties = corpus.coauthors.sign()
        output = np.maximum(ties.sum(axis=1), 1)
    else:
        freshness = corpus.freshness(design.memory)
        ties = corpus.ties(freshness * inverse(corpus.team_sizes - 1))
        output = corpus.works @ freshness
    if design.topics == "none":
        return ties
    aligned = design.alignment_weight * (model.alignment + model.alignment.T)
    links = _matched_topics(model) if design.topics == "home" else aligned
    to_topics = scale_rows(topic_edges(model, design), output * design.topic_share / (1 - design.topic_share))
    graph = block_array([[ties, to_topics], [to_topics.T, links]], format="csr")
    graph.eliminate_zeros()
    return graph


def topic_edges(model: TopicModel, design: WalkDesign) -> csr_array:
    """Authors by topics: the interests that join the walk."""
    if design.topics == "home":
        return model.home_interests
    return model.interests.multiply(model.collaborative).tocsr()


def _matched_topics(model: TopicModel) -> csr_array:
    """Return the weights between topics for topic matching, by Eq. 2 as the paper prints it.

    The weight of two topics is the sum of each one's ``reach`` into the other's domain, divided by twice the
    number of topics in that domain.
    """
    in_domain = incidence(model.domains[:, None].tolist(), model.reach.shape[1]).T.tocsr()
    terms = model.reach @ scale_rows(in_domain, inverse(2 * in_domain.sum(axis=1)))
    return terms + terms.T
