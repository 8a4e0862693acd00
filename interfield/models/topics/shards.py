"""One large domain's ACT, shared among workers that have no memory in common.

After the approximate distributed LDA of Newman, Asuncion, Smyth and Welling (JMLR 2009). In a round, each
worker gets every word's author and topic, and draws anew for its own shard of the papers, unaware of the
others. It keeps nothing, so a round that is lost is simply run again, anywhere, with the same result.
"""

from concurrent.futures import Executor
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from interfield.models.topics.act import ActJob, Counts, chain_at, dealt
from interfield.models.topics.sampling import (
    MOST_THREADS,
    SWEEPS_A_SAMPLE,
    Places,
    Report,
    Tokens,
    log_likelihood,
    sampled_sweeps,
    tally,
)

WORDS_A_SHARD = 1_000_000
_MOST_SHARDS = 16


class _Round(NamedTuple):
    authors: Places
    topics: Places
    papers: tuple[int, int]
    sweeps: int
    random: Generator


def shards_for(words: int, offered: int) -> int:
    """Threads that share one sampler keep closer together, so shards are only for more than they can use."""
    shards = int(min(offered, words // WORDS_A_SHARD, _MOST_SHARDS))
    return shards if shards > MOST_THREADS else 1


def fit_in_shards(job: ActJob, executor: Executor, report: Report) -> Counts:
    random, tokens, settings = np.random.default_rng(job.seed), Tokens.of(job.documents.words), job.settings
    authors, topics = dealt(job, tokens, random)
    cuts = np.searchsorted(tokens.starts, np.linspace(0, len(topics), job.shards, endpoint=False))
    shards, draw = list(pairwise([*cuts.tolist(), len(tokens.starts) - 1])), partial(_draw, job)
    papers, people = job.documents.authors.shape
    by_author, by_paper = (csr_array((rows, job.topics), dtype=np.float32) for rows in (people, papers))
    sampled, ends = sampled_sweeps(settings), range(settings.iterations, 0, -SWEEPS_A_SAMPLE)
    for done, end in pairwise([0, *reversed(ends)]):
        seeds = zip(shards, random.spawn(len(shards)), strict=True)
        drawn = executor.map(draw, [_Round(authors, topics, own, end - done, dice) for own, dice in seeds])
        authors, topics = map(np.concatenate, zip(*drawn, strict=True))
        by_word = tally(tokens.words, topics, (job.documents.words.shape[1], job.topics))
        report(end, log_likelihood(by_word.toarray(), settings.word_prior))
        if end in sampled:
            by_author += tally(authors, topics, by_author.shape) / len(sampled)
            by_paper += tally(tokens.papers(), topics, by_paper.shape) / len(sampled)
    return Counts(by_word, by_author, by_paper)


def _draw(job: ActJob, turn: _Round) -> tuple[Places, Places]:
    tokens = Tokens.of(job.documents.words)
    chain = chain_at(job, tokens, turn.authors.copy(), turn.topics.copy(), turn.random)
    for _ in range(turn.sweeps):
        chain.sweep(*turn.papers)
    own = slice(*tokens.starts[list(turn.papers)])
    return chain.authors[own], chain.topics[own]
