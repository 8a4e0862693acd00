"""The monthly update: new papers in, the model brought up to them, and a report of what has changed.

Each step is whole or not done, and the report compares with what the last one saw. So an update that dies is
finished by the next, which loses no news.
"""

from concurrent.futures import Executor
from datetime import date
from hashlib import blake2b

import numpy as np
from filelock import FileLock

from interfield.errors import NotReadyError
from interfield.graph import source_store
from interfield.graph.state import NOTHING_LOADED
from interfield.graph.update_store import REPORT, SEEN, Seen
from interfield.graph.writer import sole_writer
from interfield.models.arrays import Indices
from interfield.models.bridges.news import new_bridges, newcomers
from interfield.models.corpus.corpus import Corpus
from interfield.schema.updates import UpdateReport
from interfield.workspace.jobs import loading, questions, refetching
from interfield.workspace.jobs.catching_up import catch_up
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot

_PEOPLE_LISTED = 20


def update(
    connection: Connection, paths: loading.Paths, domain: str | None, executor: Executor | None
) -> UpdateReport:
    """Load the files that are new, or with none repeat the fetches. A second update waits for the first."""
    database = connection.database
    connection.home.mkdir(parents=True, exist_ok=True)
    with FileLock(connection.home / "update.lock"):
        loading.repair(connection)
        before, failures = Snapshot(connection, connection.state()), list[str]()
        if not (paths or before.state.revision):
            raise NotReadyError(NOTHING_LOADED)
        if paths:
            known = {file.id for file in source_store.list_sources(database)}
            readings = loading.read_files(paths, domain, connection.progress, known=known, executor=executor)
        else:
            readings, failures = refetching.new_works(before)
        if before.state.revision and not SEEN.read(database):
            with sole_writer(database) as writer:
                SEEN.write(writer, _seen_in(Snapshot(connection, connection.state()).corpus))
        if readings:
            loading.warn(loading.load(connection, readings, about_to_train=True, executor=executor))
        model = catch_up(connection, executor)

        with sole_writer(database) as writer:
            now, seen = Snapshot(connection, connection.state()), SEEN.read(database) or Seen([], [])
            corpus = now.corpus
            new = np.isin(_digests(corpus), seen.papers).sum(axis=0) == 0
            people = newcomers(corpus, new)
            names, unanswered = questions.ask_again(writer, now, new)
            report = UpdateReport(
                date=date.today().isoformat(),
                model=model,
                new_papers=int(new.sum()),
                new_people=len(people),
                people=list(map(now.directory.profile, people[:_PEOPLE_LISTED].tolist())),
                bridges=new_bridges(now.directory, new),
                fields_added=sorted(set(corpus.domain_names) - set(seen.fields)),
                fields_removed=sorted(set(seen.fields) - set(corpus.domain_names)),
                questions=names,
                failures=failures + unanswered,
            )
            if report.has_news or report.failures:
                REPORT.write(writer, report)
                SEEN.write(writer, _seen_in(corpus))
    return report


def _seen_in(corpus: Corpus) -> Seen:
    return Seen(list(corpus.domain_names), _digests(corpus).ravel().tolist())


def _digests(corpus: Corpus) -> Indices:
    ids = b"".join(blake2b(id.encode(), digest_size=8).digest() for id in corpus.paper_ids)
    return np.array([np.frombuffer(ids, "<i8"), corpus.text_keys])
