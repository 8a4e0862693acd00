"""Any table with a column of titles and one of authors, typed by hand or exported by another tool."""

import re
from collections.abc import Iterator
from functools import partial

from interfield.io.files import File
from interfield.loaders.parsing import tables
from interfield.loaders.parsing.bylines import SEPARATOR, people_in
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.values import (
    abstract_in,
    count_in,
    first_page,
    label_in,
    listed,
    plain,
    pubmed_ids,
    year_of,
)
from interfield.schema.records import Paper
from interfield.text.names import any_order

SHAPE = "a CSV file or a workbook with the columns Title and Authors"
EXPORT_HINT = (
    "Add the columns Abstract, Year, Venue, DOI, Keywords and Domain,"
    " and write the authors' full names between semicolons."
)

_TITLE = (
    "title",
    "titles",
    "paper title",
    "article title",
    "document title",
    "item title",
    "publication title",
    "paper",
)
_AUTHORS = ("authors", "author", "author names", "author name", "author list", "creators", "creator")
_YEAR = ("year", "publication year", "pub year", "year published", "date", "publication date", "published")
_ABSTRACT = ("abstract", "abstract note", "summary", "description")
_VENUE = (
    "venue",
    "journal",
    "source title",
    "journal/book",
    "journal name",
    "journal title",
    "conference",
    "book title",
    "publication",
    "source",
)
_KEYWORDS = ("keywords", "keyword", "author keywords", "manual tags", "tags", "mesh terms")
_DOMAINS = ("domain", "domains", "field", "fields", "discipline", "research field", "research area")
_CITED_BY = ("cited by", "times cited", "citations", "citation count", "cites", "article citation count")


def recognises(head: str) -> bool:
    return tables.has_header(head, _fits)


def read(file: File) -> Iterator[Entry]:
    rows = list(tables.rows(file, _fits, typed=True))
    # One cell such as "Lee, Ann; Li, Bo" shows that in this table a comma stands within a name.
    commas_part = not any(";" in cell and "," in cell for cell in (row.get(*_AUTHORS) for row in rows))
    return (row.entry(partial(_paper, commas_part=commas_part)) for row in rows)


def _fits(header: tables.Header) -> bool:
    return header.has(*_TITLE) and header.has(*_AUTHORS)


def _paper(row: tables.Row, commas_part: bool) -> Paper | str:
    date, keywords = row.get(*_YEAR), row.get(*_KEYWORDS)
    if year_of(date) is None and re.search(r"[1-9]", date):
        return f"the year should have four digits, not {date[:40]!r}"
    # "Publication Title" is the venue in tables, such as Zotero's, that have another column of titles.
    title, *other_titles = (name for name in _TITLE if row.header.has(name))
    venues = (*_VENUE, "publication title") if "publication title" in other_titles else _VENUE
    return Paper(
        title=plain(row.get(title)),
        authors=tuple(people_in(row.get(*_AUTHORS), any_order, commas_part)),
        abstract=abstract_in(row.get(*_ABSTRACT)),
        year=year_of(date),
        venue=row.get(*venues),
        volume=label_in(row.get("volume")),
        page=first_page(row.get("pages", "page", "start page", "first page")),
        doi=row.get("doi", "item doi"),
        cited_by=count_in(row.get(*_CITED_BY)),
        domains=listed(row.get(*_DOMAINS), SEPARATOR),
        keywords=listed(keywords, SEPARATOR if re.search(SEPARATOR, keywords) else ","),
        aliases=pubmed_ids(row.get("pmid", "pubmed id")),
    )
