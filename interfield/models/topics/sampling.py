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

Dice = NDArray[np.uint64]
"""The state of a SplitMix64 generator. Calling NumPy's would cost as much as weighing the topics."""
Ints = NDArray[np.int32]
Offsets = NDArray[np.int64]
Places = NDArray[np.uint32]
"""Indices for a kernel. Numba tests every signed one for counting from the end."""

Report = Callable[[int, float], None]
"""Told the sweeps done and the log-likelihood a word, as last measured. It may raise to stop the run."""

WORDS_A_CALL = 100_000
"""After about this many words a kernel returns to Python, where it can be interrupted and threads meet."""
MOST_THREADS = 4
"""Of one sampler. With more, each would spend longer on following the others than on its own words."""
SWEEPS_A_MEASURE = 20
SWEEPS_A_SAMPLE = 5


def dice(random: Generator) -> Dice:
    """Seed a kernel's random generator. The state is padded, so that threads share no cache line."""
    return random.integers(2**64, size=16, dtype=np.uint64)


@step
def uniforms(state: Dice) -> tuple[np.float32, np.float32]:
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

    starts: Places
    words: Places

    @classmethod
    def of(cls, counts: csr_array) -> "Tokens":
        starts = np.concatenate([[0], np.cumsum(counts.sum(axis=1))]).astype(np.uint32)
        return cls(starts, np.repeat(counts.indices.astype(np.uint32), counts.data))

    def papers(self) -> Ints:
        """The paper of each token."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    def rounds(self, threads: int) -> list[list[tuple[int, int]]]:
        """In each round, a range of papers for each thread. All hold about the same number of words."""
        calls = -(-len(self.words) // (WORDS_A_CALL * threads)) * threads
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
        """Draw anew for each word of the papers from ``first`` up to ``last``."""

    def follow(self, other: Self, first: int, last: int) -> None:
        """Take over what another chain drew for those papers."""


def threads_for(words: int, offered: int) -> int:
    """Return how many of the offered threads a sampler uses. A small one uses one, and is then exact."""
    return int(max(min(offered, MOST_THREADS, words // WORDS_A_CALL), 1))


def run(
    chains: Sequence[MarkovChain], topics: int, settings: TopicSettings, report: Report
) -> Iterator[float]:
    """Run the Gibbs sweeps, and yield at each state to be averaged its weight in the average.

    The chains begin alike, and each has a thread. In a round they draw for different papers, unaware of each
    other, which is the one approximation. Then each follows the others, and they are alike again.
    """
    rounds, sampled = chains[0].tokens.rounds(len(chains)), sampled_sweeps(settings)
    if not rounds:
        return
    word_topic = chains[0].word_topic[:, :topics]
    likelihood = log_likelihood(word_topic, settings.word_prior)
    with ThreadPoolExecutor(len(chains)) as pool:

        def each(job: Callable[[MarkovChain, Turns], None], turns: Turns) -> None:
            others = [pool.submit(job, chain, turns) for chain in chains[1:]]
            job(chains[0], turns)
            for other in others:
                other.result()

        for number in range(1, settings.iterations + 1):
            for ranges in rounds:
                report(number - 1, likelihood)
                each(_sweep, turns := list(zip(chains, ranges, strict=True)))
                each(_follow, turns)
            if number in sampled:
                yield 1 / len(sampled)
            if number in (1, settings.iterations) or number % SWEEPS_A_MEASURE == 0:
                likelihood = log_likelihood(word_topic, settings.word_prior)
    report(settings.iterations, likelihood)


Turns = list[tuple[MarkovChain, tuple[int, int]]]


def _sweep(chain: MarkovChain, turns: Turns) -> None:
    chain.sweep(*next(papers for owner, papers in turns if owner is chain))


def _follow(chain: MarkovChain, turns: Turns) -> None:
    for other, papers in turns:
        if other is not chain:
            chain.follow(other, *papers)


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
    # The copy lets go of the room that the repeats took.
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape).copy()


def table(counts: csr_array, width: int) -> Floats:
    """Convert sparse counts to a kernel's layout: dense, aligned, and padded with zeros to ``width``."""
    wide = csr_array((counts.data, counts.indices, counts.indptr), (counts.shape[0], width), np.float32)
    return wide.toarray(out=aligned_zeros(*wide.shape))


def log_likelihood(word_topic: Floats, word_prior: float) -> float:
    """log P(words | their topics) with φ integrated out, divided by the number of words.

    With no word counted yet, it is what the first one will have: an even guess.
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
    return range(settings.iterations, settings.iterations // 2, -SWEEPS_A_SAMPLE)[: settings.samples]


def unwatched(sweeps: int, likelihood: float) -> None:
    """A ``Report`` that tells nobody."""
