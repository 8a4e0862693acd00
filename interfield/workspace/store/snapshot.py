"""The graph at one moment, as arrays: from the cache if it is current, else exported afresh."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, TypeVar

import neo4j
import numpy as np

from interfield.errors import Cure, Notice, NotReadyError
from interfield.graph.bibliography_store import read_bibliography
from interfield.graph.database import Database
from interfield.graph.model_store import read_model
from interfield.graph.pagerank import personalized_pagerank
from interfield.graph.state import NOTHING_LOADED, UNFINISHED, State, read_state
from interfield.models.arrays import Floats
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.directory import Directory
from interfield.models.model import Model
from interfield.models.ranking.reasons import Cited
from interfield.models.ranking.recommender import Recommender
from interfield.models.walk.random_walk import WalkDesign
from interfield.schema.records import Bibliography
from interfield.workspace.store.cache import Cache
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.model_conversion import from_stored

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
        notices: list[str] = []
        if self.state.loading:
            notices.append(UNFINISHED)
        elif not self.state.model_is_current:
            notices.append(Notice("The papers have changed since the model was trained.", Cure.TRAIN))
        cypher = CypherEngine(self.connection.database, self._version, self.corpus, self.model.topic_ids)
        return Recommender(self.corpus, self.model, cypher=cypher, labels=self._labels, notices=notices)

    def require_model(self) -> None:
        if not self.state.model:
            raise NotReadyError(
                Notice("There is no model yet.", Cure.TRAIN) if self.state.revision else NOTHING_LOADED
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


def published(connection: Connection) -> Bibliography:
    """During a load, or after one that died, the graph is half written. The stored files never are."""
    while True:
        state = connection.state()
        if state.loading:
            from interfield.workspace.store.changeset import Changeset

            found = Changeset(connection.database).bibliography()
        else:
            found = read_bibliography(connection.database)
        if connection.state() == state:
            return found


@dataclass(frozen=True)
class CypherEngine:
    database: Database
    version: str
    corpus: Corpus
    topic_ids: list[str]

    def __call__(self, design: WalkDesign, restarts: Floats) -> Floats:
        ids, parameters = self.corpus.author_ids, {**asdict(design), "freshness": self._freshness(design)}
        walks = []
        for restart in restarts.T:
            authors, topics = _by_id(ids, restart[: len(ids)]), _by_id(self.topic_ids, restart[len(ids) :])
            scores = personalized_pagerank(self.database, self.version, parameters, authors, topics)
            walks.append([scores.get(author, 0.0) for author in ids])
        return np.array(walks).T

    def _freshness(self, design: WalkDesign) -> dict[str, float]:
        if design.memory is None:
            return {}
        years, first = np.unique(self.corpus.years, return_index=True)
        return dict(zip(map(str, years), self.corpus.freshness(design.memory)[first].tolist(), strict=True))


def _by_id(ids: list[str], weights: Floats) -> dict[str, float]:
    return {ids[place]: float(weights[place]) for place in np.flatnonzero(weights)}
