"""The sentences of a document that was wrapped at any width, each with its heading and its list's lead-in."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from interfield.text.sentences import sentences
from interfield.text.words import is_stop_word

_BULLET = re.compile(r"(?:[-–*•·▪◦‣●\uf0a7\uf0b7]|o(?= {2})|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,2}\.)\s+")
_LABEL = re.compile(r"[^:]+: \S|.{12,}\. ")
_SECTION = re.compile(
    r"((?:\w+ ){0,2}(?:scope|outcome|impact|background|objective|purpose|aim|challenge)s?): ", re.I
)
_SOFT_HYPHEN = re.compile("[\u00ad\ufffe\x02]\\s*")
_LONGEST_HEADING = 9
_FULL = 0.85
"""A line is full if it and the next word reach this share of the width. Letters differ in width in a PDF."""


class Statement(NamedTuple):
    text: str
    heading: str
    """The latest heading. It is the statement's own text if that is one."""
    lead_in: str
    """For an item of a list, the sentence that opens the list."""


def statements(document: str, is_word: Callable[[str], bool]) -> Iterator[Statement]:
    """``is_word`` says whether a word that a line's end has broken in two is one without its hyphen."""
    heading = lead_in = ""
    bulleted = False
    for block in _blocks(_SOFT_HYPHEN.sub("", unicodedata.normalize("NFKC", document)), is_word):
        bullet = _BULLET.match(block)
        text = block[bullet.end() :] if bullet else block
        short = len(text.split()) <= _LONGEST_HEADING and text[-1] not in ".;,?"
        numbered_heading = bullet and block[0].isdigit() and short and not lead_in.endswith(":")
        # Text that was copied from a page has lost its bullets.
        bare_item = (
            lead_in.endswith(":") and not bulleted and (text[0].islower() or (short and ":" not in text))
        )
        if (bullet and not numbered_heading) or bare_item:
            bulleted = bool(bullet)
            yield from (Statement(sentence, heading, lead_in or heading) for sentence in sentences(text))
            continue
        opens_a_list = text.endswith(":") and any(map(is_stop_word, text[:-1].split()[-2:]))
        if section := _SECTION.match(text):
            heading = section[1]
        elif short and not (opens_a_list or _LABEL.match(text)):
            heading = text
        for lead_in in sentences(text):
            yield Statement(lead_in, heading, "")
        bulleted = False


def _blocks(text: str, is_word: Callable[[str], bool]) -> Iterator[str]:
    """Yield paragraphs, headings and items, each on one line."""
    lines = [line.rstrip() for line in text.splitlines()]
    lengths = sorted(len(line) for line in lines if line)
    width, pieces, last = lengths[len(lengths) * 19 // 20] if lengths else 0, list[str](), ""
    for line in [*lines, ""]:
        words = line.split()
        if pieces and not (words and _goes_on(last, " ".join(words), width)):
            yield " ".join(pieces)
            pieces = []
        if pieces and re.search(r"\w-$", pieces[-1]) and words[0] not in ("and", "or"):
            broken = pieces.pop()
            whole = re.findall(r"\w+", broken)[-1] + re.split(r"\W", words[0])[0]
            words[0] = (broken[:-1] if is_word(whole) else broken) + words[0]
        pieces += words
        last = line


def _goes_on(line: str, following: str, width: int) -> bool:
    if _BULLET.match(following):
        return False
    full = len(line) + 1 + len(following.partition(" ")[0]) > _FULL * width
    return (full and not line.endswith(":")) or line[-1] in ",-" or is_stop_word(line.split()[-1])
