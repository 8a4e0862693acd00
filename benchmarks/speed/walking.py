"""Random walks with restart over the co-authors."""

from collections.abc import Iterator
from itertools import cycle

import igraph
import numpy as np
from scipy.sparse import csr_array, triu

from benchmarks.speed.racing import Contestant, Result, race, timed
from interfield.corpus.arrays import Floats, Indices
from interfield.corpus.corpus import Corpus
from interfield.models.walk.random_walk import AT_ONCE, RESTART_PROBABILITY, Walker

BATCH, SAMPLE, TOP = 1_000, 10, 20


class Peer:
    """igraph's personalized PageRank, which solves exactly, on the graph of ``author-matching``."""

    def __init__(self, corpus: Corpus) -> None:
        self.ties: csr_array = corpus.coauthors.sign()
        self._graph = igraph.Graph(self.ties.shape[0], np.column_stack(triu(self.ties).nonzero()))
        connected = np.flatnonzero(corpus.components == np.bincount(corpus.components).argmax())
        self.askers: Indices = np.random.default_rng(0).choice(connected, BATCH)

    def walk(self, asker: int) -> list[float]:
        return self._graph.personalized_pagerank(damping=1 - RESTART_PROBABILITY, reset_vertices=[asker])

    def a_walk(self) -> Contestant:
        askers = cycle(self.askers.tolist())
        return timed(lambda: [self.walk(next(askers)) for _ in range(SAMPLE)], SAMPLE)


def races(corpus: Corpus, rounds: int) -> Iterator[Result]:
    peer = Peer(corpus)
    walker, askers = Walker(lambda: peer.ties), cycle(peer.askers.tolist())

    def walks(starts: Indices | list[int]) -> Floats:
        restarts = np.zeros((peer.ties.shape[0], len(starts)), np.float32)
        restarts[starts, np.arange(len(starts))] = 1
        return walker(restarts)

    found = np.mean([_found(walks([asker])[:, 0], np.array(peer.walk(asker))) for asker in peer.askers[:50]])
    one = timed(lambda: [walks([next(askers)]) for _ in range(SAMPLE)], SAMPLE)
    note = f"{found:.1%} of the exact top {TOP}, among {peer.ties.shape[0]:,} people."
    yield race("One walk", one, "igraph's personalized PageRank", peer.a_walk(), 6, rounds).noting(note)

    def batch() -> None:
        for first in range(0, BATCH, AT_ONCE):
            walks(peer.askers[first : first + AT_ONCE])

    def loop() -> None:
        for asker in peer.askers.tolist():
            peer.walk(asker)

    walks(peer.askers[:AT_ONCE])  # Loads the kernel.
    yield race(f"{BATCH:,} walks", timed(batch), "igraph in a loop", timed(loop), 20, min(rounds, 2))


def _found(ours: Floats, exact: Floats) -> float:
    """Whoever ties with the last of the exact top counts as one of it."""
    return float(np.mean(exact[np.argsort(-ours)[:TOP]] >= np.sort(exact)[-TOP] * (1 - 1e-9)))
