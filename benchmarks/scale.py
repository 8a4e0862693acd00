"""Each stage's time and peak memory on generated corpora, and how they grow.

python -m benchmarks.scale 190000 1900000

Every command is a process of its own, with no encoder and a local Neo4j that starts empty.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Annotated

import psutil
import typer

from benchmarks.speed.racing import timed
from benchmarks.workspaces import GB, Cost, Sandbox, answer, sandbox
from interfield.workspace.store.connection import local_server

_ASKERS, _SHELLS = 21, 3


def main(
    sizes: list[int],
    abstracts: Annotated[float, typer.Option(help="The share of papers that have one.")] = 0.0,
    iterations: Annotated[int, typer.Option(help="Fewer take less time, and as much memory.")] = 300,
) -> None:
    before: dict[str, Cost] = {}
    for papers in sizes:
        print(f"{papers:,} papers", flush=True)
        with sandbox() as box:
            options = [
                file := box.home / "generated.jsonl.gz",
                f"--papers={papers}",
                f"--abstracts={abstracts}",
            ]
            subprocess.run([sys.executable, "-m", "benchmarks.generate", *options], check=True)
            for stage, cost in _stages(box, file, papers, iterations):
                print(f"  {stage}: {cost.beside(before.get(stage))}", flush=True)
                before[stage] = cost
            memory = psutil.Process(local_server(box.home).status().pid).memory_info().rss
            disk = sum(file.stat().st_size for file in (box.home / "neo4j/data/databases").rglob("*"))
            cache = sum(file.stat().st_size for file in (box.home / "cache").rglob("*"))
            sizes_now = f"{memory / GB:.1f} GB in memory, {disk / GB:.1f} GB on disk"
            print(f"  Neo4j: {sizes_now}. The cache: {cache / GB:.1f} GB", flush=True)


def _stages(box: Sandbox, file: Path, papers: int, iterations: int) -> Iterator[tuple[str, Cost]]:
    askers = [f"a{n * papers // 2 // _ASKERS}" for n in range(_ASKERS)]
    box.run("db", "start")
    yield "load", box.measure("load", file)
    yield "train", box.measure("train", "--encoder=none", f"--iterations={iterations}")
    shells = sorted(box.measure("recommend", asker) for asker in askers[:_SHELLS])
    yield "recommend from the shell", shells[_SHELLS // 2]
    with box.served() as client:
        answer(client, askers[0])
        warm = median(timed(lambda asker=asker: answer(client, asker))() for asker in askers)
        yield "a warm answer with reasons", Cost(warm, box.memory_of_server())


if __name__ == "__main__":
    typer.run(main)
