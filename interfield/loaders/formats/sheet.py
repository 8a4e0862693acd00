"""Tables of papers, typed by hand or exported by a database. ``sheets.toml`` describes each kind."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from interfield.errors import InterfieldError
from interfield.io.files import File
from interfield.loaders.parsing import tables
from interfield.loaders.parsing.addresses import EMAIL
from interfield.loaders.parsing.affiliations import STYLES
from interfield.loaders.parsing.bylines import SEPARATOR, Byline, people_in
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.run_together import is_doubtful, separate_names
from interfield.loaders.parsing.values import (
    abstract_in,
    count_in,
    first_page,
    label_in,
    listed,
    plain,
    prefixed,
    pubmed_ids,
    year_of,
)
from interfield.loaders.tidy import keyword_fields
from interfield.schema.records import Paper, SubjectCategory
from interfield.text.names import any_order, initials_first
from interfield.text.retractions import by_flag, by_type

_KINDS = tomllib.loads(Path(__file__).with_name("sheets.toml").read_text("utf-8"))
_USUAL = _KINDS["sheet"]["columns"]
_SAME = {"domains": "domain", "field": "domain", "author": "authors", "journal": "venue", "pages": "page"}
_TURNED = re.compile(r"[^\s,]+, [^,]+")
_CLASS = re.compile(r"(\d{2}|\d{4}) (.+)")
"""ANZSRC's divisions have two digits, and their groups four."""


@dataclass
class Sheet:
    SHAPE: str
    marks: list[str]
    columns: dict[str, list[str]]
    names: str = "any order"
    affiliations: str = "in order"
    namespace: str = ""
    EXPORT_HINT: str = (
        "Add the columns Abstract, Year, Venue, DOI, Keywords and Domain,"
        " and write the authors' full names between semicolons."
    )

    def with_columns(self, headings: Mapping[str, str]) -> Self:
        """The same kind of table, with a heading of the user's for some fields."""
        given = {_SAME.get(field.lower(), field.lower()): [heading] for field, heading in headings.items()}
        if unknown := given.keys() - _USUAL.keys():
            raise InterfieldError(f"There is no field {min(unknown)!r}. Choose from: {', '.join(_USUAL)}.")
        return replace(self, columns=self.columns | given, marks=[*self.marks, *headings.values()])

    def recognises(self, head: str) -> bool:
        return tables.has_header(head, self._fits)

    def read(self, file: File) -> Iterator[Entry]:
        rows = list(tables.rows(file, self._fits, typed=True))
        # One cell such as "Lee, Ann; Li, Bo" or "Lee, Ann" shows that here a comma stands within a name.
        cells = (row.get(*self.columns["authors"]) for row in rows)
        commas_part = not any((";" in cell and "," in cell) or _TURNED.fullmatch(cell) for cell in cells)
        return (row.entry(partial(self._paper, commas_part=commas_part)) for row in rows)

    def _fits(self, header: tables.Header) -> bool:
        needed = (header.has(*self.columns[field]) for field in ("title", "authors"))
        return all(map(header.has, self.marks)) and all(needed)

    def _paper(self, row: tables.Row, commas_part: bool) -> Paper | str:
        # "Publication Title" is the venue in tables, such as Zotero's, that have another column of titles.
        title = next(name for name in self.columns["title"] if row.header.has(name))
        cell = {
            field: row.get(*(n for n in names if n != title))
            for field, names in self.columns.items()
            if field != "title"
        }
        if row.breaks_off and len(row.cells) - 1 in row.header.positions(*self.columns["authors"]):
            return "the file ends among the authors, and may be cut off: if they are whole, add a line break"
        if year_of(cell["year"]) is None and re.search(r"[1-9]", cell["year"]):
            return f"the year should have four digits, not {cell['year'][:40]!r}"
        authors = cell["authors"].replace(". -", ".-")  # IEEE writes "J. -P. Lee".
        if self.names == "run together" and (names := separate_names(authors)):
            if doubtful := next(filter(is_doubtful, names), ""):
                return f"the names in {doubtful[:60]!r} may run together: put a semicolon after each name"
            authors = "; ".join(names)
        order = initials_first if self.names == "initials first" else any_order
        byline = Byline(people_in(authors, order, commas_part))
        STYLES[self.affiliations](byline, cell["affiliations"])
        for email in EMAIL.findall(cell["emails"]):
            byline.give(byline.owner(email), email=email)
        classes = filter(None, map(_CLASS.fullmatch, listed(cell["subjects"])))
        return Paper(
            id=self._id(cell["id"]),
            title=plain(row.get(title)),
            authors=tuple(byline.people),
            abstract=abstract_in(cell["abstract"]),
            year=year_of(cell["year"]),
            venue=cell["venue"],
            volume=label_in(cell["volume"]),
            page=first_page(cell["page"]),
            doi=cell["doi"],
            cited_by=count_in(cell["cited_by"]),
            domains=listed(cell["domain"], SEPARATOR),
            **keyword_fields(_words(cell["keywords"]), _words(cell["terms"])),
            references=tuple(map(self._id, self._cited(cell["references"]))),
            aliases=pubmed_ids(cell["pmid"]),
            subjects=tuple(SubjectCategory("anzsrc", len(found[1]) // 2 - 1, found[2]) for found in classes),
            retraction=by_type(cell["type"]) or by_flag(cell["retracted"]),
        )

    def _id(self, text: str) -> str:
        return prefixed(self.namespace, text) if self.namespace else text

    def _cited(self, cell: str) -> list[str]:
        """Dimensions describes each work at length, with its id among the rest."""
        return re.findall(r"\bpub\.\d+", cell) if self.namespace == "dimensions" else list(listed(cell))


def _words(cell: str) -> tuple[str, ...]:
    return listed(cell, SEPARATOR if re.search(SEPARATOR, cell) else ",")


SHEETS = {
    name: Sheet(kind.pop("shape"), columns=_USUAL | kind.pop("columns", {}), **kind)
    for name, kind in _KINDS.items()
}
