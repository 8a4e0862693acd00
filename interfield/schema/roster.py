"""The roster's rows as they are shown, each with the author that it matches."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Near:
    """An author who matches a row of the roster, or is a candidate for it."""

    id: str
    name: str
    about: str = ""
    """Where they work and what they wrote, to tell them from a namesake."""


@dataclass(frozen=True)
class Listed:
    """A row of the roster, and the author that it matches."""

    name: str
    department: str
    rank: str
    email: str
    orcid: str
    author: str | None
    """The id of the person in the graph."""
    why_not: str
    """If no author matches, why not, and what to do about it."""
    near: list[Near] = field(default_factory=list)
    """If no author matches, the candidates, one of whom the user can accept."""
    match: Near | None = None
    """The ``author`` as their papers show them."""
    row: str = ""
    """The row's id, which tells it from another of the same name."""
    id: str = ""
    """The id of the person's page: the ``author``, or one that is made from the row."""
    interests: list[str] = field(default_factory=list)
    named: bool = True
    """What they say of themselves, with the edits that were made on their page."""
