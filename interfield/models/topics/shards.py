"""Fitting ACT to one large domain on several workers that share no memory.

After the approximate distributed LDA of Newman, Asuncion, Smyth and Welling (JMLR 2009). In a round, each
worker gets every word's author and topic, and resamples its own shard of the papers without seeing the
others' draws. Workers keep no state, so a lost round can be run again anywhere, with the same result.
"""

from concurrent.futures import Executor
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from interfield.models.topics.act import ActSetup, Counts, chain_at, initial_assignments
from interfield.models.topics.sampling import (
    MOST_THREADS,
    SWEEPS_PER_SAMPLE,
    Report,
    Tokens,
    UnsignedIndices,
    log_likelihood,
    sampled_sweeps,
    tally,
)

WORDS_PER_SHARD = 1_000_000
_MOST_SHARDS = 16


class _Round(NamedTuple):
    authors: UnsignedIndices
    topics: UnsignedIndices
    papers: tuple[int, int]
    sweeps: int
    random: Generator


def shards_for(words: int, offered: int) -> int:
    """Return the number of shards. Threads approximate better, so it is 1 unless more workers can be used
    than threads.
    """
    shards = int(min(offered, words // WORDS_PER_SHARD, _MOST_SHARDS))
    return shards if shards > MOST_THREADS else 1


def fit_in_shards(setup: ActSetup, executor: Executor, report: Report) -> Counts:
    random, tokens, settings = (
        np.random.default_rng(setup.seed),
        Tokens.of(setup.documents.words),
        setup.settings,
    )
    authors, topics = initial_assignments(setup, tokens, random)
    cuts = np.searchsorted(tokens.starts, np.linspace(0, len(topics), setup.shards, endpoint=False))
    shards, draw = list(pairwise([*cuts.tolist(), len(tokens.starts) - 1])), partial(_draw, setup)
    papers, people = setup.documents.authors.shape
    by_author, by_paper = (csr_array((rows, setup.topics), dtype=np.float32) for rows in (people, papers))
    sampled, ends = sampled_sweeps(settings), range(settings.iterations, 0, -SWEEPS_PER_SAMPLE)
    for done, end in pairwise([0, *reversed(ends)]):
        seeds = zip(shards, random.spawn(len(shards)), strict=True)
        drawn = executor.map(
            draw, [_Round(authors, topics, own, end - done, random_state) for own, random_state in seeds]
        )
        authors, topics = map(np.concatenate, zip(*drawn, strict=True))
        by_word = tally(tokens.words, topics, (setup.documents.words.shape[1], setup.topics))
        report(end, log_likelihood(by_word.toarray(), settings.word_prior))
        if end in sampled:
            by_author += tally(authors, topics, by_author.shape) / len(sampled)
            by_paper += tally(tokens.papers(), topics, by_paper.shape) / len(sampled)
    return Counts(by_word, by_author, by_paper)


def _draw(setup: ActSetup, turn: _Round) -> tuple[UnsignedIndices, UnsignedIndices]:
    """Run one round on one shard, and return the new authors and topics of its words."""
    tokens = Tokens.of(setup.documents.words)
    chain = chain_at(setup, tokens, turn.authors.copy(), turn.topics.copy(), turn.random)
    for _ in range(turn.sweeps):
        chain.sweep(*turn.papers)
    own = slice(*tokens.starts[list(turn.papers)])
    return chain.authors[own], chain.topics[own]
