"""The labels and topics of citations and wiki links, written to the graph and read from it."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from neo4j import Record

from interfield.graph import set_aside
from interfield.graph.database import Database, batches, run
from interfield.graph.model_store import Edges, sweep
from interfield.graph.user_labels import label_of, models_label, save_labels
from interfield.graph.writer import Writer
from interfield.schema.links import LabelledLink, LinkReport, TopicCategories, TopicPair
from interfield.schema.records import MARK, Paper
from interfield.text.sentences import sentence_of

Labels = list[dict[str, Any]]
"""A link's labels, the oldest first: the model's, which may be empty, and then those that users set."""


class Edge(NamedTuple):
    """A link and its two ends, each by Neo4j's element id, with its mentions."""

    id: str
    source: str
    target: str
    contexts: list[str]
    sections: list[str]
    model: str
    """The id of the model that last labelled it, even if a user's label lies on top. Empty if none has."""


def read_edges(database: Database) -> list[Edge]:
    return [
        Edge(id, source, target, contexts, sections, _model_id(labels))
        for id, source, target, contexts, sections, labels in database.stream("links/edges")
    ]


def _model_id(edge: dict[str, Any]) -> str:
    return models_label(edge).get("labelled_by", "").removeprefix("model:")


def any_unlabelled(database: Database, sources: Iterable[str]) -> bool:
    """Whether one of these papers or pages has a link with a sentence that no model has labelled."""
    return any(
        database.read("links/any_unlabelled", sources=batch, mark=MARK) for batch in batches(sources, 20_000)
    )


def read_works(database: Database) -> dict[str, Paper]:
    """Return the words of each paper, page and cited work that has a title, by its element id."""
    rows = sorted(database.stream("links/texts"), key=lambda row: (row["id"], row["outside"]))
    return {
        node: Paper(title, (), id, text, keywords=tuple(keywords))
        for node, id, _, title, text, keywords in rows
    }


def write_labels(writer: Writer, rows: list[dict[str, Any]]) -> tuple[int, list[str]]:
    """Write a model's labels. Return how many edges kept a user's instead, and the categories written."""
    [(users, categories)] = writer.write("links/label", rows=rows)
    return users, categories


def write_divergences(writer: Writer, edges: list[Edge], divergences: list[float | None]) -> None:
    writer.write(
        "links/divergence", rows=[[edge.id, far] for edge, far in zip(edges, divergences, strict=True)]
    )


def stage_topics(writer: Writer, topics: list[dict[str, Any]], discusses: list[Edges]) -> None:
    """Write link topics out of sight. The writer's last transaction makes them replace the live ones."""
    sweep(writer)
    writer.write("links/stage_topics", topics=topics)
    for edges in discusses:
        for batch in batches(zip(edges.others, *edges.columns, strict=True), 20_000):
            writer.write("links/discusses", topic=edges.topic, rows=list(map(list, batch)))
    run(writer.last, "links/swap_topics")
    set_aside.DISCUSSES.clear(writer)


def set_label(writer: Writer, source: str, target: str, category: str | None, grade: str | None) -> bool:
    """Put a user's label over a link's, or with no category go back to the model's.

    Return whether there is such a link.
    """
    own = {"category": category, "labelled_by": "user"} | ({"grade": grade} if grade else {})

    def change(labels: Labels) -> Labels:
        if not category:
            return labels[:1]
        return labels if labels[-1] == own else [*labels, own]

    return _change_labels(writer, source, target, change)


def undo_label(writer: Writer, source: str, target: str) -> None:
    """Give a link back the label that it had before a user's last."""
    _change_labels(writer, source, target, lambda labels: labels[:-1] or labels)


def _change_labels(writer: Writer, source: str, target: str, change: Callable[[Labels], Labels]) -> bool:
    links = writer.database.read("aside/links", sources=[source], labelled=False)
    found = [link for link in links if link["target"] == target]
    for *_, id, edge in found:
        labels = [models_label(edge), *map(json.loads, edge.get("overruled", [])[1:])]
        if (present := label_of(edge)) != {
            key: value for key, value in labels[0].items() if value is not None
        }:
            labels.append(present)
        *overruled, label = change(labels)
        writer.write("links/set", edge=id, label=label, overruled=list(map(json.dumps, overruled)) or None)
    save_labels(writer, [source])
    return bool(found)


def set_by_users(database: Database) -> list[tuple[str, str, str, str, str]]:
    """Return the id and title of both ends, and the category, of each link that ``set_label`` labelled."""
    return list(map(tuple, database.stream("links/set_by_users")))


def find_ends(database: Database, wanted: str, doi: str | None) -> list[tuple[str, str]]:
    """Return the id and title of each paper or page that fits exactly, or else of a few that fit in part."""
    rows = database.read("links/find", wanted=wanted, doi=doi)
    return [(row["id"], row["title"]) for row in [row for row in rows if row["exact"]] or rows]


def titles_by_doi(database: Database, dois: list[str]) -> list[tuple[str, str]]:
    """Return the DOI and the title of each paper that has authors and one of these DOIs."""
    return list(map(tuple, database.stream("links/titles_by_doi", dois=dois)))


def citation_categories(database: Database) -> Iterator[tuple[str, str, str]]:
    """Yield the category, the citing id and the cited id of each labelled citation between loaded papers."""
    return map(tuple, database.stream("bridges/categories"))


def any_citation(database: Database, property: str) -> bool:
    """Whether a citation has this property."""
    return database.read("bridges/any_citation", property=property)[0][0]


def labels_between(
    database: Database, pairs: list[tuple[str, str]]
) -> list[tuple[str, str, str, float, str]]:
    """Return the source, target, category, influence and sentence of those citations that have a label."""
    return list(map(tuple, database.stream("links/between", pairs=pairs)))


def read_report(database: Database, source: str | None, top: int) -> LinkReport:
    """Return categories against topics, and the most influential links: of one source, if it is given."""
    return LinkReport(
        [TopicPair(**row) for row in database.read("links/topic_pairs", top=top)],
        [
            TopicCategories(topic, links, {name: round(100 * count / links, 1) for name, count in categories})
            for topic, categories, links, _ in database.read("links/topic_categories", top=2 * top)
        ],
        list(map(labelled_link, database.read("links/influential", source=source, top=top))),
    )


def labelled_link(row: Record) -> LabelledLink:
    """Cut the stored contexts down to their sentences."""
    link = LabelledLink(**row)
    mentions = list(dict.fromkeys(map(sentence_of, link.mentions)))
    return replace(link, sentence=sentence_of(link.sentence), mentions=mentions)
