"""Whole answers, from a running server and from the shell."""

import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle

from benchmarks.speed.racing import Result, race, timed
from benchmarks.speed.walking import SAMPLE, Peer
from benchmarks.workspaces import Sandbox, answer
from interfield.corpus.corpus import Corpus

IMPORTS = "import numpy, scipy.sparse, neo4j"


def races(corpus: Corpus, box: Sandbox, rounds: int) -> Iterator[Result]:
    """``box`` holds the corpus, trained. Each answer is to another asker, by ``best`` and with reasons."""
    peer = Peer(corpus)
    ids = [corpus.author_ids[asker] for asker in peer.askers]
    askers = cycle(ids)
    with box.served() as client:
        answer(client, ids[-1])
        ours = timed(lambda: [answer(client, next(askers)) for _ in range(SAMPLE)], SAMPLE)
        yield race("A warm HTTP answer with reasons", ours, "one bare igraph walk", peer.a_walk(), 1, rounds)

    shell = timed(lambda: box.run("recommend", next(askers)))
    imports = timed(lambda: subprocess.run([sys.executable, "-c", IMPORTS], check=True))
    shell()
    yield race("A warm `recommend` from the shell", shell, f"`{IMPORTS}`", imports, 1 / 3, 2 * rounds)
