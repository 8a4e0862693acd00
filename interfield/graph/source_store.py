"""Each loaded file's records, kept as they were read, and the user's corrections."""

import gzip
import hashlib
import io
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

import neo4j
from pydantic import TypeAdapter

from interfield.graph import parts
from interfield.graph.database import Database, run
from interfield.schema.records import Corrections, Page, Paper, Source
from interfield.schema.reports import LoadedFile

T = TypeVar("T")

_PAGE = TypeAdapter(Page)
_PAPER = TypeAdapter(Paper)
_CORRECTIONS = TypeAdapter(Corrections)


def list_sources(database: Database) -> list[LoadedFile]:
    return [LoadedFile(**row) for row in database.read("read/sources")]


def store_source(transaction: neo4j.Transaction, source: Source) -> None:
    """Store a file's records, in place of an earlier reading of the same file if they differ."""
    (records, digest), (pages, more) = _encode(_PAPER, source.records), _encode(_PAGE, source.pages)
    if run(transaction, "read/source", id=source.id, digest=digest + more):
        return
    remove_source(transaction, source.id)
    count = len(source.records) + len(source.pages)
    properties = {"id": source.id, "name": source.name, "records": count, "digest": digest + more}
    run(transaction, "write/source", properties=properties | {"notes": source.notes or None})
    for part in parts.split({"records.jsonl.gz": records, "pages.jsonl.gz": pages}):
        run(transaction, "write/source_part", id=source.id, part=part)


def read_source(database: Database, file: LoadedFile) -> Source:
    """Return a loaded file's records and pages, or none if it has been unloaded meanwhile."""
    found = defaultdict(bytes, parts.join(database.stream("read/source_parts", id=file.id)))
    return Source(
        file.id,
        file.name,
        _decode(_PAPER, found["records.jsonl.gz"]),
        _decode(_PAGE, found["pages.jsonl.gz"]),
        file.notes,
    )


def remove_source(transaction: neo4j.Transaction, source_id: str) -> None:
    run(transaction, "write/remove_source", id=source_id)


def read_corrections(database: Database) -> Corrections:
    found = parts.join(database.stream("read/document", role="corrections"))
    return _CORRECTIONS.validate_json(found.get("corrections.json", b"{}"))


def store_corrections(transaction: neo4j.Transaction, corrections: Corrections) -> None:
    content = {"corrections.json": _CORRECTIONS.dump_json(corrections)}
    run(transaction, "write/document", role="corrections", parts=list(parts.split(content)))


def _decode(kind: TypeAdapter[T], content: bytes) -> list[T]:
    with gzip.open(io.BytesIO(content)) as lines:
        return list(map(kind.validate_json, lines))


def _encode(kind: TypeAdapter[T], records: Iterable[T]) -> tuple[bytes, str]:
    """The records as gzipped JSON Lines, and a digest that does not depend on the compressor."""
    content, digest = io.BytesIO(), hashlib.sha256()
    with gzip.GzipFile(fileobj=content, mode="wb", compresslevel=3, mtime=0) as stream:
        for record in records:
            line = kind.dump_json(record, exclude_defaults=True) + b"\n"
            stream.write(line)
            digest.update(line)
    return content.getvalue(), digest.hexdigest()[:16]
