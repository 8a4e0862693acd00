"""What the two Gibbs samplers share: random draws, the layout of words, and the course of a run."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import gammaln

from interfield.models.simd import (
    LANES,
    Floats,
    Lanes,
    aligned_zeros,
    count_within,
    lane_of,
    load,
    running_sums,
    spread,
    step,
    within,
)
from interfield.models.topics.model import Documents, TopicSettings

RandomState = NDArray[np.uint64]
"""The state of a SplitMix64 generator. Calling NumPy's would cost as much as weighing the topics."""
Ints = NDArray[np.int32]
Offsets = NDArray[np.int64]
UnsignedIndices = NDArray[np.uint32]
"""Indices for a kernel. They are unsigned, since numba checks every signed index for being negative."""

Report = Callable[[int, float], None]
"""Called with the number of sweeps done and the latest log-likelihood per word. It may raise to stop the run.
"""

WORDS_PER_CALL = 100_000
"""A kernel returns to Python after about this many words, so that it can be interrupted and threads can sync.
"""
MOST_THREADS = 4
"""The most threads of one sampler. With more, each would mostly be copying the others' draws."""
SWEEPS_PER_MEASURE = 20
"""The log-likelihood is measured once in this many sweeps."""
SWEEPS_PER_SAMPLE = 5
"""The states that are averaged into the result lie this many sweeps apart."""


def random_state(random: Generator) -> RandomState:
    """Seed a kernel's random generator. The state is padded, so that threads share no cache line."""
    return random.integers(2**64, size=16, dtype=np.uint64)


