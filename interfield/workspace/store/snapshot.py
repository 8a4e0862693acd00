"""The graph at one moment, as arrays: from the cache if it is current, else exported afresh."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import TypeAdapter

from interfield.answers.citations import Cited
from interfield.answers.recommend.recommender import Recommender
from interfield.corpus.arrays import Floats
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.corpus.packing import pack, pack_indexes, unpack, unpack_indexes
from interfield.corpus.statements import with_interests, with_wishes
from interfield.errors import Cure, Notice, NotReadyError, UnavailableError
from interfield.fields.discovery.layout import Layout, lay_out
from interfield.graph.bibliography_store import read_bibliography
from interfield.graph.database import Database
from interfield.graph.link_store import labels_between
from interfield.graph.model_store import AMONG_TOPICS, EDGE_KINDS, count_weights, read_model
from interfield.graph.source_store import list_sources, read_corrections, read_register, read_source
from interfield.graph.state import NOTHING_LOADED, State
from interfield.graph.vector_store import read_vectors
from interfield.models.encoder.meaning import Meaning
from interfield.models.encoder.space import Space
from interfield.models.model import Model
from interfield.models.terms import Terms
from interfield.models.topics.model import Weights
from interfield.models.walk.random_walk import MatrixEngine, WalkDesign
from interfield.schema.records import Bibliography, IdRegister, Statement
from interfield.schema.reports import Doubt
from interfield.search.engine import Search
from interfield.workspace.store.cache import Cache
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.cypher_engine import CypherEngine
from interfield.workspace.store.model_conversion import RowIds, from_stored, reindexed_weights

if TYPE_CHECKING:
    from interfield.answers.reviewers.finder import ReviewerFinder
    from interfield.answers.teams.builder import TeamBuilder
    from interfield.fields.bridges.fields import Fields

T = TypeVar("T")
_STATEMENTS = TypeAdapter(list[Statement])


@dataclass(frozen=True)
class _Said:
    """The statements as JSON, for the cache."""

    statements: list[Any]


Part = TypeVar("Part", Corpus, Model, Layout, _Said)


class GraphChangedError(Exception):
    """A writer changed the graph while it was being read. The reader starts again."""


class Snapshots:
    """Gives readers the snapshot of the graph as it is now. They hold no lock while they read it."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._latest: Snapshot | None = None
        self._replacing = threading.Lock()

    def read(self, reader: Callable[["Snapshot"], T]) -> T:
        """Call ``reader`` on the current snapshot, and again on the next if a writer got in between."""
        while True:
            snapshot = self._current()
            try:
                result = reader(snapshot)
                if snapshot.is_current():
                    return result
            except GraphChangedError:
                pass
            except Exception as error:
                if isinstance(error, UnavailableError) or snapshot.is_current():
                    raise

    def clear(self) -> None:
        self._latest = None

    def _current(self) -> "Snapshot":
        """Return the snapshot of the graph's present state.

        A new snapshot replaces only the one that was seen before the state was read, so a slow thread never
        puts an older one in the place of a newer.
        """
        while True:
            seen, state = self._latest, self._connection.state()
            if seen and seen.state == state:
                return seen
            with self._replacing:
                if self._latest is seen:
                    self._latest = fresh = Snapshot(self._connection, state)
                    return fresh


