"""What updates keep in the graph: the saved questions, the last report, and what that report had seen."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from interfield.graph import parts
from interfield.graph.database import Database, run
from interfield.graph.writer import Writer
from interfield.schema.updates import SavedQuestion, UpdateReport

T = TypeVar("T")


@dataclass(frozen=True)
class Seen:
    fields: list[str]
    papers: list[int]
    """Digests of their ids and of their texts. A load may change either."""


class Document(Generic[T]):
    def __init__(self, role: str, kind: Any) -> None:
        self._role, self._kind = role, TypeAdapter(kind | None)

    def read(self, database: Database) -> T | None:
        found = parts.join(database.stream("read/document", role=self._role))
        value: T | None = self._kind.validate_json(found.get(f"{self._role}.json", b"null"))
        return value

    def write(self, writer: Writer, value: T | None) -> None:
        """Replace it in the writer's last transaction."""
        content = {f"{self._role}.json": self._kind.dump_json(value)}
        run(writer.last, "write/document", role=self._role, parts=list(parts.split(content)))


QUESTIONS = Document[list[SavedQuestion]]("questions", list[SavedQuestion])
REPORT = Document[UpdateReport]("report", UpdateReport)
SEEN = Document[Seen]("seen", Seen)
