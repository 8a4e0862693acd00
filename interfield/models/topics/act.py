"""The Author-Conference-Topic model, by collapsed Gibbs sampling: stage one of CTL, for one domain.

After Eq. 3 of Tang, Wu, Sun and Su (KDD 2012). A word w at venue c has an author a and a topic z, with

    P(a, z | rest) ∝ (n[a,z] + α)/(n[a] + Tα) · (m[w,z] + β)/(m[z] + Wβ) · ((k[c,z] + μ)/(k[z] + Cμ))^λ

n, m and k count the other words by author, word and venue, over T topics, W words and C venues. α, β, μ and λ
are the settings ``topic_prior``, ``word_prior``, ``venue_prior`` and ``venue_weight``.

Each step draws a word's topic and author together. Only two authors compete: the word's current one, and a
rival picked uniformly from the paper's other authors. The posterior is the same as if all competed, and a
word costs O(T) however large the team is.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator, SeedSequence
from scipy.sparse import csr_array

from interfield.models.simd import (
    LANES,
    Floats,
    aligned,
    aligned_zeros,
    kernel,
    load,
    padded,
    prefetch,
    prefetch_row,
    spread,
    step,
    store,
)
from interfield.models.topics.model import Documents, TopicSettings
from interfield.models.topics.sampling import (
    Ints,
    RandomState,
    Report,
    Tokens,
    UnsignedIndices,
    draw,
    no_report,
    random_state,
    run,
    table,
    tally,
    total,
    uniforms,
)


@dataclass(frozen=True)
class ActSetup:
    """Everything that one ACT fit needs. It can be pickled, and gives the same result wherever it runs."""

    documents: Documents
    topics: int
    settings: TopicSettings
    seed: SeedSequence
    threads: int = 1
    shards: int = 1
    """With more than one, ``shards.fit_in_shards`` runs the fit."""


@dataclass(frozen=True)
class Counts:
    """How many words ACT assigns to each topic: by word, by author and by paper.

    The counts by author and by paper are means over the samples.
    """

    words: csr_array
    """Words by topics, in the last sample."""
    authors: csr_array
    papers: csr_array


class ActChain(NamedTuple):
    """The state of the sampler, as plain arrays. Rows of floats are padded to whole SIMD vectors."""

    tokens: Tokens
    team_starts: UnsignedIndices
    teams: UnsignedIndices
    venues: Ints  # of each paper; -1 for none

    authors: UnsignedIndices  # of each token
    topics: UnsignedIndices  # of each token

    author_topic: Floats  # n[a,z]
    author_total: Floats  # n[a]
    word_topic: Floats  # m[w,z]
    topic_total: Ints  # m[z]
    venue_topic: UnsignedIndices  # k[c,z]
    venue_total: UnsignedIndices  # k[z]

    # The factors of the formula that do not depend on author or word, kept up to date.
    scale: Floats  # 1 / (m[z] + Wβ) in row 0, and in row 1 times (k[z] + Cμ)^-λ; 0 past the last topic
    venue_factor: Floats  # (k[c,z] + μ)^λ; row -1 is all ones
    venue_factor_of: Floats  # count -> (count + μ)^λ
    scale_of: Floats  # count -> (count + Cμ)^-λ

    sums: Floats  # scratch space for the running sums of one word's topic weights
    random_state: RandomState
    alpha: np.float32
    beta: np.float32

    def sweep(self, first: int, last: int) -> None:
        _sweep(self, first, last)

    def copy_draws(self, other: Self, first: int, last: int) -> None:
        _copy_draws(self, other.authors, other.topics, first, last)


def fit_act(setup: ActSetup, report: Report = no_report) -> Counts:
    """Fit one ACT model to papers that each have at least one author."""
    chains = start(setup)
    chain = chains[0]
    authors = csr_array((len(chain.author_total), setup.topics), dtype=np.float32)
    papers = csr_array((len(chain.venues), setup.topics), dtype=np.float32)
    for weight in run(chains, setup.topics, setup.settings, report):
        authors += weight * tally(chain.authors, chain.topics, authors.shape)
        papers += weight * tally(chain.tokens.papers(), chain.topics, papers.shape)
    return Counts(csr_array(chain.word_topic[:, : setup.topics]), authors, papers)


def start(setup: ActSetup) -> list[ActChain]:
    """Return an identical chain for each thread."""
    random, tokens = np.random.default_rng(setup.seed), Tokens.of(setup.documents.words)
    authors, topics = initial_assignments(setup, tokens, random)
    return [chain_at(setup, tokens, authors.copy(), topics.copy(), random) for _ in range(setup.threads)]


def initial_assignments(
    setup: ActSetup, tokens: Tokens, random: Generator
) -> tuple[UnsignedIndices, UnsignedIndices]:
    """Return a random initial author and topic for every word. The author is one of the word's paper."""
    teams, papers = setup.documents.authors, tokens.papers()
    authors = teams.indices[random.integers(teams.indptr[papers], teams.indptr[papers + 1])].astype(np.uint32)
    return authors, random.integers(setup.topics, size=len(papers), dtype=np.uint32)


