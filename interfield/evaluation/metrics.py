"""Ranking metrics (precision, MAP, recall and ARHR), and a bootstrap interval for a difference in them."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from interfield.corpus.arrays import Floats

DEPTH = 100
"""How far down a ranking is read."""
METRICS = ("P@10", "P@20", "MAP", "R@100", "ARHR-10", "ARHR-20")

_RESAMPLES = 2_000
_FEWEST_TO_RESAMPLE = 10


def measure(ranked: Sequence[str], truth: Collection[str]) -> Floats:
    """Return the ``METRICS`` of one ranking against the right answers, each from 0 to 1.

    Average precision is over all the right people, named or not. ARHR-k is Σ 1 / rank over the hits, divided
    by k.
    """
    ranks = np.flatnonzero([person in truth for person in ranked[:DEPTH]]) + 1
    precisions = np.arange(1, len(ranks) + 1) / ranks
    return np.array(
        [
            *((ranks <= k).sum() / k for k in (10, 20)),
            precisions.sum() / len(truth),
            len(ranks) / len(truth),
            *((1 / ranks[ranks <= k]).sum() / k for k in (10, 20)),
        ]
    )


def interval(groups: Sequence[Mapping[str, float]], seed: int) -> tuple[float, float] | None:
    """The 95% bootstrap interval of the mean of the groups' means, or None with too few askers to tell.

    A group gives each asker's difference between two methods. It is the askers who are drawn, since one who
    asks in several groups is not several pieces of evidence.
    """
    askers = sorted({asker for group in groups for asker in group})
    if len(askers) < _FEWEST_TO_RESAMPLE:
        return None
    values = np.array([[group.get(asker, 0) for asker in askers] for group in groups], float)
    present = np.array([[asker in group for asker in askers] for group in groups], float)
    random, means = np.random.default_rng(seed), []
    for _ in range(_RESAMPLES):
        drawn = np.bincount(random.integers(len(askers), size=len(askers)), minlength=len(askers))
        sums, sizes = values @ drawn, present @ drawn
        means.append((sums[sizes > 0] / sizes[sizes > 0]).mean())
    low, high = np.quantile(means, [0.025, 0.975]).tolist()
    return low, high


def percent(share: float) -> float:
    return round(100 * share, 2)
