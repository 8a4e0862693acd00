"""The measures of a corpus by field: diversity, brokerage and flows, each computed when first needed."""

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
    """The Rao-Stirling diversity of each paper and venue. It is NaN where no field is known."""

    papers: Floats
    venues: Floats


class Fields:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.shares = proportions(corpus.domains)
        """Papers by fields. A paper in two is half in each."""
        self.people: Mask = ~np.isin(np.arange(len(corpus.author_ids)), corpus.groups)
        """Which authors are people, and not consortia or other groups."""
        self.home: Indices = np.where(self.people, training_homes(corpus), len(corpus.domain_names))
        """Each author's home field. For an author with none, it is the number of fields."""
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
        """Return the diversity of papers and venues.

        A paper's comes from the fields that it cites, or if it cites none, from its authors' other papers.
        """
        corpus = self.corpus
        itself = scale_rows(self.shares, 1.0 * corpus.team_sizes)
        others = corpus.teams @ (corpus.works @ self.shares) - itself
        others.data = others.data.round(9)  # Thirds do not cancel exactly.
        fallback = scale_rows(others, 1.0 * (self.references == 0))
        mixtures = proportions(corpus.citations @ self.shares + fallback)
        return Diversity(*(rao_stirling(m, self.distances) for m in (mixtures, self.venue_papers @ mixtures)))

    def people_between(self, field: int, others: list[int]) -> csr_array:
        """Return people's brokerage between people in ``field`` and in each of ``others``."""
        ties = self.corpus.coauthors
        return brokerage(self._contacts, np.flatnonzero(self.home == field), self.homes[:, others], ties)

    def crossing_paper(self, person: int, fields: Sequence[int]) -> int | None:
        """Return a person's paper with the most co-authors from the other side, the newest in a tie.

        The other side is those of the ``fields`` that are not the person's home. If neither of two fields is,
        it is the one in which they have fewer co-authors.
        """
        corpus, across = self.corpus, [field for field in fields if field != self.home[person]]
        if len(across) == len(fields) == 2:
            known = self.home[row(corpus.coauthors, person)]
            across = [min(across, key=lambda field: np.count_nonzero(known == field))]
        papers = row(corpus.works, person)
        places, authors, _ = cells(self._teams, papers)
        from_across = np.bincount(places, np.isin(self.home[authors], across), len(papers))
        best = np.lexsort((-corpus.years[papers], -from_across))[0]
        return int(papers[best]) if from_across[best] else None

    @cached_property
    def contact(self) -> Contact:
        return Contact.within(self.corpus)

    def papers_between(self, field: int, others: list[int]) -> csr_array:
        """Return papers' brokerage between co-authors in ``field`` and in each of ``others``."""
        return brokerage(self._teams, np.flatnonzero(self.home == field), self.homes[:, others], None)

    @cached_property
    def coauthorship(self) -> measures.FlowCounts:
        return measures.coauthorship(self._teams, self.homes, self.papers_by_year)

    @cached_property
    def citation(self) -> measures.FlowCounts:
        return measures.citation(self.corpus.citations, self.shares, self.papers_by_year)

    @cached_property
    def dispersion(self) -> dict[str, Floats]:
        """The dispersion of the flow between each two fields, for co-authorship and for citation."""
        writers, cited = self._teams @ self.homes, self.corpus.citations @ self.shares
        return {
            "coauthorship": measures.dispersion(writers, writers),
            "citation": measures.dispersion(self.shares, cited),
        }

    @cached_property
    def _contacts(self) -> csr_array:
        return _keep_rows(self.corpus.coauthors, self.people)

    @cached_property
    def _teams(self) -> csr_array:
        return _keep_rows(self.corpus.teams, self.corpus.makes_ties)


def _one_hot(columns: Indices, width: int) -> csr_array:
    """Return a matrix with a 1 in each row's given column, or an empty row if that is out of range."""
    rows = np.flatnonzero((columns >= 0) & (columns < width))
    return csr_array((np.ones(len(rows)), (rows, columns[rows])), shape=(len(columns), width))


def _keep_rows(matrix: csr_array, rows: Mask) -> csr_array:
    kept = scale_rows(matrix, 1.0 * rows).copy()
    kept.eliminate_zeros()
    return kept
