"""The baselines of Table 2 in Tang et al., Cross-domain Collaboration Recommendation (KDD 2012).

Each gives a matrix of scores, queries by authors. The paper's queries are authors, so a text is represented
by its closest authors and, in a walk, its topics (section 4.3). An asker and a text each have half the
weight, except in ``content``, which compares the text's words alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from interfield.answers.recommend.query import ResolvedQuery
from interfield.corpus.arrays import Floats, inverse, largest
from interfield.corpus.tfidf import cosines
from interfield.models.ranker.context import Context
from interfield.models.walk.random_walk import Engine, WalkDesign, topic_edges

_SEEDS = 5
_KATZ_DAMPING = 0.005
_KATZ_STEPS = 6


def content(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """Eq. 6: the cosine of the query's TF-IDF vector with that of each author's pooled papers."""
    return np.array([cosines(context.tfidf.people, query.subject) for query in queries])


def collaborative_filtering(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """Eq. 7: Σ cos(asker, u) over an author's co-authors u in the source domain, comparing co-author sets."""
    corpus = context.corpus
    ties = corpus.coauthors.sign()
    lengths = inverse(np.sqrt(np.diff(ties.indptr)))[:, None]
    seeds = np.column_stack([_seeds(context, query) for query in queries])
    alike = lengths * (ties @ (ties @ (lengths * seeds)))
    return (ties @ (alike * np.column_stack([_peers(context, query) for query in queries]))).T


def hybrid(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """Eq. 8: μ · collaborative filtering + (1 - μ) · content, with μ = 0.5."""
    return (content(context, queries, engine) + collaborative_filtering(context, queries, engine)) / 2


def katz(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """The Katz index Σ βᵏ Aᵏ over paths of up to six steps in the co-author graph A, with β = 0.005.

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
    """Eq. 1: a random walk with restart at the query, on the graph that ``design`` describes."""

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
