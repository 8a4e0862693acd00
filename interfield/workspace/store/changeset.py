"""Changes to the loaded files and the user's corrections, from which the bibliography is merged."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property

import numpy as np

from interfield.errors import Cure, Notice, NotReadyError
from interfield.graph import source_store
from interfield.graph.bibliography_store import (
    citers_of,
    publish,
    read_bibliography,
    read_domains,
    read_id_scheme,
    read_totals,
    write_bibliography,
)
from interfield.graph.state import NOTHING_LOADED, read_state
from interfield.graph.vector_store import keep_vectors
from interfield.graph.writer import Writer, sole_writer
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.introductions import listing
from interfield.models.corpus.splicing import spliced
from interfield.resolution import history
from interfield.resolution.bibliography import merge_sources
from interfield.resolution.locality import differ_only_in_people, id_scheme
from interfield.schema.records import DEMO, Bibliography, Excerpt, Paper, Source
from interfield.schema.reports import Totals
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.excerpts import excerpt_of
from interfield.workspace.store.snapshot import Snapshot
from interfield.workspace.store.training_data import Learned

log = logging.getLogger("interfield")


class Changeset:
    """Pending changes: replace the ``corrections``, ``put`` or ``drop`` sources, and merge the result."""

    def __init__(self, connection: Connection, writer: Writer | None = None) -> None:
        self._database = database = connection.database
        self.writer, self.before = writer, Snapshot(connection, read_state(database))
        self.files = {file.id: file for file in source_store.list_sources(database)}
        self.corrections = source_store.read_corrections(database)
        self.changed: dict[str, Source | None] = {}
        self.renamed_domains: dict[str, str] = {}
        self.words = ""
        """Say here what was corrected, and it can be undone."""
        self.executor: Executor | None = None
        """Takes the blocks of namesakes."""
        self._read: dict[str, Source] = {}
        self._stored_corrections = self.corrections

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
        return merge_sources(self.sources(), self.corrections, self.executor)

    def loaded(self) -> Bibliography:
        """Return the merged bibliography, or raise if nothing is loaded."""
        if not self.files:
            raise NotReadyError(NOTHING_LOADED)
        return self.bibliography()

    def papers_by(self, people: Sequence[str]) -> Bibliography:
        """Return a part of ``loaded`` that has these people, if they are known, and all their papers."""
        if self.before.state.loading or not self.before.state.revision:
            return self.loaded()
        corpus = self.before.corpus
        authors = [author for id in people for author in self.before.directory.with_id(id)]
        papers = np.unique(corpus.works[authors].indices)
        return read_bibliography(
            self._database,
            [corpus.paper_ids[paper] for paper in papers],
            [corpus.author_ids[author] for author in np.unique(corpus.teams[papers].indices)],
        )

    @cached_property
    def outcome(self) -> Bibliography:
        """The whole bibliography when all changes are made."""
        return self.bibliography()

    @cached_property
    def excerpt(self) -> Excerpt | None:
        """The part that the changes touch, if it can be merged by itself and is not most of the whole."""
        scheme, before, said = read_id_scheme(self._database), self._stored_corrections, self.corrections
        new = list(filter(None, self.changed.values()))
        if not scheme or not differ_only_in_people(before, said) or (new and id_scheme(new, said) != scheme):
            return None
        corpus, added = self.before.corpus, [record for source in new for record in source.records]
        if 2 * len(added) > len(corpus.paper_ids) or read_totals(self._database) != totals_of(corpus):
            return None
        stored = {id: source_store.StoredRecords(self._database, id) for id in self.files}
        touched = {record.id for record in added}
        touched.update(id for source in self.changed.keys() & stored for id in stored.pop(source).ids)
        if 2 * len(touched) > len(corpus.paper_ids):
            return None

        def records(ids: Collection[str]) -> list[Paper]:
            kept = (record for source in stored.values() for record in source.having(ids))
            return [*kept, *(record for record in added if record.id in ids)]

        return excerpt_of(corpus, {*touched, *citers_of(self._database, touched)}, records, before, said)

    @cached_property
    def corpus(self) -> Corpus:
        """The arrays when all changes are made."""
        return spliced(self.before.corpus, self.excerpt) if self.excerpt else Corpus.of(self.outcome)

    @property
    def totals(self) -> Totals:
        return totals_of(self.corpus)

    def id_scheme(self) -> str | None:
        return read_id_scheme(self._database) if self.excerpt else id_scheme(self.sources(), self.corrections)


def totals_of(corpus: Corpus) -> Totals:
    return Totals(len(corpus.paper_ids), len(corpus.author_ids))


@contextmanager
def changing(connection: Connection, *, about_to_train: bool = False) -> Iterator[Changeset]:
    """Yield a changeset under the writer's lock, and then write its bibliography to the graph.

    The changes are stored in the transaction that publishes the new revision. So a command that dies has
    changed nothing for good, and can be run again as it was.
    """
    database = connection.database
    with sole_writer(database) as writer, ThreadPoolExecutor(1) as meanwhile:
        changeset = Changeset(connection, writer)
        before, domains = changeset.corrections, read_domains(database)
        yield changeset
        if changeset.words:
            changeset.corrections = history.recorded(
                before, changeset.corrections, changeset.words, changeset.renamed_domains
            )
        learned = Learned(writer, lambda: changeset.before.corpus)
        change, scheme = changeset.excerpt or changeset.outcome, changeset.id_scheme()
        arrays = meanwhile.submit(lambda: changeset.corpus)
        revision = write_bibliography(writer, change, connection.progress)
        learned.carry_over(corpus := arrays.result(), revision, changeset.renamed_domains)
        publish(writer, revision, scheme)
        for id, source in changeset.changed.items():
            if source:
                source_store.store_source(writer.last, source)
            else:
                source_store.remove_source(writer.last, id)
        if changeset.corrections != before:
            source_store.store_corrections(writer.last, changeset.corrections)
        if changeset.corrections.forgotten.keys() - before.forgotten.keys():
            keep_vectors(writer, corpus.text_keys)
    state = read_state(database)
    if revision and state.revision == revision:
        Snapshot(connection, state).remember(corpus)
    gone = sorted(set(domains) - set(corpus.domain_names))
    if gone and any(changeset.changed.values()) and DEMO not in changeset.changed:
        log.warning("With these papers, some fields are gone: %s.", listing(gone, "; "))
    if not about_to_train and state.model and state.revision and not state.model_is_current:
        log.warning(Notice("The model is now out of date.", Cure.TRAIN))
