"""Small changes to a trained workspace, beside its first load."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.racing import Result, timed
from benchmarks.workspaces import sandbox
from interfield.exports.jsonl import json_line, paper_record
from interfield.progress import silent
from interfield.schema.records import Paper
from interfield.workspace.operations.loading import read_files


def races(files: list[Path], rounds: int) -> Iterator[Result]:
    """Each round adds another hundredth of the records, from all years, and merges two of their authors."""
    records = [record for reading in read_files(files, None, silent) for record in reading.source.records]
    times: dict[str, list[float]] = {}
    with sandbox() as box:

        def saved(papers: list[Paper]) -> Path:
            path = box.home / f"{papers[0].id.replace('/', '-')}.jsonl"
            path.write_text(
                "".join(json_line(paper_record(paper)) + "\n" for paper in papers), encoding="utf-8"
            )
            return path

        most = saved([record for at, record in enumerate(records) if at % 100 >= rounds])
        first_load = timed(lambda: box.run("load", most))()
        box.run("train", "--encoder=none")
        for number in range(rounds):
            added = records[number::100]
            one, other = (paper.authors[0].id for paper in added[-2:])
            commands = {
                "Adding 1%": ["load", saved(added)],
                "One `authors merge`": ["authors", "merge", one, other],
                "The next answer": ["recommend", one],
                "`update`, which folds the new papers in": ["update"],
            }
            for work, command in commands.items():
                times.setdefault(work, []).append(timed(lambda command=command: box.run(*command))())
    for work, ours in times.items():
        yield Result(work, "the first load, with Neo4j's start", 1, ours, [first_load] * rounds)
