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
from interfield.models.ranking.context import Context
from interfield.models.ranking.query import ResolvedQuery
from interfield.models.walk.random_walk import Engine, WalkDesign, topic_edges

_SEEDS = 5
_KATZ_DAMPING = 0.005
_KATZ_STEPS = 6


def content(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """Eq. 6: the cosine of the query's words with all of a person's."""
    return np.array([cosines(context.tfidf.people, query.subject) for query in queries])


def collaborative_filtering(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """Eq. 7: those in the source domain vote for their co-authors, by how far they share the asker's."""
    corpus = context.corpus
    ties = corpus.coauthors.sign()
    lengths = inverse(np.sqrt(np.diff(ties.indptr)))[:, None]
    seeds = np.column_stack([_seeds(context, query) for query in queries])
    alike = lengths * (ties @ (ties @ (lengths * seeds)))
    return (ties @ (alike * np.column_stack([_peers(context, query) for query in queries]))).T


def hybrid(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """Eq. 8, with μ = 0.5."""
    return (content(context, queries, engine) + collaborative_filtering(context, queries, engine)) / 2


def katz(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """The sum over all paths of co-authors, each damped by its length.

    The path of no steps counts, or a problem's closest authors would rank below their own co-authors.
    """
    ties = context.corpus.coauthors.sign()
    paths = np.column_stack([_seeds(context, query) for query in queries])
    total = paths.copy()
    for _ in range(_KATZ_STEPS):
        paths = _KATZ_DAMPING * (ties @ paths)
        total += paths
    return total.T


@dataclass(frozen=True)
class Walk:
    """Eq. 1, on the graph that the design describes."""

    design: WalkDesign

    def __call__(self, context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
        return engine(self.design, np.column_stack([self._restart(context, query) for query in queries])).T

    def _restart(self, context: Context, query: ResolvedQuery) -> Floats:
        topics: Floats = np.zeros(len(context.topics.domains))
        if query.problem is not None and self.design.topics != "none":
            joined = topic_edges(context.topics, self.design).sum(axis=0) > 0
            topics = _strongest(context.inference.topics_of(query.problem) * joined)
        return _with_asker(query, np.concatenate([_closest(context, query), topics]))


def _seeds(context: Context, query: ResolvedQuery) -> Floats:
    """Weights on the authors who stand for the query."""
    return _with_asker(query, _closest(context, query))


def _closest(context: Context, query: ResolvedQuery) -> Floats:
    if query.problem is None:
        return np.zeros(len(context.corpus.author_ids))
    return _strongest(cosines(context.tfidf.people, query.subject))


def _with_asker(query: ResolvedQuery, problem: Floats) -> Floats:
    """Weights that sum to 1, in which the asker counts for as much as all that stands for the problem."""
    weights = problem * inverse(problem.sum(keepdims=True))
    if query.author is not None:
        weights[query.author] += 1
    return weights * inverse(weights.sum(keepdims=True))


def _strongest(weights: Floats) -> Floats:
    kept, places = np.zeros_like(weights), largest(weights, _SEEDS)
    kept[places] = weights[places] / weights[places].sum()
    return kept


def _peers(context: Context, query: ResolvedQuery) -> Floats:
    """1 for each member of the source domain. With no source to be had, everybody is one."""
    corpus = context.corpus
    sources = np.zeros(len(corpus.domain_names), bool)
    if query.asked.source:
        sources[context.directory.domain(query.asked.source)] = True
    elif query.author is not None:
        sources[corpus.homes[[query.author]].indices] = True
    return 1.0 * (corpus.members(sources, home=False) | ~sources.any())
