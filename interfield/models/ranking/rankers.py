"""What ``best`` learns: a few log-linear experts, whose odds add up.

    odds(person) = Σ_k exp(w_k · features(person))

One expert can speak for old co-authors, say, and another for strangers who write on the same things.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from interfield.models.arrays import Floats
from interfield.schema.reports import SelfCheck

BIAS = "bias"


@dataclass(frozen=True)
class Ranker:
    weights: dict[str, list[float]] = field(default_factory=dict)
    """For each feature and for ``BIAS``, its weight with each expert. With none, the plain score ranks."""
    check: SelfCheck = field(default_factory=SelfCheck)

    def shares(self, features: Mapping[str, Floats]) -> Floats:
        """Each candidate's share of the odds."""
        names = [name for name in self.weights if name != BIAS]
        logs = np.array([features[name] for name in names]).T @ [self.weights[name] for name in names]
        logs += self.weights[BIAS]
        odds = np.exp(np.maximum(logs - logs.max(), -100)).sum(axis=1)
        return odds / odds.sum()


@dataclass(frozen=True)
class Rankers:
    people: Ranker = field(default_factory=Ranker)
    """Whom an asker will write with."""
    text: Ranker = field(default_factory=Ranker)
    """Who will write a paper with this text."""
