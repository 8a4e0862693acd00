"""The rows of a table, however it was saved: any separator, a workbook, a title above the header."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from interfield.io.files import File, Gauge
from interfield.loaders.parsing.entries import Entry
from interfield.schema.records import Paper
from interfield.text.folding import folded_words

_SEPARATORS = "\t,;|"
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_MISSING = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "\\N", "-"})
_MARKDOWN = re.compile(r"(?:```|~~~)\w*|[ :]*---[-: ]*|")
"""A fence, the rule below a header, or nothing at all."""
_SURPLUS = "more cells than the header has: name every column, and quote separators"
_LONGEST_HEADING = 200
_LINES_ABOVE_HEADER = 1000

# One paper's references or addresses can be longer than the module allows by default.
csv.field_size_limit(1 << 30)


class Header:
    """A table's columns, found by name whatever the case and punctuation."""

    def __init__(self, cells: list[str]) -> None:
        self.keys = [_key(cell[:_LONGEST_HEADING]) for cell in _trimmed(cells)]
        self.names = [cell.strip()[:_LONGEST_HEADING] for cell in _trimmed(cells)]
        self.asked: set[int] = set()
        self._positions = {key: position for position, key in reversed(list(enumerate(self.keys)))}

    def positions(self, *names: str) -> list[int]:
        return [self._positions[key] for key in map(_key, names) if key in self._positions]

    def has(self, *names: str) -> bool:
        """Whether there is a column of any of these names."""
        return bool(self.positions(*names))


Fits = Callable[[Header], bool]


class _Line(NamedTuple):
    place: str
    cells: list[str]
    breaks_off: bool = False


@dataclass(frozen=True)
class Row:
    place: str
    header: Header
    cells: list[str]
    breaks_off: bool = False
    """The file ends here with no line break, and with fewer cells than all the rows before."""

    def get(self, *names: str) -> str:
        """Return the first of the named columns' cells that is not empty."""
        return self.first_of(self.header.positions(*names))

    def first_of(self, positions: list[int]) -> str:
        self.header.asked.update(positions)
        cells = (self.cells[at].strip() for at in positions if at < len(self.cells))
        return next((cell for cell in cells if cell and cell not in _MISSING), "")

    @property
    def surplus(self) -> int:
        """How many cells lie beyond the last column."""
        return max(len(_trimmed(self.cells)) - len(self.header.keys), 0)

    def entry(self, paper: Callable[["Row"], Paper | str]) -> Entry:
        if self.surplus:
            return Entry(self.place, _SURPLUS)
        content = paper(self)
        return Entry(self.place, content, unused=self.unread())

    def unread(self) -> list[str]:
        """The headings of the columns that hold something here, and that nobody has asked for."""
        filled = enumerate(zip(self.header.names, map(str.strip, self.cells), strict=False))
        return [
            name
            for at, (name, cell) in filled
            if cell and cell not in _MISSING and at not in self.header.asked
        ]


def has_header(head: str, fits: Fits) -> bool:
    return _find_header(enumerate(head.split("\n")), fits) is not None


def headings(head: str) -> list[str]:
    """The first row, if the text looks like a table whatever its columns are called."""
    first, second, *_ = [*filter(str.strip, head.split("\n", 20)), "", ""]
    for separator in _SEPARATORS:
        cells = _cells([first], separator)
        if len(cells) > 1 and max(map(len, cells)) < 60 and len(_cells([second], separator)) == len(cells):
            return cells
    return []


def lone_column(file: File, fits: Fits) -> Iterator[Row]:
    """The rows of a table that has one column, and so no separator."""
    lines = enumerate(file.lines(), 1)
    return _below_header((_Line(f"line {n}", [unquoted(line.strip())]) for n, line in lines), fits)


def rows(file: File, fits: Fits, typed: bool = False) -> Iterator[Row]:
    """The rows below each header that fits. In a table that may be ``typed``, the last row may stop short."""
    if not file.worksheets:
        yield from _below_header(_delimited_rows(file, fits, typed), fits)
    for name, sheet in file.worksheets.items():
        placed = (_Line(f"sheet {name}, row {n}", cells) for n, cells in enumerate(sheet, 1))
        yield from _below_header(placed, fits)


def _below_header(table: Iterable[_Line], fits: Fits) -> Iterator[Row]:
    """Exports that were pasted together repeat the header, perhaps with other columns."""
    header: Header | None = None
    for place, cells, breaks_off in table:
        if _MARKDOWN.fullmatch("".join(cells).strip()):
            continue
        may_be_header = header is None or _key(cells[0][:_LONGEST_HEADING]) == header.keys[0]
        if may_be_header and fits(found := Header(cells)):
            header = found
        elif header is not None:
            yield Row(place, header, cells, breaks_off)


def _find_header(lines: Iterator[tuple[int, str]], fits: Fits) -> tuple[int, list[str], str] | None:
    for number, line in islice(lines, _LINES_ABOVE_HEADER):
        # Between tabs, an abstract that speaks of "year, title, authors" is no header.
        for separator in "\t" if line.strip().count("\t") > 2 else filter(line.__contains__, _SEPARATORS):
            cells = _cells([line], separator)
            if fits(Header(cells)):
                return number, cells, separator
    return None


def _delimited_rows(file: File, fits: Fits, typed: bool) -> Iterator[_Line]:
    gauge = Gauge()
    lines = enumerate(file.lines(gauge), 1)
    if not (found := _find_header(lines, fits)):
        raise file.error(
            "no line names the columns of this format. Keep the header, or choose another format."
        )
    number, cells, separator = found
    yield _Line(f"line {number}", cells)
    gauge.reset()
    width, all_full = len(_trimmed(cells)), True
    for number, line in lines:
        try:
            cells = _row(line, (more for _, more in lines), separator, width)
        except csv.Error as error:
            cause = "a quotation mark is never closed, or the file is cut off. Close it, or export again."
            raise file.error(cause, f"line {number}") from error
        short = len(cells) < width and bool(line.strip())
        breaks_off = short and all_full and not line.endswith("\n")
        if breaks_off and not typed:
            raise file.error("the file is cut off inside this row. Export it again.", f"line {number}")
        all_full &= not short
        gauge.reset()
        yield _Line(f"line {number}", cells, breaks_off)


def _row(line: str, following: Iterator[str], separator: str, width: int) -> list[str]:
    """The row that begins on this line. Only a quoted cell runs on into the lines that follow."""
    cells = _cells([line.rstrip("\n") + "\n"], separator)
    runs_on = bool(cells) and cells[-1].endswith("\n")
    # Web of Science quotes nothing between its tabs, and a title may begin with a quotation mark.
    plain = line.rstrip("\n").split("\t")
    bare = len(cells) < width <= len(plain) or (len(cells) == len(plain) and not runs_on)
    if separator == "\t" and bare:
        return list(map(unquoted, plain))
    return _cells(chain([line], following), separator, strict=True) if runs_on else cells


def unquoted(cell: str) -> str:
    """A spreadsheet quotes whole cells, so any other quotation mark is text."""
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell


def _cells(lines: Iterable[str], separator: str, strict: bool = False) -> list[str]:
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), [])


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((at for at, cell in enumerate(cells, 1) if cell.strip()), default=0)]


@lru_cache(1 << 12)
def _key(heading: str) -> str:
    return "".join(folded_words(heading))
