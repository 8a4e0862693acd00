"""The order of the words in each paper, which tells "volume rendering" from "rendering" and "volume"."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from interfield.models.arrays import Floats, Indices


@dataclass(frozen=True)
class Wording:
    stems: Indices
    """Every paper's stems, as they follow each other."""
    starts: Indices

    def of(self, paper: int) -> Indices:
        return self.stems[self.starts[paper] : self.starts[paper + 1]]

    def take(self, papers: Indices) -> Self:
        lengths = self.starts[papers + 1] - self.starts[papers]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        shifts = np.repeat(self.starts[papers] - starts[:-1], lengths)
        return type(self)(self.stems[np.arange(starts[-1]) + shifts], starts)

    def pairs_shared(self, text: Indices, weights: Floats) -> Floats:
        """For each paper, how many of a text's neighbouring stems are neighbours in it too, in either order.

        A pair counts once, with the mean of the ``weights`` of its stems.
        """
        papers, width = len(self.starts) - 1, len(weights)
        owners = np.repeat(np.arange(papers), np.diff(self.starts))
        pairs = _pairs(self.stems, width)
        hit = (owners[1:] == owners[:-1]) & np.isin(pairs, _pairs(text, width))
        owner, pair = np.unique([owners[1:][hit], pairs[hit]], axis=1)
        return np.bincount(owner, (weights[pair // width] + weights[pair % width]) / 2, papers).astype(float)


def _pairs(stems: Indices, width: int) -> Indices:
    return np.minimum(stems[1:], stems[:-1]).astype(np.int64) * width + np.maximum(stems[1:], stems[:-1])
