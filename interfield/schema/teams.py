"""A question for a team, and its answers. ``dataclasses.asdict`` of an answer is its JSON."""

from dataclasses import dataclass, field

from interfield.schema.answers import Profile, Reason
from interfield.schema.details import Work
from interfield.schema.display import NotebookView


@dataclass(frozen=True)
class Evidence:
    """That one person covers one need."""

    need: str
    strength: int
    """Their expertise, as a percentage of the best in the whole bibliography."""
    papers: int
    """How many of their papers show the need."""
    works: list[Work]
    """Those that count most."""
    stated: str = ""
    """An interest that they have stated, if one shows the need."""


@dataclass(frozen=True)
class Expert(Profile):
    covers: list[str]
    evidence: list[Evidence]
    """One for each need that they cover. An alternate who covers none has it for the needs of the seat."""
    outsider: bool = field(default=False, kw_only=True)
    """There is a roster, and they are not on it."""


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
class Partly:
    """Who comes nearest to a need that is not covered."""

    need: str
    id: str
    name: str
    member: bool
    missing: list[str]
    """The parts of the need that they have no paper on, or else what their papers fall short by."""
    evidence: list[Evidence]
    """For the need, or else for the parts that they have."""


@dataclass(frozen=True)
class Outside:
    """Who covers a need that the team does not, among those whom ``among`` or ``at`` leaves out."""

    need: str
    partners: list[Expert]


@dataclass(frozen=True)
class Team(NotebookView):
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
    partly: list[Partly] = field(default_factory=list)
    """For the uncovered needs to which someone comes near."""
    outside: list[Outside] = field(default_factory=list)
    nobody_covers: list[str] = field(default_factory=list)
    """The uncovered needs that nobody in all the loaded papers covers. The others only this team lacks."""


@dataclass(frozen=True)
class ProposedNeed:
    text: str
    papers: int
    """How many loaded papers show it."""
    sentence: str = ""
    """Where the call says it."""
    required: bool = False
    """The call says that a team must have it. Otherwise it is a theme of the work."""


@dataclass(frozen=True)
class CallNeeds(NotebookView):
    """What a call seems to ask for. Each list begins with the most prominent."""

    needs: list[ProposedNeed]
    """Those that no loaded paper shows are among them."""
    others: list[ProposedNeed]
    """Further phrases, to choose from."""
    ruled_out: list[str] = field(default_factory=list)
    """The sentences on what the call will not fund."""
    title: str = ""
    notices: list[str] = field(default_factory=list)
    """Why there are no needs, if there are none."""
