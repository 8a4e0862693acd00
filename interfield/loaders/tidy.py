"""Normalisation and validation of records, whatever their format."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TypedDict

import ftfy
from ftfy.fixes import remove_terminal_escapes

from interfield import limits
from interfield.schema.records import Institution, Mention, Paper, Person, Reference, namespace
from interfield.text.names import name_of, names_a_person, without_extras
from interfield.text.places import known_country

# Control characters, and halves of surrogate pairs, which no encoding can write.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_ORCID = re.compile(r"(?<![\d-])(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])(?![\d-])")
ROR = re.compile(r"(?:(?:https?://)?ror\.org/|ror:)?(0[a-z\d]{6}\d\d)/?", re.IGNORECASE)
_DBLP_NUMBER = re.compile(r"(.*\D) 0\d{3}")
_NOBODY = re.compile(
    r"\[?(?:no authors?(?: names?)?(?: available| listed)?|n/a|(?:and )?others|et al)\.?\]?", re.IGNORECASE
)

TOO_MANY_AUTHORS = f"more than {limits.MOST_AUTHORS:,} authors"


def as_author(named: Person) -> Person | None:
    """Normalise an entry of an author list. Return None for a placeholder, and for most groups."""
    person = _person(named)
    return (named if named == person else person) if is_somebody(person) and names_a_person(person) else None


def tidy(paper: Paper, author_of: Callable[[Person], Person | None] = as_author) -> Paper:
    """Normalise a record's spacing, and drop its repeated values and placeholders.

    With a cached ``author_of``, the records of a file share each person.
    """
    title, abstract = clean(paper.title), clean(paper.abstract)
    cited, blank = map(_reference, paper.works_cited), Reference()
    return Paper(
        id=clean(paper.id),
        title=title,
        authors=tuple(filter(None, map(author_of, paper.authors))),
        abstract="" if abstract in (title, "[No abstract available]", "NA", "N/A") else abstract,
        year=paper.year or None,
        venue=sys.intern(clean(paper.venue)),
        volume=clean(paper.volume),
        page=clean(paper.page),
        doi=bare_doi(paper.id if namespace(paper.id) == "doi" else paper.doi),
        cited_by=paper.cited_by if paper.cited_by is not None and 0 <= paper.cited_by < 1 << 31 else None,
        domains=tuple(map(sys.intern, _distinct(paper.domains))),
        keywords=_distinct((*paper.keywords, *paper.index_terms)),
        index_terms=_distinct(paper.index_terms),
        references=_distinct(paper.references),
        aliases=_distinct(paper.aliases),
        works_cited=tuple(dict.fromkeys(work for work in cited if work != blank)),
        subjects=tuple(
            dict.fromkeys(replace(s, name=name) for s in paper.subjects if (name := clean(s.name)))
        ),
        merged=paper.merged,
        retraction=paper.retraction,
        guessed=paper.guessed,
    )


class KeywordFields(TypedDict):
    keywords: tuple[str, ...]
    index_terms: tuple[str, ...]


def keyword_fields(own: Iterable[str] = (), indexed: Iterable[str] = ()) -> KeywordFields:
    """Return a paper's keywords and index terms, from the authors' own words and those that a database added.

    >>> keyword_fields(["Maize"], ["MAIZE", "YIELD"])
    {'keywords': ('Maize', 'MAIZE', 'YIELD'), 'index_terms': ('YIELD',)}
    """
    own, indexed = _distinct(own), _distinct(indexed)
    theirs = set(map(str.casefold, own))
    only_indexed = tuple(word for word in indexed if word.casefold() not in theirs)
    return {"keywords": own + indexed, "index_terms": only_indexed}


def is_somebody(person: Person) -> bool:
    """Whether an entry of an author list is more than a placeholder."""
    name = clean(person.name)
    return not _NOBODY.fullmatch(name) if name else bool(clean(person.id))


def fault(paper: Paper) -> str | None:
    """Return why a tidied record cannot be loaded, or None if it can."""
    if not paper.title:
        return "no title"
    if not paper.authors:
        return "no authors"
    if paper.year is not None and not 1000 <= paper.year <= 2999:
        return "the year is not one of four digits"
    return excess(paper)


def excess(paper: Paper) -> str | None:
    """Return a message on the limit that a record exceeds, or None."""
    if len(paper.authors) > limits.MOST_AUTHORS:
        return TOO_MANY_AUTHORS
    keys = [paper.id, paper.doi, paper.venue, *paper.domains, *paper.references, *paper.aliases]
    keys += [key for work in paper.works_cited for key in (work.id, work.doi)]
    keys += [subject.name for subject in paper.subjects]
    for person in paper.authors:
        keys += (person.id, person.name, *person.aliases, *(place.id for place in person.institutions))
    if max(map(len, keys)) > limits.LONGEST_ID:
        return f"an id or a name is longer than {limits.LONGEST_ID:,} characters"
    if len(paper.authors) > limits.MOST_NAMESAKES:
        namesakes = Counter(name_of(person).block for person in paper.authors)
        if max(namesakes.values()) > limits.MOST_NAMESAKES:
            return f"more than {limits.MOST_NAMESAKES} authors have one initial and family name"
    return None


def clean(text: str) -> str:
    """One line of printable text, with accents in their composed form, and mended if it was decoded twice."""
    if not text.isascii():
        text = ftfy.fix_encoding(text)
    elif not text or (text.isprintable() and "  " not in text):
        return text.strip()
    if not text.isprintable():
        text = _UNPRINTABLE.sub(" ", remove_terminal_escapes(text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def bare_doi(text: str) -> str:
    """The DOI in a text such as ``https://doi.org/10.1000/X``, in lower case, or nothing."""
    found = _DOI.search(clean(text))
    return found[0].lower().rstrip(".,;") if found else ""


def bare_orcid(text: str) -> str:
    """The ORCID in a text such as ``https://orcid.org/0000-0002-1825-0097``, or nothing."""
    found = _ORCID.search(text.upper())
    return "-".join(found.groups()) if found else ""


@lru_cache(1 << 14)  # So that its people share one object.
def _institution(place: Institution) -> Institution:
    id, ror = clean(place.id), ROR.fullmatch(clean(place.ror))
    if "ror" in id.lower() and (in_id := ROR.fullmatch(id)):
        id, ror = "", in_id
    country = known_country(clean(place.country))
    return Institution(clean(place.name), id, ror[1].lower() if ror else "", clean(place.city), country)


def _person(person: Person) -> Person:
    id, (name, email) = clean(person.id), without_extras(clean(person.name))
    if numbered := _DBLP_NUMBER.fullmatch(name):
        id, name = id or f"dblp:{name}", numbered[1]
    places = map(_institution, person.institutions)
    return Person(
        name=name or id,
        id=id,
        family=clean(person.family),
        orcid=bare_orcid(person.orcid),
        email=(clean(person.email) if "@" in person.email else email).lower(),
        institutions=tuple(dict.fromkeys(place for place in places if place.name)),
        aliases=_distinct(person.aliases),
    )


def _reference(work: Reference) -> Reference:
    return Reference(
        id=clean(work.id),
        doi=bare_doi(work.doi),
        title=clean(work.title),
        year=work.year if work.year and 1000 <= work.year <= 2999 else None,
        author=clean(work.author),
        volume=clean(work.volume),
        page=clean(work.page),
        text=clean(work.text),
        mentions=tuple(map(_mention, work.mentions)),
    )


def _mention(mention: Mention) -> Mention:
    return Mention(clean(mention.context), clean(mention.section))


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean, texts))))
