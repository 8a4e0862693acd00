"""Updating the model after a load: by folding the new papers into its topics, or by training again."""

from concurrent.futures import Executor
from dataclasses import replace
from typing import Literal

import numpy as np

from interfield.corpus.contact import training_homes
from interfield.graph import model_store
from interfield.graph.model_store import StoredModel, Weighted, last_model
from interfield.graph.source_store import read_corrections
from interfield.graph.writer import Writer, sole_writer
from interfield.models.topics.folding_in import empty_rows, fold_in, unplaced
from interfield.models.topics.model import Weights
from interfield.schema.operations import TrainingOptions
from interfield.workspace.operations.training import TrainingRun, make_indexes, train
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.meaning import NONE
from interfield.workspace.store.model_conversion import encoder_of
from interfield.workspace.store.snapshot import Snapshot
from interfield.workspace.store.training_data import TrainingData

ENOUGH_CHANGE = 0.1
"""When this share of the papers has come or gone since training, the topics are learned again."""
_MOST_FOLDED = 100_000
"""The most papers that are folded in, since their edges must fit in one transaction."""


def catch_up(connection: Connection, executor: Executor | None) -> Literal["unchanged", "folded", "trained"]:
    """Fold in the new papers if they are few. Otherwise train again, with the last training's options."""
    options = TrainingOptions(executor=executor)
    with sole_writer(connection.database) as writer:
        now = Snapshot(connection, connection.state())
        if now.state.model_is_current:
            return "unchanged"
        if stored := last_model(connection.database, now.state.model):
            said = {key: stored.settings.get(key) for key in ("topics", "iterations", "seed", "as_published")}
            options = replace(options, **{key: value for key, value in said.items() if value})
            options = replace(options, encoder=NONE if stored.settings.get("encoder") == NONE else None)
        added = _fold(writer, now, stored, options) if stored and _can_fold_in(now, stored) else None
        if added:
            names = read_corrections(writer.database).domain_names
            TrainingData(writer, lambda: now.corpus, names).catch_up(now.corpus, now.state.revision)
    if added:
        with sole_writer(connection.database):
            later = Snapshot(connection, connection.state())
            if (later.state.model, later.state.revision) == (now.state.model, now.state.revision):
                topics = now.model.topics
                weights = Weights(*(getattr(topics, name) + more for name, more in added._asdict().items()))
                later.remember(later.model_with(weights))
        make_indexes(connection)
        return "folded"
    from interfield.workspace.operations import discovery  # It is slow to import.

    discovery.discover_if_none(connection, now.corpus)
    train(connection, options)
    return "trained"


def place_newcomers(connection: Connection) -> None:
    """Fold in the people and papers that an outdated model has no topics for. It stays outdated."""
    with sole_writer(connection.database) as writer:
        now = Snapshot(connection, connection.state())
        if now.state.model_is_current or not now.state.revision:
            return
        if stored := last_model(connection.database, now.state.model):
            papers = len(unplaced(now.corpus, now.model.topics))
            if (papers or empty_rows(now.model.topics.interests).any()) and papers <= _MOST_FOLDED:
                _fold(writer, now, stored, TrainingOptions())


def _can_fold_in(now: Snapshot, stored: StoredModel) -> bool:
    """Whether folding in will do: the model has people's home fields, and few papers have come or gone."""
    corpus, names = now.corpus, [*now.corpus.domain_names, ""]
    homes = {names[home] for home in np.unique(training_homes(corpus)).tolist()}
    new, papers = len(unplaced(corpus, now.model.topics)), len(corpus.paper_ids)
    came = new + stored.settings.get("folded", 0)
    went = max(stored.settings.get("papers", 0) + came - papers, 0)
    is_few = came + went < ENOUGH_CHANGE * papers and new <= _MOST_FOLDED
    return is_few and homes - {""} == {topic["domain"] for topic in stored.topics} - {""}


def _fold(writer: Writer, now: Snapshot, stored: StoredModel, options: TrainingOptions) -> Weights:
    corpus, connection = now.corpus, now.connection
    if encoder := encoder_of(stored):
        TrainingRun(options).encoding(connection.progress, encoder).in_graph(corpus, writer)
    added = fold_in(corpus, now.model.topics, training_homes(corpus))
    edges = {
        "interests": Weighted(corpus.author_ids, added.interests, [added.home_interests]),
        "about": Weighted(corpus.paper_ids, added.about),
    }
    folded = stored.settings.get("folded", 0) + int(np.count_nonzero(np.diff(added.about.indptr)))
    model_store.add_weights(writer, edges, stored.settings | {"folded": folded})
    return added
