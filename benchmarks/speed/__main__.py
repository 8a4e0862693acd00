"""python -m benchmarks.speed [FILE...] [--papers N] [--only PART]..."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.generate import generate
from benchmarks.speed import (
    answering,
    crowd,
    loading,
    machines,
    perplexity,
    reviewers,
    sampling,
    teams,
    training,
    updating,
    walking,
)
from benchmarks.speed.racing import Result, timed
from benchmarks.workspaces import Sandbox, sandbox
from interfield import Workspace
from interfield.progress import silent
from interfield.workspace.operations.loading import corpus_of
from interfield.workspace.store.connection import local_server

IN_MEMORY = {"sampling": sampling, "perplexity": perplexity, "walking": walking, "machines": machines}
SERVED = {"answering": answering, "crowd": crowd}
WARM = {"teams": teams, "reviewers": reviewers}
Part = StrEnum("Part", [*IN_MEMORY, *SERVED, *WARM, "training", "updating", "loading"])


def main(
    files: Annotated[list[Path] | None, typer.Argument(help="A corpus. By default one is generated.")] = None,
    papers: Annotated[int, typer.Option(help="The size of a generated corpus.")] = 50_000,
    only: Annotated[list[Part] | None, typer.Option(help="Run this part. May be repeated.")] = None,
    rounds: Annotated[int, typer.Option(help="Of each race. The slowest have fewer.")] = 5,
) -> None:
    """Run each hot path beside its peer, and print the ratios. Leave the machine alone meanwhile."""
    with sandbox() as box:
        if not files:
            generate(file := box.home / "generated.jsonl.gz", papers)
        for result in _results(files or [file], box, only or list(Part), rounds):
            print(result, flush=True)


def _results(files: list[Path], box: Sandbox, parts: list[Part], rounds: int) -> Iterator[Result | str]:
    corpus = corpus_of(files, silent)
    for name, part in IN_MEMORY.items():
        if name in parts:
            yield from part.races(corpus, rounds)
    if {*SERVED, *WARM, "training", "updating"} & set(parts):
        first_load = timed(lambda: box.run("load", *files))()
        if "training" in parts:
            yield from training.races(box)
        else:
            box.run("train")
    for name, part in SERVED.items():
        if name in parts:
            yield from part.races(corpus, box, rounds)
    for name, part in WARM.items():
        if name in parts:
            with Workspace(box.home, address=local_server(box.home).start()) as workspace:
                yield from part.races(corpus, workspace, rounds)
    if "updating" in parts:
        yield from updating.races(files, box, first_load, min(rounds, 2))
    local_server(box.home).stop()
    if "loading" in parts:
        yield from loading.races(files)


typer.run(main)
