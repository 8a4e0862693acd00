"""A corpus seen as fields: which ones each paper, person and venue draws on, and which they join."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, Mask, cells, row, scale_rows
from interfield.corpus.contact import Contact, training_homes
from interfield.corpus.corpus import Corpus
from interfield.fields.bridges import measures
from interfield.fields.bridges.measures import brokerage, distances, proportions, rao_stirling


class Diversity(NamedTuple):
    """NaN where no field is known."""

    papers: Floats
    venues: Floats


class Fields:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.shares = proportions(corpus.domains)
        """Papers by fields. A paper in two is half in each."""
        self.people: Mask = ~np.isin(np.arange(len(corpus.author_ids)), corpus.groups)
        """The authors who are not bodies."""
        self.home: Indices = np.where(self.people, training_homes(corpus), len(corpus.domain_names))
        """Each author's one field, or the number of fields if they have none."""
        self.homes = _one_hot(self.home, len(corpus.domain_names))
        self.years: list[int] = np.unique(corpus.years).tolist()
        self.papers_by_year: list[Indices] = [np.flatnonzero(corpus.years == year) for year in self.years]

    @cached_property
    def distances(self) -> Floats:
        return distances(self.shares, self.corpus.words)

    @cached_property
    def venue_papers(self) -> csr_array:
        """Venues by papers."""
        return _one_hot(self.corpus.venues, len(self.corpus.venue_names)).T.tocsr()

    @cached_property
    def references(self) -> Indices:
        """For each paper, how many of its references lead to a paper in some field."""
        return self.corpus.citations @ np.sign(np.diff(self.shares.indptr))

    @cached_property
    def people_diversity(self) -> Floats:
        """Each author's Rao-Stirling diversity, over the fields of their own papers."""
        return rao_stirling(self.corpus.works @ self.shares, self.distances)

    def diversity(self) -> Diversity:
        """Return papers' diversity (by references, else their authors' other papers) and venues'."""
        corpus = self.corpus
        itself = scale_rows(self.shares, 1.0 * corpus.team_sizes)
        others = corpus.teams @ (corpus.works @ self.shares) - itself
        others.data = others.data.round(9)  # Thirds do not cancel exactly.
        fallback = scale_rows(others, 1.0 * (self.references == 0))
        mixtures = proportions(corpus.citations @ self.shares + fallback)
        return Diversity(*(rao_stirling(m, self.distances) for m in (mixtures, self.venue_papers @ mixtures)))

    def people_between(self, field: int, others: list[int]) -> csr_array:
        """Return people's brokerage between strangers in ``field`` and in each of ``others``."""
        ties = self.corpus.coauthors
        return brokerage(self._contacts, np.flatnonzero(self.home == field), self.homes[:, others], ties)

    def crossing_paper(self, person: int, fields: Sequence[int]) -> int | None:
        """Return someone's paper with the most co-authors from across a bridge, the newest in a tie.

        Across are those of the ``fields`` that are not the person's home. If neither of two is, it is the
        one in which they have fewer co-authors.
        """
        corpus, across = self.corpus, [field for field in fields if field != self.home[person]]
        if len(across) == len(fields) == 2:
            known = self.home[row(corpus.coauthors, person)]
            across = [min(across, key=lambda field: np.count_nonzero(known == field))]
        papers = row(corpus.works, person)
        places, authors, _ = cells(self._teams, papers)
        strangers = np.bincount(places, np.isin(self.home[authors], across), len(papers))
        best = np.lexsort((-corpus.years[papers], -strangers))[0]
        return int(papers[best]) if strangers[best] else None

    @cached_property
    def contact(self) -> Contact:
        return Contact.within(self.corpus)

    def papers_between(self, field: int, others: list[int]) -> csr_array:
        """Return papers' brokerage between co-authors in ``field`` and in each of ``others``."""
        return brokerage(self._teams, np.flatnonzero(self.home == field), self.homes[:, others], None)

    @cached_property
    def coauthorship(self) -> measures.Counts:
        return measures.coauthorship(self._teams, self.homes, self.papers_by_year)

    @cached_property
    def citation(self) -> measures.Counts:
        return measures.citation(self.corpus.citations, self.shares, self.papers_by_year)

    @cached_property
    def lumpiness(self) -> dict[str, Floats]:
        """By the kind of flow."""
        writers, cited = self._teams @ self.homes, self.corpus.citations @ self.shares
        return {
            "coauthorship": measures.lumpiness(writers, writers),
            "citation": measures.lumpiness(self.shares, cited),
        }

    @cached_property
    def _contacts(self) -> csr_array:
        return _only(self.corpus.coauthors, self.people)

    @cached_property
    def _teams(self) -> csr_array:
        return _only(self.corpus.teams, self.corpus.makes_ties)


def _one_hot(columns: Indices, width: int) -> csr_array:
    """A row whose column is out of range stays empty."""
    rows = np.flatnonzero((columns >= 0) & (columns < width))
    return csr_array((np.ones(len(rows)), (rows, columns[rows])), shape=(len(columns), width))


def _only(matrix: csr_array, rows: Mask) -> csr_array:
    kept = scale_rows(matrix, 1.0 * rows).copy()
    kept.eliminate_zeros()
    return kept
