"""The roster's rows as they are listed, with whom each means."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Near:
    id: str
    name: str
    about: str = ""
    """Where they work and what they wrote, to tell them from a namesake."""


@dataclass(frozen=True)
class Listed:
    """A row of the roster, and whom it means."""

    name: str
    department: str
    rank: str
    email: str
    orcid: str
    author: str | None
    """The id of the person in the graph."""
    why_not: str
    """If there is none, the cause and the cure."""
    near: list[Near] = field(default_factory=list)
    """And the people whom the row may mean, to be accepted."""
    match: Near | None = None
    """The ``author`` as their papers show them."""
    row: str = ""
    """The row's id, which tells it from another of the same name."""
