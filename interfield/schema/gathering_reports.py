"""What ``start`` and ``fetch contexts`` report."""

from dataclasses import dataclass

from interfield.schema.answers import Answer
from interfield.schema.reports import Totals


@dataclass(frozen=True)
class Gathered:
    """One part of the corpus that ``start`` builds."""

    part: str
    works: int
    most: int
    """The most works that are fetched for it."""
    complete: bool


@dataclass(frozen=True)
class StartReport:
    answer: Answer
    parts: list[Gathered]
    totals: Totals
    budget: int
    spent: int
    """By this run, in filtered requests. A search counts for ten."""
    stopped: str
    """Why some parts are not complete, if any is not."""


@dataclass(frozen=True)
class Coverage:
    """Some papers, each counted under one outcome."""

    papers: int
    full_text: int = 0
    """Their sentences are from Europe PMC."""
    sentences: int = 0
    """Their sentences are from Semantic Scholar."""
    withheld: int = 0
    """The publisher does not let Semantic Scholar give their references."""
    empty: int = 0
    """Semantic Scholar has the paper, but none of its sentences."""
    unknown: int = 0
    no_doi: int = 0
    waiting: int = 0

    @property
    def covered(self) -> int:
        return self.full_text + self.sentences


@dataclass(frozen=True)
class ContextReport:
    sentences: int
    """One for each work that a sentence cites."""
    requests: int
    total: Coverage
    by_domain: dict[str, Coverage]
    by_year: dict[str, Coverage]
