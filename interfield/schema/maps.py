"""A map of the papers or the people. Every place is between 0 and 1."""

from dataclasses import dataclass
from typing import Literal

Mapped = Literal["papers", "people"]


@dataclass(frozen=True)
class Dots:
    """A list for each property, since there may be very many dots."""

    id: list[str]
    name: list[str]
    x: list[float]
    y: list[float]
    field: list[int]
    """A place in the map's ``fields``, or -1."""
    area: list[int]
    first_year: list[int]
    last_year: list[int]
    """Both are 0 if unknown."""
    papers: list[int]


@dataclass(frozen=True)
class Area:
    name: str
    x: float
    y: float
    papers: int


@dataclass(frozen=True)
class Span:
    """A bridge between areas of two fields."""

    one: int
    other: int
    people: int
    """They have written in both."""


@dataclass(frozen=True)
class Map:
    of: Mapped
    fields: list[str]
    """The largest first, and so are the areas."""
    areas: list[Area]
    bridges: list[Span]
    dots: Dots
