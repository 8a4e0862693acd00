"""An epoch of the first-layer RBM."""

from collections.abc import Iterator

import numpy as np
from sklearn.neural_network import BernoulliRBM

from benchmarks.speed.racing import Result, race, timed
from interfield.corpus.corpus import Corpus
from interfield.models.links.rbm import BATCH, Rbm, log_odds

PAGES, WORDS, TOPICS, RATE = 30_000, 8_000, 100, 0.05
"""The most that ``links label`` learns from."""


def races(corpus: Corpus, rounds: int) -> Iterator[Result]:
    """Both take the same sparse pages in float32, in batches of one size."""
    commonest = np.argsort(-corpus.words.sign().sum(axis=0))[:WORDS]
    pages, random = corpus.words[:PAGES][:, commonest].sign().astype(np.float32), np.random.default_rng(0)
    weights = random.normal(0, 0.01, (pages.shape[1], TOPICS)).astype(np.float32)
    machine = Rbm(weights, log_odds(pages), np.zeros(TOPICS, np.float32))
    peer = BernoulliRBM(TOPICS, learning_rate=RATE, batch_size=BATCH, n_iter=1, random_state=0)
    ours, theirs = timed(lambda: machine.epoch(pages, RATE, random)), timed(lambda: peer.fit(pages))
    ours()  # Loads the kernels.
    result = race("An epoch of the first-layer RBM", ours, "scikit-learn's BernoulliRBM", theirs, 2, rounds)
    yield result.noting(f"{pages.shape[0]:,} pages, {pages.shape[1]:,} words, {TOPICS} topics.")
