"""Copy a graph into an empty database, node by node and edge by edge.

Neo4j only marks deleted data as free, so its store files, indexes and transaction log go on holding it, and
so does a dump of them. A copy that is made through queries has none of it. Community Edition lacks the
``neo4j-admin database copy`` that would do this.
"""

from collections.abc import Iterable, Iterator
from datetime import UTC
from typing import Any

import neo4j
from neo4j.time import DateTime

from interfield.graph.database import Database, run

_BATCH_ROWS, _BATCH_BYTES = 10_000, 16 << 20


def copy_graph(source: Database, target: Database) -> None:
    """Copy all nodes, edges, constraints and indexes, a user's own too. Nobody may write meanwhile."""
    new_ids: dict[int, int] = {}
    for rows in _batches(source.stream("copy/read_nodes")):
        with target.transaction() as transaction:
            new_ids |= {row["old"]: row["new"] for row in run(transaction, "copy/write_nodes", rows=rows)}
    for rows in _batches(source.stream("copy/read_edges")):
        edges = [[new_ids[start], new_ids[end], *rest] for start, end, *rest in rows]
        target.write("copy/write_edges", rows=edges)
    with target.session() as session:
        for (statement,) in (*source.read("copy/read_constraints"), *source.read("copy/read_indexes")):
            session.run(statement).consume()
    target.read("copy/await_indexes")


def _as_stored(value: object) -> object:
    """The driver reads the offset ``Z`` as the zone named UTC, and would write it back as ``Z[UTC]``."""
    return value.replace(tzinfo=UTC) if isinstance(value, DateTime) and value.tzname() == "UTC" else value


def _batches(records: Iterable[neo4j.Record]) -> Iterator[list[list[Any]]]:
    """Batches are also limited in bytes, since a ``Part`` node holds up to a megabyte."""
    batch: list[list[Any]] = []
    size = 0
    for record in records:
        *ends, properties = record
        batch.append([*ends, {key: _as_stored(value) for key, value in properties.items()}])
        size += sum(len(value) for value in properties.values() if isinstance(value, bytes | str))
        if len(batch) == _BATCH_ROWS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
