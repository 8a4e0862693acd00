"""The vectors of the papers' texts, in blocks under one node for each encoder. They outlive any model.

A block is a row of records: the text's key in eight bytes, then a byte for each dimension.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from interfield.graph.database import Database, run
from interfield.graph.writer import Writer

Keys = NDArray[np.integer[Any]]
Vectors = NDArray[np.int8]


def read_vectors(database: Database, encoder: str) -> Iterator[tuple[Keys, Vectors]]:
    """Yield the blocks of the encoder with this revision."""
    for block in database.stream("read/vectors", encoder=encoder):
        records = np.frombuffer(block["bytes"], _record(block["dimensions"]))
        yield records["key"], records["vector"]


def add_vectors(writer: Writer, encoder: str, keys: Keys, vectors: Vectors) -> None:
    """Store a block at once, so that it is kept if the command dies."""
    records = np.empty(len(keys), _record(dimensions := vectors.shape[1]))
    records["key"], records["vector"] = keys, vectors
    writer.write("write/vectors", encoder=encoder, dimensions=dimensions, bytes=records.tobytes())


def keep_vectors(writer: Writer, keys: Keys) -> None:
    """Delete every encoder's vectors of all other texts, in the writer's last transaction."""
    kept = set(keys.tolist())
    for block in writer.database.stream("read/vectors", encoder=None):
        records = np.frombuffer(block["bytes"], _record(block["dimensions"]))
        if not all(wanted := [key in kept for key in records["key"].tolist()]):
            run(writer.last, "write/fewer_vectors", id=block["id"], bytes=records[wanted].tobytes() or None)


def read_texts(database: Database, papers: list[str]) -> list[tuple[str, str, list[str]]]:
    """Return the title, abstract and keywords of each paper."""
    found = {id: tuple(text) for id, *text in database.stream("read/paper_texts", ids=papers)}
    return [found[id] for id in papers]


def _record(dimensions: int) -> np.dtype:
    return np.dtype([("key", "<i8"), ("vector", "i1", (dimensions,))])
