"""A trained model in the graph: written under staging labels, and made live in one transaction."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from interfield.errors import NotReadyError
from interfield.graph import parts, set_aside
from interfield.graph.database import Database, batches, run
from interfield.graph.documents import Document
from interfield.graph.writer import Writer
from interfield.progress import Progress

FORMAT = 2
"""A model of format 1 is one of format 2 that has no encoder."""
AMONG_TOPICS = ("alignment", "reach")
EDGE_KINDS = ("interests", "about", *AMONG_TOPICS)
"""Each has a query of its name in ``cypher/write`` and in ``cypher/read``."""

_BATCH = 20_000


class Edges(NamedTuple):
    """One topic's edges of one kind: the ids at their other ends, and a column for each property."""

    topic: str
    others: list[str]
    columns: list[list[float]]


class Weighted(NamedTuple):
    """The edges of one kind, to be written. Neo4j takes them twice as fast node by node as topic by topic."""

    ids: Sequence[str]
    weights: csr_array
    """The nodes with these ids by the topics. There is an edge for each value."""
    more: Sequence[csr_array] = ()
    """Further properties."""

    def batches(self) -> Iterator[dict[str, Any]]:
        starts = self.weights.indptr
        cuts = np.unique([*np.searchsorted(starts, range(0, starts[-1], _BATCH)), len(starts) - 1])
        for first, last in pairwise(cuts.tolist()):
            rows = first + np.flatnonzero(np.diff(starts[first : last + 1]))
            if (block := self.weights[rows]).nnz:
                more = (matrix[rows[block.tocoo().row], block.indices] for matrix in self.more)
                yield {
                    "ids": [self.ids[row] for row in rows.tolist()],
                    "starts": block.indptr.tolist(),
                    "topics": block.indices.tolist(),
                    "columns": [column.tolist() for column in (block.data, *more)],
                }


@dataclass(frozen=True)
class StoredModel:
    id: str
    revision: str
    settings: dict[str, Any]
    topics: list[dict[str, Any]]
    """The properties of each ``Topic`` node, in the model's order."""
    parts: dict[str, bytes]
    edges: dict[str, list[Edges]] = field(default_factory=dict)
    """Those that were read."""


@dataclass(frozen=True)
class TopicDomains:
    domain: str
    reach: list[tuple[str, float]]
    """The domain and weight of each of the topic's ``REACHES`` edges."""


@dataclass(frozen=True)
class TrainedDomains:
    """The live model's domains as they were trained. It is stored when a change first touches them."""

    topics: list[TopicDomains]
    names: dict[str, str]
    """The user's names for domains at that time."""
    domains: list[str]
    """Those that no topic belongs to come first. Of several that are merged, the last stands for all."""


TRAINED_DOMAINS = Document[TrainedDomains]("trained domains", TrainedDomains)


def stage_model(
    writer: Writer, model: StoredModel, weights: Mapping[str, Weighted], progress: Progress
) -> None:
    """Write a model out of sight. The writer's last transaction makes it replace the live one."""
    sweep(writer)
    properties = {
        "id": model.id,
        "kind": "topics",
        "format": FORMAT,
        "data_revision": model.revision,
        "settings": json.dumps(model.settings),
    }
    writer.write("write/staged_model", properties=properties, topics=model.topics)
    for part in parts.split(model.parts):
        writer.write("write/model_part", part=part)
    done, total = 0, sum(edges.weights.nnz for edges in weights.values())

    def parameters(edges: Weighted) -> Iterator[dict[str, Any]]:
        nonlocal done
        for batch in edges.batches():
            yield batch | {"staged": True}
            done += len(batch["topics"])
            progress("Writing the model", done, total)

    for kind, edges in weights.items():
        writer.write_side_by_side(f"write/{kind}", parameters(edges))
    run(writer.last, "write/swap_model")
    for document in (TRAINED_DOMAINS, set_aside.INTERESTS, set_aside.ABOUT):
        document.clear(writer)


def add_weights(writer: Writer, weights: Mapping[str, Weighted], settings: dict[str, Any]) -> None:
    """Add edges to the live model, all in the writer's last transaction."""
    for kind, edges in weights.items():
        for batch in edges.batches():
            run(writer.last, f"write/{kind}", **batch, staged=False)
    run(writer.last, "write/folded", settings=json.dumps(settings))


def sweep(writer: Writer, weighted: Iterable[str] = ()) -> None:
    """Delete the model that was replaced, and whatever a training that died left behind.

    It is quicker if told the ids of the papers and authors that have edges to the replaced one.
    """
    writer.write_side_by_side("write/sweep_weights", ({"ids": ids} for ids in batches(weighted, _BATCH // 5)))
    writer.write_until_done("write/sweep_edges")
    writer.write("write/sweep")


def last_model(database: Database, id: str | None) -> StoredModel | None:
    """Read a model without its edges. One that cannot be read gives None, since training will replace it."""
    try:
        return read_model(database, id, kinds=()) if id else None
    except NotReadyError:
        return None


def read_model(database: Database, model_id: str, kinds: Sequence[str] = EDGE_KINDS) -> StoredModel | None:
    """Return the live model with this id and some kinds of its edges, or None if another has replaced it."""
    found = database.read("read/model", id=model_id)
    if not found:
        return None
    if found[0]["format"] > FORMAT:
        raise NotReadyError(
            f"A newer Interfield trained this model (format {found[0]['format']}). "
            "Upgrade Interfield, or train again."
        )
    return StoredModel(
        id=model_id,
        revision=found[0]["revision"],
        settings=json.loads(found[0]["settings"]),
        topics=[row["topic"] for row in database.stream("read/topics", model=model_id)],
        edges={k: [Edges(*row) for row in database.stream(f"read/{k}", model=model_id)] for k in kinds},
        parts=parts.join(database.stream("read/model_parts", id=model_id)),
    )


def count_weights(database: Database) -> tuple[int, int]:
    """Count the live model's ``INTERESTED_IN`` and ``ABOUT`` edges."""
    interests, about = database.read("read/weight_counts")[0]
    return interests, about


class LearnedFrom(NamedTuple):
    """What the live model has learned from."""

    digests: list[str]
    """Those of the corpus at training and after each update. An earlier Interfield stored none."""
    has_rankers: bool
    """Only they learn from citations, and a corpus with too little past has none."""


def read_training_data(database: Database) -> LearnedFrom:
    for row in database.read("read/trained_on", format=FORMAT):
        return LearnedFrom(row["digests"], bool(re.search(rb'"queries": [1-9]', row["rankers"] or b"")))
    return LearnedFrom([], False)


def mark_as_current(writer: Writer, revision: str, digest: str) -> None:
    """Say in the writer's last transaction that this revision holds just what the model has learned from."""
    run(writer.last, "write/trained_on", digest=digest, revision=revision)


def mark_as_caught_up(writer: Writer, revision: str, digest: str) -> None:
    """Say in the writer's last transaction that all which is new in this revision has been folded in."""
    run(writer.last, "write/caught_up", digest=digest, revision=revision)


def read_topic_domains(database: Database) -> list[TopicDomains]:
    rows = database.stream("read/topic_domains")
    return [TopicDomains(domain, sorted(map(tuple, reach))) for domain, reach in rows]


def write_topic_domains(writer: Writer, topics: list[TopicDomains]) -> None:
    """Replace them in the writer's last transaction."""
    rows = [{"domain": topic.domain, "reach": list(map(list, topic.reach))} for topic in topics]
    run(writer.last, "write/topic_domains", topics=rows)
