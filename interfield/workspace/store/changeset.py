"""The loaded files and the user's corrections: all that the bibliography is a function of."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from interfield.errors import Cure, Notice, NotReadyError
from interfield.graph import source_store
from interfield.graph.bibliography_store import write_bibliography
from interfield.graph.database import Database
from interfield.graph.state import NOTHING_LOADED, read_state
from interfield.graph.writer import sole_writer
from interfield.resolution.bibliography import merge_sources
from interfield.schema.records import Bibliography, Source
from interfield.schema.reports import Totals
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")


class Changeset:
    """Change the ``corrections``, ``put`` or ``drop`` sources, and ``bibliography`` gives what follows."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.files = {file.id: file for file in source_store.list_sources(database)}
        self.corrections = source_store.read_corrections(database)
        self.changed: dict[str, Source | None] = {}
        self._read: dict[str, Source] = {}

    def put(self, changed: Iterable[Source]) -> None:
        self.changed |= {source.id: source for source in changed}

    def drop(self, source_id: str) -> None:
        self.changed[source_id] = None

    def sources(self) -> Iterator[Source]:
        for id, file in self.files.items():
            if id not in self.changed:
                if id not in self._read:
                    self._read[id] = source_store.read_source(self._database, file)
                yield self._read[id]
        yield from filter(None, self.changed.values())

    def bibliography(self) -> Bibliography:
        return merge_sources(self.sources(), self.corrections)

    def loaded(self) -> Bibliography:
        """The bibliography, for a change that makes no sense without one."""
        if not self.files:
            raise NotReadyError(NOTHING_LOADED)
        return self.bibliography()

    @cached_property
    def outcome(self) -> Bibliography:
        """The bibliography when all changes are made."""
        return self.bibliography()

    @property
    def totals(self) -> Totals:
        return Totals(len(self.outcome.papers), len(self.outcome.authors))


@contextmanager
def changing(connection: Connection, *, about_to_train: bool = False) -> Iterator[Changeset]:
    """Change the holdings, and then make the graph show them.

    The changes are stored in the transaction that publishes the new revision. So a command that dies has
    changed nothing for good, and can be run again as it was.
    """
    database = connection.database
    with sole_writer(database) as writer:
        changeset = Changeset(database)
        before = changeset.corrections
        yield changeset
        write_bibliography(writer, changeset.outcome, connection.progress)
        for id, source in changeset.changed.items():
            if source:
                source_store.store_source(writer.last, source)
            else:
                source_store.remove_source(writer.last, id)
        if changeset.corrections != before:
            source_store.store_corrections(writer.last, changeset.corrections)
    state = read_state(database)
    if not about_to_train and state.model and state.revision and not state.model_is_current:
        log.warning(Notice("The model is now out of date.", Cure.TRAIN))