@step
def uniforms(state: RandomState) -> tuple[np.float32, np.float32]:
    """Draw two uniform numbers in [0, 1), and advance the generator."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    high, low = np.int32(bits >> np.uint64(40)), np.int32(bits & np.uint64(0xFFFFFF))
    unit = np.float32(2**-24)
    return np.float32(high) * unit, np.float32(low) * unit


@step
def total(masses: Lanes) -> np.float32:
    """Return the sum over the lanes of a SIMD vector."""
    return lane_of(running_sums(masses), LANES - 1)


@step
def draw(sums: Floats, size: int, masses: Lanes, target: np.float32) -> np.uint32:
    """Sample an index among ``size`` weights, by where ``target`` falls in their total, without branching.

    The weights stand in rows of ``LANES``. ``sums`` holds the running sums down each lane, and ``masses``
    is its last row. First a lane is drawn, and then a row within it.
    """
    ends = running_sums(masses)
    lane = min(count_within(ends, spread(target)), LANES - 1)
    rests, rows = spread(target) - (ends - masses), spread(0)
    for at in range(0, size - LANES, LANES):
        rows = rows + within(load(sums, at), rests)
    # Rounding may point past the end.
    return np.uint32(min(int(lane_of(rows, lane)) * LANES + lane, size - 1))


class Tokens(NamedTuple):
    """Every occurrence of a word, paper after paper."""

    starts: UnsignedIndices
    words: UnsignedIndices

    @classmethod
    def of(cls, counts: csr_array) -> "Tokens":
        starts = np.concatenate([[0], np.cumsum(counts.sum(axis=1))]).astype(np.uint32)
        return cls(starts, np.repeat(counts.indices.astype(np.uint32), counts.data))

    def papers(self) -> Ints:
        """The paper of each token."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    def rounds(self, threads: int) -> list[list[tuple[int, int]]]:
        """Split a sweep into rounds. A round has a range of papers for each thread, with about equally many
        words.
        """
        calls = -(-len(self.words) // (WORDS_PER_CALL * threads)) * threads
        cuts = np.searchsorted(self.starts, np.linspace(0, len(self.words), calls, endpoint=False))
        ranges = list(pairwise([*cuts.tolist(), len(self.starts) - 1]))
        return [ranges[first : first + threads] for first in range(0, calls, threads)]


class MarkovChain(Protocol):
    """The state of a sampler."""

    @property
    def tokens(self) -> Tokens: ...

    @property
    def word_topic(self) -> Floats: ...

    def sweep(self, first: int, last: int) -> None:
        """Resample each word of the papers from ``first`` up to ``last``."""

    def copy_draws(self, other: Self, first: int, last: int) -> None:
        """Copy what another chain drew for those papers."""


def threads_for(words: int, offered: int) -> int:
    """Return how many of the offered threads a sampler uses. With few words it is one, which is exact."""
    return int(max(min(offered, MOST_THREADS, words // WORDS_PER_CALL), 1))


def run(
    chains: Sequence[MarkovChain], topics: int, settings: TopicSettings, report: Report
) -> Iterator[float]:
    """Run the Gibbs sweeps. At each state that belongs in the average, pause and yield its weight.

    Each thread has its own copy of the chain. In a round, the threads sample different papers without seeing
    each other's draws, which is the only approximation. Then each copies the others' draws, so that all are
    equal again.
    """
    rounds, sampled = chains[0].tokens.rounds(len(chains)), sampled_sweeps(settings)
    if not rounds:
        return
    word_topic = chains[0].word_topic[:, :topics]
    likelihood = log_likelihood(word_topic, settings.word_prior)
    with ThreadPoolExecutor(len(chains)) as pool:

        def each(function: Callable[[MarkovChain, Turns], None], turns: Turns) -> None:
            others = [pool.submit(function, chain, turns) for chain in chains[1:]]
            function(chains[0], turns)
            for other in others:
                other.result()

        for number in range(1, settings.iterations + 1):
            for ranges in rounds:
                report(number - 1, likelihood)
                each(_sweep, turns := list(zip(chains, ranges, strict=True)))
                each(_copy_draws, turns)
            if number in sampled:
                yield 1 / len(sampled)
            if number in (1, settings.iterations) or number % SWEEPS_PER_MEASURE == 0:
                likelihood = log_likelihood(word_topic, settings.word_prior)
    report(settings.iterations, likelihood)


Turns = list[tuple[MarkovChain, tuple[int, int]]]


def _sweep(chain: MarkovChain, turns: Turns) -> None:
    chain.sweep(*next(papers for owner, papers in turns if owner is chain))


def _copy_draws(chain: MarkovChain, turns: Turns) -> None:
    for other, papers in turns:
        if other is not chain:
            chain.copy_draws(other, *papers)


def select(documents: Documents, papers: NDArray[np.intp]) -> tuple[Documents, Ints]:
    """Return some papers with their authors renumbered, and those authors' former indices."""
    teams = documents.authors[papers]
    authors, renumbered = np.unique(teams.indices, return_inverse=True)
    teams = csr_array((teams.data, renumbered, teams.indptr), shape=(len(papers), len(authors)))
    part = Documents(
        documents.words[papers], teams, documents.venues[papers], documents.homes[authors], documents.domains
    )
    return part, authors.astype(np.int32)


def tally(rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]) -> csr_array:
    """How often each (row, column) occurs."""
    # Copying frees the memory that the repeated cells took before they were summed.
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape).copy()


def table(counts: csr_array, width: int) -> Floats:
    """Convert sparse counts to a kernel's layout: dense, aligned, and padded with zeros to ``width``."""
    wide = csr_array((counts.data, counts.indices, counts.indptr), (counts.shape[0], width), np.float32)
    return wide.toarray(out=aligned_zeros(*wide.shape))


def log_likelihood(word_topic: Floats, word_prior: float) -> float:
    """Return log P(words | their topics) with φ integrated out, divided by the number of words.

    If no word is assigned yet, return the log-likelihood of a uniform guess.
    """
    totals = word_topic.sum(axis=0, dtype=np.float64)
    if not totals.any():
        return -float(np.log(len(word_topic)))
    counts = word_topic[word_topic > 0].astype(np.float64)
    prior_mass = len(word_topic) * word_prior
    words = np.sum(gammaln(counts + word_prior) - gammaln(word_prior))
    topics = np.sum(gammaln(totals + prior_mass) - gammaln(prior_mass))
    return float((words - topics) / totals.sum())


def sampled_sweeps(settings: TopicSettings) -> range:
    """The sweeps whose state is averaged: the last, and some before it, none in the first half."""
    return range(settings.iterations, settings.iterations // 2, -SWEEPS_PER_SAMPLE)[: settings.samples]


def no_report(sweeps: int, likelihood: float) -> None:
    """A ``Report`` that does nothing."""
