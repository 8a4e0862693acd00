"""The records of a JSON file one at a time, from an array, a document or JSON Lines, and their fields."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import ijson

from interfield import limits
from interfield.io.files import File, Gauge
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.streaming import TOO_DEEP, JsonDepth, chunks
from interfield.schema.records import Paper

_START = re.compile(r'(?:.*\n){0,5}?(?:\[\s*+(?:null\s*,\s*)*+|[ \t]*+)\{\s*"')
_OWN_KEYS = ("domains", "cited_by", "works_cited")
_CUT_OFF = "the file is cut off. Download or export it again."
_WHOLE_NUMBER = re.compile(r"(-?\d{1,18})(?:\.0*)?")
_SCALARS = (str, int, float)


class Broken(NamedTuple):
    """A line that is not JSON."""

    reason: str


def has_key(head: str, *keys: str) -> bool:
    """Whether this is JSON that uses any of the keys. A word inside a text does not count."""
    return bool(_START.match(head) and re.search(rf'(?<!\\)"(?:{"|".join(keys)})"\s*:', head))


def is_ours(head: str) -> bool:
    """Whether the JSON has keys of Interfield's own format, which outweigh those of any other."""
    return has_key(head, *_OWN_KEYS)


def values(file: File, mend: Callable[[str], str] = str) -> Iterator[tuple[str, Any]]:
    """Each line, item or document, with its place. ``mend`` turns a dialect's text into JSON."""
    first = file.head().lstrip().partition("\n")
    is_array = first[0].startswith("[")
    runs_on = first[0].startswith("{") and bool(first[1]) and first[0].rstrip().endswith(tuple("{[,:"))
    return _items(file, mend, "item" if is_array else "") if is_array or runs_on else _lines(file, mend)


def _lines(file: File, mend: Callable[[str], str]) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(file.lines(), 1):
        if not line.strip():
            continue
        place = f"line {number}"
        if _is_too_deep(line):
            yield place, Broken(TOO_DEEP)
            continue
        try:
            value = json.loads(text := mend(line).strip(), strict=False)
        except json.JSONDecodeError as error:
            if text.startswith('{"') and not line.endswith("\n") and _stops_short(error):
                raise file.error(_CUT_OFF, place) from error
            value = Broken(f"not valid JSON ({error.msg})")
        except ValueError:
            value = Broken("not valid JSON (a number is too long)")
        yield place, value


def _is_too_deep(line: str) -> bool:
    could_be = line.count("[") + line.count("{") > limits.DEEPEST_NESTING
    return could_be and not JsonDepth().allows(line.encode())


def _stops_short(error: json.JSONDecodeError) -> bool:
    """Whether all that could not be read is the beginning of one value."""
    return error.msg.startswith("Unterminated") or bool(re.fullmatch(r"[\w\\.+-]*", error.doc[error.pos :]))


def _items(file: File, mend: Callable[[str], str], prefix: str) -> Iterator[tuple[str, Any]]:
    gauge, depth, number = Gauge(), JsonDepth(), 0

    def pieces() -> Iterator[bytes]:
        for text in chunks(file, ",", gauge):
            if not depth.allows(piece := mend(text).encode()):
                raise file.error(f"{TOO_DEEP}. Remove that record.", f"record {number + 1} or soon after")
            yield piece

    # Without use_float, ijson's C code crashes on an integer that is too long for Python.
    items = ijson.items(ijson.from_iter(pieces()), prefix, multiple_values=True, use_float=True)
    try:
        for number, value in enumerate(items, 1):
            gauge.reset()
            yield f"record {number}", value
    except (ijson.JSONError, ValueError) as error:
        said = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        detail = said.partition("\n")[0].rstrip(". ")
        stops_short = "premature EOF" in detail or "Incomplete" in detail
        cause = (
            _CUT_OFF if stops_short else f"this is not valid JSON ({detail}). Mend it, or export it again."
        )
        raise file.error(cause, f"record {number + 1}") from error


class MisfitError(Exception):
    """A value is not of the type that the format gives it."""


class JsonFields:
    """Typed access to a JSON object. A getter takes alternative keys, and uses the first that has a value."""

    def __init__(self, record: dict[str, Any], path: str = "") -> None:
        self.record = record
        self.asked: set[str] = set()
        self._path = path

    def text(self, *keys: str) -> str:
        return self._text(*self._first(keys))

    def flag(self, *keys: str) -> bool:
        """Whether the value is true, also as a table writes that."""
        return self._first(keys)[1] in (True, "true", "True")

    def number(self, *keys: str) -> int | None:
        key, value = self._first(keys)
        return None if value is None else self._number(key, value)

    def child(self, *keys: str, bare: str = "") -> "JsonFields":
        """An object. If ``bare`` is given, a text may stand for an object with that one key."""
        return self._child(*self._first(keys), bare)

    def children(self, *keys: str, bare: str = "") -> list["JsonFields"]:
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
        self.asked.update(keys)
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

    def _child(self, key: str, value: Any, bare: str) -> "JsonFields":
        if bare and type(value) in _SCALARS:
            value = {bare: value}
        if value is not None and not isinstance(value, dict):
            raise self.misfit(key, "an object")
        return JsonFields(value or {}, f"{self._path}{key}.")

    def _list(self, keys: tuple[str, ...]) -> tuple[str, list[Any]]:
        key, value = self._first(keys)
        if value is not None and not isinstance(value, list):
            raise self.misfit(key, "a list")
        return key, [item for item in value or [] if item is not None]


def entry(
    place: str, value: Any, paper: Callable[[JsonFields], Paper | str], authors: str = "authors"
) -> Entry:
    """Convert a JSON value with ``paper``, or say why not. Unnamed items under ``authors`` count too."""
    if not isinstance(value, dict):
        return Entry(place, value.reason if isinstance(value, Broken) else "not a JSON object")
    try:
        content = paper(fields := JsonFields(value))
    except MisfitError as misfit:
        return Entry(place, str(misfit), len(value[authors]) if isinstance(value.get(authors), list) else 0)
    if isinstance(content, str):
        return Entry(place, content)
    unused = [key for key in value if key not in fields.asked and value[key] not in (None, "", [], {})]
    return Entry(place, content, sum(not (person.name or person.id) for person in content.authors), unused)
