"""The seven methods of Table 2 in Tang, Wu, Sun and Su (KDD 2012).

The paper's queries are authors. A problem in words stands in for one through its closest authors and, in a
walk, its topics (section 4.3). With both an asker and a problem, each has half the weight, except in
``content``, which compares the problem's words alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from interfield.models.arrays import Floats, inverse, largest
from interfield.models.corpus.tfidf import cosines
from interfield.models.ranking.context import Basis
from interfield.models.ranking.query import Ask
from interfield.models.walk.random_walk import Engine, WalkDesign, topic_edges

_SEEDS = 5
_KATZ_DAMPING = 0.005
_KATZ_STEPS = 6


def content(basis: Basis, asks: Sequence[Ask], engine: Engine) -> Floats:
    """Eq. 6: the cosine of the query's words with all of a person's."""
    return np.array([cosines(basis.space.people, ask.subject) for ask in asks])


def collaborative_filtering(basis: Basis, asks: Sequence[Ask], engine: Engine) -> Floats:
    """Eq. 7: those in the source domain vote for their co-authors, by how far they share the asker's."""
    corpus = basis.corpus
    ties = corpus.coauthors.sign()
    lengths = inverse(np.sqrt(np.diff(ties.indptr)))[:, None]
    seeds = np.column_stack([_seeds(basis, ask) for ask in asks])
    alike = lengths * (ties @ (ties @ (lengths * seeds)))
    return (ties @ (alike * np.column_stack([_peers(basis, ask) for ask in asks]))).T


def hybrid(basis: Basis, asks: Sequence[Ask], engine: Engine) -> Floats:
    """Eq. 8, with μ = 0.5."""
    return (content(basis, asks, engine) + collaborative_filtering(basis, asks, engine)) / 2


def katz(basis: Basis, asks: Sequence[Ask], engine: Engine) -> Floats:
    """The sum over all paths of co-authors, each damped by its length.

    The path of no steps counts, or a problem's closest authors would rank below their own co-authors.
    """
    ties = basis.corpus.coauthors.sign()
    paths = np.column_stack([_seeds(basis, ask) for ask in asks])
    total = paths.copy()
    for _ in range(_KATZ_STEPS):
        paths = _KATZ_DAMPING * (ties @ paths)
        total += paths
    return total.T


@dataclass(frozen=True)
class Walk:
    """Eq. 1, on the graph that the design describes."""

    design: WalkDesign

    def __call__(self, basis: Basis, asks: Sequence[Ask], engine: Engine) -> Floats:
        return engine(self.design, np.column_stack([self._restart(basis, ask) for ask in asks])).T

    def _restart(self, basis: Basis, ask: Ask) -> Floats:
        topics: Floats = np.zeros(len(basis.topics.domains))
        if ask.problem is not None and self.design.topics != "none":
            joined = topic_edges(basis.topics, self.design).sum(axis=0) > 0
            topics = _strongest(basis.inference.topics_of(ask.problem) * joined)
        return _with_asker(ask, np.concatenate([_closest(basis, ask), topics]))


def _seeds(basis: Basis, ask: Ask) -> Floats:
    """Weights on the authors who stand for the query."""
    return _with_asker(ask, _closest(basis, ask))


def _closest(basis: Basis, ask: Ask) -> Floats:
    if ask.problem is None:
        return np.zeros(len(basis.corpus.author_ids))
    return _strongest(cosines(basis.space.people, ask.subject))


def _with_asker(ask: Ask, problem: Floats) -> Floats:
    """Weights that sum to 1, in which the asker counts for as much as all that stands for the problem."""
    weights = problem * inverse(problem.sum(keepdims=True))
    if ask.author is not None:
        weights[ask.author] += 1
    return weights * inverse(weights.sum(keepdims=True))


def _strongest(weights: Floats) -> Floats:
    kept, places = np.zeros_like(weights), largest(weights, _SEEDS)
    kept[places] = weights[places] / weights[places].sum()
    return kept


def _peers(basis: Basis, ask: Ask) -> Floats:
    """1 for each member of the source domain. With no source to be had, everybody is one."""
    corpus = basis.corpus
    sources = np.zeros(len(corpus.domain_names), bool)
    if ask.query.source:
        sources[basis.directory.domain(ask.query.source)] = True
    elif ask.author is not None:
        sources[corpus.homes[[ask.author]].indices] = True
    return 1.0 * (corpus.members(sources, home=False) | ~sources.any())
