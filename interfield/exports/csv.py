"""CSV files for spreadsheets: accents survive, formulas are disarmed and control characters escaped."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from interfield.io.escaping import printable
from interfield.io.saving import writing_to

Row = Sequence[str | int | float | None]

# Where the list separator is a semicolon, Excel also begins a cell after one, or after a line break.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])""")


@contextmanager
def open_sheet(path: Path, headers: Sequence[str]) -> Iterator[Callable[[Iterable[Row]], None]]:
    """Create a CSV file with a header, and yield the function that appends rows to it."""
    with writing_to(path):
        # Without the byte order mark, Excel reads UTF-8 as the system's code page.
        file = path.open("w", encoding="utf-8-sig", newline="")

    def add(rows: Iterable[Row]) -> None:
        cells = list(map(_harmless, rows))
        with writing_to(path):
            csv.writer(file).writerows(cells)

    try:
        add([headers])
        yield add
    finally:
        with writing_to(path):
            file.close()


def sheet_bytes(headers: Sequence[str], rows: Iterable[Row]) -> bytes:
    """Return a whole CSV file, for a download."""
    csv.writer(text := io.StringIO()).writerows(map(_harmless, [headers, *rows]))
    return text.getvalue().encode("utf-8-sig")


def _harmless(row: Row) -> Row:
    return [printable(_FORMULA.sub(r"\1'", cell)) if isinstance(cell, str) else cell for cell in row]
