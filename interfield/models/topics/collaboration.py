"""Stage two of CTL (Eqs. 4 and 5 of Tang et al., KDD 2012): papers whose authors have different homes.

A word's source is one of the paper's authors A (s = 1) or one of its pairs P (s = 0). With n for stage one's
frozen counts, c for this stage's, and Z(v) for the topics of v's home:

    P(s=1, v, z)   ∝ (c[d,1] + γ)  /|A| · (c[v,z] + n[v,z] + α)/(c[v] + n[v] + |Z(v)|α) · φ[z,w]
    P(s=0, vv', z) ∝ (c[d,0] + γ_t)/|P| · (c[vv',z] + n[v,z] + n[v',z] + α)/(c[vv'] + n[v] + n[v'] + |Z|α) · φ

φ = (m[z,w] + β)/(m[z] + Wβ) over both stages. γ is the setting ``single_prior``, and γ_t ``pair_prior``.
Each step first proposes a rival source, by the first factor alone. It then draws a topic together with either
the current source or the rival, by the other two factors. The posterior is the same as if all sources
competed, and a word costs O(T) however large the team is. ``pairs.py`` explains the term *voice*.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator, SeedSequence
from scipy.sparse import csr_array

from interfield.models.simd import (
    LANES,
    Floats,
    Lanes,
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
from interfield.models.topics.pairs import Pairs, Voices, cross_home_pairs, voices_of
from interfield.models.topics.sampling import (
    Ints,
    Offsets,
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

UNASSIGNED = 2**32 - 1


@dataclass(frozen=True)
class StageOneCounts:
    """Stage one's counts over the K topics of all domains, which stage two reads and does not change."""

    topic_starts: Offsets
    """The index of each domain's first topic, followed by K."""
    words: csr_array
    """Words by K."""
    authors: csr_array
    """The authors of the collaborated papers by K."""


@dataclass(frozen=True)
class CollaborationCounts:
    """How many words stage two assigns to each of the K topics. All but ``words`` are means over samples."""

    words: csr_array
    """Words by K, over both stages."""
    authors: csr_array
    """Authors by K: the words of the author alone, plus those of every pair that they are in."""
    papers: csr_array
    pairs: Ints
    """The two authors of each pair, in a row."""
    shared: csr_array
    """K by domains: the words that pairs gave to a topic, by the home of the pair's other author."""


class CollaborationChain(NamedTuple):
    """The state of the sampler, as plain arrays. ``topics`` are numbered within the voice's home."""

    tokens: Tokens
    team_starts: UnsignedIndices
    teams: UnsignedIndices
    pairs: Pairs
    voice_table: Voices

    voices: UnsignedIndices  # of each token
    topics: UnsignedIndices  # of each token

    frozen: Floats  # n[v,z] + α
    frozen_total: Floats  # n[v] + |Z(v)|α
    voice_topic: Floats  # c[voice,z], by the voice's row
    coins: Ints  # c[d,s]
    word_topic: Floats  # m[w,z] over all domains' topics, with a spare vector at the end of each row
    topic_total: Ints  # m[z]
    scale: Floats  # 1 / (m[z] + Wβ), a row for each domain; 0 past its last topic

    # Room for the voices that compete for one word, up to two of each of two sources.
    candidates: UnsignedIndices
    offsets: UnsignedIndices  # where each one's weights begin in `sums`
    sums: Floats

    random_state: RandomState
    beta: np.float32
    gamma: np.float32
    gamma_t: np.float32

    def sweep(self, first: int, last: int) -> None:
        _sweep(self, first, last)

    def copy_draws(self, other: Self, first: int, last: int) -> None:
        _copy_draws(self, other.voices, other.topics, first, last)

    def all_topics(self) -> UnsignedIndices:
        """Each token's topic, among those of all domains."""
        return self.voice_table["first_topic"][self.voices] + self.topics


def fit_collaboration(
    documents: Documents,
    frozen: StageOneCounts,
    settings: TopicSettings,
    seed: SeedSequence,
    threads: int = 1,
    report: Report = no_report,
) -> CollaborationCounts:
    """Sample the collaborated papers against stage one's counts."""
    random = np.random.default_rng(seed)
    chains = [start(documents, frozen, settings, random) for _ in range(threads)]
    chain = chains[0]
    topic_count, speakers = len(chain.topic_total), chain.voice_table["speaker"]
    voices = csr_array((len(speakers), topic_count), dtype=np.float32)
    papers = csr_array((len(chain.coins), topic_count), dtype=np.float32)
    for weight in run(chains, topic_count, settings, report):
        voices += weight * tally(chain.voices, chain.all_topics(), voices.shape)
        papers += weight * tally(chain.tokens.papers(), chain.all_topics(), papers.shape)

    pairs = chain.pairs.authors
    every, paired, partners = np.arange(len(speakers)), np.arange(pairs.size), pairs[:, ::-1].ravel()
    credit = (len(documents.homes), len(every))
    return CollaborationCounts(
        words=csr_array(chain.word_topic[:, :topic_count]),
        authors=(tally(speakers, every, credit) + tally(partners, paired, credit)) @ voices,
        papers=papers,
        pairs=pairs,
        shared=(tally(documents.homes[partners], paired, (documents.domains, len(every))) @ voices).T.tocsr(),
    )


