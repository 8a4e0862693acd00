"""Who and what joins two fields. ``docs/methods/fields.md`` has the formulas."""

from dataclasses import dataclass
from typing import Literal

from interfield.schema.details import Work

FlowKind = Literal["coauthorship", "citation"]


@dataclass(frozen=True)
class Broker:
    """A person with co-authors in both fields who never wrote with each other."""

    id: str
    name: str
    home: str | None
    papers: int
    diversity: float | None
    """Their Rao-Stirling diversity, over the fields of their papers."""
    brokerage: float
    """How many such pairs they join. A pair with k co-authors in common counts 1/k."""
    paper: Work | None = None
    """Their paper with the most co-authors from the other field."""


@dataclass(frozen=True)
class Flow:
    """Pairs of co-authors, who have no direction, or citations from ``source`` to ``target``."""

    kind: FlowKind
    source: str
    target: str
    category: str | None
    year: int | None
    """None in a total, which also counts the papers that have no year."""
    observed: float
    expected: float
    ratio: float | None
    """Observed over expected."""
    low: float = 0
    high: float = 0
    """The 95% interval of the rate that gave ``observed``."""


@dataclass(frozen=True)
class Bridge:
    """What connects two fields: their distance, their brokers, and the flows between them."""

    field: str
    other: str
    distance: float
    """How far apart the fields' vocabularies are, from 0 for the same to 1."""
    brokers: list[Broker]
    totals: list[Flow]
    """The flows over all years: co-authorship first, then citations."""
    flows: list[Flow]
    """The flows by year. A year in which no flow was possible is left out."""
    joint_papers: int
    """How many papers have authors from both fields."""
    met: bool
    """Whether enough papers and people join the fields to tell which of their topics go together."""


@dataclass(frozen=True)
class BridgeReport:
    bridges: list[Bridge]
    """The two fields with the most pairs of co-authors come first."""
    files: list[str]
