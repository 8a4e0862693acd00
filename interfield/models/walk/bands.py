"""A large sparse matrix whose product with a vector is shared among threads, a band of rows each."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from interfield.models.arrays import Floats

_WORTH_A_THREAD = 500_000
"""With fewer cells in a band, starting its thread takes much of what it saves."""


class Bands:
    """A row is summed by one thread, so the product is the matrix's own, however many bands there are."""

    def __init__(self, matrix: csr_array, count: int) -> None:
        cuts = np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, count, endpoint=False))
        self._bands = [_rows(matrix, *span) for span in pairwise([*cuts, matrix.shape[0]])]

    def __matmul__(self, vector: Floats) -> Floats:
        with ThreadPoolExecutor(len(self._bands)) as threads:
            return np.concatenate(list(threads.map(lambda band: band @ vector, self._bands)))


def banded(matrix: csr_array) -> csr_array | Bands:
    count = min(os.cpu_count() or 1, matrix.nnz // _WORTH_A_THREAD)
    return Bands(matrix, count) if count > 1 else matrix


def _rows(matrix: csr_array, first: int, end: int) -> csr_array:
    """A view. Slicing would copy the cells, and so would the constructor."""
    starts = matrix.indptr[first : end + 1]
    band, cells = csr_array((end - first, matrix.shape[1]), dtype=matrix.dtype), slice(starts[0], starts[-1])
    band.data, band.indices, band.indptr = matrix.data[cells], matrix.indices[cells], starts - starts[0]
    return band
