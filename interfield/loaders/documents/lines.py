"""The lines of a plain text: which of them end a paragraph, and how the others are joined."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from interfield.loaders.tidy import clean

_WIDEST_WRAP = 200
_SHORT = 0.8
"""Of the usual width. A typeset line holds more or fewer characters as its letters are narrow or wide."""
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_TYPESET = re.compile(r"[ﬀ-ﬆ]|(?<=\w)[´¨ˆ˜][aeiounı]")


class Line(NamedTuple):
    text: str
    indent: int
    is_short: bool
    """The next word would have fitted on it. So it is with every line of a text that is not wrapped."""
    before_blank: bool

    @property
    def ends(self) -> bool:
        return self.is_short or self.before_blank


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank."""
    text = _TYPESET.sub(_as_typed, _COLOUR.sub("", text))
    raw = re.sub("\xad\n", "-\n", text).replace("\xad", "").split("\n")
    if not any(line.strip() for line in raw[1::2]) and _width(list(map(clean, raw))) < _WIDEST_WRAP:
        raw = raw[::2]  # It is double-spaced.
    texts = list(map(clean, raw))
    width = _width(texts)
    return [
        Line(
            text,
            indent=len(line) - len(line.lstrip(" \t")),
            is_short=width > _WIDEST_WRAP or len(text) + len(following.partition(" ")[0]) < _SHORT * width,
            before_blank=not following,
        )
        for line, text, following in zip(raw, texts, [*texts[1:], ""], strict=True)
        if text
    ]


class Joiner:
    """Joins wrapped lines, telling a hyphenated word from a compound by its use elsewhere in the text."""

    def __init__(self, lines: Iterable[Line]) -> None:
        whole = re.sub(r"(?<![\w-])[\w-]+-\n[\w-]+", " ", "\n".join(line.text for line in lines).lower())
        self._words = {*re.findall(r"\w+", whole), *re.findall(r"\b\w+-\w+", whole)}

    def __call__(self, lines: Iterable[Line]) -> str:
        return re.sub(r"\b(\w+)-\n(\w+)", self._mended, "\n".join(line.text for line in lines)).replace(
            "\n", " "
        )

    def _mended(self, found: re.Match[str]) -> str:
        head, tail = found[1].lower(), found[2]
        is_compound = f"{head}-{tail}" in self._words or (len(head) > 3 and {head, tail} <= self._words)
        is_broken = tail.islower() and head.isalpha() and (head + tail in self._words or not is_compound)
        return found[1] + ("" if is_broken else "-") + tail


def _as_typed(found: re.Match[str]) -> str:
    """The text of a PDF has ligatures, and accents that stand before their letters."""
    if accent := {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303"}.get(found[0][0]):
        return found[0][1].replace("ı", "i") + accent
    return unicodedata.normalize("NFKC", found[0])


def _width(texts: list[str]) -> int:
    """The length of the lines in which the longer third of the text stands."""
    remaining = sum(map(len, texts)) / 3
    for length in sorted(map(len, texts), reverse=True):
        remaining -= length
        if remaining <= 0:
            return length
    return 0
