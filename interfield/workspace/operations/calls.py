"""Rounds of calls, and the record of who was told of which."""

from collections.abc import Collection, Sequence

from pydantic import TypeAdapter, ValidationError

from interfield.answers.calls.matching import CallMatcher
from interfield.errors import InterfieldError
from interfield.graph.documents import Document
from interfield.graph.writer import Writer, sole_writer
from interfield.schema.calls import Call, CallQuery, CallRound
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot

Told = dict[str, list[str]]
_TOLD = Document[Told]("told", Told)


def match(now: Snapshot, calls: Sequence[Call], query: CallQuery) -> CallRound:
    told = _TOLD.read(now.connection.database) or {}
    return CallMatcher(now.people, now.search, told).round(calls, query)


def mark_told(connection: Connection, receipt: str) -> None:
    """People who were forgotten since the receipt was made are not recorded again."""
    try:
        news = TypeAdapter(Told).validate_json(receipt)
    except ValidationError as error:
        raise InterfieldError("This is no receipt of a round of calls. Match the calls again.") from error
    with sole_writer(connection.database) as writer:
        directory, told = (
            Snapshot(connection, connection.state()).people,
            _TOLD.read(writer.database) or {},
        )
        for id in filter(directory.with_id, news):
            told[id] = sorted({*told.get(id, []), *news[id]})
        _TOLD.write(writer, told)


def erase(writer: Writer, ids: Collection[str]) -> None:
    """Take a person's ids out of the record."""
    if told := _TOLD.read(writer.database):
        _TOLD.write(writer, {id: keys for id, keys in told.items() if id not in ids})
