"""Abstracts and cited works, kept out of memory until they are read.

They are nearly all of an export's text, and as an object each cited work would take some 600 bytes. So they
wait in a temporary file that has no name, and that goes when the last record that needs it does.
"""

import pickle
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import starmap
from operator import attrgetter
from tempfile import SpooledTemporaryFile
from typing import Any, ClassVar, NamedTuple, Self

from interfield.schema.records import Paper, Recalled, Reference

_FIELDS = attrgetter(*(field.name for field in fields(Reference)))
_CODEC = ("utf-8", "surrogatepass")
_IN_MEMORY = 1 << 24
"""A shelf that holds fewer bytes than this needs no file."""
_FULL = 1 << 28
"""Records that a program holds on to keep their whole shelf, so a new one is begun at this size."""


class _Shelf:
    _latest: ClassVar[weakref.WeakSet["_Shelf"]] = weakref.WeakSet()
    _lock: ClassVar = threading.Lock()

    def __init__(self) -> None:
        self._file, self._size = SpooledTemporaryFile(_IN_MEMORY), 0  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    @classmethod
    def put(cls, content: bytes) -> "_Place":
        with cls._lock:
            shelf = next((one for one in cls._latest if one._size < _FULL), None) or cls()
            cls._latest.add(shelf)
            start = shelf._file.seek(shelf._size)
            shelf._size += shelf._file.write(content)
        return _Place(shelf, start, len(content))

    def get(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)


class _Place(NamedTuple):
    shelf: _Shelf
    start: int
    size: int

    def content(self) -> bytes:
        return self.shelf.get(self.start, self.size)

    def text(self) -> "_ShelvedText":
        text = _ShelvedText(self.content(), *_CODEC)
        text.again = self.text
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        """In another process, the bytes go on a shelf of its own."""
        return _Shelf.put, (self.content(),)


class _ShelvedText(Recalled):
    def __reduce__(self) -> tuple[Any, ...]:
        return _shelved_text, (str(self),)


def _shelved_text(text: str) -> str:
    return _Shelf.put(text.encode(*_CODEC)).text() if text else text


class ShelvedWorks(Sequence[Reference]):
    """Stands for a tuple of works. Each pass over it decodes them anew, so indexing is slow."""

    __slots__ = ("_length", "_places")

    def __init__(self, works: Iterable[Reference] = ()) -> None:
        listed = list(map(_FIELDS, works))
        self._length = len(listed)
        self._places: tuple[_Place, ...] = (_Shelf.put(pickle.dumps(listed)),) if listed else ()

    def __add__(self, other: "ShelvedWorks") -> Self:
        both = type(self)()
        both._length, both._places = self._length + other._length, self._places + other._places
        return both

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Reference]:
        for place in self._places:
            yield from starmap(Reference, pickle.loads(place.content()))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


def shelved(record: Paper) -> Paper:
    """Return the record with its abstract and its cited works out of memory."""
    if not (record.abstract or record.works_cited):
        return record
    return replace(
        record, abstract=_shelved_text(record.abstract), works_cited=ShelvedWorks(record.works_cited) or ()
    )
