"""The paragraphs, headings and items of a document, however it was wrapped or copied."""

import re
import unicodedata
from collections.abc import Iterator

from interfield.text.noun_phrases import is_in_the_dictionary
from interfield.text.words import is_stop_word

_BULLET = re.compile(r"(?:[-–*•·▪◦‣●\uf0a7\uf0b7]|o(?= {2})|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\))\s+")
_NUMBER = re.compile(r"(?:Section |Part )?(?:[IVX]+|\d{1,2}|[A-H])\.\s")
_LABEL = re.compile(r"[A-Z][a-z]+(?: \w+){0,2}:")
_QUESTION = re.compile(r"\s*(?:What|Who|How) ")
"""As a heading it may end in any word, as "What we are looking for" does."""
_SOFT_HYPHEN = re.compile("[\u00ad\ufffe\x02]\\s*")
_SEAM = re.compile(
    r"(?<=[a-z)\]]{2}[:;])(?=[^\W\d])|(?<=[a-z\d)\]]{2}\.)(?=[A-Z\[]|null)|(?<=[a-z]{4})(?=[A-Z][a-z]{2})"
)
"""Where a portal's export has run two paragraphs together, as in "Scope:Plant breeding"."""
_FULL = 0.85
"""A line is full if it and the next word reach this share of the width. Letters differ in width in a PDF."""


def paragraphs(document: str) -> Iterator[str]:
    """Yield each on one line, without its bullet. A paragraph may come in pieces that end with sentences.

    >>> list(paragraphs("Scope:Work on the health of\\nbees, such as:\\n- their mites"))
    ['Scope:', 'Work on the health of bees, such as:', 'their mites']
    """
    for block in _unwrapped(_SOFT_HYPHEN.sub("", unicodedata.normalize("NFKC", document))):
        bullet = _BULLET.match(block)
        yield from filter(None, _SEAM.split(block[bullet.end() :] if bullet else block))


def _unwrapped(text: str) -> Iterator[str]:
    """A word that a line's end has broken loses its hyphen, if it is known without one."""
    lines, written = [line.rstrip() for line in text.splitlines()], set(re.findall(r"\w+", text.lower()))
    lengths = sorted(len(line) for line in lines if line)
    width, pieces, last = lengths[len(lengths) * 19 // 20] if lengths else 0, list[str](), ""
    for line in [*lines, ""]:
        words = line.split()
        if pieces and not (words and _goes_on(last, " ".join(words), width)):
            yield " ".join(pieces)
            pieces = []
        if pieces and re.search(r"\w-$", pieces[-1]) and words[0] not in ("and", "or"):
            broken = pieces.pop()
            whole = (re.findall(r"\w+", broken)[-1] + re.split(r"\W", words[0])[0]).lower()
            words[0] = (broken[:-1] if whole in written or is_in_the_dictionary(whole) else broken) + words[0]
        pieces += words
        last = line


def _goes_on(line: str, following: str, width: int) -> bool:
    if _BULLET.match(following) or _NUMBER.match(following) or (line[-1] in ".:" and following[0].isupper()):
        return False
    first = following.partition(" ")[0]
    is_an_opening = _LABEL.match(following) or (first.istitle() and is_stop_word(first.lower()))
    full = len(line) + 1 + len(first) > _FULL * width and not is_an_opening
    breaks_off = is_stop_word(line.split()[-1]) and not _QUESTION.match(line)
    return (full and line[-1] not in ":;") or line[-1] in ",-" or breaks_off
