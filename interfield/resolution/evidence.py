"""What speaks for two sets of papers being one person's: their co-authors, venues and words."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from interfield.schema.records import Paper
from interfield.text.folding import folded_words
from interfield.text.names import Name

K = TypeVar("K")

_ENOUGH_PAPERS = 500
"""In a smaller bibliography, which is often one search's results, a similar subject proves nothing."""
_MOST_COMPARED = 5_000
_ONE_PERSON = 0.3
"""The least weight of a name whose co-authors are taken to be one person's."""


class Evidence:
    """Compares sets of papers. ``teams`` has each paper's names, and ``namesakes`` a name's frequency."""

    def __init__(
        self, papers: Sequence[Paper], teams: Sequence[Sequence[Name]], namesakes: Callable[[Name], float]
    ) -> None:
        self._papers = papers
        self._teams, self._columns = _incidence(teams)
        self._weights = np.array([1 / (1 + namesakes(name)) for name in self._columns])

    def coauthors(self, papers: list[list[int]], but: Iterable[Name]) -> csr_array:
        """For each two sets of papers, the names that they share. A rare one counts 1."""
        names = (self._sets(papers) @ self._teams).sign()
        return _scaled(names, self._without(but)) @ names.T

    def most_alike(self, papers: list[list[int]], but: Iterable[Name], least: float) -> list[tuple[int, int]]:
        """Pair each set of papers with the most similar that is no smaller, if that reaches ``least``.

        Similarity sums four cosines: of venues, title words, the co-authors' co-authors, and their venues.
        """
        if len(self._papers) < _ENOUGH_PAPERS or len(papers) > _MOST_COMPARED:
            return []
        sets, weights = self._sets(papers), self._without(but)
        near = _scaled((sets @ self._teams).sqrt(), weights) @ self._works
        parts = [
            0.5 * _unit((sets @ self._venues).sqrt()),
            0.5 * _unit(_scaled((sets @ self._words[0]).sqrt(), self._words[1])),
            0.7 * _unit(_scaled((near @ self._teams).sqrt(), weights)),
            0.5 * _unit(near @ self._venues),
        ]
        profiles = hstack(parts, format="csr")
        sizes = np.array([len(own) for own in papers])
        alike = (profiles @ profiles.T).toarray().round(6) * (sizes[:, None] <= sizes)
        np.fill_diagonal(alike, 0)
        return [
            (one, int(other)) for one, other in enumerate(alike.argmax(axis=1)) if alike[one, other] >= least
        ]

    def _sets(self, papers: list[list[int]]) -> csr_array:
        columns, starts = np.concatenate(papers), np.cumsum([0, *map(len, papers)])
        return csr_array((np.ones(len(columns)), columns, starts), shape=(len(papers), len(self._papers)))

    def _without(self, names: Iterable[Name]) -> np.ndarray:
        weights = self._weights.copy()
        weights[[self._columns[name] for name in names if name in self._columns]] = 0
        return weights

    @cached_property
    def _works(self) -> csr_array:
        """Names by papers, each row summing to 1. A common name is many people, and has no circle."""
        works = self._teams.T.tocsr()
        works = diags_array((self._weights > _ONE_PERSON) / works.sum(axis=1)) @ works
        works.eliminate_zeros()
        return works

    @cached_property
    def _venues(self) -> csr_array:
        return _incidence([paper.venue.casefold()] * bool(paper.venue) for paper in self._papers)[0]

    @cached_property
    def _words(self) -> tuple[csr_array, np.ndarray]:
        words, _ = _incidence(folded_words(paper.title) for paper in self._papers)
        return words, np.log(len(self._papers) / words.sum(axis=0))


def _incidence(rows: Iterable[Iterable[K]]) -> tuple[csr_array, dict[K, int]]:
    places: dict[K, int] = {}
    columns, starts = [], [0]
    for row in rows:
        columns += sorted({places.setdefault(key, len(places)) for key in row})
        starts.append(len(columns))
    return csr_array((np.ones(len(columns)), columns, starts), shape=(len(starts) - 1, len(places))), places


def _scaled(matrix: csr_array, by_column: np.ndarray) -> csr_array:
    return csr_array((matrix.data * by_column[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)


def _unit(matrix: csr_array) -> csr_array:
    lengths = np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return csr_array((matrix.data / np.maximum(lengths, 1e-12), matrix.indices, matrix.indptr), matrix.shape)
