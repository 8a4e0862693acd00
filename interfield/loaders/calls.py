"""Funding calls: documents, folders of them, or sheets with a row for each."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from os import PathLike
from pathlib import Path

from interfield import limits
from interfield.errors import InterfieldError
from interfield.io import documents
from interfield.io.escaping import encodable
from interfield.io.files import File
from interfield.loaders.parsing import tables
from interfield.loaders.reading import files_in
from interfield.schema.calls import Call
from interfield.text.dates import dates_in, deadline_in, is_day_first, next_of

_NOUNS = ("", "call", "topic", "opportunity", "funding opportunity")


def _headings(*names: str) -> list[str]:
    return [f"{noun} {name}" for name in names for noun in _NOUNS]


_ID = [*_headings("id", "identifier", "number", "code", "reference"), "ref"]
_TITLE = _headings("title", "name")
_ID_OR_TITLE = _NOUNS[1:]
_TEXT = _headings("description", "scope", "summary", "synopsis", "abstract", "text", "objective", "keywords")
_DEADLINE = [
    *_headings("deadline", "deadlines", "deadline date", "closing date", "close date", "closes", "due date"),
    *("application deadline", "submission deadline", "next deadline", "due", "expiration date"),
]
_LINK = _headings("link", "url", "website", "web page")
_SHEETS = {".csv", ".tsv", ".xls", ".xlsx", ".ods"}
_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


def read_calls(*paths: str | PathLike[str]) -> list[Call]:
    """Read funding calls from sheets, documents and folders. A document's id is its file's name."""
    calls = list(dict.fromkeys(islice(_calls(paths), limits.MOST_CALLS + 1)))
    if len(calls) > limits.MOST_CALLS:
        raise InterfieldError(f"There are more than {limits.MOST_CALLS:,} calls. Give fewer at once.")
    if not calls:
        raise InterfieldError("There is no call in that. Give a document, or a sheet with a row for each.")
    return calls


def _calls(paths: Iterable[str | PathLike[str]]) -> Iterator[Call]:
    for file, is_named in files_in(paths):
        if not is_named and any(map(_belongs_to_a_page, file.path.parents)):
            continue
        if file.path.suffix.lower() in _SHEETS:
            yield from _sheet(file)
        else:
            text = documents.text_of(file)
            yield Call(encodable(file.path.name), text, deadline=deadline_in(text))


def _belongs_to_a_page(folder: Path) -> bool:
    """Whether a browser made it, for the pictures and scripts of a page that it saved."""
    page = folder.name.removesuffix("_files")
    return page != folder.name and any((folder.parent / f"{page}.{end}").exists() for end in ("html", "htm"))


def _sheet(file: File) -> Iterator[Call]:
    if tables.has_header(file.head(), _fits):
        table = tables.rows(file, _fits, typed=True)
    elif _fits(tables.Header(file.head().splitlines()[:1])):
        table = tables.lone_column(file, _fits)
    else:
        raise file.error("no row names the columns. Head them `id`, `title`, `deadline`, `link` and `text`.")
    rows = list(islice(table, limits.MOST_CALLS + 1))
    day_first = is_day_first(row.get(*_DEADLINE) for row in rows)
    for number, row in enumerate(rows, 1):
        if row.surplus:
            raise file.error("more cells than the header has. Quote a text that holds a comma.", row.place)
        has_title = row.header.has(*_TITLE)
        title = " ".join(row.get(*(_TITLE if has_title else _ID_OR_TITLE)).split())
        text = "\n\n".join(filter(None, map(row.get, _TEXT)))
        if not (title or text):
            raise file.error("the call has no text. Give its title or its description.", row.place)
        id = row.get(*_ID, *_ID_OR_TITLE * has_title) or f"{encodable(file.path.name)}:{number}"
        link = _WEB_ADDRESS.search(re.sub(r"^www\.", "https://www.", row.get(*_LINK)))
        yield Call(id, text, title, _deadline(file, row, text, day_first), link[0] if link else "")


def _fits(header: tables.Header) -> bool:
    return header.has(*_TITLE, *_TEXT)


def _deadline(file: File, row: tables.Row, text: str, day_first: bool | None) -> date | None:
    """A cell may hold several dates, or words such as "rolling". Without the column, the text may tell."""
    if not row.header.has(*_DEADLINE):
        return deadline_in(text)
    cell = row.get(*_DEADLINE)
    days = [day for _, _, day in dates_in(cell, day_first)]
    if not days and re.search(r"\d[-/.]\d+[-/.]\d|^\d{5}$", cell):
        cause = f"it is not clear which day the deadline {cell[:40]!r} is. Write it as year-month-day."
        raise file.error(cause, row.place)
    return next_of(days)
