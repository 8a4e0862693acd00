"""A Web of Science record from its two-letter fields, which all its export formats share."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from interfield.loaders.parsing.addresses import EMAIL, address_parts, place_in
from interfield.loaders.parsing.bylines import Byline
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
from interfield.schema.records import Institution, Paper, Person, Reference, SubjectCategory
from interfield.text.folding import folded_words
from interfield.text.institution_names import InstitutionName, is_street
from interfield.text.names import family_first
from interfield.text.retractions import by_type

_AREAS = tomllib.loads(Path(__file__).with_name("wos_areas.toml").read_text(encoding="utf-8"))
_BROAD = {tuple(folded_words(area)): broad for broad, areas in _AREAS.items() for area in areas.split(";")}
_ACCESSION = re.compile(r"\b(WOS|ISI|MEDLINE): ?(\w+)", re.IGNORECASE)
_ADDRESS = re.compile(r"\s*(?:\[([^\[\]]*)\])?([^;]+)")
# The second branch takes what is left, so that it is not searched again from each character.
_CORRESPONDING = re.compile(r"(.+?)\((?:reprint|corresponding) author\),?([^;]*);?|.+", re.IGNORECASE)
_DEDICATION = re.compile(r"[A-Z][a-z]* [A-Z][a-z]+")
_BODY = re.compile(r"\b(?:Univ|Ist|Hosp|Osped)\b")
_CITED_YEAR = re.compile(r"(?:^|, )(\d{4})(?:,|$)")
_CITED_VOLUME = re.compile(r", V(\d\w*|[A-Z]{1,2}\d+)(?:,|$)")
_CITED_PAGE = re.compile(r", (?:[Pp]|(?:DOI )?(?:ARTN|UNSP) )([A-Za-z]{0,2}\d+)(?:,|$)")
_CITED_NAME = re.compile(r"([A-Z][a-z]+) [A-Z]{1,3}")
"""The usual form, which needs no parsing."""
_SPACED_INITIALS = re.compile(r"(?<= [A-Z])(?: [A-Z]){1,9}$")
_CITED_DOI = re.compile(r"10\.\d{4,9}/[^\s,]*[^\s,\]]")


def wos_id(text: str) -> str:
    """The id in an accession number. Web of Science also serves MEDLINE's records, under their own ids."""
    if not (found := _ACCESSION.search(text)):
        return ""
    return f"{'pubmed' if found[1].upper() == 'MEDLINE' else 'wos'}:{found[2].upper()}"


def wos_paper(record: Mapping[str, str]) -> Paper:
    """Build a paper from its fields by tag. Semicolons separate the items of a list."""
    field = defaultdict(str, {tag: clean(text) for tag, text in record.items()})
    areas = listed(field["SC"])
    broad = (_BROAD.get(tuple(folded_words(area))) for area in areas)
    levels = (filter(None, broad), areas, listed(field["WC"]))
    return Paper(
        id=wos_id(field["UT"]),
        title=plain(field["TI"]),
        authors=_authors(field),
        abstract=abstract_in(field["AB"]),
        year=year_of(field["PY"]) or year_of(field["EA"]),
        venue=field["SO"],
        volume=label_in(field["VL"]),
        page=label_in(field["BP"] or field["AR"]),
        doi=field["DI"],
        cited_by=count_in(field["TC"] or field["Z9"]),
        **keyword_fields(listed(field["DE"]), listed(field["ID"])),
        aliases=pubmed_ids(field["PM"]),
        works_cited=tuple(map(_reference, listed(field["CR"], r";\s"))),  # A DOI may hold a semicolon.
        subjects=tuple(
            SubjectCategory("wos", depth, name) for depth, names in enumerate(levels) for name in names
        ),
        retraction=by_type(field["DT"]),
    )


def _authors(field: Mapping[str, str]) -> tuple[Person, ...]:
    short, full = listed(field["AU"]), listed(field["AF"])
    if not (short or full):  # A book's authors have fields of their own.
        short, full = listed(field["BA"]), listed(field["BF"])
    byline = Byline(map(family_first, full if len(full) >= len(short) else short))

    def find(name: str) -> int | None:
        return byline.find(family_first(name))

    addresses, before = [], ""
    for names, rest in _ADDRESS.findall(field["C1"]):
        if not names and rest.count(",") == 1 and find(rest) is not None:
            before += (
                f"{rest};"  # Zoological Record and BIOSIS put a name before its address, with no brackets.
            )
        elif rest.strip():
            addresses.append((names or before, _organisation(rest)))
            before = ""
    for names, organisation in addresses:
        for name in listed(names):
            byline.give(find(name), organisation)
    corresponding = set()
    for names, address in _CORRESPONDING.findall(field["RP"]):
        for position in map(find, listed(names)):
            corresponding.add(position)
            byline.give(position, _organisation(address))
    if not any(names for names, _ in addresses):
        byline.share([organisation for _, organisation in addresses])

    emails = EMAIL.findall(field["EM"])
    for email in emails:
        owner = byline.owner(email)
        if owner is None and len(emails) == len(corresponding) == 1:
            (owner,) = corresponding
        byline.give(owner, email=email)
    for name, id in _identifiers(field["RI"]):
        byline.give(find(name), aliases=(f"researcherid:{id}",))
    for name, id in _identifiers(field["OI"]):
        byline.give(find(name), orcid=id)
    return tuple(byline.people)


@lru_cache(1 << 14)
def _organisation(address: str) -> tuple[Institution, ...]:
    """Web of Science puts it first, unless the address begins with a street or a dedication."""
    parts = address_parts(address)
    if len(parts) > 3 and _DEDICATION.fullmatch(parts[0]) and _names_a_body(parts[1], parts[0]):
        del parts[0]
    name = "".join(parts[:1])
    city, country = place_in(parts, name)
    return (
        () if re.match(r"\d+ ", name) or is_street(name) else (Institution(name, city=city, country=country),)
    )


def _names_a_body(part: str, before: str) -> bool:
    """Whether a part names a university, hospital or institute, and the one before it no kind of body."""
    first = InstitutionName.of(before)
    return first.words == first.telling and bool(_BODY.search(part))


def _identifiers(text: str) -> list[tuple[str, str]]:
    """The pairs in ``Ma, Tammy/F-3133-2013; Li, Bo/B-2336-2013``."""
    pairs = (item.rpartition("/") for item in listed(text))
    return [(name, id.strip()) for name, _, id in pairs if name.strip() and id.strip()]


def _reference(text: str) -> Reference:
    """Read ``Ahuja G, 2000, ADMIN SCI QUART, V45, P425, DOI 10.2307/2667105``."""
    year, volume, page = (
        found[1] if (found := p.search(text)) else "" for p in (_CITED_YEAR, _CITED_VOLUME, _CITED_PAGE)
    )
    doi, name = _CITED_DOI.search(text), text.partition(",")[0].lstrip("*")
    name = "" if name in (year, "[Anonymous]") else name
    usual = _CITED_NAME.fullmatch(name)
    return Reference(
        doi=doi[0] if doi else "",
        year=int(year) if year else None,
        author=usual[1] if usual else family_first(_SPACED_INITIALS.sub("", name)).family or name,
        volume=volume,
        page=page,
        text=text,
    )
