"""Whole answers, from a running server and from the shell."""

import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, takewhile
from pathlib import Path

import httpx

from benchmarks.speed.racing import Result, race, timed
from benchmarks.speed.walking import SAMPLE, Peer
from benchmarks.workspaces import interfield, served
from interfield.models.corpus.corpus import Corpus

IMPORTS = "import numpy, scipy.sparse, neo4j"
CLIENTS, SECONDS = 8, 60


def races(corpus: Corpus, home: Path, rounds: int) -> Iterator[Result | str]:
    """``home`` holds the corpus, trained. Each answer is to another asker, by ``best`` and with reasons."""
    peer = Peer(corpus)
    ids = [corpus.author_ids[asker] for asker in peer.askers]
    askers = cycle(ids)
    with served(home) as address, httpx.Client(base_url=address, timeout=600, trust_env=False) as client:

        def ask(author: str) -> bytes:
            return client.get("/api/v1/recommendations", params={"author": author}).raise_for_status().content

        ask(ids[-1])
        ours = timed(lambda: [ask(next(askers)) for _ in range(SAMPLE)], SAMPLE)
        yield race("A warm HTTP answer with reasons", ours, "one bare igraph walk", peer.a_walk(), 1, rounds)

        alone, end = {author: ask(author) for author in ids[:50]}, time.monotonic() + SECONDS

        def crowd(first: int) -> list[bool]:
            mine = takewhile(lambda _: time.monotonic() < end, cycle([*alone][first:] + [*alone][:first]))
            return [ask(author) == alone[author] for author in mine]

        with ThreadPoolExecutor(CLIENTS) as pool:
            same = [one for answers in pool.map(crowd, range(0, 6 * CLIENTS, 6)) for one in answers]
        yield (
            f"{CLIENTS} clients at once for {SECONDS} seconds\n"
            f"  {len(same):,} answers and no error. {sum(same):,} equal those that one client gets."
        )

    shell = timed(lambda: interfield(home, "recommend", next(askers)))
    imports = timed(lambda: subprocess.run([sys.executable, "-c", IMPORTS], check=True))
    shell()
    yield race("A warm `recommend` from the shell", shell, f"`{IMPORTS}`", imports, 1 / 3, 2 * rounds)
