"""The sheets that go with a bibliography: a roster of staff, and the domains of venues."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, replace

from interfield import limits
from interfield.io.files import File
from interfield.loaders.parsing import tables
from interfield.loaders.tidy import bare_orcid, clean
from interfield.schema.records import Member
from interfield.text.interests import interests_in
from interfield.text.names import any_order, from_parts, without_extras

log = logging.getLogger("interfield")

_NAME = (
    *("name", "full name", "display name", "researcher", "author", "person", "staff", "staff name"),
    *("researcher name", "author name", "employee", "employee name", "staff member"),
)
_FAMILY = ("last name", "family name", "surname", "last")
_GIVEN = ("first name", "given name", "given names", "first names", "forename", "forenames", "first")
_KNOWN_AS = ("known as", "preferred name", "preferred first name", "nickname", "goes by", "publishes as")
_ID = ("author id", "openalex id", "openalex", "scopus id", "scopus author id", "researcherid", "id")
_ORCID = ("orcid", "orcid id")
_EMAIL = ("email", "email address", "mail", "work email", "institutional email", "contact email")
_UNITS = (
    *("department", "departments", "dept", "organisational unit", "organizational unit", "org unit"),
    *(
        "organisation unit",
        "organization unit",
        "academic unit",
        "unit",
        "school",
        "division",
        "institute",
        "faculty",
    ),
)
"""The narrowest first. Only the first that a row fills is its department."""
_DEPARTMENT = tuple(
    form.format(unit) for unit in _UNITS for form in ("{}", "{} name", "{} 1", "primary {}", "home {}")
)
_SECOND_DEPARTMENT = tuple(
    form.format(unit) for unit in _UNITS for form in ("{} 2", "second {}", "secondary {}", "joint {}")
)
_RANK = ("rank", "position", "job title", "role", "title")
_INTERESTS = (
    *("interests", "interest", "research interests", "stated interests", "research areas", "research topics"),
    *("expertise", "areas of expertise", "areas of interest", "specialisms", "research keywords", "keywords"),
)
_NAMED = ("named", "be named", "may be named", "wishes to be named", "name in answers", "opt in")
_NOT_NAMED = (
    "do not name",
    "not named",
    "do not recommend",
    "opt out",
    "opted out",
    "optout",
    "unlisted",
    "hidden",
)
_YES, _NO = ("yes", "y", "true", "1", "1.0", "x", "✓"), ("no", "n", "false", "0", "0.0")
_VENUE = ("venue", "venues", "journal", "source", "source title", "conference", "publication")
_DOMAIN = ("domain", "domains", "field", "discipline", "subject", "area")
_DEGREE = re.compile(r",? M\.?D\.?$")
"""In a paper's byline these letters are initials."""
_POINT_ZERO = re.compile(r"^(\d+)\.0$")
"""As pandas writes a column of numbers that has gaps."""


def read_members(file: File) -> list[Member]:
    hint = (
        "Head one `name`, and any others `department`, `rank`, `email`, `orcid`, `id`, "
        "`interests` and `named`."
    )
    members: dict[Member, None] = {}
    unread: dict[str, None] = {}
    for row in _rows(file, _fits_roster, hint):
        members[_member(file, row)] = None
        unread |= dict.fromkeys(row.unread())
        if len(members) > limits.LONGEST_ROSTER:
            raise file.error(f"a roster holds at most {limits.LONGEST_ROSTER:,} people.")
    if not members:
        raise file.error("nobody is listed below the header.")
    if unread:
        columns = ", ".join(f"“{name}”" for name in unread)
        log.warning(
            "These columns of %s were not read: %s. If one matters, rename it. %s",
            file.path.name,
            columns,
            hint,
        )
    return list(members)


def _rows(file: File, fits: tables.Fits, hint: str) -> Iterator[tables.Row]:
    if not tables.has_header(file.head(), fits):
        if not any(fits(tables.Header([line])) for line in file.head().splitlines()):
            raise file.error(f"no row names the columns. {hint}")
        yield from tables.lone_column(file, fits)
        return
    for row in tables.rows(file, fits, typed=True):
        if row.surplus:
            raise file.error("more cells than the header has. Quote a name that holds a comma.", row.place)
        yield row


