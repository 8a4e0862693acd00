"""Each stage's time and peak memory on generated corpora: how they grow, and what a release needs.

python -m benchmarks.scale 190000 1900000 --released

Every command is a process of its own, with no encoder and a local Neo4j that starts empty. It needs a Unix.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Annotated, NamedTuple

import psutil
import typer

from benchmarks.speed.racing import timed
from benchmarks.workspaces import RELEASED, Sandbox, answer, sandbox
from interfield.workspace.store.connection import local_server

_GB = 1e9
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_ASKERS, _SHELLS = 21, 3


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def main(
    sizes: list[int],
    abstracts: Annotated[float, typer.Option(help="The share of papers that have one.")] = 0.0,
    iterations: Annotated[int, typer.Option(help="Fewer take less time, and as much memory.")] = 300,
    released: Annotated[bool, typer.Option(help=f"Also run {RELEASED} on the last size.")] = False,
) -> None:
    before: dict[str, Cost] = {}
    for papers, commit in [*((size, None) for size in sizes), *[(sizes[-1], RELEASED)] * released]:
        print(f"{papers:,} papers" + f", by {commit}" * bool(commit), flush=True)
        with sandbox(commit) as box:
            # Apart, since a child's peak memory counts from its parent's.
            options = [
                file := box.home / "generated.jsonl.gz",
                f"--papers={papers}",
                f"--abstracts={abstracts}",
            ]
            subprocess.run([sys.executable, "-m", "benchmarks.generate", *options], check=True)
            for stage, cost in _stages(box, file, papers, iterations):
                line = f"  {stage}: {cost.seconds:,.2f} s, {cost.gigabytes:.2f} GB"
                if earlier := before.get(stage):
                    line += " ({:.2f} and {:.2f} times the run before)".format(
                        *map(float.__truediv__, cost, earlier)
                    )
                before[stage] = cost
                print(line, flush=True)
            memory = psutil.Process(local_server(box.home).status().pid).memory_info().rss
            disk = sum(file.stat().st_size for file in (box.home / "neo4j/data/databases").rglob("*"))
            cache = sum(file.stat().st_size for file in (box.home / "cache").rglob("*"))
            sizes_now = f"{memory / _GB:.1f} GB in memory, {disk / _GB:.1f} GB on disk"
            print(f"  Neo4j: {sizes_now}. The cache: {cache / _GB:.1f} GB", flush=True)


def _stages(box: Sandbox, file: Path, papers: int, iterations: int) -> Iterator[tuple[str, Cost]]:
    askers = [f"a{n * papers // 2 // _ASKERS}" for n in range(_ASKERS)]
    box.run("db", "start")
    yield "load", (load := _run(box, "load", file))
    yield "train", (train := _run(box, *box.by_words, f"--iterations={iterations}"))
    yield "load and train", Cost(load.seconds + train.seconds, max(load.gigabytes, train.gigabytes))
    shells = sorted(_run(box, "recommend", asker) for asker in askers[:_SHELLS])
    yield "recommend from the shell", shells[_SHELLS // 2]
    with box.served() as client:
        answer(client, askers[0])
        warm = median(timed(lambda asker=asker: answer(client, asker))() for asker in askers)
        (server,) = (child for child in psutil.Process().children() if "serve" in child.cmdline())
        yield "a warm answer with reasons", Cost(warm, server.memory_info().rss / _GB)


def _run(box: Sandbox, *arguments: object) -> Cost:
    """The command's progress is passed on to standard error, each line with its time."""
    start = time.perf_counter()
    with box.launch(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        for line in process.stderr:
            print(f"    {time.perf_counter() - start:6.0f} s  {line.decode().rstrip()}", file=sys.stderr)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"`interfield {arguments[0]}` failed.")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * _RSS_UNIT / _GB)


if __name__ == "__main__":
    typer.run(main)
