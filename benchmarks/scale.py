"""Each stage's time and peak memory on generated corpora, and how they grow from one size to the next.

python -m benchmarks.scale 190000 1900000

Every command is a process of its own, on a local Neo4j that starts empty. It needs a Unix.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil
import typer

from benchmarks.workspaces import interfield, launch, temporary_home
from interfield.workspace.store.connection import local_server

_GB = 1e9
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_BATCH = 160


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def main(sizes: list[int], abstracts: float = 0.0) -> None:
    before: dict[str, Cost] = {}
    for papers in sizes:
        print(f"{papers:,} papers", flush=True)
        with temporary_home() as home:
            for stage, cost in _stages(home, papers, abstracts):
                line = f"  {stage}: {cost.seconds:,.1f} s, {cost.gigabytes:.2f} GB"
                if earlier := before.get(stage):
                    line += " ({:.1f} and {:.1f} times the size before)".format(
                        *map(float.__truediv__, cost, earlier)
                    )
                before[stage] = cost
                print(line, flush=True)
            memory = psutil.Process(local_server(home).status().pid).memory_info().rss
            disk = sum(file.stat().st_size for file in (home / "neo4j/data/databases").rglob("*"))
            print(f"  Neo4j: {memory / _GB:.1f} GB in memory, {disk / _GB:.1f} GB on disk", flush=True)


def _stages(home: Path, papers: int, abstracts: float) -> Iterator[tuple[str, Cost]]:
    file, requests = home / "generated.jsonl.gz", home / "requests.jsonl"
    # Apart, since a child's peak memory counts from its parent's.
    options = [str(file), f"--papers={papers}", f"--abstracts={abstracts}"]
    subprocess.run([sys.executable, "-m", "benchmarks.generate", *options], check=True)
    askers = (f"a{n * papers // 2 // _BATCH}" for n in range(_BATCH))
    requests.write_text("".join(json.dumps({"author": asker}) + "\n" for asker in askers))
    interfield(home, "db", "start")
    yield "load", _run(home, "load", file)
    yield "train, from exporting the graph to writing back", _run(home, "train")
    yield "recommend", _run(home, "recommend", "a1")
    yield f"batch of {_BATCH} with reasons", _run(home, "batch", requests, "--reasons")


def _run(home: Path, *arguments: object) -> Cost:
    """The command's progress is passed on to standard error, each line with its time."""
    start = time.perf_counter()
    with launch(home, *arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        for line in process.stderr:
            print(f"    {time.perf_counter() - start:6.0f} s  {line.decode().rstrip()}", file=sys.stderr)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"`interfield {arguments[0]}` failed.")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * _RSS_UNIT / _GB)


if __name__ == "__main__":
    typer.run(main)