def chain_at(
    setup: ActSetup, tokens: Tokens, authors: UnsignedIndices, topics: UnsignedIndices, random: Generator
) -> ActChain:
    """Build a sampler's state from an author and a topic for every word."""
    documents, settings, width = setup.documents, setup.settings, padded(setup.topics)
    known = np.unique(documents.venues[documents.venues >= 0])
    venues = np.where(documents.venues >= 0, np.searchsorted(known, documents.venues), -1).astype(np.int32)
    places = venues[tokens.papers()] % (len(known) + 1)
    venue_topic = tally(places, topics, (len(known) + 1, setup.topics)).toarray().astype(np.uint32)[:-1]
    venue_total = venue_topic.sum(axis=0, dtype=np.uint32)
    topic_total = np.bincount(topics, minlength=setup.topics).astype(np.int32)

    def powers(most: int, prior: float, exponent: float) -> Floats:
        return ((np.arange(most + 1) + prior) ** exponent).astype(np.float32)

    venue_factor_of = powers(
        venue_topic.sum(axis=1).max(initial=0), settings.venue_prior, settings.venue_weight
    )
    scale_of = powers(venue_total.sum(), max(len(known), 1) * settings.venue_prior, -settings.venue_weight)
    scale = 1 / (topic_total + max(documents.words.shape[1], 1) * settings.word_prior)
    return ActChain(
        tokens=tokens,
        team_starts=documents.authors.indptr.astype(np.uint32),
        teams=documents.authors.indices.astype(np.uint32),
        venues=venues,
        authors=authors,
        topics=topics,
        author_topic=table(tally(authors, topics, (len(documents.homes), setup.topics)), width),
        author_total=np.bincount(authors, minlength=len(documents.homes)).astype(np.float32),
        word_topic=table(tally(tokens.words, topics, (documents.words.shape[1], setup.topics)), width),
        topic_total=topic_total,
        venue_topic=venue_topic,
        venue_total=venue_total,
        scale=aligned(np.array([scale, scale * scale_of[venue_total]]), width),
        venue_factor=aligned(np.vstack([venue_factor_of[venue_topic], np.ones(setup.topics)]), width),
        venue_factor_of=venue_factor_of,
        scale_of=scale_of,
        sums=aligned_zeros(width),
        random_state=random_state(random),
        alpha=np.float32(settings.topic_prior),
        beta=np.float32(settings.word_prior),
    )


