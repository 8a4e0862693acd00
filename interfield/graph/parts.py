"""Named byte strings of any size, stored as ``Part`` nodes under a source or a model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import neo4j

_PART_BYTES = 1 << 20


def split(contents: Mapping[str, bytes]) -> Iterator[dict[str, Any]]:
    """Cut each named byte string into parts, and yield the properties of their nodes."""
    for name, content in contents.items():
        for index, start in enumerate(range(0, len(content), _PART_BYTES)):
            yield {"name": name, "index": index, "bytes": content[start : start + _PART_BYTES]}


def join(parts: Iterable[neo4j.Record]) -> dict[str, bytes]:
    """Return the named byte strings, from parts that come in the order of their index."""
    contents: dict[str, bytearray] = defaultdict(bytearray)
    for part in parts:
        contents[part["name"]] += part["bytes"]
    return {name: bytes(content) for name, content in contents.items()}
