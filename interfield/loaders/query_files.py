"""The files that a query names: a problem in words, and a roster of people."""

import csv
from os import PathLike

from interfield.io.documents import UNREAD, text_of
from interfield.io.files import File

_HEADINGS = {"id", "name", "full name", "author", "author id", "person", "people", "researcher", "staff"}
_PADDING = " \t\n\xa0,;"


def read_problem(path: str | PathLike[str]) -> str:
    return text_of(File(path))


def read_roster(path: str | PathLike[str]) -> list[str]:
    """Read a list with a name or an id a line, typed or saved from one column of a spreadsheet.

    A comma does not part cells here, since people write ``Han, Jiawei`` without quotes.
    """
    file = _plain(path)
    entries = [entry for line in file.lines() if not line.startswith("sep=") and (entry := _entry(line))]
    if entries and entries[0].lower().replace("_", " ").removesuffix("s") in _HEADINGS:
        del entries[0]
    if not entries:
        raise file.error("the list of people to choose among is empty. Give a name or an id a line.")
    return entries


def _entry(line: str) -> str:
    entry = line.strip(_PADDING)
    if entry.startswith('"') and len(entry) < csv.field_size_limit():
        return ", ".join(filter(None, (cell.strip(_PADDING) for cell in next(csv.reader([entry])))))
    return entry


def _plain(path: str | PathLike[str]) -> File:
    """A document's bytes could pass for text, and its markup for the user's words."""
    file = File(path)
    if file.path.suffix.lower() in {".pdf", ".docx", *UNREAD}:
        raise file.error("this kind of document cannot be read. Save it as plain text, or a list as CSV.")
    return file
