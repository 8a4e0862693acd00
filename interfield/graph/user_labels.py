"""Users' own labels, which follow a citation when one of its ends changes its id."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from interfield.graph.database import Database, batches
from interfield.schema.records import Bibliography, Paper, Reference
from interfield.text.folding import title_key

Labels = dict[str, dict[str, dict[str, Any]]]
"""By the citing paper's id and then the cited work's, an edge's properties."""


def user_labels(database: Database, ids: Sequence[str], bibliography: Bibliography) -> Labels:
    """Those on the citations that these papers now have in the graph, by the ids in the bibliography."""
    edges = [edge for batch in batches(ids, 20_000) for edge in database.read("links/user_labels", ids=batch)]
    labels: Labels = defaultdict(dict)
    if not edges:
        return labels
    works: dict[str, Paper | Reference] = {work.id: work for work in bibliography.references}
    papers = {id: paper for paper in bibliography.papers for id in (paper.id, *paper.aliases)}
    works |= papers
    for edge in edges:
        if source := papers.get(edge["source"]):
            mentions = bibliography.mentions.get(source.id, {})
            similarity = {
                id: _similarity(edge, works[id], {mention.context for mention in mentions.get(id, ())})
                for id in source.references
            }
            if similarity and any(similarity[target := max(similarity, key=similarity.__getitem__)]):
                labels[source.id][target] = {**edge["properties"], "contexts": None, "sections": None}
    return labels


def _similarity(edge: Any, work: Paper | Reference, contexts: set[str]) -> tuple[bool, ...]:
    """A sentence may cite several works, so it is the last thing to go by."""
    return (
        edge["target"] in (work.id, *getattr(work, "aliases", ())),
        bool(work.doi) and edge["doi"] == work.doi,
        bool(work.title) and title_key(edge["title"] or "") == title_key(work.title),
        not contexts.isdisjoint(edge["properties"].get("contexts", ()))
        and edge["target"].startswith("work:"),
    )