@kernel
def _sweep(chain: ActChain, first: int, last: int) -> None:
    """Resample the author and the topic of each word in the papers from ``first`` up to ``last``."""
    alpha, beta, words, size = chain.alpha, chain.beta, chain.tokens.words, len(chain.topic_total)
    prior_mass = np.float32(size) * alpha
    for paper in range(first, last):
        team = chain.teams[chain.team_starts[paper] : chain.team_starts[paper + 1]]
        venue = chain.venues[paper]
        scale, factor = chain.scale[int(venue >= 0)], chain.venue_factor[venue]
        for place in range(chain.team_starts[paper + 1], chain.team_starts[min(paper + 2, last)]):
            prefetch(chain.author_total, chain.teams[place])
            prefetch_row(chain.author_topic[chain.teams[place]])
        for token in range(chain.tokens.starts[paper], chain.tokens.starts[paper + 1]):
            word, author, topic = words[token], chain.authors[token], chain.topics[token]
            pick, toss = uniforms(chain.random_state)
            throw, _ = uniforms(chain.random_state)
            rival, spare = team[np.uint32(pick * np.float32(len(team) - 1))], team[-1]
            rival = spare if rival == author else rival
            soon = chain.word_topic[words[np.uint32(min(token + 3, len(words) - 1))]]
            _count(chain, word, venue, author, topic, -1)
            _rescale(chain, topic)

            n_author, n_rival = chain.author_topic[author], chain.author_topic[rival]
            m = chain.word_topic[word]
            per_author = np.float32(1) / (chain.author_total[author] + prior_mass)
            per_rival = np.float32(1) / (chain.author_total[rival] + prior_mass)
            prior, masses = spread(alpha * (per_author + per_rival)), spread(0)
            for z in range(0, size, LANES):
                theta = load(n_author, z) * spread(per_author) + load(n_rival, z) * spread(per_rival) + prior
                masses = masses + theta * ((load(m, z) + spread(beta)) * (load(scale, z) * load(factor, z)))
                store(chain.sums, z, masses)
                prefetch(soon, z)

            topic = draw(chain.sums, size, masses, throw * total(masses))
            stay, move = (n_author[topic] + alpha) * per_author, (n_rival[topic] + alpha) * per_rival
            author = rival if toss * (stay + move) < move else author

            chain.authors[token], chain.topics[token] = author, topic
            _count(chain, word, venue, author, topic, 1)
            _rescale(chain, topic)


@kernel
def _copy_draws(
    chain: ActChain, authors: UnsignedIndices, topics: UnsignedIndices, first: int, last: int
) -> None:
    """Copy another chain's authors and topics for those papers, and update the counts to match."""
    words = chain.tokens.words
    for paper in range(first, last):
        venue = chain.venues[paper]
        for token in range(chain.tokens.starts[paper], chain.tokens.starts[paper + 1]):
            soon = np.uint32(min(token + 8, chain.tokens.starts[last] - 1))
            for author, topic in ((chain.authors[soon], chain.topics[soon]), (authors[soon], topics[soon])):
                prefetch(chain.word_topic[words[soon]], topic)
                prefetch(chain.author_topic[author], topic)
            _count(chain, words[token], venue, chain.authors[token], chain.topics[token], -1)
            _count(chain, words[token], venue, authors[token], topics[token], 1)
            chain.authors[token], chain.topics[token] = authors[token], topics[token]
    for topic in range(len(chain.topic_total)):
        _rescale(chain, topic)


@step
def _count(chain: ActChain, word: int, venue: int, author: int, topic: int | np.uint32, change: int) -> None:
    """Add a word to the counts or take it out."""
    chain.word_topic[word, topic] += np.float32(change)
    chain.topic_total[topic] += change
    if venue >= 0:
        chain.venue_total[topic] += change
        chain.venue_topic[venue, topic] += change
        chain.venue_factor[venue, topic] = chain.venue_factor_of[chain.venue_topic[venue, topic]]
    chain.author_topic[author, topic] += np.float32(change)
    chain.author_total[author] += np.float32(change)


@step
def _rescale(chain: ActChain, topic: int | np.uint32) -> None:
    """Recompute a topic's entries of ``scale`` after its counts have changed."""
    word_mass = np.float32(len(chain.word_topic)) * chain.beta
    scale = np.float32(1) / (np.float32(chain.topic_total[topic]) + word_mass)
    chain.scale[0, topic], chain.scale[1, topic] = scale, scale * chain.scale_of[chain.venue_total[topic]]