def _once(make: Callable[["Snapshot"], T]) -> Callable[["Snapshot"], T]:
    """Cache a snapshot's property. Each has its own lock, so a slow one does not hold up the others."""

    @wraps(make)
    def part(snapshot: "Snapshot") -> T:
        if make not in snapshot._parts:
            with snapshot._locks.setdefault(make, threading.Lock()):
                if make not in snapshot._parts:
                    snapshot._parts[make] = make(snapshot)
        return snapshot._parts[make]

    return part


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One state of the graph. Each part is made when it is first needed, and never changes."""

    connection: Connection
    state: State
    _parts: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    _locks: dict[object, threading.Lock] = field(default_factory=dict, init=False, repr=False)

    @property
    @_once
    def corpus(self) -> Corpus:
        corpus = self._cached(Corpus, self._export_corpus)
        if not corpus.paper_ids:
            raise NotReadyError(NOTHING_LOADED)
        return corpus

    @property
    @_once
    def directory(self) -> Directory:
        """The authors of ``corpus``, with their wishes."""
        return Directory(with_wishes(self.corpus, self.statements))

    @property
    @_once
    def statements(self) -> list[Statement]:
        """What people say of themselves."""

        def export() -> _Said:
            from interfield.workspace.store.statements import read_statements

            database = self.connection.database
            found = read_statements(database, self.corpus, read_corrections(database)).everyone()
            return _Said(_STATEMENTS.dump_python(found, mode="json"))

        if not self.state.statements:
            return []
        key = "statements", f"{self.state.statements}-{self.state.revision}"
        return _STATEMENTS.validate_python(self._cached(_Said, export, key).statements)

    @property
    @_once
    def people(self) -> Directory:
        """Everyone who can ask or be named. Its corpus, from which answers come, has the stated interests."""
        if not any(one.interests for one in self.statements):
            return self.directory
        key = "stated-corpus", f"{self.state.statements}-{self.state.revision}"
        return Directory(
            self._cached(Corpus, lambda: with_interests(self.directory.corpus, self.statements), key)
        )

    @property
    @_once
    def model(self) -> Model:
        self.require_model()
        return self._cached(Model, self._export_model)

    @property
    @_once
    def recommender(self) -> Recommender:
        notices = self.state.notices
        corpus, model, version = self.people.corpus, self._stated_model, self._stated_version
        ready = Recommender(corpus, model, cypher=self._walk, labels=self._labels, notices=notices)
        if not self._cache.get("indexes", version) and not self.state.loading:
            self._cache.put("indexes", version, pack_indexes(ready.indexed))
        if indexes := self._cache.get("indexes", version):
            unpack_indexes(ready.indexed, indexes)
        return ready

    @property
    @_once
    def team_builder(self) -> "TeamBuilder":
        from interfield.answers.teams.builder import TeamBuilder

        return TeamBuilder(self.people, self.search)

    @property
    @_once
    def reviewer_finder(self) -> "ReviewerFinder":
        from interfield.answers.reviewers.finder import ReviewerFinder

        return ReviewerFinder(self.people, self.search)

    @property
    @_once
    def search(self) -> Search:
        return self.recommender.search if self.state.model else Search(self.people.corpus)

    @property
    @_once
    def terms(self) -> Terms:
        """The model's, or before any training those that the words alone give."""
        return self.model.terms if self.state.model else Terms.of(self.corpus.concordance, Space())

    @property
    @_once
    def meaning(self) -> Meaning:
        return Meaning.of(self.model.space if self.state.model else None)

    @property
    @_once
    def fields(self) -> "Fields":
        from interfield.fields.bridges.fields import Fields

        return Fields(self.directory.corpus)

    @property
    @_once
    def doubts(self) -> list[Doubt]:
        """The people who may be wrongly merged or split.

        Settled cases are included, since settling one does not make a new snapshot.
        """
        from interfield.resolution.review import cases_to_review

        return cases_to_review(published(self.connection))

    @property
    @_once
    def layout(self) -> Layout:
        return self._cached(Layout, lambda: lay_out(self.corpus, self.meaning, self.connection.progress))

    def is_current(self) -> bool:
        return self.connection.state() == self.state

    def require_model(self) -> None:
        if not self.state.model:
            raise NotReadyError(
                Notice("There is no model yet.", Cure.TRAIN) if self.state.revision else NOTHING_LOADED
            )

    def model_with(self, weights: Weights | None) -> Model:
        """Read the model from the graph. The ``weights`` of people and papers are reused if they fit it."""
        database, corpus = self.connection.database, self.corpus
        if weights and (weights.interests.nnz, weights.about.nnz) != count_weights(database):
            weights = None  # Something was unloaded and has come back, without its edges.
        stored = read_model(database, self.state.model or "", AMONG_TOPICS if weights else EDGE_KINDS)
        if stored is None or not self.is_current():
            raise GraphChangedError
        return from_stored(corpus, stored, partial(read_vectors, database), weights)

    def remember(self, value: Part, key: tuple[str, str] | None = None) -> None:
        """Cache the corpus, model or layout of this state, so that it need not be read from the graph."""
        arrays = pack(value)
        if isinstance(value, Model) and not key:
            arrays |= pack(RowIds(self.corpus.author_ids, self.corpus.paper_ids), "rows")
        self._cache.put(*(key or self._key(type(value))), arrays.items())

    def _key(self, kind: type) -> tuple[str, str]:
        return kind.__name__.lower(), self.state.revision if kind is Corpus else self._version

    @property
    def _model_version(self) -> str:
        return f"{self.state.model}-{self.state.written}-"

    @property
    def _version(self) -> str:
        state = self.state
        flags = f"{state.model_is_current:d}{state.loading:d}"
        return f"{self._model_version}{state.revision}-{state.losses}-{flags}"

    @property
    def _stated_version(self) -> str:
        """An interest that could not be encoded has no vector, and is encoded once that can be done."""
        has_interests = self.people is not self.directory
        return f"{self._version}-{self.state.statements}-{has_interests and bool(self.meaning.encoder):d}"

    @property
    @_once
    def _stated_model(self) -> Model:
        def export() -> Model:
            from interfield.workspace.store.statements import extended

            return extended(self.model, self.corpus, self.people.corpus, self.meaning.encoder)

        if self.people is self.directory:
            return self.model
        return self._cached(Model, export, ("stated-model", self._stated_version))

    @property
    def _cache(self) -> Cache:
        return Cache(self.connection.home, self.state.database)

    def _labels(self, pairs: list[tuple[str, str]]) -> list[Cited]:
        """Read citations' labels from the graph each time, so that a user's new label shows at once."""
        return [Cited(*row) for row in labels_between(self.connection.database, pairs)]

    def _walk(self, design: WalkDesign, restarts: Floats) -> Floats:
        """Run the random walk in the database, or in memory if the graph has changed since this snapshot."""
        corpus = self.people.corpus
        engine = CypherEngine(self.connection.database, self._version, corpus, self.model.topic_ids)
        try:
            walked = engine(design, restarts)
            if self.is_current():
                return walked
        except Exception:
            if self.is_current():
                raise
        return MatrixEngine(corpus, self._stated_model.topics)(design, restarts)

    def _cached(
        self, kind: type[Part], export: Callable[[], Part], key: tuple[str, str] | None = None
    ) -> Part:
        """Read a part from the cache, or else export it from the graph and cache it.

        During a load the graph is between two revisions, so the earlier cache is used and nothing is cached.
        """
        if arrays := self._cache.get(*(key or self._key(kind))):
            return unpack(kind, arrays)
        value = export()
        if not self.is_current():
            raise GraphChangedError
        if self.state.revision and not self.state.loading:
            self.remember(value, key)
        return value

    def _export_corpus(self) -> Corpus:
        self.connection.progress("Reading the graph", 0, 1)
        corpus = Corpus.of(published(self.connection))
        self.connection.progress("Reading the graph", 1, 1)
        return corpus

    def _export_model(self) -> Model:
        """Read the model, reusing an earlier cache's weights of people and papers, which are most of it."""
        if earlier := self._cache.get("model", self._model_version):
            return self.model_with(
                reindexed_weights(unpack(Model, earlier).topics, unpack(RowIds, earlier, "rows"), self.corpus)
            )
        return self.model_with(None)


def published(connection: Connection) -> Bibliography:
    """Read the bibliography. While a load has the graph half written, merge it from the stored files."""
    while True:
        state = connection.state()
        found = (_merged_from_sources if state.loading else read_bibliography)(connection.database)
        if connection.state() == state:
            return found


def _merged_from_sources(database: Database) -> Bibliography:
    from interfield.resolution.bibliography import merge_sources

    sources = (read_source(database, file) for file in list_sources(database, replaced_too=True))
    return merge_sources(sources, read_corrections(database), read_register(database) or IdRegister())
