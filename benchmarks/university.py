"""Time and peak memory at a university's size, on the exports that ``generate_exports.py`` makes.

python -m benchmarks.university 32500 325000

Every command is a process of its own, with a local Neo4j that has never run. The encoder is timed on a
sample. Each paper that the load leaves without a vector gets one of the sample's, with noise, so requests
cost what they would but mean nothing.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Annotated

import numpy as np
import typer

from benchmarks.exports import encoding_time
from benchmarks.speed.racing import timed
from benchmarks.workspaces import Cost, Sandbox, sandbox
from interfield.corpus.corpus import text_of
from interfield.graph.vector_store import add_vectors, read_vectors
from interfield.graph.writer import sole_writer
from interfield.models.encoder import encoder, hub
from interfield.progress import silent
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot

_SAMPLE, _REQUESTS = 400, 21


def main(
    sizes: list[int],
    iterations: Annotated[int, typer.Option(help="Fewer take less time, and as much memory.")] = 300,
    commit: Annotated[str | None, typer.Option(help="Run this commit in place of the checkout.")] = None,
) -> None:
    before: dict[str, Cost] = {}
    for papers in sizes:
        print(f"{papers:,} papers", flush=True)
        with sandbox(commit) as box:
            folder = box.home / "exports"
            subprocess.run(
                [sys.executable, "-m", "benchmarks.generate_exports", folder, f"--papers={papers}"],
                check=True,
            )
            for stage, cost in _stages(box, folder, iterations):
                print(f"  {stage}: {cost.beside(before.get(stage))}", flush=True)
                before[stage] = cost


def _stages(box: Sandbox, folder: Path, iterations: int) -> Iterator[tuple[str, Cost]]:
    yield "load", box.measure("load", folder)
    with closing(Connection(box.home, None, silent)) as connection:
        corpus = Snapshot(connection, connection.state()).corpus
        sample = range(0, papers := len(corpus.paper_ids), papers // _SAMPLE + 1)
        texts = [text_of(corpus.titles[paper], corpus.abstracts[paper], ()) for paper in sample]
        yield "the bare encoder, from a sample", Cost(encoding_time(texts) * papers / len(texts))
        _make_up_vectors(connection, corpus.text_keys, encoder.encode(hub.DEFAULT, texts))
        needs = [corpus.keywords[paper].split("; ")[:2] for paper in sample[:_REQUESTS]]
    yield "train", box.measure("train", f"--iterations={iterations}")
    with box.served() as client:

        def ask(two: list[str]) -> None:
            client.get("/api/v1/recommendations", params={"needs": two}).raise_for_status()

        times = [timed(lambda two=two: ask(two))() for two in needs][1:]
        yield "a warm request with two needs, the median", Cost(median(times), box.memory_of_server())
        yield "the slowest of them", Cost(max(times))


def _make_up_vectors(connection: Connection, keys: np.ndarray, real: np.ndarray) -> None:
    random, revision = np.random.default_rng(0), hub.DEFAULT.revision
    with sole_writer(connection.database) as writer:
        done = [held for held, _ in read_vectors(connection.database, revision)]
        missing = np.setdiff1d(keys, np.concatenate([keys[:0], *done]))
        for block in np.array_split(missing, len(missing) // 2_000 + 1):
            like = random.choice(real, len(block))
            add_vectors(writer, revision, block, encoder.quantised(random.normal(like, 20)))


if __name__ == "__main__":
    typer.run(main)
