"""The characters of a PDF's page, turned upright and with their accents on, joined into runs."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median_high
from typing import Any, NamedTuple

RAISED = "\x01"
"""Stands for superscripts, and other small marks off the line, in ``Run.marked``."""

_HYPHENS = ("\x02", "\ufffe", "\xad")
"""What PDFium makes of a hyphen at the end of a line."""
_ACCENTS = {"`": "\u0300", "ˆ": "\u0302", "ˇ": "\u030c"} | {
    accent: unicodedata.normalize("NFKD", accent)[-1] for accent in "´˜¯˘˙¨˚˝¸˛"
}
_ACCENT_REACH = 60
"""How many characters before or after its letter an accent may be drawn."""


@dataclass(slots=True)
class Glyph:
    """Places are in points from the page's top left, and ``bottom`` is the baseline."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    font: bytes
    after_space: bool


@dataclass(eq=False)
class Run:
    """Characters that follow each other on one line."""

    glyphs: list[Glyph]

    @cached_property
    def text(self) -> str:
        return "".join(" " * glyph.after_space + glyph.text for glyph in self.glyphs).strip()

    @cached_property
    def marked(self) -> str:
        """The text with ``RAISED`` for its superscripts, and two spaces for a gap wider than a letter."""
        parts = []
        for before, glyph in zip(self.glyphs[:1] + self.glyphs, self.glyphs, strict=False):
            is_mark = glyph.size < 0.9 * self.size and abs(glyph.bottom - self.bottom) > 0.08 * self.size
            space = "  " if glyph.left - before.right > 0.9 * self.size else " " * glyph.after_space
            parts += [space, RAISED if is_mark else glyph.text]
        return re.sub(f"{RAISED}[ {RAISED}]*", f"{RAISED} ", "".join(parts)).strip()

    @cached_property
    def size(self) -> float:
        """That of the larger letters, so that neither superscripts nor small capitals count."""
        sizes = sorted(glyph.size for glyph in self._letters)
        return sizes[-1 - len(sizes) // 15]

    @cached_property
    def bottom(self) -> float:
        return median_high(glyph.bottom for glyph in self._letters if glyph.size >= self.size)

    @cached_property
    def font(self) -> bytes:
        return Counter(glyph.font for glyph in self._letters).most_common(1)[0][0]

    @property
    def left(self) -> float:
        return self.glyphs[0].left

    @property
    def right(self) -> float:
        return self.glyphs[-1].right

    @cached_property
    def _letters(self) -> list[Glyph]:
        return [glyph for glyph in self.glyphs if glyph.text.isalpha()] or self.glyphs


class PageText(NamedTuple):
    runs: list[Run]
    width: float
    height: float


def page_text(page: Any, text: Any) -> PageText:
    """Read a page the way up that most of its text stands, whichever way a viewer is told to turn it."""
    x0, y0, x1, y1 = box = page.get_bbox()
    found = list(_glyphs(text, *box))
    turns = Counter(turn for turn, _ in found)
    turn = max(turns, key=turns.__getitem__, default=0)
    if page.get_rotation() != 90 * turn:  # PDFium orders a line's characters as a viewer would show them.
        page.set_rotation(90 * turn)
        found = list(_glyphs(page.get_textpage(), *box))
    glyphs = [glyph for own, glyph in found if own == turn]
    width, height = (y1 - y0, x1 - x0) if turn % 2 else (x1 - x0, y1 - y0)
    return PageText(list(_runs(_accented(glyphs))), max(width, 1), max(height, 1))


def _glyphs(text: Any, x0: float, y0: float, x1: float, y1: float) -> Iterator[tuple[int, Glyph]]:
    """Each character with the quarter turns of its line. Slanted lines, such as watermarks, are left out."""
    from pypdfium2 import raw

    x, y, box, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF(), raw.FS_MATRIX()
    font, after_space, handle = ctypes.create_string_buffer(128), False, text.raw
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if character.isspace():
            after_space = True
            continue
        raw.FPDFText_GetMatrix(handle, index, matrix)
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if not abs(turns - round(turns, 0)) < 0.06:
            continue
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetFontInfo(handle, index, font, len(font), None)
        turn = round(turns) % 4
        left, right, bottom = (
            (box.left - x0, box.right - x0, y1 - y.value),
            (box.bottom - y0, box.top - y0, x.value - x0),
            (x1 - box.right, x1 - box.left, y.value - y0),
            (y1 - box.top, y1 - box.bottom, x1 - x.value),
        )[turn]
        size = abs(raw.FPDFText_GetFontSize(handle, index) * (matrix.c if turn % 2 else matrix.d))
        printed = "-" if character in _HYPHENS else character if character.isprintable() else "*"
        if "ﬀ" <= printed <= "ﬆ":
            printed = unicodedata.normalize("NFKC", printed)
        yield turn, Glyph(printed, left, right, bottom, max(size, 1), font.value, after_space)
        after_space = False


def _accented(glyphs: list[Glyph]) -> list[Glyph]:
    """An accent that is drawn apart goes on the letter under it, whether it comes before or after."""
    kept: list[Glyph] = []
    after_accent = False
    for at, glyph in enumerate(glyphs):
        if glyph.text in _ACCENTS:
            middle = (glyph.left + glyph.right) / 2
            under = (
                other
                for other in glyphs[max(at - _ACCENT_REACH, 0) : at + _ACCENT_REACH]
                if other.left < middle < other.right and abs(other.bottom - glyph.bottom) < 0.5 * other.size
            )
            if letter := next(
                (one for one in under if one.text.isalpha() and one.text not in _ACCENTS), None
            ):
                letter.text = unicodedata.normalize(
                    "NFC", letter.text.replace("ı", "i") + _ACCENTS[glyph.text]
                )
                after_accent = True
                continue
        if after_accent and kept:
            glyph.after_space = abs(glyph.left - kept[-1].right) > 0.12 * glyph.size
        kept.append(glyph)
        after_accent = False
    return kept


def _runs(glyphs: list[Glyph]) -> Iterator[Run]:
    held: list[Glyph] = []
    for glyph in glyphs:
        if held:
            size = max(glyph.size, held[0].size, held[-1].size)
            is_level = abs(glyph.bottom - held[0].bottom) < 0.65 * size
            if not (is_level and -2 * size < glyph.left - held[-1].right < 1.3 * size):
                yield Run(held)
                held = []
        held.append(glyph)
    if held:
        yield Run(held)
