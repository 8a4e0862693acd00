"""The Gibbs samplers' cost a word."""

import time
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import tomotopy

from benchmarks.speed.racing import Result, race, timed
from interfield.corpus.corpus import Corpus
from interfield.models.topics.act import ActSetup, fit_act
from interfield.models.topics.ctl import collaborated_papers, fit_ctl
from interfield.models.topics.model import Documents, TopicSettings
from interfield.models.topics.sampling import Tokens
from interfield.models.training import documents_of

BURN_IN, TIMED = 20, 20
SETTINGS = TopicSettings(topics=128, iterations=BURN_IN + TIMED + 1, samples=1)


def races(corpus: Corpus, rounds: int) -> Iterator[Result]:
    documents, _ = documents_of(corpus)
    for threads in (1, 2):
        yield _beside_lda(documents, threads, rounds)
    yield _stages(documents, rounds)


def _beside_lda(documents: Documents, threads: int, rounds: int) -> Result:
    """One model of all the words, whatever their domain."""
    tokens = Tokens.of(documents.words)
    lda = tomotopy.LDAModel(k=128, alpha=SETTINGS.topic_prior, eta=SETTINGS.word_prior, seed=0)
    lda.optim_interval = 0  # It would spend time on fitting α, which ACT does not.
    for start, end in pairwise(tokens.starts.tolist()):
        lda.add_doc(list(map(str, tokens.words[start:end])))
    lda.train(BURN_IN, workers=threads)

    def ours() -> float:
        clock: dict[int, float] = {}

        def report(sweeps: int, likelihood: float) -> None:
            clock.setdefault(sweeps, time.perf_counter())

        fit_act(ActSetup(documents, 128, SETTINGS, np.random.SeedSequence(0), threads), report)
        return _a_word(clock, len(tokens.words))

    theirs = timed(lambda: lda.train(TIMED, workers=threads), TIMED * len(tokens.words))
    work = f"A word of an ACT sweep, 128 topics, {('one thread', 'two threads')[threads - 1]}"
    return race(work, ours, "tomotopy's LDA", theirs, 1, rounds).noting(f"{len(tokens.words):,} words.")


def _stages(documents: Documents, rounds: int) -> Result:
    """A training runs the two in turn. Stage one's figure is that of all its domains together."""
    lengths, collaborated = documents.words.sum(axis=1), collaborated_papers(documents)
    firsts, seconds = [], []
    for _ in range(rounds):
        clocks: dict[str, dict[int, float]] = {}

        def progress(
            task: str, done: int, total: int, note: str = "", clocks: dict[str, dict[int, float]] = clocks
        ) -> None:
            clocks.setdefault(task, {})[done] = time.perf_counter()

        fit_ctl(documents, SETTINGS, progress=progress)
        first, second = clocks.values()
        firsts.append((max(first.values()) - first[0]) / SETTINGS.iterations / lengths[~collaborated].sum())
        seconds.append(_a_word(second, lengths[collaborated].sum()))
    note = f"{lengths[collaborated].sum():,} words of collaborated papers."
    return Result("A word of CTL's second stage", "our ACT in the first", 1 / 3, seconds, firsts, note)


def _a_word(clock: dict[int, float], words: int) -> float:
    return (clock[BURN_IN + TIMED] - clock[BURN_IN]) / TIMED / words
