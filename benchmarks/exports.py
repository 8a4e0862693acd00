"""From real exports to the first answer, and a month's update, as multiples of what the bare encoder takes.

python -m benchmarks.exports FIRST_FOLDER LATER_FOLDER

Each command is a process of its own, on a new workspace whose Neo4j has never run. A machine's speed
drifts, so the encoder is timed on a share of the papers before each command.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.speed.racing import timed
from benchmarks.workspaces import sandbox
from interfield.corpus.corpus import text_of
from interfield.models.encoder import encoder, hub
from interfield.progress import silent
from interfield.workspace.operations.loading import bibliography_of


def main(
    first: Path,
    later: Path,
    need: Annotated[str, typer.Option(help="The first question.")] = "nitrogen fixation in legumes",
    commit: Annotated[str | None, typer.Option(help="Run this commit in place of the checkout.")] = None,
) -> None:
    texts = [text_of(p.title, p.abstract, p.keywords) for p in bibliography_of([first], silent).papers]
    commands = {
        "load --dry-run": ["load", "--dry-run", first],
        "load": ["load", first],
        "domains discover --all": ["domains", "discover", "--all"],
        "train": ["train"],
        "recommend": ["recommend", "--text", need],
        "update": ["update", later],
    }
    yardstick, seconds = 0.0, {}
    with sandbox(commit) as box:
        for share, (name, words) in enumerate(commands.items()):
            yardstick += encoding_time(texts[share :: len(commands)])
            seconds[name] = timed(partial(box.run, *words))()
    seconds["To the first answer"] = sum(list(seconds.values())[1:-1])
    print(f"The bare encoder on {len(texts):,} papers: {yardstick:.1f} s")
    for name, own in seconds.items():
        print(f"{name}: {own:.1f} s, {own / yardstick:.2f} times the encoder")


def encoding_time(texts: list[str]) -> float:
    """The seconds that the default encoder, once loaded, takes for these texts on all cores."""
    encode, cores = encoder.load(hub.find(hub.DEFAULT.name)).encode, os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as threads:
        return timed(lambda: list(threads.map(encode, (texts[core::cores] for core in range(cores)))))()


if __name__ == "__main__":
    typer.run(main)
