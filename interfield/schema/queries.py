"""Questions to Interfield. Their fields are the options of its commands, in every front end."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal, TypedDict, get_args

from interfield import limits
from interfield.errors import InterfieldError
from interfield.schema.options import Option

MethodName = Literal["best", "content", "cf", "hybrid", "katz", "author-matching", "topic-matching", "ctl"]
EngineName = Literal["python", "cypher"]
Members = Literal["home", "any"]
People = Literal["roster"] | tuple[str, ...] | list[str] | None
ConflictYears = Annotated[int, Option("For so many years, co-authors and colleagues have a conflict.", "N")]
Text = Annotated[str | None, Option("Your request in your own words, an abstract or a proposal.")]
Needs = Annotated[
    Sequence[str], Option("Expertise that the person must have. Repeat it for each.", "TEXT", flag="need")
]
Without = Annotated[Sequence[str], Option("A subject that is not wanted.", "TEXT")]
Keywords = Annotated[
    str | None,
    Option('The expertise needed, in any words. Separate alternatives with commas. "Quote" an exact phrase.'),
]

EARLY_CAREER = 7
"""For so many years from their first paper, someone is early in their career."""
REVIEWERS = 5
"""How many reviewers a proposal gets by default."""


@dataclass(frozen=True, kw_only=True)
class Filters:
    """Who may be named at all. A person must pass every filter that is given."""

    among: Annotated[
        People,
        Option(
            'Name only these: names or ids, or "roster" for the one that is loaded.',
            label="Only people on the roster",
            needs="on_roster",
        ),
    ] = None
    at: Annotated[
        str | None,
        Option(
            "Name only people who now work there: an id, or words of its name.",
            "INSTITUTION",
            label="Now at",
            hint="An institution",
            needs="institutions",
        ),
    ] = None
    not_at: Annotated[
        str | None,
        Option(
            "Name nobody who now works there.",
            "INSTITUTION",
            label="Not at",
            hint="An institution",
            needs="institutions",
        ),
    ] = None
    active_since: Annotated[
        int | None,
        Option(
            "Name only people with a paper of this year or later.",
            "YEAR",
            label="Active since",
            hint="A year. The papers end in {last_year}",
            needs="last_year",
        ),
    ] = None
    countries: Annotated[
        Sequence[str],
        Option(
            "Name only people who now work in one of these countries.",
            "COUNTRY",
            flag="in",
            label="Working in",
            hint="A country, or several",
            needs="institutions",
        ),
    ] = ()
    early_career: Annotated[
        bool,
        Option(
            f"Name only people whose first loaded paper is of the last {EARLY_CAREER} years.",
            label="Only people early in their career",
            needs="last_year",
        ),
    ] = False

    def __post_init__(self) -> None:
        _check_lists(self, {"countries": limits.MOST_ANSWERS})
        if isinstance(self.among, str) and self.among != "roster":
            raise InterfieldError('among is one string. Give a list of names or ids, or "roster".')
        if self.among is not None and not any(name.strip() for name in self.among):
            raise InterfieldError("The list of people to choose among is empty. Give a name or an id a line.")
        if len(self.among or ()) > limits.LONGEST_ROSTER:
            raise InterfieldError(
                f"The list of people to choose among is longer than {limits.LONGEST_ROSTER:,}."
            )


class FilterKeywords(TypedDict, total=False):
    among: People
    at: str | None
    not_at: str | None
    active_since: int | None
    countries: Sequence[str]
    early_career: bool


@dataclass(frozen=True, kw_only=True)
class Query(Filters):
    """A request for people. It has up to three parts, in any mix: who asks, the problem, and the need.

    >>> Query(keywords="time series", active_since=2020).top
    10
    """

    author: Annotated[str | None, Option("Who asks: a name or an id.")] = None
    text: Text = None
    needs: Needs = ()
    without: Without = ()
    target: Annotated[str | None, Option("The domain to find people in. By default, any other.")] = None
    keywords: Keywords = None
    source: Annotated[str | None, Option("The domain to speak from. By default, the asker's home.")] = None
    method: Annotated[MethodName, Option("How people are scored.")] = "best"
    engine: Annotated[EngineName, Option("Where the walk is computed: here, or in the database.")] = "python"
    top: Annotated[int, Option("How many people to name.")] = 10
    members: Annotated[Members, Option("People whose home the target is, or any with a paper there.")] = (
        "home"
    )
    include_coauthors: Annotated[bool, Option("Rank existing co-authors with the others.")] = False
    without_colleagues: Annotated[bool, Option("Name nobody who works where the asker does.")] = False
    independent_of: Annotated[
        Sequence[str], Option("Name nobody who has a conflict of interest with them.", "PERSON")
    ] = ()
    conflict_years: ConflictYears = 5
    keep: Annotated[Sequence[str], Option("Put them on the shortlist.", "PERSON")] = ()
    dismiss: Annotated[Sequence[str], Option("Leave them out.", "PERSON")] = ()
    more_like_kept: Annotated[bool, Option("Prefer people whose work is like that of those kept.")] = False
    reasons: Annotated[bool, Option("Give each person's reasons.")] = True

    def __post_init__(self) -> None:
        for name, kind in [("method", MethodName), ("engine", EngineName), ("members", Members)]:
            if getattr(self, name) not in get_args(kind):
                choices = ", ".join(get_args(kind))
                raise InterfieldError(f"There is no {name} {getattr(self, name)!r}. Choose from: {choices}.")
        if not 1 <= self.top <= limits.MOST_ANSWERS:
            raise InterfieldError(f"top is {self.top}. Give a number from 1 to {limits.MOST_ANSWERS:,}.")
        _check_question(self)
        if not (self.author or self.text or self.keywords or self.needs):
            raise InterfieldError(
                "Say who asks (an author), what the problem is (text), or the need (keywords)."
            )
        _check_lists(self, {"keep": limits.MOST_ANSWERS, "dismiss": limits.MOST_ANSWERS})
        _check_lists(self, {"independent_of": limits.MOST_ANSWERS})
        _check_years(self.conflict_years)
        if self.more_like_kept and not self.keep:
            raise InterfieldError("Nobody is kept, so there is nobody to find more like. Keep someone first.")
        super().__post_init__()


class QueryKeywords(FilterKeywords, total=False):
    text: str | None
    needs: Sequence[str]
    without: Sequence[str]
    target: str | None
    keywords: str | None
    source: str | None
    method: MethodName
    engine: EngineName
    top: int
    members: Members
    include_coauthors: bool
    without_colleagues: bool
    independent_of: Sequence[str]
    conflict_years: int
    keep: Sequence[str]
    dismiss: Sequence[str]
    more_like_kept: bool
    reasons: bool


@dataclass(frozen=True)
class Pair:
    """A request for what two people could do together, with the question that led to the partner, if any."""

    author: Annotated[str, Option("Who asks: a name or an id.")]
    partner: Annotated[str, Option("The other person.")]
    _: KW_ONLY
    text: Text = None
    needs: Needs = ()
    without: Without = ()
    keywords: Keywords = None

    def __post_init__(self) -> None:
        _check_question(self)


class PairKeywords(TypedDict, total=False):
    text: str | None
    needs: Sequence[str]
    without: Sequence[str]
    keywords: str | None


@dataclass(frozen=True, kw_only=True)
class TeamQuery(Filters):
    """A request for teams. People are given by name or id, and those who are kept pass every filter."""

    needs: Annotated[Sequence[str], Option("Expertise that the team must have.", "TEXT", flag="need")]
    lead: Annotated[str | None, Option("Who leads every team: a name or an id.", "PERSON")] = None
    include: Annotated[Sequence[str], Option("Keep them in every team.", "PERSON")] = ()
    exclude: Annotated[Sequence[str], Option("Leave them out.", "PERSON")] = ()
    leave_open: Annotated[Sequence[str], Option("Give nobody a seat for this need.", "TEXT")] = ()
    size: Annotated[int | None, Option("The most people in a team, counting the lead.", "N")] = None
    min_departments: Annotated[int | None, Option("The fewest departments, by the roster.", "N")] = None
    teams: Annotated[int, Option("How many different teams to name.", "N")] = 3

    def __post_init__(self) -> None:
        lists = {"needs": limits.MOST_NEEDS, "include": limits.MOST_SEATS, "exclude": limits.LONGEST_ROSTER}
        _check_lists(self, lists | {"leave_open": limits.MOST_NEEDS})
        if not self.needs:
            raise InterfieldError("No need is given. Name each in a few words, such as 'machine learning'.")
        _check_needs(self.needs)
        counts = [
            ("size", self.size, limits.MOST_SEATS),
            ("number of departments", self.min_departments, limits.MOST_SEATS),
            ("number of teams", self.teams or 0, limits.MOST_TEAMS),
        ]
        for name, value, most in counts:
            if value is not None and value not in range(1, most + 1):
                raise InterfieldError(f"The {name} is {value!r}. Give a number from 1 to {most}.")
        super().__post_init__()


class TeamKeywords(FilterKeywords, total=False):
    lead: str | None
    include: Sequence[str]
    exclude: Sequence[str]
    leave_open: Sequence[str]
    size: int | None
    min_departments: int | None
    teams: int


@dataclass(frozen=True, kw_only=True)
class ReviewerQuery(Filters):
    """How reviewers are chosen for some proposals. The filters say who is on the panel."""

    top: Annotated[
        int | None, Option(f"How many reviewers to name for each proposal. By default {REVIEWERS}.", "N")
    ] = None
    apart: Annotated[
        bool | None,
        Option(
            "Name no two co-authors for a proposal: the default, unless top takes in the whole panel.",
            flag="apart/--no-apart",
        ),
    ] = None
    internal: Annotated[
        bool,
        Option("An internal round: only an applicant's department is a conflict, not their institution."),
    ] = False
    assign: Annotated[int | None, Option("Share the proposals out, with so many reviewers each.", "K")] = None
    most_load: Annotated[
        int | None, Option("The most proposals for one reviewer. By default, one over an even share.", "L")
    ] = None
    applicants: Annotated[
        Sequence[str], Option("An applicant of every proposal.", "PERSON", flag="applicant")
    ] = ()
    conflicts: Annotated[
        Sequence[str], Option("Someone who has a conflict with every proposal.", "PERSON", flag="conflict")
    ] = ()
    conflict_years: ConflictYears = 5

    def __post_init__(self) -> None:
        _check_lists(self, {"applicants": limits.MOST_ANSWERS, "conflicts": limits.MOST_ANSWERS})
        _check_years(self.conflict_years)
        if any(count is not None and count < 1 for count in (self.top, self.most_load)):
            raise InterfieldError("A number of reviewers or of reviews is less than 1. Give 1 or more.")
        if self.assign is not None and not 1 <= self.assign <= limits.MOST_SEATS:
            raise InterfieldError(
                f"A proposal cannot have {self.assign} reviewers. Give 1 to {limits.MOST_SEATS}."
            )
        if self.most_load and not self.assign:
            raise InterfieldError("A most for each reviewer needs the number to assign to each proposal.")
        super().__post_init__()


class ReviewerKeywords(FilterKeywords, total=False):
    top: int | None
    apart: bool | None
    internal: bool
    assign: int | None
    most_load: int | None
    applicants: Sequence[str]
    conflicts: Sequence[str]
    conflict_years: int


def _check_question(asked: Query | Pair) -> None:
    _check_lists(asked, {"needs": limits.MOST_NEEDS, "without": limits.MOST_NEEDS})
    _check_needs([*asked.needs, *asked.without])
    if max(len(asked.text or ""), len(asked.keywords or "")) > limits.LONGEST_TEXT:
        raise InterfieldError(f"The text is longer than {limits.LONGEST_TEXT:,} characters. Give a summary.")


def _check_needs(needs: Sequence[str]) -> None:
    if not all(need.strip() for need in needs):
        raise InterfieldError("A need is empty. Name each in a few words, such as 'machine learning'.")
    if any(len(need) > limits.LONGEST_NEED for need in needs):
        raise InterfieldError(
            f"A need is longer than {limits.LONGEST_NEED} characters. Name it in a few words, "
            "or give the whole as a text or a call."
        )


def _check_years(years: int) -> None:
    if not 0 <= years <= limits.LONGEST_CONFLICT:
        raise InterfieldError(f"A conflict cannot last {years} years. Give 0 to {limits.LONGEST_CONFLICT}.")


def _check_lists(query: object, lists: dict[str, int]) -> None:
    for name, most in lists.items():
        entries = getattr(query, name)
        if not isinstance(entries, list | tuple) or not all(isinstance(e, str) for e in entries):
            raise InterfieldError(f"{name} is not a list of strings. Give one string for each entry.")
        if len(entries) > most:
            raise InterfieldError(f"{name} has {len(entries):,} entries. Give at most {most:,}.")