def start(
    documents: Documents, frozen: StageOneCounts, settings: TopicSettings, random: Generator
) -> CollaborationChain:
    """Return a chain with no word assigned yet, so that its first sweep starts from stage one's topics."""
    tokens, pairs, homes = Tokens.of(documents.words), cross_home_pairs(documents), documents.homes
    voice_table, sizes = voices_of(documents, pairs, frozen.topic_starts), np.diff(frozen.topic_starts)
    width = padded(int(sizes.max(initial=0)))

    known, at_home = frozen.authors.tocoo(), aligned_zeros(len(homes), width)
    at_home[known.row, known.col - frozen.topic_starts[homes[known.row]]] = known.data
    at_home += settings.topic_prior
    topic_total = frozen.words.astype(np.int32).sum(axis=0).astype(np.int32)
    word_mass, scale = max(frozen.words.shape[0], 1) * settings.word_prior, aligned_zeros(len(sizes), width)
    scale[np.arange(width) < sizes[:, None]] = 1 / (topic_total + word_mass)
    return CollaborationChain(
        tokens=tokens,
        team_starts=documents.authors.indptr.astype(np.uint32),
        teams=documents.authors.indices.astype(np.uint32),
        pairs=pairs,
        voice_table=voice_table,
        voices=np.full(len(tokens.words), UNASSIGNED, np.uint32),
        topics=np.zeros(len(tokens.words), np.uint32),
        frozen=at_home,
        frozen_total=(frozen.authors.sum(axis=1) + sizes[homes] * settings.topic_prior).astype(np.float32),
        voice_topic=aligned_zeros(int(voice_table["row"].max(initial=0)) + 1, width),
        coins=np.zeros((len(documents.venues), 2), np.int32),
        word_topic=table(frozen.words, padded(len(topic_total)) + LANES),
        topic_total=topic_total,
        scale=scale,
        candidates=np.zeros(32, np.uint32),
        offsets=np.zeros(32, np.uint32),
        sums=aligned_zeros(4 * width),
        random_state=random_state(random),
        beta=np.float32(settings.word_prior),
        gamma=np.float32(settings.single_prior),
        gamma_t=np.float32(settings.pair_prior),
    )


@kernel
def _sweep(chain: CollaborationChain, first: int, last: int) -> None:
    """Resample the voice and the topic of each word in the papers from ``first`` up to ``last``."""
    words, candidates, offsets = chain.tokens.words, chain.candidates, chain.offsets
    for paper in range(first, last):
        _prefetch_paper(chain, min(paper + 1, last - 1))
        _fill_shared_rows(chain, paper, 1)
        for token in range(chain.tokens.starts[paper], chain.tokens.starts[paper + 1]):
            word, voice = words[token], chain.voices[token]
            soon = chain.word_topic[words[np.uint32(min(token + 2, len(words) - 1))]]
            toss, pick = uniforms(chain.random_state)
            throw, _ = uniforms(chain.random_state)
            if voice != UNASSIGNED:
                _count(chain, paper, word, voice, chain.topics[token], -1)

            rival = _propose(chain, paper, toss, pick)
            entered = _add_candidates(chain, rival, 0)
            if voice != UNASSIGNED and voice != rival and voice != chain.voice_table[rival]["partner"]:
                entered = _add_candidates(chain, voice, entered)
            masses, size = spread(0), 0
            for place in range(entered):
                offsets[place] = size
                masses, size = _weigh(chain, word, soon, candidates[place], masses, size)

            drawn, place = draw(chain.sums, size, masses, throw * total(masses)), 0
            for later in range(1, 4):
                place += (later < entered) & (offsets[later] <= drawn)
            voice = candidates[place]
            topic = np.uint32(min(drawn - offsets[place], chain.voice_table[voice]["topics"] - np.uint32(1)))

            chain.voices[token], chain.topics[token] = voice, topic
            _count(chain, paper, word, voice, topic, 1)
        _fill_shared_rows(chain, paper, -1)


