"""The graph that each method walks: authors, then topics. ``cypher/walk/project.cypher`` is its twin."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from scipy.sparse import block_array, csr_array

from interfield.models.arrays import Floats, incidence, inverse, scale_rows
from interfield.models.corpus.corpus import Corpus
from interfield.models.topics.model import TopicModel
from interfield.models.walk.random_walk import RESTART_PROBABILITY, Walker


@dataclass(frozen=True)
class WalkDesign:
    topics: Literal["none", "home", "collaborative"] = "none"
    """Which topics join the co-authors: none, each domain's own, or CTL's collaboration topics."""
    topic_share: float = 0.1
    """The share of an author's weight that leads to topics."""
    alignment_weight: float = 0.15
    """What an ``ALIGNED_WITH`` edge counts for, beside a new paper."""
    memory: float | None = None
    """With None, every co-author weighs 1. Otherwise a paper shares its weight among an author's co-authors
    on it, and that weight falls by a factor of e in this many years."""
    restart_probability: float = RESTART_PROBABILITY


CTL = WalkDesign("collaborative", topic_share=0.2, memory=5)


class Engine(Protocol):
    """Computes a walk a column. Restarts are on the authors and then the topics, scores on the authors."""

    def __call__(self, design: WalkDesign, restarts: Floats) -> Floats: ...


class MatrixEngine:
    """The ``python`` engine. It builds each graph once."""

    def __init__(self, corpus: Corpus, topics: TopicModel) -> None:
        self._corpus, self._topics = corpus, topics
        self._walkers: dict[WalkDesign, Walker] = {}

    def __call__(self, design: WalkDesign, restarts: Floats) -> Floats:
        if design not in self._walkers:
            self._walkers[design] = Walker(adjacency(self._corpus, self._topics, design))
        walker = self._walkers[design]
        scores = walker(restarts[: walker.nodes], design.restart_probability)
        return scores[: len(self._corpus.author_ids)]


def adjacency(corpus: Corpus, model: TopicModel, design: WalkDesign) -> csr_array:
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
    return (
        model.home_interests
        if design.topics == "home"
        else model.interests.multiply(model.collaborative).tocsr()
    )


def _matched_topics(model: TopicModel) -> csr_array:
    """Eq. 2 as printed: a term of the one topic plus a term of the other, spread over the other's domain."""
    in_domain = incidence(model.domains[:, None].tolist(), model.reach.shape[1]).T.tocsr()
    terms = model.reach @ scale_rows(in_domain, inverse(2 * in_domain.sum(axis=1)))
    return terms + terms.T
