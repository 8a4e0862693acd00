"""Proposals to be reviewed, and who could review them. ``dataclasses.asdict`` of an answer is its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from interfield.schema.answers import Profile, Reason
from interfield.schema.display import NotebookView

ConflictKind = Literal["applicant", "listed", "coapplicant", "supervisor", "student", "coauthor", "colleague"]


@dataclass(frozen=True)
class Submission:
    """A proposal. People are given by name, id, e-mail address or ORCID."""

    id: str
    text: str
    applicants: Sequence[str] = ()
    conflicts: Sequence[str] = ()
    """Those whom the office knows to have a conflict of interest with it."""
    unread: Sequence[str] = field(default=(), compare=False, kw_only=True)
    """The headings of the columns of its file that were not read."""


@dataclass(frozen=True)
class Conflict:
    kind: ConflictKind
    text: str
    papers: list[str]
    """The ids of the papers that show it."""


@dataclass(frozen=True)
class Reviewer(Profile):
    affinity: float
    """How near their three nearest papers are to the proposal, up to 1. It compares across proposals."""
    reasons: list[Reason]


@dataclass(frozen=True)
class Conflicted(Profile):
    affinity: float
    why: list[Conflict]


@dataclass(frozen=True)
class Reviewers(NotebookView):
    """The answer for one proposal. Both lists begin with the highest affinity."""

    id: str
    reviewers: list[Reviewer]
    conflicts: list[Conflicted]
    """Those who would otherwise have been named, the applicants, and those whom the office lists."""
    other_conflicts: int
    """How many more have a conflict, and too low an affinity to have been named."""
    match: Literal["strong", "weak"]
    notices: list[str]
    """What the reader should know, such as which conflicts the papers cannot show."""
