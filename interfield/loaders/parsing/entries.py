"""What a format's reader hands over, and what a format has to provide."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Protocol

from interfield.io.files import File
from interfield.schema.records import Paper


class Deleted(NamedTuple):
    """The ids of records that their database has taken back."""

    ids: tuple[str, ...]


class Doubtful(NamedTuple):
    """A PDF whose authors cannot be read for certain. Its DOI may still lead to a paper that is known."""

    paper: Paper
    first_page: str


class Entry(NamedTuple):
    """One record of a file: its place (``line 12``), and either the paper or why it cannot be read."""

    place: str
    content: Paper | Deleted | Doubtful | str
    slots: int = 0
    """The people named on a record that is no paper."""
    unused: Iterable[str] = ()
    """The columns, tags or keys that hold something and were not read."""


class Watched(dict[str, str]):
    """A record's fields by name. A missing one is empty, and those that are never asked for are known."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        super().__init__(fields)
        self._asked: set[str] = set()

    def __getitem__(self, name: str) -> str:
        self._asked.add(name)
        return self.get(name, "")

    def unused(self) -> list[str]:
        return [name for name, value in self.items() if value and name not in self._asked]


class Format(Protocol):
    """A module in ``formats``, or one of the dialects that a module describes."""

    SHAPE: str
    """What such a file looks like, for someone whose file was not recognised."""

    EXPORT_HINT: str
    """How to export such a file so that it holds the most, for someone whose file lacks something."""

    def recognises(self, head: str) -> bool:
        """Whether a file that begins like this is in the format."""

    def read(self, file: File) -> Iterator[Entry]:
        """Every record, sound or not. A fault of the whole file is raised with ``file.error``."""
