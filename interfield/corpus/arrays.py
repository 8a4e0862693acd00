"""Helpers for dense and sparse arrays."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

_STRIDE = 32
"""``largest`` samples every so many scores to find a threshold."""


def ones(columns: Indices, starts: Indices, width: int) -> csr_array:
    """Return a binary matrix from its CSR parts: row i has a 1 at ``columns[starts[i] : starts[i + 1]]``."""
    index = np.int32 if len(columns) < 2**31 else np.int64
    cells = (np.ones(len(columns), np.int32), columns.astype(index), starts.astype(index))
    return csr_array(cells, shape=(len(starts) - 1, width))


def incidence(rows: Iterable[Iterable[int]], width: int) -> csr_array:
    """A matrix with a 1 at the listed columns of each row."""
    columns: list[int] = []
    starts = [0]
    for listed in rows:
        columns.extend(sorted(set(listed)))
        starts.append(len(columns))
    return ones(np.array(columns, np.int64), np.array(starts), width)


def row(matrix: csr_array, index: int) -> Indices:
    """The columns at which a row has values."""
    columns: Indices = matrix.indices[matrix.indptr[index] : matrix.indptr[index + 1]]
    return columns


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """Return the ranges of these lengths from these starts, one after another.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    return np.arange(lengths.sum()) + np.repeat(starts - np.cumsum(lengths) + lengths, lengths)


def cells(matrix: csr_array, rows: Indices) -> tuple[Indices, Indices, Floats]:
    """Return the cells of some rows: each one's place among ``rows``, its column and its value.

    For a few short rows this is many times faster than SciPy's indexing.
    """
    starts = matrix.indptr[rows]
    lengths = matrix.indptr[rows + 1] - starts
    at = ranges(starts, lengths)
    return np.repeat(np.arange(len(rows)), lengths), matrix.indices[at], matrix.data[at]


def columns_of(matrix: csr_array, rows: Indices) -> Indices:
    """Return ``matrix[rows].indices``. Like ``cells``, it is for a few short rows."""
    return cells(matrix, rows)[1]


def sum_of_rows(matrix: csr_array, rows: Indices, weights: Floats) -> Floats:
    """Return ``weights @ matrix[rows]``. Like ``cells``, it is for a few short rows."""
    places, columns, values = cells(matrix, rows)
    return np.bincount(columns, values * weights[places], matrix.shape[1]).astype(float, copy=False)


def products_of_rows(matrix: csr_array, rows: Indices, vector: Floats) -> Floats:
    """Return ``matrix[rows] @ vector``. Like ``cells``, it is for a few short rows."""
    places, columns, values = cells(matrix, rows)
    return np.bincount(places, values * vector[columns], len(rows)).astype(float, copy=False)


def renumbered(graph: csr_array, order: Indices) -> tuple[Indices, csr_array]:
    """Reorder a graph's nodes. Return each node's new index, and the reordered graph.

    The edges of each node keep their order.
    """
    places = np.empty(len(order), graph.indices.dtype)
    places[order] = np.arange(len(order))
    rows = graph[order]
    return places, csr_array((rows.data, places[rows.indices], rows.indptr), shape=graph.shape)


def scale_rows(matrix: csr_array, factors: Floats) -> csr_array:
    """Multiply each row by its own factor."""
    data = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def unit_rows(matrix: csr_array) -> csr_array:
    """Scale each row to length 1, so that the product of two rows is their cosine."""
    return scale_rows(matrix, inverse(np.sqrt(matrix.power(2).sum(axis=1))))


def inverse(values: NDArray[Any]) -> Floats:
    """1 / x, and 0 where x is 0."""
    inverses: Floats = np.divide(1.0, values, out=np.zeros(values.shape), where=values != 0)
    return inverses


def up_to_one(values: Floats) -> Floats:
    """Scale values so that the largest is 1. Zeros stay zeros."""
    return values / (values.max(initial=0) or 1)


def largest(scores: Floats | Indices, count: int) -> Indices:
    """Return the indices of the largest positive scores, best first. The lower index wins a tie.

    >>> largest(np.array([0.0, 2.0, 5.0, 2.0]), 4).tolist()
    [2, 1, 3]
    """
    # The k-th largest score of a sample is a lower bound on the k-th largest of all.
    sample = scores[::_STRIDE]
    floor = np.partition(sample, -count)[-count] if len(sample) > count > 0 else 0
    places = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    if len(places) > count:
        places = places[scores[places] >= np.partition(scores[places], -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def rounded(scores: Floats) -> Floats:
    """Round to about six significant digits, so that the order of a sum cannot break a tie."""
    fractions, exponents = np.frexp(scores)
    result: Floats = np.ldexp(np.round(fractions * 2**20) / 2**20, exponents)
    return result


def place_of(key: str, keys: Sequence[str]) -> int | None:
    """Return the index of a key among sorted keys, or None."""
    place = bisect_left(keys, key)
    return place if place < len(keys) and keys[place] == key else None


def places_of(wanted: Iterable[str], keys: Sequence[str]) -> list[int]:
    """Return the indices of those of the wanted keys that are among the sorted keys."""
    return [place for key in wanted if (place := place_of(key, keys)) is not None]


def numbered(values: Iterable[str | None]) -> tuple[list[str], Indices]:
    """Return the distinct values in order, and each value's index among them. That of None is -1.

    >>> distinct, places = numbered(["b", None, "a", "b"])
    >>> distinct, places.tolist()
    (['a', 'b'], [1, -1, 0, 1])
    """
    listed = list(values)
    distinct = sorted({value for value in listed if value is not None})
    place: dict[str | None, int] = {value: index for index, value in enumerate(distinct)}
    return distinct, np.array([place.get(value, -1) for value in listed], np.int32)


def occurrences(indices: Indices, size: int) -> Indices:
    """How often each index occurs. ``numpy.bincount`` would first copy them all into 64 bits."""
    counts = np.zeros(size, np.int64)
    np.add.at(counts, indices, 1)
    return counts