@kernel
def _copy_draws(
    chain: CollaborationChain, voices: UnsignedIndices, topics: UnsignedIndices, first: int, last: int
) -> None:
    """Copy another chain's voices and topics for those papers, and update the counts to match."""
    for paper in range(first, last):
        _fill_shared_rows(chain, paper, 1)
        for token in range(chain.tokens.starts[paper], chain.tokens.starts[paper + 1]):
            word, soon = chain.tokens.words[token], np.uint32(min(token + 8, chain.tokens.starts[last] - 1))
            coming = chain.word_topic[chain.tokens.words[soon]]
            prefetch(coming, chain.voice_table[voices[soon]]["first_topic"] + topics[soon])
            if chain.voices[token] != UNASSIGNED:
                _count(chain, paper, word, chain.voices[token], chain.topics[token], -1)
            _count(chain, paper, word, voices[token], topics[token], 1)
            chain.voices[token], chain.topics[token] = voices[token], topics[token]
        _fill_shared_rows(chain, paper, -1)


@step
def _prefetch_paper(chain: CollaborationChain, paper: int) -> None:
    """Prefetch the rows that a paper will need."""
    for place in range(chain.team_starts[paper], chain.team_starts[paper + 1]):
        prefetch(chain.frozen_total, chain.teams[place])
        prefetch_row(chain.frozen[chain.teams[place]])
    for place in range(2 * chain.pairs.starts[paper], 2 * chain.pairs.starts[paper + 1]):
        prefetch_row(
            chain.voice_topic[chain.voice_table[2 * chain.pairs.of_papers[place // 2] + place % 2]["row"]]
        )


@step
def _fill_shared_rows(chain: CollaborationChain, paper: int, change: int) -> None:
    """Fill the shared rows of counts for the voices that occur only in this paper, or with -1 clear them."""
    for token in range(chain.tokens.starts[paper], chain.tokens.starts[paper + 1]):
        if chain.voices[token] != UNASSIGNED:
            voice = chain.voice_table[chain.voices[token]]
            chain.voice_topic[voice["row"], chain.topics[token]] += np.float32(change * voice["borrows"])


@step
def _propose(chain: CollaborationChain, paper: int, toss: np.float32, pick: np.float32) -> np.uint32:
    """Draw a source from the paper's prior, using two uniform numbers, and return one of its voices."""
    pairs = chain.pairs.of_papers[chain.pairs.starts[paper] : chain.pairs.starts[paper + 1]]
    together = np.float32(chain.coins[paper, 0]) + chain.gamma_t
    alone = np.float32(chain.coins[paper, 1]) + chain.gamma
    if len(pairs) > 0 and toss * (together + alone) < together:
        return np.uint32(2 * pairs[np.uint32(pick * np.float32(len(pairs)))])
    team = chain.teams[chain.team_starts[paper] : chain.team_starts[paper + 1]]
    return np.uint32(chain.pairs.authors.size + team[np.uint32(pick * np.float32(len(team)))])


@step
def _add_candidates(chain: CollaborationChain, voice: np.uint32, entered: int) -> int:
    """Add the one or two voices of a source to the candidates, and say how many there are now."""
    partner = chain.voice_table[voice]["partner"]
    chain.candidates[entered], chain.candidates[entered + 1] = voice, partner
    return entered + (1 if partner == voice else 2)


@step
def _weigh(
    chain: CollaborationChain, word: int, soon: Floats, candidate: int, masses: Lanes, size: int
) -> tuple[Lanes, int]:
    """Append the running sums of θ·φ over one voice's topics to ``sums``. ``soon`` is a row to prefetch."""
    voice = chain.voice_table[candidate]
    partner, low = chain.voice_table[voice["partner"]], int(np.intp(voice["first_topic"]))
    ours = chain.frozen_total[voice["speaker"]] + np.float32(voice["words"])
    theirs = chain.frozen_total[partner["speaker"]] + np.float32(partner["words"])
    per_word = spread(np.float32(1) / (ours + theirs * np.float32(voice["partner"] != candidate)))
    n, c = chain.frozen[voice["speaker"]], chain.voice_topic[voice["row"]]
    m, scale = chain.word_topic[word], chain.scale[voice["home"]]
    for z in range(0, voice["topics"], LANES):
        phi = (load(m, low + z) + spread(chain.beta)) * load(scale, z)
        masses = masses + (load(n, z) + load(c, z)) * phi * per_word
        store(chain.sums, size, masses)
        prefetch(soon, low + z)
        size += LANES
    return masses, size


@step
def _count(
    chain: CollaborationChain, paper: int, word: int, speaking: np.uint32, z: np.uint32, change: int
) -> None:
    """Add a word to the counts or take it out."""
    voice = chain.voice_table[speaking]
    topic, word_mass = np.uint32(voice["first_topic"] + z), np.float32(len(chain.word_topic)) * chain.beta
    chain.topic_total[topic] += change
    chain.scale[voice["home"], z] = np.float32(1) / (np.float32(chain.topic_total[topic]) + word_mass)
    chain.word_topic[word, topic] += np.float32(change)
    chain.voice_topic[voice["row"], z] += np.float32(change)
    chain.coins[paper, int(voice["partner"] == speaking)] += change
    voice["words"] += change
