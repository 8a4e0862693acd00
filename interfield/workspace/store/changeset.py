"""Changes to the loaded files and the user's corrections, from which the bibliography is merged."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from interfield.errors import Cure, Notice, NotReadyError
from interfield.graph import source_store
from interfield.graph.bibliography_store import publish, write_bibliography
from interfield.graph.database import Database
from interfield.graph.model_store import TrainingData
from interfield.graph.state import NOTHING_LOADED, read_state
from interfield.graph.vector_store import keep_vectors
from interfield.graph.writer import Writer, sole_writer
from interfield.models.corpus.corpus import text_keys
from interfield.resolution import history
from interfield.resolution.bibliography import merge_sources
from interfield.schema.records import DEMO, Bibliography, Source
from interfield.schema.reports import Totals
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")


class Changeset:
    """Pending changes: replace the ``corrections``, ``put`` or ``drop`` sources, and merge the result."""

    def __init__(self, database: Database, writer: Writer | None = None) -> None:
        self._database, self.writer = database, writer
        self.files = {file.id: file for file in source_store.list_sources(database)}
        self.corrections = source_store.read_corrections(database)
        self.changed: dict[str, Source | None] = {}
        self.renamed_domains: dict[str, str] = {}
        self.words = ""
        """Say here what was corrected, and it can be undone."""
        self._read: dict[str, Source] = {}

    def put(self, changed: Iterable[Source]) -> None:
        """A new source replaces the demo, so that made-up people never mix with real ones."""
        self.changed |= {source.id: source for source in changed}
        if DEMO in self.files and self.changed.keys() - self.files.keys():
            self.drop(DEMO)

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
        """Return the merged bibliography, or raise if nothing is loaded."""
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
    """Yield a changeset under the writer's lock, and then write its bibliography to the graph.

    The changes are stored in the transaction that publishes the new revision. So a command that dies has
    changed nothing for good, and can be run again as it was.
    """
    database = connection.database
    with sole_writer(database) as writer:
        changeset = Changeset(database, writer)
        before = changeset.corrections
        yield changeset
        if changeset.words:
            changeset.corrections = history.recorded(
                before, changeset.corrections, changeset.words, changeset.renamed_domains
            )
        trained_on = TrainingData(writer)
        revision = write_bibliography(writer, changeset.outcome, connection.progress)
        trained_on.carry_over(changeset.outcome, revision, changeset.renamed_domains)
        publish(writer, revision)
        for id, source in changeset.changed.items():
            if source:
                source_store.store_source(writer.last, source)
            else:
                source_store.remove_source(writer.last, id)
        if changeset.corrections != before:
            source_store.store_corrections(writer.last, changeset.corrections)
        if changeset.corrections.forgotten.keys() - before.forgotten.keys():
            keep_vectors(writer, text_keys(changeset.outcome.papers))
    state = read_state(database)
    if not about_to_train and state.model and state.revision and not state.model_is_current:
        log.warning(Notice("The model is now out of date.", Cure.TRAIN))
