"""Small changes to a trained workspace, beside its first load."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.speed.racing import Result, timed
from benchmarks.workspaces import Sandbox
from interfield.exports.jsonl import json_line, paper_record
from interfield.progress import silent
from interfield.workspace.operations.loading import read_files


def races(files: list[Path], box: Sandbox, first_load: float, rounds: int) -> Iterator[Result]:
    """``box`` is trained on the files. A round adds sequels to 1% of the papers, and merges two people."""
    records = [record for reading in read_files(files, None, silent) for record in reading.source.records]
    times: dict[str, list[float]] = {}
    for number in range(rounds):
        sequels = [
            replace(paper, id=f"sequel-{number}-{at}", doi="", aliases=(), title=f"{paper.title} revisited")
            for at, paper in enumerate(records[number::100])
        ]
        file = box.home / f"sequels-{number}.jsonl"
        file.write_text("".join(json_line(paper_record(paper)) + "\n" for paper in sequels), encoding="utf-8")
        one, other = (paper.authors[0].id for paper in sequels[-2:])
        commands = {
            "Adding 1%": ["load", file],
            "One `authors merge`": ["authors", "merge", one, other],
            "The next answer": ["recommend", one],
            "`update`, which folds the new papers in": ["update"],
        }
        for work, command in commands.items():
            times.setdefault(work, []).append(timed(lambda command=command: box.run(*command))())
    for work, ours in times.items():
        yield Result(work, "the first load, with Neo4j's start", 1, ours, [first_load] * rounds)
