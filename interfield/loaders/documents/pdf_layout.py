"""The lines of a PDF in reading order, from one column or two, without running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import Any

from interfield import limits
from interfield.io.documents import opened_pdf
from interfield.io.files import File

_HYPHENS = ("\x02", "\ufffe", "\xad")
"""What PDFium makes of a hyphen at the end of a line."""
_MARGIN = 0.1


@dataclass
class Run:
    """Characters that follow each other on one line. Places are in points from the page's top left."""

    left: float
    right: float
    bottom: float
    characters: list[str] = field(default_factory=list)
    heights: list[float] = field(default_factory=list)
    indent: float = 0

    @property
    def text(self) -> str:
        return "".join(self.characters).strip()

    @property
    def size(self) -> float:
        return median(self.heights)


@dataclass
class Layout:
    pages: list[list[Run]]
    margins: list[Run]
    """What was taken off the first page."""
    metadata: dict[str, str]


def layout_of(file: File) -> Layout:
    pages, characters = [], 0
    with opened_pdf(file) as document:
        for page in document:
            text, (width, height) = page.get_textpage(), page.get_size()
            if (characters := characters + text.count_chars()) > limits.LONGEST_DOCUMENT:
                raise file.error(f"its text is longer than {limits.LONGEST_DOCUMENT:,} characters. Split it.")
            pages.append((list(_runs(text, page.get_bbox()[3])), width, height))
        metadata = document.get_metadata_dict()
    if not any(runs for runs, _, _ in pages):
        raise file.error("it holds no text, and may be a scan. Run it through OCR.")
    edges = [
        [run for run in runs if not _MARGIN < run.bottom / height < 1 - _MARGIN] for runs, _, height in pages
    ]
    seen = Counter(shape for runs in edges for shape in set(map(_shape, runs)))
    repeated = [[run for run in runs if seen[_shape(run)] > 1 or run.text.isdigit()] for runs in edges]
    ordered = [
        _in_reading_order([run for run in runs if all(run is not other for other in heads)], width)
        for (runs, width, _), heads in zip(pages, repeated, strict=True)
    ]
    return Layout(ordered, repeated[0], metadata)


def text_of(runs: list[Run]) -> str:
    """Plain text, indented as the lines are, and with a blank line where the page leaves room."""
    steps = [below.bottom - above.bottom for above, below in pairwise(runs)]
    usual = median([step for step in steps if step > 1] or [0])
    lines = []
    for run, step in zip(runs, [*steps, 0], strict=False):
        lines += ["  " * (run.indent > 0.4 * run.size) + run.text, *[""] * (step > 1.35 * usual)]
    return "\n".join(lines)


def _runs(page: Any, top: float) -> Iterator[Run]:
    from pypdfium2 import raw

    run: Run | None = None
    for index in range(page.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(page, index), 0x10FFFF))
        if character.isspace():
            if run and run.characters[-1] != " ":
                run.characters.append(" ")
            continue
        left, bottom, right, upper = page.get_charbox(index, loose=True)
        height, bottom = max(upper - bottom, 1), top - bottom
        line = max(height, run.heights[0]) if run else 0
        if not (run and abs(bottom - run.bottom) < 0.65 * line and -2 * line < left - run.right < 1.2 * line):
            if run:
                yield run
            upright = not 0.1 < raw.FPDFText_GetCharAngle(page, index) < 5.8  # Italics lean a little.
            if not (run := Run(left, right, bottom) if upright else None):
                continue
        assert run
        run.characters.append("-" if character in _HYPHENS else character if character.isprintable() else "*")
        run.heights.append(height)
        run.right = max(run.right, right)
    if run:
        yield run


def _in_reading_order(runs: list[Run], width: float) -> list[Run]:
    """A line across the middle ends a band. In each band the left column comes before the right."""
    middle = _gutter(runs, width)
    ordered: list[Run] = []
    columns: tuple[list[Run], list[Run]] = ([], [])
    for run in sorted(runs, key=lambda run: run.bottom):
        if middle is not None and run.left < middle < run.right:
            ordered += [*_lines(columns[0]), *_lines(columns[1]), run]
            columns = ([], [])
        else:
            columns[middle is not None and run.left >= middle].append(run)
    return [*ordered, *_lines(columns[0]), *_lines(columns[1])]


def _gutter(runs: list[Run], width: float) -> float | None:
    """The place near the middle that fewest lines cross, if lines of prose stand on both sides of it."""
    long = [run for run in runs if run.right - run.left > width / 5]
    places = sorted((width * percent / 100 for percent in range(42, 59)), key=lambda x: abs(x - width / 2))
    middle = min(places, key=lambda x: sum(run.left < x < run.right for run in long))
    sides = sum(run.right <= middle for run in long), sum(run.left >= middle for run in long)
    return middle if min(sides) >= 3 else None


def _lines(column: list[Run]) -> list[Run]:
    """Join the runs that stand side by side, such as a number and its entry. Two spaces mark the joint."""
    rows: list[list[Run]] = []
    for run in column:
        if rows and run.bottom - rows[-1][0].bottom < 0.5 * run.size:
            rows[-1].append(run)
        else:
            rows.append([run])
    edge, lines = min((run.left for run in column if len(run.characters) > 25), default=0), []
    for row in rows:
        row.sort(key=lambda run: run.left)
        text, heights = "  ".join(run.text for run in row), [height for run in row for height in run.heights]
        lines.append(Run(row[0].left, row[-1].right, row[-1].bottom, [text], heights, row[0].left - edge))
    return lines


def _shape(run: Run) -> tuple[str, int]:
    return re.sub(r"\d+", "0", run.text), round(run.bottom / 10)
