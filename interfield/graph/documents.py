"""Typed values that are stored as JSON, in the parts of a bookkeeping node."""

from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from interfield.graph import parts
from interfield.graph.database import Database, run
from interfield.graph.writer import Writer

T = TypeVar("T")


class Document(Generic[T]):
    def __init__(self, role: str, kind: Any) -> None:
        self._role, self._kind = role, TypeAdapter(kind | None)

    def read(self, database: Database) -> T | None:
        found = parts.join(database.stream("read/document", role=self._role))
        value: T | None = self._kind.validate_json(found.get(f"{self._role}.json", b"null"))
        return value

    def write(self, writer: Writer, value: T | None) -> None:
        """Replace it in the writer's last transaction."""
        run(writer.last, "write/document", role=self._role, parts=self._parts(value))

    def write_now(self, writer: Writer, value: T) -> None:
        """Replace it at once, so that the new value is kept if the command dies."""
        writer.write("write/document", role=self._role, parts=self._parts(value))

    def clear(self, writer: Writer) -> None:
        """Delete it in the writer's last transaction."""
        run(writer.last, "write/remove_document", role=self._role)

    def _parts(self, value: T | None) -> list[dict[str, Any]]:
        return list(parts.split({f"{self._role}.json": self._kind.dump_json(value)}))
