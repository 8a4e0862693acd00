"""Labelling the graph's links by a model or by hand, and reporting on the labels."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from os import PathLike
from typing import Any

import numpy as np

from interfield.corpus.arrays import Floats
from interfield.errors import AmbiguousError, Cure, InterfieldError, NotFoundError, NotReadyError
from interfield.graph import link_store
from interfield.graph.database import Database, batches
from interfield.graph.model_store import Edges, sweep
from interfield.graph.state import UNFINISHED, read_state
from interfield.graph.user_labels import label_row
from interfield.graph.writer import Writer, sole_writer
from interfield.loaders.tidy import bare_doi
from interfield.models.encoder.encoder import load, unit
from interfield.models.links import influence
from interfield.models.links.model import LinkModel
from interfield.models.links.page_topics import PageTopics, divergences, text_of
from interfield.schema.links import Label, LabelReport, LinkReport
from interfield.schema.records import Link, Page
from interfield.text.sentences import sentence_of
from interfield.workspace.operations.link_extraction import opening
from interfield.workspace.operations.link_models import open_model
from interfield.workspace.operations.training import next_encoding
from interfield.workspace.store.connection import Connection

_BATCH = 5_000
_VERY_NEAR, _UNKNOWN_NEARNESS = 0.75, 0.4
_TOPICS_A_PAGE = 3
_WORDS_A_LABEL = 4


class _Ends:
    """The papers, pages and cited works that have words, with the topics that are learned from them."""

    def __init__(self, connection: Connection, seed: int) -> None:
        rows, self._encoder = link_store.read_texts(connection.database), next_encoding(connection).encoder
        self.nodes = {node: place for place, (node, *_) in enumerate(rows)}
        self.pages = [Page(id, title, opening(text)) for _, id, title, text in rows]
        texts = [f"{page.title} {page.text}" for page in self.pages]
        self.model = PageTopics.fit(texts, seed=seed, progress=connection.progress)
        known = self.model.of(texts)
        self.topics = np.vstack([known, np.zeros_like(known[:1])])

    def page(self, node: str) -> Page:
        return self.pages[self.nodes[node]] if node in self.nodes else Page()

    def nearness(self, pairs: list[tuple[Page, Page]]) -> list[float]:
        """How near two texts are in meaning: 0 by chance, and 1 if they are on the very same subject."""
        texts = sorted({text_of(page) for pair in pairs for page in pair if page.title})
        if not (texts and self._encoder):
            return [_UNKNOWN_NEARNESS] * len(pairs)
        encoder = load(self._encoder)
        vectors, chance = dict(zip(texts, unit(encoder.encode(texts)), strict=True)), encoder.scale[0]
        return [
            (float(vectors[text_of(one)] @ vectors[text_of(other)]) - chance) / (1 - chance) / _VERY_NEAR
            if one.title and other.title
            else _UNKNOWN_NEARNESS
            for one, other in pairs
        ]

    def topics_of(self, nodes: Sequence[str]) -> Floats:
        return self.topics[[self.nodes.get(node, -1) for node in nodes]]


def label_graph(connection: Connection, model_file: str | PathLike[str] | None, seed: int) -> LabelReport:
    model, database = open_model(model_file), connection.database
    with sole_writer(database) as writer:
        if read_state(database).loading:
            raise NotReadyError(UNFINISHED)
        edges = link_store.read_edges(database)
        if not edges:
            raise NotReadyError("The graph has no citations or links.", Cure.EXTRACT_LINKS)
        ends = _Ends(connection, seed)
        categories, users, done = Counter[str](), 0, 0
        for batch in batches(edges, _BATCH):
            kept, written = link_store.write_labels(
                writer, _rows(batch, ends, model, weighed=model_file is None)
            )
            categories.update(written)
            users, done = users + kept, done + len(batch)
            connection.progress("Labelling links", done, len(edges))
        _stage_topics(writer, ends)
    with sole_writer(database) as writer:
        sweep(writer)
    bare = sum(not edge.contexts for edge in edges)
    return LabelReport(
        model.id, len(edges), dict(categories.most_common()), bare, users, len(ends.model.words)
    )


def set_label(
    connection: Connection, source: str, target: str, category: str | None, grade: str | None
) -> None:
    if grade and not category:
        raise InterfieldError("A grade goes with a category. Give both.")
    with sole_writer(connection.database) as writer:
        source = end_named(connection.database, source)
        if not link_store.set_label(writer, source, target, category or None, grade or None):
            raise NotFoundError(f"{source} has no link to {target!r}.", Cure.LIST_LINKS)


def _rows(edges: list[link_store.Edge], ends: _Ends, model: LinkModel, weighed: bool) -> list[dict[str, Any]]:
    """A user's own model has learned their grades, so only the default one's influence is ``weighed``."""
    apart = divergences(ends.topics_of([e.source for e in edges]), ends.topics_of([e.target for e in edges]))
    mentioned = {
        id: [
            Link(id, ends.page(source), ends.page(target), context, section)
            for context, section in zip_longest(contexts, sections[: len(contexts)], fillvalue="")
        ]
        for id, source, target, contexts, sections in edges
        if contexts
    }
    each = iter(model.label([link for links in mentioned.values() for link in links]))
    wholes = model.label_edges(list(mentioned.values()))
    if weighed:
        nearness = ends.nearness([(links[0].source, links[0].target) for links in mentioned.values()])
        wholes = list(map(_weighed, wholes, mentioned.values(), nearness))
    labels = {
        edge: _properties(model, whole, [(link, next(each)) for link in links])
        for (edge, links), whole in zip(mentioned.items(), wholes, strict=True)
    }
    return [
        label_row(edge.id, None if math.isnan(far) else round(far, 3), labels.get(edge.id, {}))
        for edge, far in zip(edges, apart.tolist(), strict=True)
    ]


def _weighed(label: Label, mentions: list[Link], nearness: float) -> Label:
    value = influence.influence(mentions, label.probabilities or {}, nearness)
    return replace(label, influence=value, grade=influence.grade(value))


def _properties(model: LinkModel, label: Label, mentions: list[tuple[Link, Label]]) -> dict[str, Any]:
    if not (category := label.category):
        return {}
    telling, _ = max(mentions, key=lambda mention: (mention[1].probabilities or {}).get(category, 0))
    return {
        "category": category,
        **{f"p_{name}": chance for name, chance in (label.probabilities or {}).items()},
        "influence": label.influence,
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


def link_report(connection: Connection, source: str | None, top: int) -> LinkReport:
    database = connection.database
    read_state(database)
    source = end_named(database, source) if source else None
    report = link_store.read_report(database, source, top)
    if not report.influential:
        which = f"No link from {source}" if source else "No link"
        raise NotReadyError(f"{which} has a label.", Cure.LABEL_LINKS)
    return report


def end_named(database: Database, wanted: str) -> str:
    """Return the id of the one paper or page with this id, DOI, or part of a title."""
    found = link_store.find_ends(database, wanted, bare_doi(wanted) or None)
    if not found:
        raise NotFoundError(f"No paper or page has the id, DOI or title {wanted!r}.")
    if len(found) > 1:
        lines = "".join(f"\n  {id}: {title}" for id, title in found)
        raise AmbiguousError(f"Several titles hold {wanted!r}. Give the id of the one you mean:{lines}")
    return found[0][0]
