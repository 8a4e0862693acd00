"""Each loaded file's records, kept as they were read, the user's corrections, and the register of ids."""

import gzip
import hashlib
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import neo4j
from pydantic import TypeAdapter

from interfield.graph import parts
from interfield.graph.database import Database, run
from interfield.io.shelf import shelved
from interfield.schema.records import Corrections, Fetch, IdRegister, Page, Paper, Source
from interfield.schema.reports import LoadedFile

T = TypeVar("T")

_RECORDS, _PAGES = "records.jsonl.gz", "pages.jsonl.gz"
_DELETED = "deleted.txt"
_PAGE = TypeAdapter(Page)
_PAPER = TypeAdapter(Paper)
_FETCHES = TypeAdapter(list[Fetch])
_CORRECTIONS = TypeAdapter(Corrections)
_REGISTER = TypeAdapter(IdRegister)


def list_sources(database: Database, *, replaced_too: bool = False) -> list[LoadedFile]:
    """List the loaded files. One that a corrected version has replaced is kept only for undoing that."""
    return [LoadedFile(**row) for row in database.read("read/sources", replaced_too=replaced_too)]


class Packed(NamedTuple):
    """A source as its node's properties, and the contents of its parts."""

    properties: dict[str, Any]
    contents: dict[str, bytes]


def packed(source: Source) -> Packed:
    (records, digest), (pages, more) = _encode(_PAPER, source.records), _encode(_PAGE, source.pages)
    count = len(source.records) + len(source.pages)
    properties = {"id": source.id, "name": source.name, "records": count, "digest": digest + more}
    fetches = _FETCHES.dump_json(source.fetches).decode() if source.fetches else None
    properties |= {"notes": source.notes or None, "fetches": fetches, "path": source.path or None}
    contents = {_RECORDS: records, _PAGES: pages}
    if source.deleted:
        contents[_DELETED] = "\n".join(source.deleted).encode()
        properties["digest"] = digest + more + hashlib.sha256(contents[_DELETED]).hexdigest()[:16]
    return Packed(properties, contents)


def store_source(transaction: neo4j.Transaction, source: Source) -> None:
    """Store a file's records, in place of an earlier reading of the same file if they differ."""
    properties, contents = packed(source)
    if run(transaction, "read/source", id=source.id, digest=properties["digest"]):
        run(transaction, "write/source_again", id=source.id, properties=properties)
        return
    remove_source(transaction, source.id)
    run(transaction, "write/source", properties=properties)
    for part in parts.split(contents):
        run(transaction, "write/source_part", id=source.id, part=part)


def read_source(database: Database, file: LoadedFile) -> Source:
    """Return a loaded file's records and pages, or none if it has been unloaded meanwhile."""
    found = _contents(database, file.id)
    records, pages = list(map(shelved, _decode(_PAPER, found[_RECORDS]))), list(_decode(_PAGE, found[_PAGES]))
    fetches, deleted = read_fetches(database, file), found[_DELETED].decode().splitlines()
    return Source(file.id, file.name, records, pages, file.notes, fetches, file.path, deleted)


def read_fetches(database: Database, file: LoadedFile) -> list[Fetch]:
    rows = database.read("read/fetches", id=file.id)
    return [fetch for row in rows for fetch in _FETCHES.validate_json(row[0])]


def _contents(database: Database, source_id: str) -> dict[str, bytes]:
    return defaultdict(bytes, parts.join(database.stream("read/source_parts", id=source_id)))


def remove_source(transaction: neo4j.Transaction, source_id: str) -> None:
    run(transaction, "write/remove_source", id=source_id)


def read_corrections(database: Database) -> Corrections:
    found = parts.join(database.stream("read/document", role="corrections"))
    return _CORRECTIONS.validate_json(found.get("corrections.json", b"{}"))


def store_corrections(transaction: neo4j.Transaction, corrections: Corrections) -> None:
    content = {"corrections.json": _CORRECTIONS.dump_json(corrections)}
    run(transaction, "write/document", role="corrections", parts=list(parts.split(content)))
    run(transaction, "write/replaced_sources", ids=list(corrections.replaced_files))


def read_register(database: Database) -> IdRegister | None:
    found = parts.join(database.stream("read/document", role="ids"))
    return _REGISTER.validate_json(found["ids.json"]) if found else None


def store_register(transaction: neo4j.Transaction, register: IdRegister) -> None:
    content = {"ids.json": _REGISTER.dump_json(register)}
    run(transaction, "write/document", role="ids", parts=list(parts.split(content)))


def _decode(kind: TypeAdapter[T], content: bytes) -> Iterator[T]:
    with gzip.open(io.BytesIO(content)) as lines:
        yield from map(kind.validate_json, lines)


def _encode(kind: TypeAdapter[T], records: Iterable[T]) -> tuple[bytes, str]:
    """The records as gzipped JSON Lines, and a digest that does not depend on the compressor."""
    content, digest = io.BytesIO(), hashlib.sha256()
    with gzip.GzipFile(fileobj=content, mode="wb", compresslevel=3, mtime=0) as stream:
        for record in records:
            line = kind.dump_json(record, exclude_defaults=True) + b"\n"
            stream.write(line)
            digest.update(line)
    return content.getvalue(), digest.hexdigest()[:16]
