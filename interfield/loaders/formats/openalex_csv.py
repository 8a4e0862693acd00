"""The CSV of OpenAlex's website, with dotted or plain column names and lists between bars."""

import re
from collections.abc import Iterator

from interfield.errors import Cure, Notice
from interfield.io.files import File
from interfield.loaders.formats.openalex import NO_AUTHOR
from interfield.loaders.parsing import tables
from interfield.loaders.parsing.bylines import Byline
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.values import (
    abstract_in,
    count_in,
    label_in,
    listed,
    plain,
    pubmed_ids,
    year_of,
)
from interfield.loaders.tidy import keyword_fields
from interfield.schema.records import Institution, Paper, Person, SubjectCategory
from interfield.text.names import as_displayed
from interfield.text.retractions import by_flag, by_type

SHAPE = "the CSV of OpenAlex's website, with authorships.author.display_name or Work ID among its columns"
EXPORT_HINT: str = Notice("On OpenAlex's website, export all columns.", Cure.FETCH_OPENALEX)

_TITLE = ("title", "display_name")
_NAMES = ("authorships.author.display_name", "authorships.raw_author_name", "author_names")
_IDS = ("authorships.author.id", "Author IDs")
_LEVELS = ("domain", "field", "subfield")
_ID = re.compile(r"\b[WAI]\d+\b")
_PRINTED_INSTITUTION = re.compile(r"""'id': '([^']*)', 'display_name': (['"])(.{0,1000}?)\2[,}]""")


def recognises(head: str) -> bool:
    return tables.has_header(head, _fits)


def read(file: File) -> Iterator[Entry]:
    return (row.entry(_paper) for row in tables.rows(file, _fits))


def _fits(header: tables.Header) -> bool:
    plain = header.has("Work ID") and header.has("Author", "Authors")
    dotted = header.has(*_NAMES[:2]) or (
        header.has("display_name") and header.has(*_NAMES, "publication_year")
    )
    return header.has(*_TITLE) and (plain or dotted or all(map(header.has, ("author_names", "author_ids"))))


def _paper(row: tables.Row) -> Paper:
    topic = [row.get(f"primary_topic.{level}.display_name", level) for level in _LEVELS]
    topic.append(row.get("primary_topic.display_name", "Topic", "Primary topic"))
    keywords = (row.get("keywords.display_name", "Keyword", "Keywords"), row.get("mesh.descriptor_name"))
    return Paper(
        id=_id(row.get("Work ID", "id", "ids.openalex")),
        title=plain(row.get(*_TITLE)),
        authors=_authors(row),
        abstract=abstract_in(row.get("abstract")),
        year=year_of(row.get("publication_year", "Year", "publication_date", "Date")),
        venue=row.get("primary_location.source.display_name", "primary_location_display_name", "Source"),
        volume=label_in(row.get("biblio.volume", "Volume")),
        page=label_in(row.get("biblio.first_page", "First page")),
        doi=row.get("doi", "ids.doi"),
        cited_by=count_in(row.get("cited_by_count", "Citation count", "Citations", "Cited by")),
        **keyword_fields(indexed=(keyword for cell in keywords for keyword in _items(cell))),
        references=tuple(map(_id, _items(row.get("referenced_works", "References", "Cites")))),
        aliases=pubmed_ids(row.get("ids.pmid", "PMID", "PubMed ID").rstrip("/").rpartition("/")[2]),
        subjects=tuple(
            SubjectCategory("openalex", depth, name.partition("|")[0]) for depth, name in enumerate(topic)
        ),
        retraction=by_type(row.get("type")) or by_flag(row.get("is_retracted", "Retracted")),
    )


def _authors(row: tables.Row) -> tuple[Person, ...]:
    names = _items(row.get(*_NAMES, "Author", "Authors"))

    def beside(*columns: str) -> list[str]:
        """A list that leaves out its gaps no longer says whose each item is."""
        items = _items(row.get(*columns))
        return items if len(items) == len(names) else [""] * len(names)

    orcids = beside("authorships.author.orcid", "author_orcids", "ORCID", "ORCIDs")
    byline = Byline(map(_person, names, beside(*_IDS), orcids))
    byline.share([(institution,) for institution in _institutions(row)])
    return tuple(byline.people)


def _person(name: str, id: str, orcid: str) -> Person:
    read = as_displayed(name)
    return Person(read.name, _id(id), read.family, orcid)


def _institutions(row: tables.Row) -> list[Institution]:
    """Those of all the authors in one list, which does not say where one author's end."""
    if printed := _PRINTED_INSTITUTION.findall(row.get("authorships.institutions")):
        return [Institution(name, _id(id)) for id, _, name in printed]
    names = listed(row.get("authorships.institutions.display_name", "Institution", "Institutions"), r"\|")
    ids = listed(row.get("authorships.institutions.id", "Institution IDs"), r"\|")
    return list(map(Institution, names, map(_id, ids) if len(ids) == len(names) else [""] * len(names)))


def _items(cell: str) -> list[str]:
    items = map(str.strip, cell.split("|")) if cell else ()
    return ["" if item in ("None", "nan", "null") else item for item in items]


def _id(address: str) -> str:
    found = _ID.search(address.upper())
    return f"openalex:{found[0]}" if found and found[0] not in NO_AUTHOR else ""