def _fits_roster(header: tables.Header) -> bool:
    return header.has(*_NAME, *_FAMILY, *_ID, *_ORCID)


def _member(file: File, row: tables.Row) -> Member:
    family, given = row.get(*_FAMILY), row.get(*_GIVEN)
    name = from_parts(family, given).name if family and given else row.get(*_NAME) or family
    id, orcid = clean(row.get(*_ID)).removeprefix("https://openalex.org/"), row.get(*_ORCID)
    name = _DEGREE.sub("", without_extras(clean(name))[0])
    member = Member(
        name=name,
        id=_POINT_ZERO.sub(r"\1", id),
        orcid=bare_orcid(orcid),
        email=clean(row.get(*_EMAIL)).lower(),
        department="; ".join(filter(None, map(clean, (row.get(*_DEPARTMENT), row.get(*_SECOND_DEPARTMENT))))),
        rank=clean(row.get(*_RANK)),
        known_as=_known_as(name, clean(row.get(*_KNOWN_AS))),
        interests="; ".join(map(clean, interests_in(row.get(*_INTERESTS)))),
        named=_wish(file, row),
    )
    if orcid and not member.orcid:
        raise file.error(f"{orcid[:40]!r} is no ORCID. One looks like 0000-0002-1825-0097.", row.place)
    if not (member.name or member.id or member.orcid or member.email):
        raise file.error("the row names nobody. Fill the name in, or delete the row.", row.place)
    if len(member.interests) > limits.LONGEST_INTERESTS:
        raise file.error(f"the interests are longer than {limits.LONGEST_INTERESTS:,} characters.", row.place)
    if any(len(str(cell)) > limits.LONGEST_ID for cell in astuple(replace(member, interests=""))):
        raise file.error(f"a cell is longer than {limits.LONGEST_ID:,} characters.", row.place)
    return member


def _wish(file: File, row: tables.Row) -> bool | None:
    """Whether they wish to be named, if the sheet has a column for it. A blank cell means that they do."""
    if not row.header.has(*_NAMED, *_NOT_NAMED):
        return None
    named, unnamed = row.get(*_NAMED).lower(), row.get(*_NOT_NAMED).lower()
    for cell in (named, unnamed):
        if cell not in ("", *_YES, *_NO):
            raise file.error(
                f"{cell[:40]!r} does not say whether they may be named. Write yes or no.", row.place
            )
    return named not in _NO and unnamed not in _YES


def _known_as(name: str, used: str) -> str:
    """Make a whole name of the one that they go by: Anthony Rosenvinge, known as Tony, is Tony Rosenvinge."""
    if len(used.split()) != 1 or not name:
        return used
    person = any_order(name)
    return f"{used} {person.family or person.name.split()[-1]}"


def read_venue_domains(file: File) -> dict[str, list[str]]:
    """Read each venue's domains, given in several rows or between semicolons. Blank domains are skipped."""
    found: dict[str, list[str]] = defaultdict(list)
    for row in _rows(file, _fits_venues, "Head one column `venue` and another `domain`."):
        venue, domains = clean(row.get(*_VENUE)), list(filter(None, map(clean, row.get(*_DOMAIN).split(";"))))
        if domains and not venue:
            raise file.error("a domain with no venue. Fill the venue in, or delete the row.", row.place)
        if any(len(domain) > limits.LONGEST_ID for domain in domains):
            raise file.error(f"a domain's name is longer than {limits.LONGEST_ID:,} characters.", row.place)
        if domains:
            found[venue] += domains
    if not found:
        raise file.error("no venue has a domain. Fill in the column `domain`.")
    return found


def _fits_venues(header: tables.Header) -> bool:
    return header.has(*_VENUE) and header.has(*_DOMAIN)
