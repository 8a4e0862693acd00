"""What updates keep in the graph: the saved questions, the last report, and what that report had seen."""

from dataclasses import dataclass, field

from interfield.graph.documents import Document
from interfield.schema.updates import SavedQuestion, UpdateReport


@dataclass(frozen=True)
class Seen:
    """The bibliography as the last update left it."""

    fields: list[str]
    papers: list[int]
    """Digests of their ids and of their texts. A load may change either."""
    domain_names: dict[str, str] | None = None
    """The user's names for fields at that time. A field that is renamed later is not a new one."""
    reported: list[tuple[int, int]] = field(default_factory=list)
    """The two digests of each paper that the last report counts as new."""


QUESTIONS = Document[list[SavedQuestion]]("questions", list[SavedQuestion])
REPORT = Document[UpdateReport]("report", UpdateReport)
SEEN = Document[Seen]("seen", Seen)
