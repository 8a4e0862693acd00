"""A list of authors in one cell, where a comma may part two people or the halves of one name."""

import re
from collections.abc import Callable

from interfield.loaders.parsing.fields import listed
from interfield.schema.records import Person

SEPARATOR = r"[;|\n]"

_AND = re.compile(r",?(?<!\s)\s+(?:and|AND|&)\s+")
_OTHERS = re.compile(r",?(?<!\s)\s+et al\.?$|,?(?<!\s)\s*(?:\.\.\.|…)$")
_SUFFIX = re.compile(r"(?:[JS]r|II|III|IV|2nd|3rd)\.?")
_INITIALS = re.compile(r"(?:[^\W\da-z][a-z]?\.[- ]*|[A-Z]-)*[^\W\da-z](?:[a-z]?\.)?|[A-Z]{2,3}")
_PRINTED_LIST = re.compile(r"""\[\s*['"](.*)['"]\s*\]""", re.DOTALL)


def people_in(text: str, read: Callable[[str], Person], commas_part: bool = True) -> list[Person]:
    """The people in a cell. ``commas_part`` is whether ``Garcia Lopez, Ana Maria`` is two of them."""
    if printed := _PRINTED_LIST.fullmatch(text):
        text = re.sub(r"""['"],\s*['"]""", ";", printed[1]) + ";"
    if re.search("[;|]", text) or any(len(line.split()) < 2 for line in listed(text, "\n")):
        text = " ".join(text.split())  # The line breaks wrap the list, and do not part it.
    text = _OTHERS.sub("", text)
    if re.search(SEPARATOR, text):
        names = [re.sub(r"^(?:and|&) ", "", name) for name in listed(text, SEPARATOR)]
    else:
        names = [name for piece in _AND.split(text) for name in _between_commas(piece, commas_part)]
    return [read(name) for name in names]


def _between_commas(text: str, commas_part: bool) -> list[str]:
    parts = list(listed(re.sub(r"(?<= [A-Z]{2})\.$", "", text), ","))
    pieces: list[list[str]] = []
    for part in parts:
        if pieces and (_SUFFIX.fullmatch(part) or _INITIALS.fullmatch(part)):
            pieces[-1].append(part)
        else:
            pieces.append([part])
    names = [", ".join(piece) for piece in pieces]
    if len(names) % 2 or any(map(_has_initials_last, names[::2])):
        return names
    halves = any(_is_half(name) for name in names) or (len(names) == 2 and not commas_part)
    return [", ".join(pair) for pair in zip(names[::2], names[1::2], strict=True)] if halves else names


def _has_initials_last(name: str) -> bool:
    *rest, last = name.split()
    return bool(rest and _INITIALS.fullmatch(last))


def _is_half(name: str) -> bool:
    """``Han`` and ``van Eck`` are no whole names."""
    words = name.partition(",")[0].split()
    return len(words) == 1 or (words[0].islower() and not name.islower())
