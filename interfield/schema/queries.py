"""A question to Interfield. Its fields are the options of ``recommend`` and the keys of a request."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from interfield import limits
from interfield.errors import InterfieldError

MethodName = Literal["best", "content", "cf", "hybrid", "katz", "author-matching", "topic-matching", "ctl"]
EngineName = Literal["python", "cypher"]
Members = Literal["home", "any"]


@dataclass(frozen=True, kw_only=True)
class Query:
    """It has up to three parts, in any mix: who asks, the problem, and the need."""

    author: str | None = None
    """Who asks: a name or an id."""
    text: str | None = None
    """The problem, in words. It ranks the people."""
    target: str | None = None
    """The need, as a domain to find people in. By default, any but the asker's own."""
    keywords: str | None = None
    """The need, as expertise that people's papers must show. Commas part the alternatives."""
    source: str | None = None
    """The domain that the asker speaks from. By default, their homes."""
    method: MethodName = "best"
    engine: EngineName = "python"
    """Where the walk is computed: in this process, or in the database."""
    top: int = 10
    members: Members = "home"
    """Who counts as in the target: people whose home it is, or anyone with a paper there."""
    include_coauthors: bool = False
    among: Literal["roster"] | tuple[str, ...] | list[str] | None = None
    """Names or ids, or ``"roster"`` for the one that is loaded. Nobody else is named."""
    at: str | None = None
    """Only people who now work at this institution are named: an id, or words of its name."""
    not_at: str | None = None
    active_since: int | None = None
    """Only people with a paper of this year or later are named."""
    reasons: bool = True

    def __post_init__(self) -> None:
        for name, kind in [("method", MethodName), ("engine", EngineName), ("members", Members)]:
            if getattr(self, name) not in get_args(kind):
                choices = ", ".join(get_args(kind))
                raise InterfieldError(f"There is no {name} {getattr(self, name)!r}. Choose from: {choices}.")
        if not 1 <= self.top <= limits.MOST_ANSWERS:
            raise InterfieldError(f"top is {self.top}. Give a number from 1 to {limits.MOST_ANSWERS:,}.")
        if not (self.author or self.text or self.keywords):
            raise InterfieldError(
                "Say who asks (an author), what the problem is (text), or the need (keywords)."
            )
        if max(len(self.text or ""), len(self.keywords or "")) > limits.LONGEST_TEXT:
            raise InterfieldError(
                f"The text is longer than {limits.LONGEST_TEXT:,} characters. Give a summary."
            )
        if isinstance(self.among, str) and self.among != "roster":
            raise InterfieldError('among is one string. Give a list of names or ids, or "roster".')
        if self.among is not None and not any(name.strip() for name in self.among):
            raise InterfieldError("The list of people to choose among is empty. Give a name or an id a line.")
        if len(self.among or ()) > limits.LONGEST_ROSTER:
            raise InterfieldError(
                f"The list of people to choose among is longer than {limits.LONGEST_ROSTER:,}."
            )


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
