"""Semantic Scholar's papers: any reply of its API that holds some, or the lines of its datasets."""

import re
from collections.abc import Iterator
from typing import Any

from interfield.io.files import File
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.json_records import JsonFields, entry, has_key, is_ours, values
from interfield.loaders.parsing.values import abstract_in, first_page, plain, prefixed
from interfield.schema.records import Paper, Person, Reference, SubjectCategory

SHAPE = 'Semantic Scholar papers in JSON or JSON Lines, with "paperId" or "corpusid"'
EXPORT_HINT = (
    "Ask the API for fields=title,authors,abstract,year,venue,journal,externalIds,citationCount,"
    "s2FieldsOfStudy, and for references too where it allows them."
)

_LISTS = ("data", "papers", "recommendedPapers")
_ENDS_OF_A_CITATION = ("citedPaper", "citingPaper")
_OTHER_IDS = {"PubMed": "pubmed", "DBLP": "dblp"}
_PAPER_ID = re.compile(r"(?<=/)[\da-f]{40}$")
_DEEPEST = 2
"""A page of authors, each with their papers."""


def recognises(head: str) -> bool:
    keys = ("paperId", "corpus[iI]d", "paperAbstract", *_ENDS_OF_A_CITATION)
    return has_key(head, *keys) and not is_ours(head)


def read(file: File) -> Iterator[Entry]:
    for place, value in values(file):
        yield from _entries(place, value)


def _entries(place: str, value: Any, depth: int = 0) -> Iterator[Entry]:
    if value is None:
        yield Entry(place, "null, which is Semantic Scholar's answer to an id that it does not know")
        return
    if isinstance(value, dict):
        key = next((key for key in _LISTS if isinstance(value.get(key), list)), None)
        if key and depth < _DEEPEST and "paperId" not in value:
            for number, item in enumerate(value[key], 1):
                yield from _entries(f"{place}, result {number}", item, depth + 1)
            return
        value = next((value[end] for end in _ENDS_OF_A_CITATION if end in value), value)
    yield entry(place, value, paper_of)


def paper_of(paper: JsonFields) -> Paper:
    ids, journal = paper.child("externalIds", "externalids"), paper.child("journal", bare="name")
    in_address = _PAPER_ID.search(paper.text("url"))
    aliases = [prefixed(namespace, ids.text(key)) for key, namespace in _OTHER_IDS.items()]
    cited = [_reference(work) for work in paper.children("references", "outCitations", bare="paperId")]
    fields = paper.children("s2FieldsOfStudy", "s2fieldsofstudy", "fieldsOfStudy", bare="category")
    return Paper(
        id=prefixed("s2", paper.text("paperId", "id") or (in_address[0] if in_address else "")),
        title=plain(paper.text("title")),
        authors=tuple(map(_person, paper.children("authors", bare="name"))),
        abstract=abstract_in(paper.text("abstract", "paperAbstract")),
        year=paper.number("year"),
        venue=plain(
            paper.text("venue", "journalName")
            or paper.child("publicationVenue", bare="id").text("name")
            or journal.text("name")
        ),
        volume=journal.text("volume") or paper.text("journalVolume"),
        page=first_page(journal.text("pages") or paper.text("journalPages")),
        doi=ids.text("DOI") or paper.text("doi"),
        cited_by=paper.number("citationCount", "citationcount", "numCitedBy"),
        references=tuple(work.id for work in cited if not work.title),
        aliases=tuple(aliases),
        works_cited=tuple(work for work in cited if work.title),
        subjects=tuple(SubjectCategory("s2", 0, field.text("category")) for field in fields),
    )


def _person(author: JsonFields) -> Person:
    return Person(
        name=author.text("name"),
        id=prefixed("s2", author.text("authorId") or next(iter(author.texts("ids")), "")),
        orcid=author.child("externalIds").text("ORCID"),
        institutions=tuple(at for text in author.texts("affiliations") for at in institutions_in(text)[:1]),
    )


def _reference(work: JsonFields) -> Reference:
    return Reference(
        id=prefixed("s2", work.text("paperId")),
        doi=work.child("externalIds").text("DOI") or work.text("doi"),
        title=plain(work.text("title")),
        year=work.number("year"),
    )
