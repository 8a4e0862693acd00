"""The monthly update: load new papers, bring the model up to date, and report what has changed.

Each step is atomic, and the report compares with what the last report saw. So if an update is interrupted,
the next one finishes it and reports its news.
"""

import os
from concurrent.futures import Executor
from dataclasses import replace
from datetime import date
from itertools import compress
from pathlib import Path
from typing import Literal

import numpy as np
from filelock import FileLock

from interfield.errors import InterfieldError, NotReadyError
from interfield.graph import source_store
from interfield.graph.state import NOTHING_LOADED
from interfield.graph.update_store import REPORT, SEEN, Seen
from interfield.graph.writer import sole_writer
from interfield.loaders.reading import ParsedFile
from interfield.schema.updates import UpdateReport
from interfield.workspace.operations import loading, questions, refetching, update_reports
from interfield.workspace.operations.catching_up import catch_up
from interfield.workspace.operations.update_reports import digests_of, fields_seen, seen_in
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot


def update(
    connection: Connection, paths: loading.Paths, domain: str | None, executor: Executor | None
) -> UpdateReport:
    """Load the files that are new, or with none repeat the fetches. A second update waits for the first."""
    connection.home.mkdir(parents=True, exist_ok=True)
    with FileLock(connection.home / "update.lock"):
        loading.repair(connection)
        before, failures = Snapshot(connection, connection.state()), list[str]()
        if not (paths or before.state.revision):
            raise NotReadyError(NOTHING_LOADED)
        if paths:
            readings, failures = _new_files(connection, paths, domain, executor)
        else:
            readings, failures = refetching.new_works(before)
        if before.state.revision or SEEN.read(connection.database):
            _set_starting_point(connection)
        if readings:
            loading.warn(loading.load(connection, readings, about_to_train=True))
        return _report(connection, catch_up(connection, executor), failures)


def _new_files(
    connection: Connection, paths: loading.Paths, domain: str | None, executor: Executor | None
) -> tuple[list[ParsedFile], list[str]]:
    """Read the files that are not loaded yet, and say what is wrong with those that cannot be read."""
    known, faults = (
        {file.id for file in source_store.list_sources(connection.database)},
        list[InterfieldError](),
    )
    readings = loading.read_files(
        paths, domain, connection.progress, known=known, executor=executor, faults=faults
    )
    failures = [f"Not loaded: {fault}" for fault in faults]
    for path in map(Path, paths):
        if path.is_relative_to(connection.home / "jobs"):  # An upload goes by the name that its sender knows.
            failures = [failure.replace(f"{path.parent}{os.sep}", "") for failure in failures]
    return readings, failures


def _set_starting_point(connection: Connection) -> None:
    """Record which papers the coming report will not count as new: those seen before, and still loaded.

    Papers that were removed since the last update are dropped from its report, and count as new if they
    return.
    """
    database = connection.database
    with sole_writer(database) as writer:
        now, seen = Snapshot(connection, connection.state()), SEEN.read(database)
        names = source_store.read_corrections(database).domain_names
        if not seen:
            SEEN.write(writer, seen_in(now.corpus, names))
            return
        present = digests_of(now.corpus).ravel() if now.state.revision else np.zeros(0, np.int64)
        if (stays := np.isin(seen.papers, present)).all():
            return
        fields = set(now.corpus.domain_names if now.state.revision else ())
        told, left = REPORT.read(database), update_reports.last(now)
        questions.unmark_removed(writer, now, told.questions if told else [], left.questions if left else [])
        REPORT.write(writer, left)
        SEEN.write(
            writer,
            Seen(
                fields=sorted(fields_seen(seen, names, fields) & fields),
                papers=list(compress(seen.papers, stays)),
                domain_names=names,
                reported=list(compress(seen.reported, update_reports.still_there(seen, present))),
            ),
        )


def _report(
    connection: Connection, model: Literal["unchanged", "folded", "trained"], failures: list[str]
) -> UpdateReport:
    """Report what has changed since the starting point, and store the report if it has news or failures."""
    database = connection.database
    with sole_writer(database) as writer:
        now, seen = Snapshot(connection, connection.state()), SEEN.read(database) or Seen([], [])
        names = source_store.read_corrections(database).domain_names
        fields, digests = set(now.corpus.domain_names), digests_of(now.corpus)
        new, known = np.isin(digests, seen.papers).sum(axis=0) == 0, fields_seen(seen, names, fields)
        named, unanswered = questions.ask_again(writer, now, new)
        report = UpdateReport(
            date=date.today().isoformat(),
            model=model,
            **update_reports.news_in(now.directory, new),
            fields_added=sorted(fields - known),
            fields_removed=sorted(known - fields),
            questions=named,
            failures=failures + unanswered,
        )
        if report.has_news or report.failures:
            REPORT.write(writer, report)
            reported = list(map(tuple, digests[:, new].T.tolist()))
            SEEN.write(writer, replace(seen_in(now.corpus, names), reported=reported))
        elif (earlier := REPORT.read(database)) and not earlier.has_news:  # It told only of failures.
            REPORT.clear(writer)
    return report
