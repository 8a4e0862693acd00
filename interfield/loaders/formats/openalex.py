"""OpenAlex works as JSON: a page of the API, one work, an array, or the snapshot's lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from interfield.errors import Cure, Notice
from interfield.io.files import File
from interfield.loaders.parsing.addresses import EMAIL, institutions_in
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.json_records import JsonFields, entry, has_key, values
from interfield.loaders.parsing.values import abstract_in, plain, prefixed
from interfield.loaders.tidy import keyword_fields
from interfield.schema.records import Institution, Paper, Person, SubjectCategory
from interfield.text.names import as_displayed
from interfield.text.retractions import by_type

SHAPE = 'OpenAlex works in JSON or JSON Lines, with "authorships"'
EXPORT_HINT: str = Notice("In your own requests, drop `select`.", Cure.FETCH_OPENALEX)

NO_AUTHOR = ("A9999999999", "A5317838346")
"""The ids under which OpenAlex files authors that are unknown, and authors that were deleted."""

_WORK_ID = re.compile(r'"id"\s*:\s*"https://openalex\.org/W\d')
_OTHER_ENTITY = re.compile(r"openalex:[AISTPFC]\d+")


def recognises(head: str) -> bool:
    if has_key(head, "authorships", "abstract_inverted_index", "db_response_time_ms"):
        return True
    return has_key(head, "display_name") and not has_key(head, "authors") and bool(_WORK_ID.search(head))


def read(file: File) -> Iterator[Entry]:
    for place, value in values(file):
        if isinstance(value, dict) and isinstance(value.get("results"), list):
            for number, work in enumerate(value["results"], 1):
                yield entry_of(f"{place}, result {number}", work)
        else:
            yield entry_of(place, value)


def entry_of(place: str, work: object) -> Entry:
    return entry(place, work, _paper, "authorships")


def _paper(work: JsonFields) -> Paper | str:
    id, ids, biblio = _id(work.text("id")), work.child("ids"), work.child("biblio")
    if _OTHER_ENTITY.fullmatch(id):
        return "not a work, but another kind of OpenAlex record"
    location = work.child("primary_location")
    keywords = [k.text("display_name", "keyword") for k in work.children("keywords", bare="keyword")]
    keywords += [heading.text("descriptor_name") for heading in work.children("mesh")]
    return Paper(
        id=id,
        title=plain(work.text("title", "display_name")),
        authors=tuple(map(_person, work.children("authorships"))),
        abstract=abstract_in(_abstract(work)),
        year=work.number("publication_year"),
        venue=plain(
            location.child("source").text("display_name")
            or work.child("host_venue").text("display_name")
            or location.text("raw_source_name")
        ),
        volume=biblio.text("volume"),
        page=biblio.text("first_page"),
        doi=work.text("doi") or ids.text("doi"),
        cited_by=work.number("cited_by_count"),
        **keyword_fields(indexed=keywords),
        references=tuple(map(_id, work.texts("referenced_works"))),
        aliases=(prefixed("pubmed", _last_step(ids.text("pmid"))),),
        subjects=_subjects(work),
        retraction=by_type(work.text("type")) or ("retracted" if work.flag("is_retracted") else ""),
    )


def _abstract(work: JsonFields) -> str:
    key = "abstract_inverted_index"
    index: Any = work.record.get(key)
    if isinstance(index, str) and index:  # As it comes out of a table, whose columns cannot be every word.
        try:
            index = json.loads(index)
        except (ValueError, RecursionError):
            raise work.misfit(key, "an object") from None
    if isinstance(index, dict):
        index = index.get("InvertedIndex", index)
    return JsonFields({key: index}).inverted_text(key) or work.text("abstract")


def _person(authorship: JsonFields) -> Person:
    author = authorship.child("author")
    addresses = authorship.texts("raw_affiliation_strings") or [authorship.text("raw_affiliation_string")]
    known = [
        Institution(i.text("display_name"), _id(i.text("id")), i.text("ror"), country=i.text("country_code"))
        for i in authorship.children("institutions")
    ]
    emails = set(EMAIL.findall(" ".join(addresses)))
    read = as_displayed(plain(author.text("display_name") or authorship.text("raw_author_name")))
    return Person(
        name=read.name,
        id=_id(author.text("id")),
        family=read.family,
        orcid=author.text("orcid") or authorship.text("raw_orcid"),
        # An address is often shared by all the authors, and its e-mail is then the corresponding one's.
        email=emails.pop() if len(emails) == 1 and authorship.record.get("is_corresponding") else "",
        institutions=tuple(known or (place for a in addresses for place in institutions_in(plain(a)))),
    )


def _subjects(work: JsonFields) -> tuple[SubjectCategory, ...]:
    topic = next(filter(lambda t: t.record, (work.child("primary_topic"), *work.children("topics"))), None)
    if topic is None:
        return ()
    levels = (topic.child("domain"), topic.child("field"), topic.child("subfield"), topic)
    return tuple(
        SubjectCategory("openalex", depth, level.text("display_name")) for depth, level in enumerate(levels)
    )


def _id(address: str) -> str:
    key = _last_step(address).removeprefix("openalex:").upper()
    return "" if key in NO_AUTHOR else prefixed("openalex", key)


def _last_step(address: str) -> str:
    return address.strip().rstrip("/").rpartition("/")[2]
