"""CSL-JSON, as Zotero writes it, and the works of Crossref's API, which extend it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from interfield.errors import Cure, Notice
from interfield.io.files import File
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.json_records import JsonFields, entry, has_key, is_ours, values
from interfield.loaders.parsing.values import abstract_in, first_page, listed, plain, pubmed_ids, year_of
from interfield.loaders.tidy import keyword_fields
from interfield.schema.records import Paper, Person, Reference, Retraction
from interfield.text.names import any_order, from_parts
from interfield.text.retractions import by_type

SHAPE = 'CSL-JSON or Crossref\'s JSON, with "author" and "issued" or "container-title"'
EXPORT_HINT: str = Notice(
    "Crossref has abstracts and references only where a publisher gave them.", Cure.FETCH_OPENALEX
)

_RETRACTING = ("retraction", "withdrawal", "removal")


def recognises(head: str) -> bool:
    own = has_key(head, "date-parts", "container-title", "message-type", "citation-key")
    return (own or (has_key(head, "author") and has_key(head, "family"))) and not is_ours(head)


def read(file: File) -> Iterator[Entry]:
    for place, value in values(file):
        body = value.get("message", value) if isinstance(value, dict) else value
        if isinstance(body, dict) and isinstance(body.get("items"), list):
            for number, item in enumerate(body["items"], 1):
                yield entry(f"{place}, item {number}", item, _paper, "author")
        else:
            yield entry(place, body, _paper, "author")


def _paper(work: JsonFields) -> Paper:
    title, subtitle = _first(work, "title"), _first(work, "subtitle")
    keywords = work.text("keyword")
    pubmed = re.search(r"PMID: ?(\d+)", work.text("note"))
    years = (_year(work, key) for key in ("issued", "published", "published-print", "published-online"))
    return Paper(
        title=plain(f"{title}: {subtitle}" if subtitle and subtitle not in title else title),
        authors=tuple(map(_person, work.children("author", bare="literal"))),
        abstract=abstract_in(work.text("abstract")).removeprefix("Abstract "),
        year=next(filter(None, list(years)), None),
        venue=plain(_first(work, "container-title") or work.text("event-title")),
        volume=work.text("volume"),
        page=first_page(work.text("page", "article-number")),
        doi=work.text("DOI") or work.text("URL").partition("doi.org/")[2],
        cited_by=work.number("is-referenced-by-count"),
        **keyword_fields(listed(keywords, ";" if ";" in keywords else ","), work.texts("subject")),
        aliases=pubmed_ids(pubmed[1] if pubmed else work.text("PMID")),
        works_cited=tuple(map(_reference, work.children("reference"))),
        retraction=by_type(work.text("status"), work.text("genre")) or _crossmark(work),
    )


def _crossmark(work: JsonFields) -> Retraction:
    """Crossref links a paper and its notice both ways. A notice may have taken the paper's DOI."""
    updates, updated = (
        [link.text("DOI").lower() for link in work.children(key) if link.text("type") in _RETRACTING]
        for key in ("update-to", "updated-by")
    )
    return "retracted" if updated or work.text("DOI").lower() in updates else "notice" if updates else ""


def _first(work: JsonFields, key: str) -> str:
    """Crossref has a list where CSL has a text."""
    return "".join(work.texts(key)[:1]) if isinstance(work.record.get(key), list) else work.text(key)


def _year(work: JsonFields, key: str) -> int | None:
    date = work.child(key, bare="raw")
    parts: Any = date.record.get("date-parts")
    return year_of(str(parts or date.text("raw", "literal")))


def _person(author: JsonFields) -> Person:
    family = " ".join(
        filter(None, map(author.text, ("dropping-particle", "non-dropping-particle", "family")))
    )
    if not family:
        return any_order(author.text("literal", "name", "given"))
    addresses = (place.text("name") for place in author.children("affiliation", bare="name"))
    return replace(
        from_parts(family, author.text("given"), author.text("suffix")),
        orcid=author.text("ORCID"),
        institutions=tuple(place for address in addresses for place in institutions_in(address)),
    )


def _reference(work: JsonFields) -> Reference:
    author = any_order(work.text("author"))
    return Reference(
        doi=work.text("DOI"),
        title=plain(work.text("article-title", "volume-title")),
        year=year_of(work.text("year")),
        author=author.family or "".join(author.name.split()[-1:]),
        volume=work.text("volume"),
        page=work.text("first-page"),
        text=plain(work.text("unstructured")),
    )
