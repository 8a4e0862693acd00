"""Results go to standard output; progress, notices and errors go to standard error."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from interfield.cli.cures import CURES
from interfield.errors import worded
from interfield.exports.jsonl import json_line
from interfield.graph.database import Address
from interfield.io.escaping import printable
from interfield.workspace import Workspace

if TYPE_CHECKING:
    import rich.progress


class _Terminal(Console):
    """A console that escapes the control characters in every string that it prints or lays out."""

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(printable(text), **options)


# Titles and names are shown as they are, whatever brackets and colons they hold.
out = _Terminal(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 120)
err = _Terminal(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


def say(text: str = "", style: str = "") -> None:
    out.print(worded(text, CURES), style=style, soft_wrap=True)


def print_json(value: Any) -> None:
    print(json_line(value))


def print_table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table under its title, if it has one, with numeric columns aligned right."""
    rows = list(rows)
    numeric = [all(not isinstance(row[i], str) for row in rows) for i in range(len(headers))]
    columns = (
        Column(h, justify="right" if n else "left", overflow="fold")
        for h, n in zip(headers, numeric, strict=True)
    )
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for row in rows:
        table.add_row(*map(_cell, row))
    if title:
        say(f"\n{title}", "bold")
    out.print(table)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3g}"
    return "" if value is None else str(value)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def warn(message: object) -> None:
    err.print(worded(message, CURES), style="yellow")


def complain(message: object) -> None:
    err.print(f"Error: {worded(message, CURES)}", style="red")


def show_notices() -> None:
    """Print the ``interfield`` logger's messages on standard error, with their cures as commands."""

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            message = worded(self.format(record) if record.args else record.msg, CURES)
            err.print(message, style="yellow" if record.levelno > logging.INFO else "dim")

    log = logging.getLogger("interfield")
    log.handlers, log.propagate = [Notices()], False
    log.setLevel(logging.INFO)


class Bars:
    """A ``Progress`` that draws a bar on a terminal, and writes a line for each quarter anywhere else."""

    def __init__(self) -> None:
        self._bar: rich.progress.Progress | None = None
        self._task = ""
        self._quarter = 0

    def __call__(self, task: str, done: int, total: int, note: str = "") -> None:
        if task != self._task:
            self.close()
            self._task, self._quarter = task, 0
        if err.is_terminal:
            self._bar = self._bar or _start_bar(task)
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, note=printable(note))
        elif (quarter := 4 * done // max(total, 1)) > self._quarter and (note or quarter == 4):
            self._quarter = quarter
            err.print(f"{task}: {done / total:.0%} {note}".rstrip())
        if done >= total:
            self.close()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._task = None, ""


def _start_bar(task: str) -> "rich.progress.Progress":
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    name, note = (
        TextColumn(text, markup=False) for text in ("{task.description:<30}", "{task.fields[note]}")
    )
    bar = Progress(name, BarColumn(24), TimeElapsedColumn(), note, console=err, redirect_stdout=False)
    bar.add_task(printable(task), note="")
    bar.start()
    return bar


@contextmanager
def progress_bars() -> Iterator[Bars]:
    bars = Bars()
    try:
        yield bars
    finally:
        bars.close()


@contextmanager
def workspace_at(home: Path | None, address: Address | None = None) -> Iterator[Workspace]:
    """Open a workspace that reports its progress on the terminal."""
    with progress_bars() as bars, Workspace(home, address=address, progress=bars) as workspace:
        yield workspace


def dotted(facts: Iterable[object]) -> str:
    """The facts that are known, on one line."""
    return " · ".join(str(fact) for fact in facts if fact)
