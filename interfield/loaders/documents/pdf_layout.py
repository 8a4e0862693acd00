"""The lines of a PDF in reading order, from one column or two, without running heads and side columns."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from interfield import limits
from interfield.io.documents import opened_pdf
from interfield.io.files import File
from interfield.loaders.documents.pdf_glyphs import PageText, Run, page_text

_MARGIN = 0.1
_FEWEST_LINES = 4
_NEARBY = 25
"""In points: two lines or so."""
_FRONT_PAGES = 3
"""The first two may be a cover sheet."""


class PrintedLine(NamedTuple):
    text: str
    bottom: float
    is_indented: bool


class PageLayout(NamedTuple):
    text: str
    front: list[PageText]
    """The first pages that have text, with their margins."""
    metadata: dict[str, str]


def layout_of(file: File) -> PageLayout:
    pages, characters = [], 0
    with opened_pdf(file) as document:
        for page in document:
            text = page.get_textpage()
            if (characters := characters + text.count_chars()) > limits.LONGEST_DOCUMENT:
                raise file.error(f"its text is longer than {limits.LONGEST_DOCUMENT:,} characters. Split it.")
            if (found := page_text(page, text)).runs:
                pages.append(found)
        metadata = document.get_metadata_dict()
    if not pages:
        raise file.error("it holds no text, and may be a scan. Run it through OCR.")
    edges = [{run for run in page.runs if in_margin(run, page)} for page in pages]
    seen = Counter(shape for runs in edges for shape in set(map(_shape, runs)))
    heads = {run for runs in edges for run in runs if seen[_shape(run)] > 1 or run.text.isdigit()}
    apart = heads.union(*map(_side_column, pages[:_FRONT_PAGES]))
    bodies = (_in_reading_order([run for run in runs if run not in apart], width) for runs, width, _ in pages)
    return PageLayout("\n".join(map(_text_of, bodies)), pages[:_FRONT_PAGES], metadata)


def in_margin(run: Run, page: PageText) -> bool:
    return not _MARGIN < run.bottom / page.height < 1 - _MARGIN


def rows_of(runs: Iterable[Run]) -> list[list[Run]]:
    """Group the runs that stand side by side, from the top down and from left to right."""
    rows: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.bottom):
        if rows and run.bottom - rows[-1][0].bottom < 0.55 * run.size:
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.left) for row in rows]


def _side_column(page: PageText) -> list[Run]:
    """The dates, editors and keywords that stand to the left of a front page's text."""
    wide = [run for run in page.runs if run.right - run.left > 0.45 * page.width < 2 * run.left]
    if len(wide) < _FEWEST_LINES:
        return []
    edge, levels = min(run.left for run in wide), sorted(run.bottom for run in wide)
    beside = [run for run in page.runs if levels[0] - _NEARBY < run.bottom < levels[-1] + _NEARBY]
    crossing = sum(run.left < edge - _NEARBY and edge < run.right for run in beside)
    return [run for run in beside if run.right < edge] if crossing < _FEWEST_LINES else []


def _text_of(lines: list[PrintedLine]) -> str:
    """Plain text, indented as the lines are, and with a blank line where the page leaves room."""
    steps = [below.bottom - above.bottom for above, below in pairwise(lines)]
    usual = median([step for step in steps if step > 1] or [0])
    return "\n".join(
        "  " * line.is_indented + line.text + "\n" * (step > 1.35 * usual)
        for line, step in zip(lines, [*steps, 0], strict=False)
    )


def _in_reading_order(runs: list[Run], width: float) -> list[PrintedLine]:
    """A line across the middle ends a band. In each band the left column comes before the right."""
    middle = _gutter(runs, width)
    ordered: list[PrintedLine] = []
    columns: tuple[list[Run], list[Run]] = ([], [])
    for run in sorted(runs, key=lambda run: run.bottom):
        if middle is not None and run.left < middle < run.right:
            ordered += [*_lines(columns[0]), *_lines(columns[1]), PrintedLine(run.text, run.bottom, False)]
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


def _lines(column: list[Run]) -> list[PrintedLine]:
    """Join the runs that stand side by side, such as a number and its entry. Two spaces mark the joint."""
    edge = min((run.left for run in column if len(run.text) > 25), default=0)
    return [
        PrintedLine(
            "  ".join(run.text for run in row), row[-1].bottom, row[0].left - edge > 0.4 * row[0].size
        )
        for row in rows_of(column)
    ]


def _shape(run: Run) -> tuple[str, int]:
    return re.sub(r"\d+", "0", run.text), round(run.bottom / 10)
