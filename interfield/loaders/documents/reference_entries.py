"""What a printed entry of a reference list says, in the common styles."""

import re

from interfield.loaders.parsing.values import prefixed
from interfield.loaders.tidy import bare_doi
from interfield.schema.records import Reference

CAPITAL = "[" + "".join(filter(str.isupper, map(chr, [*range(0x41, 0x530), *range(0x1E00, 0x1F00)]))) + "]"
PARTICLE = r"(?:v[ao]n|de[lnr]?|della|d[aiou]|[dl]os|l[ae]|te[nr]|[ae]l|bin|zu)"
WORD = rf"(?:d['’]|de|al-)?{CAPITAL}[^\W\d_]*+(?:(?:- (?=[a-z])|['’‐–-])[^\W\d_]++)*+"
"""A capitalised word."""
YEAR = r"(?<![\w/–-])(?:1[6-9]|20)\d\d(?!\d)"

_INITIAL = rf"{CAPITAL}(?![^\W\d_]|['’])"
_INITIALS = rf"(?:{CAPITAL}{{2,4}}\b|{_INITIAL}(?:\.? ?-?{_INITIAL}){{0,3}})"
_LEADING_INITIALS = rf"(?:{CAPITAL}\.?-?){{0,3}}{CAPITAL}(?:\. ?| )(?:-?{_INITIAL}\.? ?)*"
_NAME = rf"(?:{PARTICLE} ){{0,2}}(?!{CAPITAL}{{1,2}}\b){WORD}"
_FAMILY = rf"{_NAME}(?: {_NAME}){{0,2}}?"
_NEXT = r"(?=[,.;:]| and | & | et al| \(?\d{4}|$)"
_FIRST_AUTHOR = [
    re.compile(pattern)
    for pattern in (
        rf"{_NAME}(?: {_INITIAL}\.?)+ ({_NAME}){_NEXT}",  # Ryan A. Smith,
        rf"({_FAMILY}),? {_INITIALS}",  # Smith RA
        rf"{_LEADING_INITIALS}({_FAMILY}){_NEXT}",  # R. A. Smith,
        rf"(?:{_NAME} ){{1,3}}?({_NAME}){_NEXT}",  # Ryan Smith,
        rf"({_NAME}), {_NAME}",  # Smith, Ryan
    )
]
_IN_A_BYLINE = rf"{WORD}|(?:{PARTICLE}|and|et al|others|\d[nr]d|\dth)\b|[&…]|\(?[Ee]d(?:itor)?s?\b\.?\)?"
_BYLINE_AND_YEAR = re.compile(
    rf"((?:(?:{_IN_A_BYLINE})[.,;\s-]*+)++)[(\[]?({YEAR})[a-z]?\b(?:, \w+ ?\d*(?=\)))?[)\]]?[.,:]?\s*"
)
_ONE_AUTHOR = (
    rf"(?:{_NAME}(?: {_INITIAL}\.)+ {_NAME}(?=,| and )|{_FAMILY},? {_INITIALS}(?:\.(?=[,;]| and| &))?"
    rf"|{_LEADING_INITIALS}{_FAMILY}{_NEXT}|{_NAME} {_FAMILY}{_NEXT})"
)
_BYLINE = re.compile(rf"(?:{_ONE_AUTHOR}(?: Jr)?(?:[,;]? (?:and |& )?)?)++(?:et al)?[.,:]*\s*")
_TITLE = re.compile(r"[“\"‘](.+?)[,.]?[”\"’](?!\w)|(.+?(?:[?!]|(?<!\b[A-Z])(?<!\bvs)(?=\.)))\.?(?:\s|$)")
_PLACE = re.compile(
    r"(?<![\w–-])(?!(?:19|20)\d\d\b)(\d{1,4}) ?(?:\([^()]{1,12}\))?(?:, no\. \d+)?"  # The volume and issue.
    r"[:, ] ?(?:pp?\. ?)?([a-zA-Z]?\d+)"
)
_GLUED = re.compile(r"(?:[^\W\d]+[ –-]){0,2}[^\W\d]*[^\W\dA-Z][A-Z]{1,4}(?:\b|\d|[A-Z][^\W\dA-Z])")
_SMALL = rf"(?!{CAPITAL})[^\W\d_]"
_JOINT = re.compile(rf"(?<={_SMALL})(?<!Mc)(?={CAPITAL})|(?<={CAPITAL})(?={CAPITAL}{_SMALL})")
_ADDRESS = re.compile(r"(?:https?://|doi:? ?|(?=10\.\d{4,9}/))\S+|PMID:? ?\d+|arXiv:\S+", re.IGNORECASE)
_LONGEST = 3_000
"""Characters of an entry that are looked at."""


def described(text: str) -> Reference:
    """Parse a printed reference. A field that cannot be told, such as an unterminated title, stays empty."""
    entry = _ADDRESS.sub("", unglued(text[:_LONGEST]))
    years = re.findall(rf"(?<=\(){YEAR}(?=\))|{YEAR}(?=;)", entry) or re.findall(rf"{YEAR}(?![–-]\d)", entry)
    opening = _opening(entry)
    rest = entry[opening.end() :] if opening else entry
    title = _TITLE.match(rest) if opening else None
    place = _PLACE.search(rest[title.end() :] if title else rest)
    pmid = re.search(r"PMID:? ?(\d+)", text)
    return Reference(
        id=prefixed("pubmed", pmid[1] if pmid else ""),
        doi=bare_doi(text),
        title=(title[1] or title[2]) if title else "",
        year=int(opening[2]) if opening and opening.lastindex else int(years[-1]) if years else None,
        author=first_author(entry),
        volume=place[1] if place else "",
        page=place[2] if place else "",
        text=text,
    )


def first_author(entry: str) -> str:
    """The family name with which an entry begins, if it begins with one."""
    return next((found[1] for pattern in _FIRST_AUTHOR if (found := pattern.match(entry))), "")


def byline(entry: str) -> str:
    """The names with which an entry begins."""
    opening = _opening(entry)
    return "" if not opening else opening[1] if opening.lastindex else opening[0]


def unglued(entry: str) -> str:
    """``CaoRZhangY2004aThe``, as XML leaves an entry when its tags are dropped, gets its spaces."""
    if not _GLUED.match(entry):
        return entry
    entry = re.sub(r"(?<=[^\W\d]|[.?)])((?:19|20)\d\d(?:[a-z](?![a-z]))?)", r" \1 ", entry)
    return " ".join(_JOINT.sub(" ", entry).split())


def _opening(entry: str) -> re.Match[str] | None:
    """All that stands before the title. A sentence between the names and the year is the title itself."""
    early = _BYLINE_AND_YEAR.match(entry)
    if early and not re.search(r"[a-z]{3}\. .*[a-z]{3}", early[1]):
        return early
    return _BYLINE.match(entry)
