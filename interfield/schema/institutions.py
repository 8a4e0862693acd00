"""An institution's profile. ``dataclasses.asdict`` of it is its JSON.

A paper is on a subject if its title or keywords name the subject.
"""

from dataclasses import dataclass

from interfield.schema.details import Name
from interfield.schema.display import NotebookView

BASIS = (
    "Only the loaded papers are counted, which may be a small part of its work. A paper is on a subject if "
    "its title or keywords name it. People are named only if their latest papers, or the roster, place "
    "them there. Growth that rests on few papers may be chance."
)
NO_STRENGTH = "No subject recurs in enough of its loaded papers."
NO_CARRIER = "Its authors have moved on, or are not to be named."
NO_PARTNER = "Its papers give no other institution for a co-author."
NO_COUNTRY = "Its papers give no co-author abroad."


@dataclass(frozen=True)
class Carrier(Name):
    """Someone who is still at the institution, and how many of its papers on a subject are theirs."""

    papers: int


@dataclass(frozen=True)
class Strength:
    subject: str
    papers: int
    loaded: int
    """How many of all the loaded papers are on the subject."""
    people: list[Carrier]


@dataclass(frozen=True)
class Growth:
    """A subject with a larger share of the institution's recent papers than of its earlier ones."""

    subject: str
    recent: int
    earlier: int


@dataclass(frozen=True)
class Period:
    first_year: int
    last_year: int
    papers: int

    @property
    def years(self) -> str:
        return "–".join(map(str, sorted({self.first_year, self.last_year})))


@dataclass(frozen=True)
class Partner:
    """An institution or a country, and how many papers were written with it."""

    id: str
    """An institution's id, or a country's ISO 3166 code."""
    name: str
    country: str
    papers: int


@dataclass(frozen=True)
class InstitutionProfile(NotebookView):
    """Every list begins with the greatest. Retracted papers, errata and second versions are not counted."""

    id: str
    """An institution's id, or ``roster``."""
    name: str
    city: str
    country: str
    people: int
    """How many wrote its papers from there. For the roster, how many on it wrote them."""
    papers: int
    strengths: list[Strength]
    growing: list[Growth]
    recent: Period | None
    earlier: Period | None
    """The two periods that ``growing`` compares. Each is None if it has no papers."""
    partners: list[Partner]
    countries: list[Partner]
    """The partners' countries, without its own."""
    notices: list[str]

    @property
    def years(self) -> str:
        """The years of its first paper and its last."""
        periods = list(filter(None, [self.earlier, self.recent]))
        return Period(periods[0].first_year, periods[-1].last_year, self.papers).years if periods else ""


def no_growth(profile: InstitutionProfile) -> str:
    if not (profile.recent and profile.earlier):
        return "Its loaded papers span too few years to tell."
    return f"No subject has a clearly larger share of its papers in {profile.recent.years} than before."
