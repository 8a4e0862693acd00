"""A trained model in the graph: written under staging labels, and made live in one transaction."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from interfield.errors import InterfieldError
from interfield.graph import parts
from interfield.graph.database import Database, run
from interfield.graph.writer import Writer
from interfield.progress import Progress

FORMAT = 1
EDGE_KINDS = ("interests", "about", "alignment", "reach")
"""Each has a query of its name in ``cypher/write`` and in ``cypher/read``."""

_BATCH = 20_000


class Edges(NamedTuple):
    """The edges of one kind at one topic: who is at the other end, and a column for each property."""

    topic: str
    others: list[str]
    columns: list[list[float]]


@dataclass(frozen=True)
class StoredModel:
    id: str
    revision: str
    settings: dict[str, Any]
    topics: list[dict[str, Any]]
    """The properties of each ``Topic`` node, in the model's order."""
    edges: dict[str, list[Edges]]
    parts: dict[str, bytes]


def stage_model(writer: Writer, model: StoredModel, progress: Progress) -> None:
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
    done, total = 0, sum(len(edges.others) for kind in EDGE_KINDS for edges in model.edges[kind])

    def parameters(kind: str) -> Iterator[dict[str, Any]]:
        nonlocal done
        for batch in batches_of(model.edges[kind]):
            yield {"rows": [edges._asdict() for edges in batch]}
            done += sum(len(edges.others) for edges in batch)
            progress("Writing the model", done, total)

    for kind in EDGE_KINDS:
        writer.write_each(f"write/{kind}", parameters(kind))
    run(writer.last, "write/swap_model")


def sweep(writer: Writer) -> None:
    """Delete the model that was replaced, and whatever a training that died left behind."""
    writer.write_until_done("write/sweep_edges")
    writer.write("write/sweep")


def read_model(database: Database, model_id: str) -> StoredModel | None:
    """The live model with this id, or None if another has replaced it."""
    found = database.read("read/model", id=model_id)
    if not found:
        return None
    if found[0]["format"] > FORMAT:
        raise InterfieldError(
            f"A newer Interfield trained this model (format {found[0]['format']}). "
            "Upgrade Interfield, or train again."
        )
    return StoredModel(
        id=model_id,
        revision=found[0]["revision"],
        settings=json.loads(found[0]["settings"]),
        topics=[row["topic"] for row in database.stream("read/topics", model=model_id)],
        edges={k: [Edges(*row) for row in database.stream(f"read/{k}", model=model_id)] for k in EDGE_KINDS},
        parts=parts.join(database.stream("read/model_parts", id=model_id)),
    )


def batches_of(groups: list[Edges]) -> Iterator[list[Edges]]:
    """Small groups travel together, and a large one in pieces."""
    batch: list[Edges] = []
    size = 0
    for topic, others, columns in groups:
        for start in range(0, len(others), _BATCH):
            piece = slice(start, start + _BATCH)
            batch.append(Edges(topic, others[piece], [column[piece] for column in columns]))
            size += len(batch[-1].others)
            if size >= _BATCH:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch
