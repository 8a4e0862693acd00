"""Changes to the loaded files and the user's corrections, from which the bibliography is merged."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import numpy as np

from interfield.corpus.corpus import Corpus
from interfield.errors import Cure, Notice, NotReadyError
from interfield.graph import link_store, set_aside, source_store
from interfield.graph.bibliography_store import (
    Differences,
    publish,
    publish_statements,
    read_bibliography,
    read_domains,
    write_bibliography,
)
from interfield.graph.state import NOTHING_LOADED, read_state
from interfield.graph.vector_store import keep_vectors
from interfield.graph.writer import Writer, sole_writer
from interfield.parallel import meanwhile
from interfield.resolution import history, statements
from interfield.resolution.bibliography import deduplicated, identified
from interfield.resolution.domains import ON_DOMAINS, with_domains
from interfield.resolution.made_ids import register_of
from interfield.schema.records import DEMO, Bibliography, IdRegister, Source
from interfield.schema.reports import Totals
from interfield.text.folding import name_key
from interfield.text.listing import listing
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot
from interfield.workspace.store.training_data import TrainingData

log = logging.getLogger("interfield")


class Changeset:
    """Pending changes: replace the ``corrections``, ``put`` or ``drop`` sources, and merge the result."""

    def __init__(self, connection: Connection, writer: Writer | None = None) -> None:
        self._database = database = connection.database
        self.writer, self.before = writer, Snapshot(connection, read_state(database))
        self.files = {file.id: file for file in source_store.list_sources(database, replaced_too=True)}
        """The stored files by id, including those that ``corrections.replaced_files`` marks as replaced."""
        self.corrections = source_store.read_corrections(database)
        self.changed: dict[str, Source | None] = {}
        self.description = ""
        """If set, the change is recorded in the undo history under this description."""
        self._read: dict[str, Source] = {}
        self._identified: tuple[object, Bibliography] | None = None
        """The corrections and changed files of the last merge, and its result before domains were chosen."""
        self.undo_to = self._stored_corrections = self.corrections

    def put(self, changed: Iterable[Source]) -> None:
        """Add or replace sources. A new one removes the demo, so that made-up and real people never mix."""
        self.changed |= {source.id: source for source in changed}
        if DEMO in self.files and self.changed.keys() - self.files.keys():
            self.drop(DEMO)

    def drop(self, source_id: str) -> None:
        self.changed[source_id] = None
        if source_id == DEMO and self.corrections.roster:
            self._drop_demo_roster()

    def _drop_demo_roster(self) -> None:
        """Remove the roster if half or more of it are the demo's people. Any other is the user's own."""
        made_up = {name_key(person.name) for paper in self.stored(DEMO).records for person in paper.authors}
        roster = self.corrections.roster
        if 2 * sum(name_key(row.name) in made_up for row in roster) >= len(roster):
            self.corrections = replace(self.corrections, roster=[], roster_matches={}, roster_rejections={})
            self.description = "No roster, since it listed the demo's people"
            log.warning("The roster listed the demo's made-up people, so it goes with the demo.")

    def stored(self, source_id: str) -> Source:
        """Return a file as it was before this change."""
        if source_id not in self._read:
            self._read[source_id] = source_store.read_source(self._database, self.files[source_id])
        return self._read[source_id]

    def sources(self) -> Iterator[Source]:
        """Yield all that is stored once the change is made, the new files last."""
        for id in self.files:
            if source := self.changed[id] if id in self.changed else self.stored(id):
                yield source
        yield from (source for id, source in self.changed.items() if source and id not in self.files)

    @cached_property
    def register(self) -> IdRegister:
        """The register of ids before this change. A graph that has none yet gets one for the ids it shows."""
        if register := source_store.read_register(self._database):
            return register
        if self.before.state.loading or not self.before.state.revision:
            return IdRegister()
        register = register_of(read_bibliography(self._database))
        if self.writer:  # At once, since a change that dies leaves the graph between two sets of ids.
            with self._database.transaction() as transaction:
                source_store.store_register(transaction, register)
        return register

    def bibliography(self) -> Bibliography:
        """Merge the changes so far. If only domains have changed since the last call, that is quick."""
        relevant = vars(self.corrections) | dict.fromkeys([*ON_DOMAINS, "statements", "history"])
        if not self._identified or self._identified[0] != (relevant, self.changed):
            distinct = deduplicated(self.sources(), self.corrections, self.register)
            self._identified = (relevant, dict(self.changed)), identified(distinct, self.corrections)
        return with_domains(self._identified[1], self.corrections)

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

    @property
    def totals(self) -> Totals:
        return Totals(len(self.outcome.papers), len(self.outcome.authors))

    @cached_property
    def citing_sources(self) -> list[str]:
        """The ids of the papers and pages that have citing sentences."""
        return [*self.outcome.mentions, *(page.id for page in self.outcome.pages)]

    @property
    def brings_sentences(self) -> bool:
        """Whether a new file has citing sentences.

        Replacing a file and undoing that count too, so that the undoing also restores the pages' topics.
        """
        replaces = self.corrections.replaced_files != self._stored_corrections.replaced_files
        return replaces or any(map(_has_sentences, filter(None, self.changed.values())))


def _has_sentences(source: Source) -> bool:
    return bool(source.pages) or any(
        work.mentions for record in source.records for work in record.works_cited
    )


@contextmanager
def changing(
    connection: Connection, *, about_to_train: bool = False, lean: bool = False
) -> Iterator[Changeset]:
    """Yield a changeset under the writer's lock, and then write its bibliography to the graph.

    The changes are stored in the transaction that publishes the new revision. So a command that dies has
    changed nothing for good, and can be run again as it was. New citing sentences are labelled afterwards.
    A ``lean`` change holds no abstracts, and so leaves making the arrays to the next command.
    """
    database = connection.database
    with sole_writer(database) as writer:
        changeset = Changeset(connection, writer)
        before, domains = changeset.corrections, read_domains(database)
        yield changeset
        if changeset.description:
            changeset.corrections = history.recorded(
                changeset.undo_to, changeset.corrections, changeset.description
            )
        erases = bool(changeset.corrections.forgotten.keys() - before.forgotten.keys())
        reversible = changeset.corrections.history != before.history and not erases
        training_data = TrainingData(writer, lambda: changeset.before.corpus, before.domain_names)
        differences = Differences(database, outcome := changeset.outcome)
        # Python makes the arrays while Neo4j writes.
        with meanwhile(lambda _: Corpus.outline(outcome) if lean else Corpus.of(outcome)) as arrays:
            revision = write_bibliography(writer, differences, connection.progress, reversible=reversible)
            corpus = arrays()
        training_data.carry_over(corpus, revision, changeset.corrections.domain_names)
        publish(writer, revision)
        for id, source in changeset.changed.items():
            if source:
                source_store.store_source(writer.last, source)
            else:
                source_store.remove_source(writer.last, id)
        if outcome.register != source_store.read_register(database):
            source_store.store_register(writer.last, outcome.register)
        if changeset.corrections != before or changeset.corrections.replaced_files:
            source_store.store_corrections(writer.last, changeset.corrections)
            publish_statements(writer, statements.digest_of(changeset.corrections))
        if erases:
            keep_vectors(writer, corpus.text_keys)
            set_aside.keep_interests(writer, changeset.corrections.merged_ids)
    state = read_state(database)
    if revision and state.revision == revision and not lean:
        Snapshot(connection, state).remember(corpus)
    citing = changeset.citing_sources
    # A citation loses a model's label when one of its ends changes, as when the cited paper is loaded.
    if citing and (changeset.brings_sentences or link_store.any_unlabelled(database, citing)):
        from interfield.workspace.store.link_labelling import label_new  # Other changes need no link model.

        label_new(connection, learn_topics=changeset.brings_sentences)
    gone = sorted(set(domains) - set(corpus.domain_names))
    if gone and any(changeset.changed.values()) and DEMO not in changeset.changed:
        log.warning("With these papers, some fields are gone: %s.", listing(gone, "; "))
    if not about_to_train and state.model and state.revision and not state.model_is_current:
        log.warning(Notice("The model is now out of date.", Cure.TRAIN))
