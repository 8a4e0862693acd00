"""What models have learned about the people, papers and links that a correction removes.

It is set aside before they leave the graph and put back when they return, so that undoing the correction
needs no new training. Entries are keyed by digests, and hold no name or text. The next training drops the
topic model's entries, and the next labelling of all links drops those of links.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from interfield.graph.database import batches, run
from interfield.graph.documents import Document
from interfield.graph.user_labels import label_row, links_of, models_label
from interfield.graph.writer import Writer
from interfield.schema.records import Bibliography, Page, Paper
from interfield.text.folding import short_digest
from interfield.text.sentences import sentence_of

_BATCH = 2_000


class TopicEdge(NamedTuple):
    topic: str
    properties: dict[str, Any]


class LinkLabel(NamedTuple):
    divergence: float | None
    label: dict[str, Any]
    sentence: int | None
    """Which of the link's mentions the label quotes."""


TopicEdges = dict[str, list[TopicEdge]]
"""By the digest of a node."""

INTERESTS = Document[TopicEdges]("interests set aside", TopicEdges)
ABOUT = Document[TopicEdges]("about set aside", TopicEdges)
DISCUSSES = Document[TopicEdges]("discusses set aside", TopicEdges)
LABELS = Document[dict[str, dict[str, LinkLabel]]]("labels set aside", dict[str, dict[str, LinkLabel]])
"""By the digest of a link's source, and then that of its target and mentions."""

_TOPIC_EDGES = {"INTERESTED_IN": INTERESTS, "ABOUT": ABOUT, "DISCUSSES": DISCUSSES}


def take_topic_edges(writer: Writer, gone: Mapping[str, list[str]]) -> None:
    """Take the edges to topics off the nodes that are about to go, whose ids are given by their kind."""
    nodes = [[kind, id] for kind, ids in gone.items() for id in ids]
    found: dict[str, TopicEdges] = {kind: {} for kind in _TOPIC_EDGES}
    for batch in batches(nodes, _BATCH):
        for kind, id, title, edges in writer.database.stream("aside/topic_edges", nodes=batch):
            found[kind][short_digest(id, title)] = [TopicEdge(*edge) for edge in edges]
    for kind, document in _TOPIC_EDGES.items():
        if found[kind]:
            document.write_now(writer, (document.read(writer.database) or {}) | found[kind])
    if any(found.values()):
        writer.write_each("aside/detach", ({"nodes": batch} for batch in batches(nodes, _BATCH)))


def take_labels(writer: Writer, sources: Iterable[str], after: Bibliography, gone: Collection[str]) -> None:
    """Keep the model's labels of those links from these papers and pages that will not stay as they are.

    A link to one of the ``gone`` does not, even if it then leads to a cited work with the same id.
    """
    linking: dict[str, Paper | Page] = {work.id: work for work in _linking(after)}
    found: dict[str, dict[str, LinkLabel]] = {}
    for source, target, _, edge in _links(writer, sources, labelled=True):
        contexts = edge.get("contexts", [])
        mentions = links_of(linking[source], after).get(target) if source in linking else None
        if mentions is None or target in gone or [mention.context for mention in mentions] != contexts:
            quoted = (at for at, one in enumerate(contexts) if sentence_of(one) == edge.get("sentence"))
            label = models_label(edge) | {key: edge.get(key) for key in ("takes", "learned_influence")}
            found.setdefault(short_digest(source), {})[short_digest(target, contexts)] = LinkLabel(
                edge.get("divergence"), label, next(quoted, None)
            )
    if found:
        kept = LABELS.read(writer.database) or {}
        LABELS.write_now(writer, kept | {key: kept.get(key, {}) | own for key, own in found.items()})


def put_back(writer: Writer, written: Bibliography) -> None:
    """Give back what was set aside for any of these, in the writer's last transaction."""
    for kind, document in _TOPIC_EDGES.items():
        if kept := document.read(writer.database):
            rows = [
                [label, id, list(map(list, edges))]
                for label, id, title in _nodes(written, kind)
                if (edges := kept.pop(short_digest(id, title), None))
            ]
            for batch in batches(rows, _BATCH):
                run(writer.last, "aside/attach", kind=kind, nodes=batch)
            if rows:
                document.write(writer, kept)
    _put_back_labels(writer, written)


def keep_interests(writer: Writer, people: Collection[str]) -> None:
    """Erase the interests that were set aside for anyone else, in the writer's last transaction."""
    stored, wanted = INTERESTS.read(writer.database) or {}, {short_digest(id, "") for id in people}
    if stored.keys() - wanted:
        INTERESTS.write(writer, {key: edges for key, edges in stored.items() if key in wanted})
        run(writer.last, "aside/lost")


def _put_back_labels(writer: Writer, written: Bibliography) -> None:
    if not (kept := LABELS.read(writer.database)):
        return
    sources, rows = (work.id for work in _linking(written) if short_digest(work.id) in kept), []
    for source, target, id, edge in _links(writer, sources, labelled=False):
        contexts = edge.get("contexts", [])
        if old := kept[short_digest(source)].pop(short_digest(target, contexts), None):
            sentence = None if old.sentence is None else sentence_of(contexts[old.sentence])
            rows.append(label_row(id, old.divergence, old.label | {"sentence": sentence}))
    if rows:
        run(writer.last, "links/label", rows=rows)
        LABELS.write(writer, {key: own for key, own in kept.items() if own})


def _links(writer: Writer, sources: Iterable[str], labelled: bool) -> Iterator[Any]:
    """Yield the source, target, element id and properties of the links from these: all, or the labelled."""
    for batch in batches(sources, _BATCH):
        yield from writer.database.stream("aside/links", sources=batch, labelled=labelled)


def _linking(bibliography: Bibliography) -> list[Paper | Page]:
    return [*bibliography.papers, *bibliography.pages]


def _nodes(bibliography: Bibliography, edge: str) -> Iterator[tuple[str, str, str]]:
    """Yield the kind, id and title of each node that may have such an edge."""
    if edge == "INTERESTED_IN":
        yield from (("authors", author.id, "") for author in bibliography.authors)
    else:
        yield from (("papers", paper.id, paper.title) for paper in bibliography.papers)
    if edge == "DISCUSSES":
        yield from (("pages", page.id, page.title) for page in bibliography.pages)
        yield from (("references", work.id, work.title) for work in bibliography.references)
