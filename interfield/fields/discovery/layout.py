"""Where each paper lies on the map, and the named areas.

t-SNE places a sample of the papers. Every other paper goes among its nearest ones in the sample, so the cost
grows only in step with the corpus.
"""

import math
from dataclasses import dataclass

import numpy as np

from interfield.corpus.arrays import Floats, Indices
from interfield.corpus.corpus import Corpus
from interfield.models.encoder.meaning import Meaning
from interfield.models.terms import Terms
from interfield.progress import Progress

_SAMPLE = 4_000
_NEIGHBOURS = 6
_AT_ONCE = 2_000
_MOST_AREAS = 90
_TASK = "Laying out the map"


@dataclass(frozen=True)
class Layout:
    places: Floats
    """Papers by x and y, each from 0 to 1."""
    areas: Indices
    """Each paper's area."""
    names: list[str]
    """The name of each area."""


def lay_out(corpus: Corpus, meaning: Meaning, progress: Progress) -> Layout:
    from threadpoolctl import threadpool_limits

    from interfield.fields.discovery import grouping, points
    from interfield.fields.discovery.naming import field_names

    grouping.check(corpus, None)
    progress(_TASK, 0, 1)
    with threadpool_limits(1):  # How a sum is shared among threads would otherwise change the map.
        tied = points.with_ties(corpus, points.by_text(corpus, meaning.space), stay=1.5)
        places = _places(tied)
        places = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)
        areas = grouping.areas(places, min(round(math.sqrt(len(places)) / 1.5), _MOST_AREAS))
    names = field_names(corpus, Terms.of(corpus.concordance, meaning.space), areas, length=1)
    progress(_TASK, 1, 1)
    return Layout(places, areas, names)


def _places(points: Floats) -> Floats:
    from sklearn.manifold import TSNE

    random = np.random.default_rng(0)
    sample = np.sort(random.permutation(len(points))[:_SAMPLE])
    spread = points[sample] + random.normal(0, 1e-4, points[sample].shape)  # Equal papers would upset t-SNE.
    placed = TSNE(perplexity=min(30, len(sample) / 4), max_iter=500, angle=0.7, random_state=0).fit_transform(
        spread
    )
    if len(sample) == len(points):
        return placed
    places = np.vstack(
        [
            _place_near_neighbours(part, points[sample], placed)
            for part in np.array_split(points, len(points) // _AT_ONCE + 1)
        ]
    )
    return places + random.normal(0, placed.std() / 100, places.shape).astype(np.float32)


def _place_near_neighbours(points: Floats, sample: Floats, placed: Floats) -> Floats:
    """Place each point at the weighted mean of its nearest sample points' places.

    A neighbour weighs less the further it lies from the most central one, so that a stray neighbour does not
    drag the point into empty space.
    """
    near = placed[np.argpartition(-points @ sample.T, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]]
    apart = np.linalg.norm(near[:, :, None] - near[:, None], axis=3)
    from_central = apart[np.arange(len(near)), apart.sum(axis=2).argmin(axis=1)]
    weights = np.exp(-from_central / (placed.std() / 6))
    return np.einsum("nk,nkd->nd", weights, near) / weights.sum(axis=1, keepdims=True)
