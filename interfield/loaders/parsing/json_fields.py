"""A source's JSON record, read by key: what is absent or null is empty, and a wrong type is a reason."""

import re
from collections.abc import Callable
from typing import Any

from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.json_records import Broken
from interfield.schema.records import Paper

_WHOLE_NUMBER = re.compile(r"(-?\d{1,18})(?:\.0*)?")
_SCALARS = (str, int, float)


class MisfitError(Exception):
    """A value is not of the type that the format gives it."""


class Fields:
    """A JSON object. Of several keys, as the versions of a format have, the first with a value counts."""

    def __init__(self, record: dict[str, Any], path: str = "") -> None:
        self.record = record
        self._path = path

    def text(self, *keys: str) -> str:
        return self._text(*self._first(keys))

    def number(self, *keys: str) -> int | None:
        key, value = self._first(keys)
        return None if value is None else self._number(key, value)

    def child(self, *keys: str, bare: str = "") -> "Fields":
        """An object. If ``bare`` is given, a text may stand for an object with that one key."""
        return self._child(*self._first(keys), bare)

    def children(self, *keys: str, bare: str = "") -> list["Fields"]:
        key, items = self._list(keys)
        return [self._child(key, item, bare) for item in items]

    def texts(self, *keys: str) -> list[str]:
        key, items = self._list(keys)
        return [self._text(key, item) for item in items]

    def inverted_text(self, key: str) -> str:
        """A text that is given as the positions of each of its words."""
        words: dict[int, str] = {}
        for word, positions in self.child(key).record.items():
            if not isinstance(positions, list):
                raise self.misfit(key, "an object of words and their positions")
            for position in positions:
                words[self._number(key, position)] = word
        return " ".join(words[position] for position in sorted(words))

    def misfit(self, key: str, expected: str) -> MisfitError:
        return MisfitError(f'"{self._path}{key}" should be {expected}')

    def _first(self, keys: tuple[str, ...]) -> tuple[str, Any]:
        for key in keys:
            if (value := self.record.get(key)) not in (None, "", [], {}):
                return key, value
        return keys[0], None

    def _text(self, key: str, value: Any) -> str:
        if value is None:
            return ""
        if type(value) not in _SCALARS:
            raise self.misfit(key, "text")
        return str(value) if isinstance(value, str) else str(value).removesuffix(".0")

    def _number(self, key: str, value: Any) -> int:
        if type(value) is int:
            return value
        if whole := _WHOLE_NUMBER.fullmatch(str(value).strip()):
            return int(whole[1])
        raise self.misfit(key, "a whole number")

    def _child(self, key: str, value: Any, bare: str) -> "Fields":
        if bare and type(value) in _SCALARS:
            value = {bare: value}
        if value is not None and not isinstance(value, dict):
            raise self.misfit(key, "an object")
        return Fields(value or {}, f"{self._path}{key}.")

    def _list(self, keys: tuple[str, ...]) -> tuple[str, list[Any]]:
        key, value = self._first(keys)
        if value is not None and not isinstance(value, list):
            raise self.misfit(key, "a list")
        return key, [item for item in value or [] if item is not None]


def entry(place: str, value: Any, paper: Callable[[Fields], Paper | str], authors: str = "authors") -> Entry:
    """One value as a record. Every slot under the key ``authors`` counts, even one that names nobody."""
    if not isinstance(value, dict):
        return Entry(place, value.reason if isinstance(value, Broken) else "not a JSON object")
    try:
        content = paper(Fields(value))
    except MisfitError as misfit:
        return Entry(place, str(misfit), len(value[authors]) if isinstance(value.get(authors), list) else 0)
    if isinstance(content, str):
        return Entry(place, content)
    return Entry(place, content, sum(not (person.name or person.id) for person in content.authors))
