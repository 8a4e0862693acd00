"""The papers of a corpus as vectors, and how close any vector is to each.

closeness = (cosine - unrelated) / (answering - unrelated)

The two constants are the encoder's own (``Encoder.scale``). So a closeness near 0 is chance, and one near 1
is that of a title to a plain question which it answers, whichever encoder is used.
"""

import sys
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from interfield.corpus.arrays import Floats, Indices, Mask, inverse
from interfield.corpus.packing import indexed
from interfield.models.encoder.encoder import Vectors, quantised
from interfield.models.encoder.hub import EncoderId

_FEWEST_FOR_KERNEL = 20_000
"""With fewer rows, importing numba costs more than its kernel saves. If it is loaded, it is always used."""
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Space:
    encoder: EncoderId = field(default_factory=EncoderId)
    scale: list[float] = field(default_factory=lambda: [0, 1])
    vectors: Vectors = field(default_factory=lambda: np.zeros((0, 0), np.int8))
    """A row for each paper. One that has not been encoded yet has zeros, and is close to nothing."""

    def __bool__(self) -> bool:
        """Whether there is an encoder. Without one, texts are matched by their words alone."""
        return bool(self.encoder.name)

    def take(self, rows: Indices) -> Self:
        return replace(self, vectors=self.vectors[rows])

    def units(self, rows: Indices) -> Floats:
        """Return some of the vectors at length 1."""
        return self.vectors[rows] * self._inverse_lengths[rows, None]

    def cosines(self, vector: Floats, rows: Indices | None = None) -> Floats:
        """Return a vector's cosine with every row, or with the given ones."""
        rows = self._all if rows is None else rows.astype(np.int32, copy=False)
        whole, products = quantised(vector), np.empty(len(rows), np.float32)
        if len(rows) >= _FEWEST_FOR_KERNEL or "numba" in sys.modules:
            from interfield.models.encoder.simd import dot_products

            dot_products(self.vectors, rows, whole.astype(np.int16), products)
        else:
            for first in range(0, len(rows), _ROWS_AT_ONCE):
                chunk = slice(first, first + _ROWS_AT_ONCE)
                products[chunk] = self.vectors[rows[chunk]].astype(np.float32) @ whole.astype(np.float32)
        return products * self._inverse_lengths[rows] / np.float32(np.linalg.norm(whole) or 1)

    def closeness(self, vector: Floats, rows: Indices | None = None) -> Floats:
        """Return a vector's closeness to every row, or to the given ones. The module's docstring has the
        formula.
        """
        unrelated, answering = self.scale
        return (self.cosines(vector, rows) - unrelated) / (answering - unrelated)

    def centred(self, closeness: Floats) -> Floats:
        """Rescale every row's closeness as if the corpus's mean vector had been subtracted from all vectors.

        What all papers have in common then no longer counts as being close.
        """
        unrelated, answering = self.scale
        span, own = answering - unrelated, self.centre @ self.centre
        lengths = np.sqrt(np.maximum(1 - 2 * self._centre_products + own, 0.01))
        return (closeness - closeness.mean() + (own - self._centre_products) / span) / lengths

    @indexed
    def _centre_products(self) -> Floats:
        """Each unit vector's dot product with ``centre``."""
        return self.cosines(self.centre) * np.linalg.norm(self.centre)

    @indexed
    def centre(self) -> Floats:
        """The mean of the unit vectors."""
        return np.einsum("i,ij->j", self._inverse_lengths, self.vectors, dtype=float) / max(
            len(self.vectors), 1
        )

    @cached_property
    def unread(self) -> Mask:
        """Which rows have no vector."""
        return self._inverse_lengths == 0

    @cached_property
    def _all(self) -> Indices:
        return np.arange(len(self.vectors), dtype=np.int32)

    @indexed
    def _inverse_lengths(self) -> Floats:
        squares = np.einsum("ij,ij->i", self.vectors, self.vectors, dtype=np.int32)
        return inverse(np.sqrt(squares)).astype(np.float32)
