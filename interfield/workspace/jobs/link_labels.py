"""The labels of the graph's links: a model's, a user's, and the report on them."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from os import PathLike
from typing import Any

import neo4j
import numpy as np

from interfield.errors import AmbiguousError, Cure, InterfieldError, NotFoundError, NotReadyError
from interfield.graph.database import Database, batches, run
from interfield.graph.model_store import Edges, batches_of, sweep
from interfield.graph.state import UNFINISHED, read_state
from interfield.graph.writer import Writer, sole_writer
from interfield.loaders.tidy import bare_doi
from interfield.models.arrays import Floats
from interfield.models.links.model import LinkModel
from interfield.models.links.page_topics import PageTopics, divergences
from interfield.schema.links import Label, LabelledLink, LabelReport, LinkReport, TopicCategories, TopicPair
from interfield.schema.records import Link, Page
from interfield.text.sentences import sentence_of
from interfield.workspace.jobs.link_extraction import opening
from interfield.workspace.jobs.link_models import open_model
from interfield.workspace.store.connection import Connection

_BATCH = 5_000
_TOPICS_A_PAGE = 3
_WORDS_A_LABEL = 4


class _Ends:
    """The papers, pages and cited works that have words, with the topics that are learned from them."""

    def __init__(self, connection: Connection, seed: int) -> None:
        rows = sorted(connection.database.stream("links/texts"), key=lambda row: (row["id"], row["outside"]))
        self.nodes = {row["node"]: place for place, row in enumerate(rows)}
        # What a reference has beside its title is its printed entry, which says nothing of its subject.
        self.pages = [
            Page(row["id"], row["title"], "" if row["outside"] else opening(row["text"])) for row in rows
        ]
        texts = [f"{page.title} {page.text}" for page in self.pages]
        self.model = PageTopics.fit(texts, seed=seed, progress=connection.progress)
        known = self.model.of(texts)
        self.topics = np.vstack([known, np.zeros_like(known[:1])])

    def page(self, node: str) -> Page:
        return self.pages[self.nodes[node]] if node in self.nodes else Page()

    def topics_of(self, nodes: Sequence[str]) -> Floats:
        return self.topics[[self.nodes.get(node, -1) for node in nodes]]


def label_graph(connection: Connection, model_file: str | PathLike[str] | None, seed: int) -> LabelReport:
    model, database = open_model(model_file), connection.database
    with sole_writer(database) as writer:
        if read_state(database).loading:
            raise NotReadyError(UNFINISHED)
        edges = database.read("links/edges")
        if not edges:
            raise NotReadyError("The graph has no citations or links.", Cure.EXTRACT_LINKS)
        ends = _Ends(connection, seed)
        categories, users, done = Counter[str](), 0, 0
        for batch in batches(edges, _BATCH):
            [counts] = writer.write("links/label", rows=_rows(batch, ends, model))
            categories.update(counts["categories"])
            users, done = users + counts["users"], done + len(batch)
            connection.progress("Labelling links", done, len(edges))
        _stage_topics(writer, ends)
        run(writer.last, "links/swap_topics")
    with sole_writer(database) as writer:
        sweep(writer)
    bare = sum(not edge["contexts"] for edge in edges)
    return LabelReport(
        model.id, len(edges), dict(categories.most_common()), bare, users, len(ends.model.words)
    )


def set_label(
    connection: Connection, source: str, target: str, category: str | None, grade: str | None
) -> None:
    if grade and not category:
        raise InterfieldError("A grade goes with a category. Give both.")
    label = {
        "category": category or None,
        "grade": grade or None,
        "labelled_by": "user" if category else None,
    }
    with sole_writer(connection.database) as writer:
        source = end_named(connection.database, source)
        if not run(writer.last, "links/set", source=source, target=target, label=label)[0]["edges"]:
            raise NotFoundError(f"{source} has no link to {target!r}.", Cure.LIST_LINKS)


def _rows(edges: list[neo4j.Record], ends: _Ends, model: LinkModel) -> list[dict[str, Any]]:
    apart = divergences(*(ends.topics_of([edge[end] for edge in edges]) for end in ("source", "target")))
    mentioned = {
        edge["edge"]: [
            Link(edge["edge"], ends.page(edge["source"]), ends.page(edge["target"]), context, section)
            for context, section in zip_longest(
                edge["contexts"], edge["sections"][: len(edge["contexts"])], fillvalue=""
            )
        ]
        for edge in edges
        if edge["contexts"]
    }
    each = iter(model.label([link for links in mentioned.values() for link in links]))
    labels = {
        edge: _properties(model, whole, [(link, next(each)) for link in links])
        for (edge, links), whole in zip(
            mentioned.items(), model.label_edges(list(mentioned.values())), strict=True
        )
    }
    return [
        {
            "edge": edge["edge"],
            "divergence": None if math.isnan(far) else round(far, 3),
            "label": labels.get(edge["edge"], {}),
        }
        for edge, far in zip(edges, apart.tolist(), strict=True)
    ]


def _properties(model: LinkModel, label: Label, mentions: list[tuple[Link, Label]]) -> dict[str, Any]:
    if not (category := label.category):
        return {}
    telling, _ = max(mentions, key=lambda mention: (mention[1].probabilities or {}).get(category, 0))
    return {
        "category": category,
        **{f"p_{name}": chance for name, chance in (label.probabilities or {}).items()},
        "influence": label.influence,
        "grade": label.grade,
        "sentence": sentence_of(telling.context),
        "labelled_by": f"model:{model.id}",
        "predicted": f"model:{model.id}/{category}/{label.grade or ''}",
    }


def _stage_topics(writer: Writer, ends: _Ends) -> None:
    """Each page discusses the few topics that are more active on it than on most."""
    sweep(writer)
    words, weights, nodes = ends.model.words, ends.topics[:-1], np.array(list(ends.nodes))
    ids = [f"links/{number}" for number in range(1, len(words) + 1)]
    topics = [
        {"id": id, "label": ", ".join(own[:_WORDS_A_LABEL]), "words": own}
        for id, own in zip(ids, words, strict=True)
    ]
    writer.write("links/stage_topics", topics=topics)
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
    for batch in batches_of(groups):
        writer.write("links/discusses", rows=[group._asdict() for group in batch])


def link_report(connection: Connection, source: str | None, top: int) -> LinkReport:
    database = connection.database
    read_state(database)
    source = end_named(database, source) if source else None
    influential = [LabelledLink(**row) for row in database.read("links/influential", source=source, top=top)]
    if not influential:
        which = f"No link from {source}" if source else "No link"
        raise NotReadyError(f"{which} has a label.", Cure.LABEL_LINKS)
    return LinkReport(
        [TopicPair(**row) for row in database.read("links/topic_pairs", top=top)],
        [
            TopicCategories(topic, links, {name: round(100 * count / links, 1) for name, count in categories})
            for topic, categories, links, _ in database.read("links/topic_categories", top=2 * top)
        ],
        influential,
    )


def end_named(database: Database, wanted: str) -> str:
    """The id of the one paper or page with this id, DOI, or part of a title."""
    found = database.read("links/find", wanted=wanted, doi=bare_doi(wanted) or None)
    found = [row for row in found if row["exact"]] or found
    if not found:
        raise NotFoundError(f"No paper or page has the id, DOI or title {wanted!r}.")
    if len(found) > 1:
        lines = "".join(f"\n  {row['id']}: {row['title']}" for row in found)
        raise AmbiguousError(f"Several titles hold {wanted!r}. Give the id of the one you mean:{lines}")
    return str(found[0]["id"])
