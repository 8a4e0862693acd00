"""Scopus's CSV, in the styles that it has had over the years."""

import re
from collections.abc import Iterator
from dataclasses import replace

from interfield.io.files import File
from interfield.loaders.parsing import tables
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.bylines import Byline, people_in
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.scopus_fields import add_correspondence, scopus_id, scopus_references
from interfield.loaders.parsing.values import (
    abstract_in,
    count_in,
    label_in,
    listed,
    plain,
    pubmed_ids,
    year_of,
)
from interfield.loaders.tidy import clean, keyword_fields
from interfield.schema.records import Paper, Person
from interfield.text.names import family_first
from interfield.text.retractions import by_type

SHAPE = "Scopus's CSV, with columns such as Authors, Author(s) ID, Title and EID"
EXPORT_HINT = (
    'In Scopus, export a CSV with "Citation information", "Bibliographical information",'
    ' "Abstract & keywords" and "Include references".'
)

_WITH_ID = re.compile(r"(.*?)\s*\((\d+)\)")


def recognises(head: str) -> bool:
    return tables.has_header(head, _fits)


def read(file: File) -> Iterator[Entry]:
    for row in tables.rows(file, _fits):
        yield _realigned(row).entry(_paper)


def _fits(header: tables.Header) -> bool:
    own = header.has("EID", "Author(s) ID", "Author full names", "Authors with affiliations")
    citation = all(map(header.has, ("Source title", "Cited by", "Page start")))
    return header.has("Title", "Titles") and header.has("Authors", "Author full names") and (own or citation)


def _realigned(row: tables.Row) -> tables.Row:
    """An export has as many Funding Text columns as it needs, so rows pasted from another may have more."""
    funding = [at for at, key in enumerate(row.header.keys) if key.startswith("fundingtext")]
    eid, extra = row.header.positions("EID"), row.surplus
    if not (extra and funding and eid and scopus_id(row.cells[eid[0] + extra])):
        return row
    return replace(row, cells=row.cells[: funding[-1]] + row.cells[funding[-1] + extra :])


def _paper(row: tables.Row) -> Paper:
    byline = Byline(_people(row))
    _add_affiliations(byline, row)
    add_correspondence(byline, row.get("Correspondence Address"))
    return Paper(
        id=scopus_id(row.get("EID")) or scopus_id(row.get("Link")),
        title=plain(row.get("Title", "Titles")),
        authors=tuple(byline.people),
        abstract=abstract_in(row.get("Abstract")),
        year=year_of(row.get("Year")),
        venue=row.get("Source title", "Abbreviated Source Title"),
        volume=label_in(row.get("Volume")),
        page=label_in(row.get("Page start", "Art. No.")),
        doi=row.get("DOI"),
        cited_by=count_in(row.get("Cited by")),
        **keyword_fields(listed(row.get("Author Keywords")), listed(row.get("Index Keywords"))),
        aliases=pubmed_ids(row.get("PubMed ID")),
        works_cited=scopus_references(row.get("References")),
        retraction=by_type(row.get("Document Type")),
    )


def _people(row: tables.Row) -> list[Person]:
    """Full names carry their own ids. Short ones get theirs by position, if there are as many of each."""
    short = people_in(clean(row.get("Authors")), family_first)
    full = listed(clean(row.get("Author full names")))
    if full and len(full) >= len(short):
        return list(map(_with_id, full))
    ids = [label_in(id) for id in listed(row.get("Author(s) ID"), r";|, ")]
    if len(ids) != len(short):
        return short
    # A spreadsheet may have rounded a lone id to 5.72E+10.
    return [replace(p, id=f"scopus:{id}") if id.isdecimal() else p for p, id in zip(short, ids, strict=True)]


def _with_id(text: str) -> Person:
    found = _WITH_ID.fullmatch(text)
    return replace(family_first(found[1]), id=f"scopus:{found[2]}") if found else family_first(text)


def _add_affiliations(byline: Byline, row: tables.Row) -> None:
    """Only commas part an author's addresses, so they are looked for among those of the whole paper."""
    known = sorted(listed(row.get("Affiliations")), key=len, reverse=True)
    entries = listed(row.get("Authors with affiliations"))
    if not entries:
        byline.share(list(map(institutions_in, known)))
    for position, entry in enumerate(entries):
        name, _, rest = entry.partition(",")
        if not name.endswith("."):
            given, _, rest = rest.partition(",")
            name += f",{given}"
        addresses = []
        for address in known:
            if address in entry:
                addresses.append(address)
                entry = entry.replace(address, "")
        author = position if len(entries) == len(byline.people) else byline.find(family_first(name))
        for address in addresses or [rest]:
            byline.give(author, institutions_in(address))
