"""The temporal split of a bibliography into training years and hidden years."""

import logging
from dataclasses import dataclass, replace

import numpy as np

from interfield.corpus.corpus import Corpus
from interfield.errors import Cure, InterfieldError, Notice
from interfield.schema.records import Bibliography, Paper

log = logging.getLogger("interfield")

_SHARE_HIDDEN = 0.25
_MOST_YEARS_HIDDEN = 5


@dataclass(frozen=True)
class Split:
    past: Corpus
    hidden: list[Paper]
    year: int
    """The first hidden year."""
    end: int
    """The last hidden year."""

    @property
    def years(self) -> str:
        return f"in {self.year}" if self.year == self.end else f"from {self.year} to {self.end}"


def split_at(bibliography: Bibliography, year: int | None = None, end: int | None = None) -> Split:
    """Hide the years from ``year`` to ``end``. By default they are the last few."""
    years = sorted(paper.year for paper in bibliography.papers if paper.year)
    if not years:
        raise InterfieldError("The papers have no years, so none can be hidden. Use an export that has them.")
    if year is not None and end is not None and end < year:
        raise InterfieldError(f"The end, {end}, is before the split, {year}. Give an end of {year} or later.")
    if undated := len(bibliography.papers) - len(years):
        log.warning("Papers with no year are left out: %s of %s.", undated, len(bibliography.papers))

    end = years[-1] if end is None else end
    if year is None:
        year = _late_year([known for known in years if known <= end], end)
        log.info(Notice(f"Chose to hide the years {year} to {end}.", Cure.CHOOSE_YEARS))
    span = f"The papers run from {years[0]} to {years[-1]}: give a split between them."
    if year <= years[0]:
        raise InterfieldError(f"No paper is from before {year}, so there is nothing to train on. {span}")
    hidden = [paper for paper in bibliography.papers if paper.year and year <= paper.year <= end]
    if not hidden:
        when = f"{year} or later" if year > end else f"the years {year} to {end}"
        raise InterfieldError(f"No paper is from {when}, so there is nothing to predict. {span}")
    return Split(Corpus.of(before(bibliography, year)), hidden, year, end)


def before(bibliography: Bibliography, year: int) -> Bibliography:
    """The papers before a year, and their people. A reference to any other paper is dropped."""
    papers = [paper for paper in bibliography.papers if paper.year and paper.year < year]
    known = {paper.id for paper in papers}
    people = {person.id for paper in papers for person in paper.authors}
    return Bibliography(
        papers=[replace(p, references=tuple(filter(known.__contains__, p.references))) for p in papers],
        authors=[replace(author, names=()) for author in bibliography.authors if author.id in people],
    )


def _late_year(years: list[int], end: int) -> int:
    """The split that hides about a quarter of the papers, or five years if that is less."""
    if len(distinct := sorted(set(years))) < 2:
        raise InterfieldError(
            f"The papers up to {end} are from fewer than two years, so they cannot be split. "
            "Add papers from other years, or give a later end."
        )
    # The latest year is a quantile too, so that one mistyped date does not choose the split.
    late, latest = np.quantile(years, [1 - _SHARE_HIDDEN, 0.995], method="higher").tolist()
    return max(late, latest - _MOST_YEARS_HIDDEN + 1, distinct[1])
