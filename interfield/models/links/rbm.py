"""The first layer of the PRBM: a restricted Boltzmann machine over pages (Tang et al., ICDM 2009, Eq. 10).

    E(v, h) = -v·W·h - a·v - b·h

v is a page's binary words and h its topics. W is ``weights``, a ``word_bias`` and b ``topic_bias``.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array
from scipy.special import expit

from interfield.corpus.arrays import Floats, ones

BATCH = 128


@dataclass
class Rbm:
    weights: Floats
    """Words by topics."""
    word_bias: Floats
    topic_bias: Floats

    def topics(self, pages: csr_array) -> Floats:
        return topics_of(pages, self.weights, self.topic_bias)

    def reconstruct(self, pages: csr_array, random: Generator) -> csr_array:
        """Sample pages by one Gibbs step from the given ones, as a sparse matrix."""
        topics = draw(expit(pages @ self.weights + self.topic_bias), random)
        return draw_words(topics, self.weights, self.word_bias, random)

    def contrast(self, pages: csr_array, samples: csr_array) -> "Rbm":
        """Return the contrastive-divergence gradient between pages and their reconstructions (Eq. 4)."""
        seen, sampled = (expit(rows @ self.weights + self.topic_bias) for rows in (pages, samples))
        weights = pages.T @ seen
        weights -= samples.T @ sampled
        return Rbm(weights, pages.sum(axis=0) - samples.sum(axis=0), (seen - sampled).sum(axis=0))

    def epoch(self, pages: csr_array, rate: float, random: Generator) -> None:
        """One pass of contrastive divergence."""
        pages = pages[random.permutation(pages.shape[0])]
        for start in range(0, pages.shape[0], BATCH):
            batch = pages[start : start + BATCH]
            step = self.contrast(batch, self.reconstruct(batch, random))
            for name, change in vars(step).items():
                change *= rate / BATCH
                vars(self)[name] += change


def topics_of(pages: csr_array, weights: Floats, bias: Floats) -> Floats:
    """Return each page's topics, E[h]. A page with no words gets zeros."""
    return expit(pages @ weights + bias) * (np.diff(pages.indptr) > 0)[:, None]


def log_odds(rows: csr_array) -> Floats:
    """Return the log-odds of a 1 in each column: the bias at which a unit is on as often as in the data."""
    on = rows.sum(axis=0)
    return np.log((on + 0.5) / (rows.shape[0] - on + 0.5)).astype(np.float32)


def draw(chances: Floats, random: Generator) -> Floats:
    """Sample binary units that are on with these probabilities."""
    return (random.random(chances.shape, np.float32) < chances).astype(chances.dtype)


def draw_words(hidden: Floats, weights: Floats, bias: Floats, random: Generator) -> csr_array:
    """Sample words from p(v | h).

    A word with the input x is on if u · (1 + exp(-x)) < 1 for a uniform u. This form can be computed in
    place.
    """
    cells = -hidden @ weights.T
    cells -= bias
    np.exp(np.minimum(cells, 80, out=cells), out=cells)
    cells += 1
    cells *= random.random(cells.shape, np.float32)
    rows, columns = np.divmod(np.flatnonzero(cells < 1), len(bias))
    return ones(columns, np.searchsorted(rows, np.arange(len(hidden) + 1)), len(bias)).astype(weights.dtype)
