"""The cells of a workbook, read in a process of its own.

calamine lays a sheet out as one grid, so a tiny file can take any amount of memory, and it aborts its process
when there is no more. The child runs this file as a script, so it imports nothing of Interfield's.
"""

import io
import json
import subprocess
import sys
from contextlib import suppress

Sheets = dict[str, list[list[str]]]

_UNREADABLE = 65


class UnreadableError(Exception):
    """The bytes are no workbook."""


class TooLargeError(Exception):
    """The workbook has too many cells, or needs too much memory."""


def sheets_in(content: bytes, most_cells: int, most_memory: int) -> Sheets:
    """The rows of each sheet, from its first row and column on."""
    command = [sys.executable, "-P", __file__, str(most_cells), str(most_memory)]
    child = subprocess.run(command, input=content, capture_output=True, check=False)
    if child.returncode:
        raise (UnreadableError if child.returncode == _UNREADABLE else TooLargeError)(child.stderr)
    sheets: Sheets = json.loads(child.stdout)
    return sheets


def _read(content: bytes, most_cells: int) -> Sheets:
    from python_calamine import CalamineWorkbook

    book, sheets, cells = CalamineWorkbook.from_filelike(io.BytesIO(content)), {}, 0
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > most_cells:
            raise MemoryError
        sheets[name] = [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
    return sheets


def _shown(cell: object) -> str:
    """A workbook keeps the year 2020 as 2020.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _cap(memory: int) -> None:
    """Only Linux enforces a cap. An abort is to leave no core file behind."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The user has set a lower one.
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))


def _main(most_cells: int, most_memory: int) -> None:
    from python_calamine import CalamineError

    _cap(most_memory)
    try:
        sys.stdout.write(json.dumps(_read(sys.stdin.buffer.read(), most_cells)))
    except CalamineError as error:
        if "Cell limit" in str(error):
            raise
        sys.exit(_UNREADABLE)


if __name__ == "__main__":
    _main(*map(int, sys.argv[1:]))
