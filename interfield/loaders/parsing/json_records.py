"""The values of a JSON file one at a time, whether it is an array, a document or JSON Lines."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import ijson

from interfield import limits
from interfield.io.files import File, Gauge
from interfield.loaders.parsing.nesting import TOO_DEEP, JsonDepth
from interfield.loaders.parsing.streaming import chunks

_START = re.compile(r'(?:.*\n){0,5}?(?:\[\s*+(?:null\s*,\s*)*+|[ \t]*+)\{\s*"')
_OWN_KEYS = ("domains", "cited_by", "works_cited")
_CUT_OFF = "the file is cut off. Download or export it again."


class Broken(NamedTuple):
    """A line that is not JSON."""

    reason: str


def has_key(head: str, *keys: str) -> bool:
    """Whether this is JSON that uses any of the keys. A word inside a text does not count."""
    return bool(_START.match(head) and re.search(rf'(?<!\\)"(?:{"|".join(keys)})"\s*:', head))


def is_ours(head: str) -> bool:
    """Whether it has keys of Interfield's own, which outweigh any that were carried over from a source."""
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
