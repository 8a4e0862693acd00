"""The words on either side of a link."""

import re
from collections.abc import Iterable

from interfield.loaders.tidy import clean
from interfield.schema.records import MARK

Span = tuple[int, int]

WORDS = 50
_REACH = 100 * WORDS
"""Characters in which to look for the words, so that a text with no paragraphs is read as fast."""
_WITHIN_A_GROUP = re.compile(r"[\s,;‐‑‒–—−-]*|\s*\][\s,;‐‑‒–—−-]*\[\s*")
_BRACKETS = (("[", "]"), ("(", ")"))


def window(text: str, start: int, end: int) -> str:
    """The text round a span, with the mark in the span's place."""
    before, after = _unmarked(text[max(start - _REACH, 0) : start]), _unmarked(text[end : end + _REACH])
    left = " ".join(before.split()[-WORDS:]) + (" " if _parts(before[-1:]) else "")
    right = (" " if _parts(after[:1]) else "") + " ".join(after.split()[:WORDS])
    return clean(left + MARK + right)


def groups(text: str, spans: Iterable[Span]) -> dict[Span, Span]:
    """For each marker, the span of all that are printed together with it, and of their brackets."""
    runs: list[list[Span]] = []
    for span in sorted(spans):
        if runs and _WITHIN_A_GROUP.fullmatch(text[runs[-1][-1][1] : span[0]]):
            runs[-1].append(span)
        else:
            runs.append([span])
    return {
        span: whole for run in runs for whole in [_bracketed(text, run[0][0], run[-1][1])] for span in run
    }


def _bracketed(text: str, start: int, end: int) -> Span:
    """Markup may leave both brackets outside a marker, or only one."""
    for opening, closing in _BRACKETS:
        before, after = text[max(start - 40, 0) : start], text[end : end + 40]
        wider_start = start - (len(before) - len(before.rstrip())) - 1
        wider_end = end + (len(after) - len(after.lstrip())) + 1
        opens, closes = before.rstrip().endswith(opening), after.lstrip().startswith(closing)
        left_open = text.count(opening, start, end) - text.count(closing, start, end)
        if opens and (left_open < 0 or (closes and not left_open)):
            start = wider_start
        if closes and (left_open > 0 or (opens and not left_open)):
            end = wider_end
    return start, end


def _parts(neighbour: str) -> bool:
    """A raised number touches its word, and the mark should not."""
    return neighbour.isspace() or neighbour.isalnum()


def _unmarked(text: str) -> str:
    return re.sub(r"(?<!\[)\[{2,}link\]{2,}", "[link]", text)
