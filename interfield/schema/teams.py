"""A question for a team, and its answers. ``dataclasses.asdict`` of an answer is its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from interfield import limits
from interfield.errors import InterfieldError
from interfield.schema.answers import Profile, Reason
from interfield.schema.details import Work
from interfield.schema.display import Shown
from interfield.schema.queries import Query


@dataclass(frozen=True, kw_only=True)
class TeamQuery:
    """People are given by name or id. ``among``, ``at``, ``not_at`` and ``active_since`` are ``Query``'s."""

    needs: Sequence[str]
    """Each is expertise in a few words. Commas part its alternatives."""
    lead: str | None = None
    include: Sequence[str] = ()
    """These and the lead are in every team, whatever the filters say."""
    exclude: Sequence[str] = ()
    size: int | None = None
    """The most people in a team, counting the lead."""
    min_departments: int | None = None
    """The fewest departments of the roster that a team must span."""
    teams: int = 3
    among: Literal["roster"] | tuple[str, ...] | list[str] | None = None
    at: str | None = None
    not_at: str | None = None
    active_since: int | None = None

    def __post_init__(self) -> None:
        lists = {"needs": limits.MOST_NEEDS, "include": limits.MOST_SEATS, "exclude": limits.LONGEST_ROSTER}
        for name, most in lists.items():
            entries = getattr(self, name)
            if not isinstance(entries, list | tuple) or not all(isinstance(e, str) for e in entries):
                raise InterfieldError(f"{name} is not a list of strings. Give one string for each entry.")
            if len(entries) > most:
                raise InterfieldError(f"{name} has {len(entries):,} entries. Give at most {most:,}.")
        if not self.needs or not all(need.strip() for need in self.needs):
            cause = "A need is empty." if self.needs else "No need is given."
            raise InterfieldError(f"{cause} Name each in a few words, such as 'machine learning'.")
        if max(map(len, self.needs)) > limits.LONGEST_NEED:
            raise InterfieldError(
                f"A need is longer than {limits.LONGEST_NEED} characters. Name it in a few words, "
                "or give the whole text as a call."
            )
        counts = {"size": limits.MOST_SEATS, "min_departments": limits.MOST_SEATS, "teams": limits.MOST_TEAMS}
        for name, most in counts.items():
            value = getattr(self, name)
            if value not in range(1, most + 1) and (value is not None or name == "teams"):
                raise InterfieldError(f"{name} is {value!r}. Give a number from 1 to {most}.")
        self.filters()

    def filters(self) -> Query:
        """Who may be named, as a query of ``recommend``, which checks it."""
        return Query(
            keywords=self.needs[0],
            among=self.among,
            at=self.at,
            not_at=self.not_at,
            active_since=self.active_since,
        )


@dataclass(frozen=True)
class Evidence:
    """That one person covers one need."""

    need: str
    strength: int
    """Their expertise, as a percentage of the best that is on offer."""
    papers: int
    """How many of their papers show the need."""
    works: list[Work]
    """Those that count most."""


@dataclass(frozen=True)
class Expert(Profile):
    covers: list[str]
    evidence: list[Evidence]
    """One for each need that they cover. An alternate who covers none has it for the needs of the seat."""


@dataclass(frozen=True)
class Alternate(Expert):
    loses: list[str]
    """The needs that the team would no longer cover with them in the seat."""


@dataclass(frozen=True)
class Seat(Expert):
    """A member of a team."""

    lead: bool
    reasons: list[Reason]
    alternate: Alternate | None


@dataclass(frozen=True)
class Team(Shown):
    needs: list[str]
    members: list[Seat]
    """The lead, then the others in the order of the needs."""
    uncovered: list[str]
    connections: list[Reason]
    """The fewest and shortest chains of co-authors that join the members, as far as any do."""
    score: int
    """Points for strength and ties. They order the teams that have equally many members."""
    unmatched: list[str]
    """The entries of ``among`` that name nobody, or several people."""
    notices: list[str]
    """What the reader should know, such as why a need is uncovered."""


@dataclass(frozen=True)
class ProposedNeed:
    text: str
    mentions: int
    """How often the call says it."""
    papers: int
    """How many loaded papers show it."""


@dataclass(frozen=True)
class Proposal(Shown):
    """What a call seems to ask for. Each list begins with the most prominent."""

    needs: list[ProposedNeed]
    others: list[ProposedNeed]
    """Further phrases that papers show, to choose from."""
    unmatched: list[str]
    """Phrases that no paper shows."""
