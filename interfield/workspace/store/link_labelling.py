"""Labelling the graph's links with a link model, and learning the topics of the pages that they join."""

import logging
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from interfield.corpus.arrays import Floats
from interfield.errors import Cure, NotReadyError, UnavailableError
from interfield.graph import link_store, set_aside
from interfield.graph.database import batches
from interfield.graph.link_store import Edge
from interfield.graph.model_store import Edges, last_model, sweep
from interfield.graph.state import UNFINISHED, read_state
from interfield.graph.user_labels import label_row
from interfield.graph.writer import Writer, sole_writer
from interfield.models.encoder import hub
from interfield.models.encoder.encoder import unit
from interfield.models.links import influence
from interfield.models.links.model import LinkModel
from interfield.models.links.page_topics import PageTopics, divergences, opening
from interfield.models.parallel import Parallel
from interfield.schema.links import Label, LabelReport
from interfield.schema.records import Link, Page
from interfield.text.sentences import sentence_of
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.link_model_files import Where, open_model
from interfield.workspace.store.meaning import Encoding
from interfield.workspace.store.model_conversion import encoder_of

log = logging.getLogger("interfield")

_BATCH = 5_000
_VERY_NEAR, _UNKNOWN_NEARNESS = 0.75, 0.4
_TOPICS_A_PAGE = 3
_WORDS_A_LABEL = 4


def label_all(connection: Connection, model_file: Where | None, seed: int) -> LabelReport:
    """Label every link anew, by the model in a file or else the built-in one. Users' labels stay on top."""
    model, database = open_model(model_file), connection.database
    with sole_writer(database) as writer:
        if read_state(database).loading:
            raise NotReadyError(UNFINISHED)
        edges = link_store.read_edges(database)
        if not edges:
            raise NotReadyError("The graph has no citations or links.", Cure.EXTRACT_LINKS)
        ends = _Ends(connection, seed)
        categories, users = _write_labels(connection, writer, edges, ends, model, blended=model_file is None)
        _stage_topics(writer, ends)
        set_aside.LABELS.clear(writer)
    with sole_writer(database) as writer:
        sweep(writer)
    bare = sum(not edge.contexts for edge in edges)
    return LabelReport(
        model.id, len(edges), dict(categories.most_common()), bare, users, len(ends.model.words)
    )


def label_new(connection: Connection, *, learn_topics: bool) -> None:
    """Label the sentences that no model has labelled yet, by the built-in model. All other labels stay.

    With ``learn_topics``, the pages' topics are learned again, and every link gets a new divergence.
    Without it, which is far quicker, the newly labelled links get none.
    """
    model, database = open_model(), connection.database
    with sole_writer(database) as writer:
        if read_state(database).loading or not (edges := link_store.read_edges(database)):
            return
        ends = _Ends(connection, seed=0, learn_topics=learn_topics)
        new = [edge for edge in edges if edge.contexts and not edge.model]
        categories, _ = _write_labels(connection, writer, new, ends, model, blended=True)
        if learn_topics:
            for batch in batches((edge for edge in edges if edge.model or not edge.contexts), _BATCH):
                link_store.write_divergences(writer, batch, ends.divergences(batch))
            _stage_topics(writer, ends)
    with sole_writer(database) as writer:
        sweep(writer)
    if categories and any(edge.model not in ("", model.id) for edge in edges):
        log.warning(
            "The built-in model labelled the new links, and the others keep the labels of another model."
            " To use that one throughout, label the links with it again."
        )


class _Ends:
    """The papers, pages and cited works that have words, with the topics that are learned from them."""

    def __init__(self, connection: Connection, seed: int, *, learn_topics: bool = True) -> None:
        self._works, self._connection = link_store.read_works(connection.database), connection
        self.nodes = {node: place for place, node in enumerate(self._works)}
        self.pages = [Page(work.id, work.title, opening(work.abstract)) for work in self._works.values()]
        texts = [f"{page.title} {page.text}" for page in self.pages]
        # Fitted to no texts, the model has no topics, and every divergence is None.
        self.model = PageTopics.fit(texts if learn_topics else [], seed=seed, progress=connection.progress)
        known = self.model.of(texts)
        self.topics = np.vstack([known, np.zeros_like(known[:1])])

    def page(self, node: str) -> Page:
        return self.pages[self.nodes[node]] if node in self.nodes else Page()

    def nearness(self, edges: Sequence[Edge], writer: Writer) -> dict[str, float]:
        """How near the ends of each link are in meaning: 0 by chance, and 1 on the very same subject.

        The keys are the links' ids. A link is left out if one of its ends has no title.
        """
        known = [edge for edge in edges if self.page(edge.source).title and self.page(edge.target).title]
        if not (known and (encoder := self._encoder())):
            return {}
        linked = {end for edge in known for end in (edge.source, edge.target)}
        nodes = [node for node in self._works if node in linked]
        works = [replace(self._works[node], id=node) for node in nodes]  # A page and a paper may share an id.
        space = Encoding(encoder, Parallel.of(None), self._connection.progress).of_works(works, writer)
        vectors, chance = dict(zip(nodes, unit(space.vectors), strict=True)), space.scale[0]
        cosines = {edge.id: float(vectors[edge.source] @ vectors[edge.target]) for edge in known}
        return {id: (cosine - chance) / (1 - chance) / _VERY_NEAR for id, cosine in cosines.items()}

    def divergences(self, edges: Sequence[Edge]) -> list[float | None]:
        """How far apart the topics of each link's two ends are. It is None if an end has no known word."""
        apart = divergences(
            self._topics_of([e.source for e in edges]), self._topics_of([e.target for e in edges])
        )
        return [None if math.isnan(value) else round(value, 3) for value in apart.tolist()]

    def _topics_of(self, nodes: Sequence[str]) -> Floats:
        return self.topics[[self.nodes.get(node, -1) for node in nodes]]

    def _encoder(self) -> hub.EncoderId | None:
        """The encoder of the last training, or else the default one. It is None if it cannot be fetched."""
        trained = last_model(self._connection.database, self._connection.state().model)
        wanted = (trained and encoder_of(trained)) or hub.DEFAULT
        try:
            return hub.find(wanted.name, wanted.revision, self._connection.progress)
        except UnavailableError as error:
            log.warning("%s So influence leaves out how near two works are in meaning.", error)
            return None


