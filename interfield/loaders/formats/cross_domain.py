"""ArnetMiner's cross-domain files: venue, title, authors, year and abstract between tabs, a file a domain."""

import re
from collections.abc import Iterator
from pathlib import Path

from interfield.io.files import File
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.tables import unquoted
from interfield.schema.records import Paper, Person

SHAPE = "venue, title, authors, year and abstract between tabs"
EXPORT_HINT = "Put the abstract in the fifth column. The format has no place for ids or references."

_ROW = re.compile(r"^(?:[^\t\n]*\t){3}\"?\d{4}(?:\.0)?\"?(?:\t[^\t\n]*)?\t*$", re.MULTILINE)
# The files were once separated by "#", so a title such as "#P-complete" pushed its row a column right.
_SHIFTED = re.compile(r"([^\t]*\t[^\t]*)\t([^\t]*\t[^\t]*\t\d{4})(?:#(.*))?")
_SUFFIX = re.compile(r",\s*(?=(?:Jr|Sr|II|III|IV)\b)")


def recognises(head: str) -> bool:
    return bool(_ROW.search(head))


def read(file: File) -> Iterator[Entry]:
    domain = Path(file.path.name.removesuffix(".gz")).stem
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            yield Entry(f"line {number}", _paper(line.rstrip("\n"), domain))


def _paper(line: str, domain: str) -> Paper | str:
    if not _ROW.match(line) and (shifted := _SHIFTED.fullmatch(line)):
        line = shifted.expand(r"\1#\2\t\3")
    try:
        venue, title, names, year, *rest = map(unquoted, line.split("\t"))
    except ValueError:
        return f"expected {SHAPE}"
    year = year.strip().removesuffix(".0")  # as pandas writes a column that has gaps
    if not re.fullmatch(r"\d{0,9}", year):
        return f"the fourth column should be a year, not {year[:40]!r}"
    return Paper(
        title=title,
        authors=tuple(Person(name) for name in _SUFFIX.sub(" ", names).split(",")),
        abstract=" ".join(rest),
        year=int(year) if year else None,
        venue=venue,
        domains=(domain,),
    )
