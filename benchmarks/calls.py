"""How well, and how fast, a sheet of calls is matched to the busiest people of some fields of a workspace.

python benchmarks/calls.py CALLS EXPECTED FIELD... [--home FOLDER]

EXPECTED is JSON. Its ``fit`` gives, for the id of a call, a pattern that a fitting person's papers match. Its
``no fit`` is a pattern for the ids of the calls that fit nobody. The calls whose id has a checksum that
4 divides were set aside while the method was made, and are scored apart.
"""

import json
import re
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import typer

from interfield import CallMatch, Query, Workspace, read_calls
from interfield.cli.terminal import print_table
from interfield.corpus.arrays import row

LEAST_PAPERS = 8


def main(sheet: Path, expected: Path, fields: list[str], home: Path | None = None) -> None:
    calls, labels = read_calls(sheet), json.loads(expected.read_bytes())
    with Workspace(home) as workspace:
        corpus = workspace._snapshots.read(lambda now: now.corpus)
        at_home = corpus.homes[:, [corpus.domain_names.index(field) for field in fields]].sum(axis=1) > 0
        people = np.flatnonzero(at_home & (np.diff(corpus.works.indptr) >= LEAST_PAPERS))
        staff = {corpus.author_ids[person]: person for person in people}
        among = list(staff)
        matches = workspace.calls(*calls, among=among, all=True).calls  # This also warms the caches.
        singly = [Query(text=f"{call.title}\n{call.text}", among=among) for call in calls]
        times = [
            ["The open calls", _seconds(lambda: workspace.calls(*calls, among=among))],
            ["All calls", _seconds(lambda: workspace.calls(*calls, among=among, all=True))],
            [
                "A recommendation for each",
                _seconds(lambda: [*map(list, (workspace.recommend_all([q]) for q in singly))]),
            ],
        ]

    def fits(match: CallMatch) -> bool:
        papers = [paper for first in match.people[:1] for paper in row(corpus.works, staff[first.id])]
        return any(
            re.search(labels["fit"][match.id], f"{corpus.titles[p]} {corpus.abstracts[p]}", re.I)
            for p in papers
        )

    listed = [match for match in matches if match.id in labels["fit"]]
    rows = [["A fitting first person", sum(map(fits, listed)), len(listed)]]
    for name, is_unread in (("read", False), ("unread", True)):
        unrelated = [
            match
            for match in matches
            if re.match(labels["no fit"], match.id) and (zlib.crc32(match.id.encode()) % 4 == 0) == is_unread
        ]
        rows.append(
            [f"Nobody, unrelated and {name}", sum(not match.people for match in unrelated), len(unrelated)]
        )
    print_table(f"{len(calls)} calls, {len(staff)} people", ["", "Calls", "Of"], rows)
    print_table("Processor time", ["", "Seconds"], times)


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    typer.run(main)
