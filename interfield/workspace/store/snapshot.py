"""The graph at one moment, as arrays: from the cache if it is current, else exported afresh."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import neo4j

from interfield.errors import NotReadyError
from interfield.graph.model_store import read_model
from interfield.graph.state import NOTHING_LOADED, UNFINISHED, State, read_state
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.directory import Directory
from interfield.models.model import Model
from interfield.models.ranking.citing import Cited
from interfield.models.ranking.recommender import Recommender
from interfield.workspace.store.cache import Cache
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.cypher_engine import CypherEngine
from interfield.workspace.store.model_conversion import from_stored
from interfield.workspace.store.published import published

T = TypeVar("T")


class OvertakenError(Exception):
    """A writer changed the graph while it was being read. The reader starts again."""


@dataclass(frozen=True)
class Snapshot:
    connection: Connection
    state: State

    @cached_property
    def corpus(self) -> Corpus:
        corpus = self._cached(Corpus, self.state.revision, self._export_corpus)
        if not corpus.paper_ids:
            raise NotReadyError(NOTHING_LOADED)
        return corpus

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.corpus)

    @cached_property
    def model(self) -> Model:
        self.require_model()
        return self._cached(Model, self._version, lambda: self._export_model(self.corpus))

    @cached_property
    def recommender(self) -> Recommender:
        notices = []
        if self.state.loading:
            notices.append(UNFINISHED)
        elif not self.state.model_is_current:
            notices.append("The papers have changed since the model was trained. Run `interfield train`.")
        cypher = CypherEngine(self.connection.database, self._version, self.corpus, self.model.topic_ids)
        return Recommender(self.corpus, self.model, cypher=cypher, labels=self._labels, notices=notices)

    def require_model(self) -> None:
        if not self.state.model:
            raise NotReadyError(
                "There is no model yet. Run `interfield train`." if self.state.revision else NOTHING_LOADED
            )

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """The rows of a query in which ``$model`` is this snapshot's, unless it was replaced meanwhile."""
        rows = self.connection.database.read(name, model=self.state.model, **parameters)
        if read_state(self.connection.database).model != self.state.model:
            raise OvertakenError
        return rows

    def remember(self, model: Model, model_id: str) -> None:
        """Cache a model just trained on this corpus, which saves reading it back."""
        self._cache.put(model, f"{self.state.revision}-{model_id}")

    @property
    def _version(self) -> str:
        state = self.state
        return (
            f"{state.revision}-{state.model}" + "-old" * (not state.model_is_current) + "-mid" * state.loading
        )

    @property
    def _cache(self) -> Cache:
        return Cache(self.connection.home, self.state.database)

    def _labels(self, pairs: list[tuple[str, str]]) -> list[Cited]:
        """Read afresh for each answer, so that a label which a user sets shows at once."""
        return [Cited(*row) for row in self.connection.database.read("links/between", pairs=pairs)]

    def _cached(self, kind: type[T], version: str, export: Callable[[], T]) -> T:
        """During a load the graph is between two revisions: the earlier's cache serves, and none is made."""
        if (value := self._cache.get(kind, version)) is None:
            value = export()
            if read_state(self.connection.database) != self.state:
                raise OvertakenError
            if self.state.revision and not self.state.loading:
                self._cache.put(value, version)
        return value

    def _export_corpus(self) -> Corpus:
        self.connection.progress("Reading the graph", 0, 1)
        corpus = Corpus.of(published(self.connection))
        self.connection.progress("Reading the graph", 1, 1)
        return corpus

    def _export_model(self, corpus: Corpus) -> Model:
        stored = read_model(self.connection.database, self.state.model or "")
        if stored is None or read_state(self.connection.database) != self.state:
            raise OvertakenError
        return from_stored(corpus, stored)
