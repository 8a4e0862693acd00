"""DBLP's XML: the dump, a person's page, one record, or the hits of a search."""

from collections.abc import Iterator

from interfield.io.files import File
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.values import first_page, prefixed, year_in
from interfield.loaders.parsing.xml_records import Element, elements, has_tag, text_at, text_of, texts_at
from interfield.loaders.tidy import bare_doi
from interfield.schema.records import Paper, Person
from interfield.text.retractions import by_type

SHAPE = "DBLP's XML, with <dblp> or <dblpperson>"
EXPORT_HINT = "DBLP has no abstracts. Load the same papers from OpenAlex too, and the records will be merged."

_KINDS = ("article", "inproceedings", "proceedings", "book", "incollection", "phdthesis", "mastersthesis")
_RECORDS = (*_KINDS, "data", "www")
_SEARCH_HIT = "info"
_UNKNOWN_REFERENCE = "..."


def recognises(head: str) -> bool:
    record = rf"(?:{'|'.join(_RECORDS)})\s[^>]*\bmdate="
    return has_tag(head, rf"dblp(?:person|cites)?[\s>/]|{record}|hit\s[^>]*>\s*<info>")


def read(file: File) -> Iterator[Entry]:
    for place, record in elements(file, (*_RECORDS, _SEARCH_HIT)):
        authors = tuple(map(_person, record.findall("author") or record.findall("authors/author")))
        if record.tag == "www":
            yield Entry(place, "a web page, not a paper", len(authors))
        else:
            yield Entry(place, _paper(record, authors))


def _paper(record: Element, authors: tuple[Person, ...]) -> Paper:
    links = texts_at(record, "doi") + [link for link in texts_at(record, "ee") if "doi." in link]
    return Paper(
        id=prefixed("dblp", record.get("key") or text_at(record, "key")),
        title=text_at(record, "title"),
        authors=authors,
        year=year_in(text_at(record, "year")),
        venue=text_at(record, "journal", "booktitle", "venue", "series", "school"),
        volume=text_at(record, "volume"),
        page=first_page(text_at(record, "pages")),
        doi=next(filter(None, map(bare_doi, links)), ""),
        references=tuple(prefixed("dblp", k) for k in texts_at(record, "cite") if k != _UNKNOWN_REFERENCE),
        retraction=by_type(*record.get("publtype", "").split(), text_at(record, "type")),
    )


def _person(author: Element) -> Person:
    """The dump knows a person by their name and its number. The website adds an id that outlives both."""
    name = text_of(author)
    pid = prefixed("dblp-pid", author.get("pid", ""))
    return Person(name, prefixed("dblp", name), orcid=author.get("orcid", ""), aliases=(pid,))
