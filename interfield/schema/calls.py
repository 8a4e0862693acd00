"""Funding calls, who should hear of each, and each person's digest. ``dataclasses.asdict`` gives the JSON."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from interfield import limits
from interfield.errors import InterfieldError
from interfield.schema.answers import NeedEvidence, Profile
from interfield.schema.display import NotebookView
from interfield.schema.options import Option
from interfield.schema.queries import FilterKeywords, Filters


@dataclass(frozen=True)
class Call:
    """A funding call. If it has no ``title``, that is looked for in its text."""

    id: str
    text: str
    title: str = ""
    deadline: date | None = None
    link: str = ""


@dataclass(frozen=True, kw_only=True)
class CallQuery(Filters):
    """How calls are matched to people. The filters say who may be told."""

    top: Annotated[int, Option("The most people to name for one call.", "N")] = 10
    all: Annotated[bool, Option("Also list the calls that fit nobody, and match the closed ones.")] = False
    again: Annotated[bool, Option("Keep in the digests what was already told.")] = False

    def __post_init__(self) -> None:
        if not 1 <= self.top <= limits.MOST_ANSWERS:
            raise InterfieldError(
                f"A call cannot go to {self.top} people. Give 1 to {limits.MOST_ANSWERS:,}."
            )
        super().__post_init__()


class CallKeywords(FilterKeywords, total=False):
    top: int
    all: bool
    again: bool


@dataclass(frozen=True)
class CallNeed:
    text: str
    sentence: str
    """Where the call says it."""


@dataclass(frozen=True)
class Recipient(Profile):
    """Someone who should hear of a call."""

    fit: float
    """How near their best papers are to the call. It is comparable between calls."""
    evidence: list[NeedEvidence]
    """One for each need of the call. They meet at least one."""
    told: bool
    """An earlier digest had this call for them."""


@dataclass(frozen=True)
class CallMatch(NotebookView):
    id: str
    title: str
    deadline: str | None
    """As an ISO date, or None if the call states none."""
    closed: bool
    link: str
    needs: list[CallNeed]
    people: list[Recipient]
    """The best first."""
    notices: list[str]


@dataclass(frozen=True)
class DigestItem:
    id: str
    title: str
    deadline: str | None
    link: str
    evidence: list[NeedEvidence]
    """For the needs that the person meets."""


@dataclass(frozen=True)
class Digest(NotebookView):
    """What one person should be told, with a draft of the e-mail. Interfield sends nothing."""

    to: Profile
    calls: list[DigestItem]
    """The open calls that fit them best and are new to them, the earliest deadline first."""
    subject: str
    body: str


@dataclass(frozen=True)
class CallRound(NotebookView):
    """Some calls, matched to people and turned round into a digest for each."""

    calls: list[CallMatch]
    digests: list[Digest]
    summary: str
    """How many calls were read, were closed, and fit someone."""
    notices: list[str]
    receipt: str
    """Give it to ``mark_told`` once the digests are sent, and later digests leave these calls out."""
