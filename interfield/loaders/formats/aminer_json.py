"""AMiner's citation network as JSON, versions 10 to 14: an array, or one paper a line."""

import re
from collections.abc import Iterator

from interfield.io.files import File
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.json_records import JsonFields, entry, has_key, is_ours, values
from interfield.loaders.parsing.values import abstract_in, plain, prefixed
from interfield.loaders.tidy import keyword_fields
from interfield.schema.records import Paper, Person

SHAPE = 'AMiner papers in JSON or JSON Lines, with "n_citation", "fos" or "_id"'
EXPORT_HINT = "Versions 13 and 14 of AMiner's citation network have author ids, institutions and keywords."

_MARKS = re.compile(r'"_id"\s*:\s*(?:ObjectId\()?"[\da-f]{24}"|"venue"\s*:\s*\{[^{}]*"raw"')
_MONGO_VALUE = re.compile(r'("\s*:\s*)(?:NumberInt|NumberLong|ObjectId)\(("?[\w-]+"?)\)')
_FOOTNOTE_MARKS = re.compile(r"^\d(?=[A-Z][a-z])|\|c\||#TAB#|#N#|#R#")


def recognises(head: str) -> bool:
    if not has_key(head, "title", "_?id") or is_ours(head):
        return False
    return has_key(head, "n_citation", "fos", "indexed_abstract") or bool(_MARKS.search(head))


def read(file: File) -> Iterator[Entry]:
    for place, value in values(file, mend=lambda text: _MONGO_VALUE.sub(r"\1\2", text)):
        yield entry(place, value, _paper)


def _paper(paper: JsonFields) -> Paper:
    fields_of_study = [field.text("name") for field in paper.children("fos", bare="name")]
    abstract = paper.text("abstract") or paper.child("indexed_abstract").inverted_text("InvertedIndex")
    return Paper(
        id=_id(paper),
        title=plain(paper.text("title")),
        authors=tuple(map(_person, paper.children("authors", bare="name"))),
        abstract=abstract_in(abstract),
        year=paper.number("year"),
        venue=plain(paper.child("venue", bare="raw").text("raw", "name_d", "name", "name_s")),
        volume=paper.text("volume"),
        page=paper.text("page_start"),
        doi=paper.text("doi"),
        cited_by=paper.number("n_citation"),
        **keyword_fields(paper.texts("keywords"), fields_of_study),
        references=tuple(prefixed("aminer", id) for id in paper.texts("references")),
    )


def _person(author: JsonFields) -> Person:
    addresses = author.texts("orgs") or [author.text("org")]
    return Person(
        name=author.text("name"),
        id=_id(author),
        orcid=author.text("orcid"),
        email=author.text("email"),
        institutions=tuple(
            at for text in addresses for at in institutions_in(_FOOTNOTE_MARKS.sub("", text))[:1]
        ),
    )


def _id(record: JsonFields) -> str:
    return prefixed("aminer", record.child("_id", "id", bare="$oid").text("$oid"))
