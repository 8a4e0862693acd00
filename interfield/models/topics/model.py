"""The input, settings and result of topic training. Queries import this module, so it avoids numba."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices
from interfield.corpus.packing import indexed
from interfield.errors import InterfieldError

MOST_TOPICS = 2_000
"""The most topics that one domain may be given."""


@dataclass(frozen=True)
class Documents:
    """A corpus as the samplers see it."""

    words: csr_array
    """Papers by words, integer counts. A row may be empty."""
    authors: csr_array
    """Papers by authors, 1 where they wrote it, with sorted indices."""
    venues: NDArray[np.int32]
    """Each paper's venue, or -1 for none."""
    homes: NDArray[np.int32]
    """Each author's one training home, from 0 to ``domains - 1``."""
    domains: int
    """How many domains there are. A domain may be nobody's home."""


@dataclass(frozen=True)
class TopicSettings:
    """The choices of ACT and CTL, each with its symbol in Tang, Wu, Sun and Su (KDD 2012)."""

    topics: int | None = None
    """T, the topics of each domain. ``None`` chooses for each domain from its size."""
    iterations: int = 300
    """Sweeps over the words, in each of the two stages."""
    samples: int = 10
    """How many of the late sweeps are averaged into the weights of authors and papers."""
    topic_prior: float = 0.1
    """α. The smaller it is, the fewer topics an author has."""
    word_prior: float = 0.01
    """β. The smaller it is, the fewer words a topic has."""
    venue_prior: float = 0.1
    """μ. The smaller it is, the fewer venues a topic has."""
    venue_weight: float = 0.1
    """The power of ACT's venue factor: 1 is the model as published, and 0 ignores venues."""
    single_prior: float = 0.1
    """γ, the prior weight of one author as the source of a word in a collaborated paper."""
    pair_prior: float = 3.0
    """γ_t, the prior weight of a pair of authors with different homes."""
    collaboration_threshold: float = 0.005
    """ε, the share of the words of two domains' pairs above which a topic is a collaboration topic."""

    def __post_init__(self) -> None:
        if self.topics is not None:
            self._require("topics", 1, MOST_TOPICS, whole=True)
        for name in ("iterations", "samples"):
            self._require(name, 1, 1_000_000, whole=True)
        # Beyond these bounds a product of priors leaves the range of the samplers' float32.
        for name in ("topic_prior", "word_prior", "venue_prior", "single_prior", "pair_prior"):
            self._require(name, 0.0001, 10_000)
        for name in ("venue_weight", "collaboration_threshold"):
            self._require(name, 0, 1)

    def _require(self, name: str, least: float, most: float, *, whole: bool = False) -> None:
        value = getattr(self, name)
        is_number = isinstance(value, int if whole else int | float) and not isinstance(value, bool)
        if not (is_number and least <= value <= most):
            kind = "whole number" if whole else "number"
            raise InterfieldError(f"{name} is {value!r}. Give a {kind} from {least:,} to {most:,}.")

    @classmethod
    def paper(cls, topics: int) -> Self:
        """The published model: α = 50/T, and the venue factor at full weight."""
        cls(topics=topics)  # Refuses a bad number before anything is divided by it.
        return cls(topics=topics, topic_prior=50 / topics, venue_weight=1.0)

    def topics_for(self, papers: int) -> int:
        """Return a domain's number of topics, from the number of papers by the people whose home it is."""
        return self.topics or min(max(round(math.sqrt(papers) * 0.6), 1), 128)


@dataclass(frozen=True)
class TopicModel:
    """A trained model with K topics in all, ordered by domain. Its weights are already pruned and rounded."""

    domains: NDArray[np.int32]
    """Each topic's domain."""
    words: csr_array
    """K by words: how often each word was assigned to each topic, over both stages."""
    interests: csr_array
    """Authors by K: θ after smoothing, which may reach into the topics of a co-author's home."""
    home_interests: csr_array
    """Authors by K: θ of stage one. The row of an author whose papers are all collaborated is empty."""
    about: csr_array
    """Papers by K: the share of the paper's words."""
    collaborative: NDArray[np.bool_]
    """Whether each topic is a collaboration topic of at least one pair of domains that have met."""
    alignment: csr_array
    """K by K, upper triangle: how much two domains' collaboration topics go together among co-authors."""
    reach: csr_array
    """K by domains: ``home_interests`` summed over the authors, once for each co-author with that home."""


class Weights(NamedTuple):
    """The parts of a ``TopicModel`` that have a row for each author or paper."""

    interests: csr_array
    home_interests: csr_array
    about: csr_array


_ROUNDS = 10


class Inference:
    """Infers the topics of a new text from a trained model."""

    def __init__(self, model: TopicModel) -> None:
        self._model = model

    @indexed
    def _counts(self) -> csr_array:
        """Words by topics."""
        return self._model.words.T.tocsr()

    @indexed
    def _sizes(self) -> Floats:
        """Each topic's number of words, with the prior added."""
        return self._model.words.sum(axis=1) + TopicSettings.word_prior * self._model.words.shape[1]

    def topics_of(self, stems: Indices, prior: Floats | None = None) -> Floats:
        """Return a text's topic shares θ, by expectation-maximisation.

        It starts from ``prior``, or else from the topics' shares of the corpus.
        """
        words, counts = np.unique(stems, return_counts=True)
        phi = (self._counts[words].toarray() + TopicSettings.word_prior) / self._sizes
        theta = self._sizes / self._sizes.sum() if prior is None else prior
        for _ in range(_ROUNDS):
            theta = theta * ((counts / (phi @ theta)) @ phi) / len(stems)
        return theta
