"""The fields that Scopus writes alike in its CSV, RIS and BibTeX exports."""

import re

from interfield.loaders.parsing.addresses import EMAIL, institutions_in
from interfield.loaders.parsing.bylines import Byline
from interfield.loaders.parsing.values import listed, plain
from interfield.loaders.tidy import clean
from interfield.schema.records import Reference
from interfield.text.names import any_order

_EID = re.compile(r"\b2-s2\.0-\d+")
_CITED_BY = re.compile(r"\bcited by(?: \(since \d+\))? ?:? ?(\d{1,9})", re.IGNORECASE)

_INITIALS = r"(?:(?:[^\W\da-z][a-z]?\.[- ]?)+|[A-Z]{1,2}(?=,))"
_SUFFIX = r"(?:,? (?:[JS]r\.?|II|III|IV))?"
_AUTHOR = re.compile(rf"((?:[^\s,;:()]+ ){{0,3}}?[^\s,;:()]+){_SUFFIX},? {_INITIALS}{_SUFFIX}(?:[,;] ?|$)")
_AUTHOR_IN_FULL = re.compile(r"((?:[^\s,]+ ){0,2}[^\s,]+), (?:[A-Z][\w.'-]* ?){1,3}, (?=.*, )")
_OTHERS = re.compile(r"^et al\.,? ?", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(?:^|, )\((\d{4})\)$")
_YEAR_WITHIN = re.compile(r"\((\d{4})\)")
_VOLUME = re.compile(r", (\d+)(?: \([^()]*\))?(?=[,.]|$)")
_PAGE = re.compile(r"(?:\bpp?\.|\bart\. no\.) (\w+)")
_NUMBERS_LAST = re.compile(r"(?:, (?:pp?\. [^,]*|\d[\w-]*(?: [A-Z]+)?))+$")
_LONGEST_NUMBERS = 300
_DOI = re.compile(r"10\.\d{4,9}/[^\s,]+")


def scopus_id(text: str) -> str:
    """The id in an EID, or in a link to the record."""
    return f"scopus:{found[0]}" if (found := _EID.search(text)) else ""


def times_cited(note: str) -> int | None:
    return int(found[1]) if (found := _CITED_BY.search(note)) else None


def add_correspondence(byline: Byline, text: str) -> None:
    """Read ``L.N. Wilson; her address; email: her e-mail``, which may go on to further people."""
    position = None
    for part in listed(text):
        if email := EMAIL.search(part):
            byline.give(byline.owner(email[0]) if position is None else position, email=email[0])
            position = None
        elif (named := byline.find(any_order(part))) is not None:
            position = named
        elif position is not None and not byline.people[position].institutions:
            byline.give(position, institutions_in(part))


def scopus_references(text: str) -> tuple[Reference, ...]:
    """Semicolons part the references, but also stand in titles and, in some exports, between authors."""
    entries: list[list[str]] = []
    is_dated, only_authors = True, False
    for piece in listed(clean(plain(text)), r";(?: |$)"):
        if not is_dated and (only_authors or _goes_on(piece)):
            entries[-1].append(piece)
        else:
            entries.append([piece])
            only_authors = True
        is_dated = bool(_YEAR_WITHIN.search(piece))
        only_authors = only_authors and not _after_authors("; ".join(entries[-1][-2:]))
    return tuple(_reference("; ".join(pieces)) for pieces in entries)


def _goes_on(piece: str) -> bool:
    return piece[0].islower() and not _AUTHOR.match(piece)


def _after_authors(text: str) -> str:
    end = 0
    while author := _AUTHOR.match(text, end):
        end = author.end()
    return _OTHERS.sub("", text[end:])


def _reference(text: str) -> Reference:
    """Read ``Li, B., Title (2015) Source, 28 (4), p. 1`` or ``Li B., Title, Source, 28, p. 1, (2015)``."""
    author, rest = _AUTHOR.match(text), _after_authors(text)
    if year := _YEAR_LAST.search(rest):
        rest = rest[: year.start()]
        numbers = found[0] if (found := _NUMBERS_LAST.search(rest[-_LONGEST_NUMBERS:])) else ""
        rest = rest.removesuffix(numbers)
        if not author and (author := _AUTHOR_IN_FULL.match(rest)):
            rest = rest[author.end() :]
        # A lone name is the source if a volume follows it, and else the title of a book.
        title = rest.rpartition(", ")[0] or ("" if _VOLUME.search(numbers) else rest)
    elif year := _YEAR_WITHIN.search(rest):
        title, numbers = rest[: year.start()], rest[year.end() :]
    else:
        title = numbers = ""
    volume, page, doi = _VOLUME.search(numbers), _PAGE.search(numbers), _DOI.search(text)
    return Reference(
        doi=doi[0] if doi else "",
        title=title.strip(" ,"),
        year=int(year[1]) if year else None,
        author=author[1] if author else "",
        volume=volume[1] if volume else "",
        page=page[1] if page else "",
        text=text,
    )
