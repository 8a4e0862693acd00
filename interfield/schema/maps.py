"""A map of the papers or the people. Every place is between 0 and 1."""

from dataclasses import dataclass
from typing import Literal

Mapped = Literal["papers", "people"]


@dataclass(frozen=True)
class Dots:
    """The papers or people of a map. Each property is one list, which is compact for very many dots."""

    id: list[str]
    name: list[str]
    x: list[float]
    y: list[float]
    field: list[int]
    """An index into the map's ``fields``, or -1 for none."""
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
class AreaBridge:
    """A line between two areas of different fields. ``one`` and ``other`` are indexes into ``areas``."""

    one: int
    other: int
    people: int
    """How many people have written in both areas."""


@dataclass(frozen=True)
class Mark:
    """A person who is labelled on the map."""

    id: str
    label: str
    x: float
    y: float
    is_you: bool


@dataclass(frozen=True)
class Map:
    of: Mapped
    fields: list[str]
    """The fields' names. They and the areas are listed largest first."""
    areas: list[Area]
    bridges: list[AreaBridge]
    dots: Dots
    people: Dots | None
    """On a map of the papers, where each person is among them."""
    marks: list[Mark]