def _write_labels(
    connection: Connection, writer: Writer, edges: list[Edge], ends: _Ends, model: LinkModel, *, blended: bool
) -> tuple[Counter[str], int]:
    """Return how many edges were put in each category, and how many kept a user's label instead."""
    categories, users, done = Counter[str](), 0, 0
    nearness = ends.nearness([edge for edge in edges if edge.contexts], writer) if blended else None
    for batch in batches(edges, _BATCH):
        kept, written = link_store.write_labels(writer, _rows(batch, ends, model, nearness))
        categories.update(written)
        users, done = users + kept, done + len(batch)
        connection.progress("Labelling links", done, len(edges))
    return categories, users


def _rows(
    edges: list[Edge], ends: _Ends, model: LinkModel, nearness: dict[str, float] | None
) -> list[dict[str, Any]]:
    """Return what to write on each edge.

    With ``nearness``, influence and grade come from the hand-set formula, and not from the model. That is for
    the built-in model only: a user's own model has learned that user's grades.
    """
    mentioned = {
        id: [
            Link(id, ends.page(source), ends.page(target), context, section)
            for context, section in zip_longest(contexts, sections[: len(contexts)], fillvalue="")
        ]
        for id, source, target, contexts, sections, _ in edges
        if contexts
    }
    each = iter(model.label([link for links in mentioned.values() for link in links]))
    wholes = model.label_edges(list(mentioned.values()))
    if nearness is not None:
        near = (nearness.get(edge, _UNKNOWN_NEARNESS) for edge in mentioned)
        wholes = list(map(_with_blended_influence, wholes, mentioned.values(), near))
    labels = {
        edge: _properties(model, whole, [(link, next(each)) for link in links])
        for (edge, links), whole in zip(mentioned.items(), wholes, strict=True)
    }
    return [
        label_row(edge.id, divergence, labels.get(edge.id, {}))
        for edge, divergence in zip(edges, ends.divergences(edges), strict=True)
    ]


def _with_blended_influence(label: Label, mentions: list[Link], nearness: float) -> Label:
    value = influence.blended_influence(mentions, label.probabilities or {}, nearness)
    return replace(label, influence=value, grade=influence.grade(value))


def _properties(model: LinkModel, label: Label, mentions: list[tuple[Link, Label]]) -> dict[str, Any]:
    if not (category := label.category):
        return {}
    telling, _ = max(mentions, key=lambda mention: (mention[1].probabilities or {}).get(category, 0))
    return {
        "category": category,
        **{f"p_{name}": chance for name, chance in (label.probabilities or {}).items()},
        "influence": label.influence,
        "learned_influence": label.learned_influence,
        "grade": label.grade,
        "takes": influence.takes([link for link, _ in mentions]) if category == "drill_down" else None,
        "sentence": sentence_of(telling.context),
        "labelled_by": f"model:{model.id}",
        "predicted": f"model:{model.id}/{category}/{label.grade or ''}",
    }


def _stage_topics(writer: Writer, ends: _Ends) -> None:
    """Stage the topics, and join each page to the few that are most above their mean on it."""
    words, weights, nodes = ends.model.words, ends.topics[:-1], np.array(list(ends.nodes))
    ids = [f"links/{number}" for number in range(1, len(words) + 1)]
    topics = [
        {"id": id, "label": ", ".join(own[:_WORDS_A_LABEL]), "words": own}
        for id, own in zip(ids, words, strict=True)
    ]
    lift = weights - weights.mean(axis=0)
    best = np.argsort(-lift, axis=1, kind="stable")[:, :_TOPICS_A_PAGE]
    groups = []
    for topic, id in enumerate(ids):
        pages = np.flatnonzero((best == topic).any(axis=1) & (lift[:, topic] > 0))
        columns = [
            weights[pages, topic].astype(float).round(4).tolist(),
            (1.0 * (best[pages, 0] == topic)).tolist(),
        ]
        groups.append(Edges(id, nodes[pages].tolist(), columns))
    link_store.stage_topics(writer, topics, groups)
