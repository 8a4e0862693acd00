"""The learned ranker of ``best``: a sum of log-linear experts, which is this project's own model.

    odds(person) = Σ_k exp(w_k · features(person) + bias_k)

One expert can speak for old co-authors, say, and another for strangers who write on the same things.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from interfield.corpus.arrays import Floats
from interfield.errors import Cure, NotReadyError
from interfield.schema.reports import SelfCheck

BIAS = "bias"


@dataclass(frozen=True)
class Ranker:
    weights: dict[str, list[float]] = field(default_factory=dict)
    """For each feature and for ``BIAS``, its weight with each expert. With none, the plain score ranks."""
    check: SelfCheck = field(default_factory=SelfCheck)

    def shares(self, features: Mapping[str, Floats]) -> Floats:
        """Return each candidate's share of the odds. The shares sum to 1."""
        if not self._fits(features):
            raise NotReadyError(
                "This version cannot use the stored ranker: a newer version made it, or it is damaged.",
                Cure.TRAIN,
            )
        names = [name for name in self.weights if name != BIAS]
        logs = np.array([features[name] for name in names]).T @ [self.weights[name] for name in names]
        logs += self.weights[BIAS]
        odds = np.exp(np.maximum(logs - logs.max(), -100)).sum(axis=1)
        return odds / odds.sum()

    def _fits(self, features: Mapping[str, Floats]) -> bool:
        """Whether the bias and some of these features, and nothing else, have a number for each expert."""
        try:
            table = np.array(list(self.weights.values()))
            numeric = table.ndim == 2 and table.size > 0 and np.isfinite(table).all()
        except (AttributeError, TypeError, ValueError):
            return False
        return bool(numeric) and len(table) > 1 and self.weights.keys() - features.keys() == {BIAS}


@dataclass(frozen=True)
class Rankers:
    people: Ranker = field(default_factory=Ranker)
    """Whom an asker will write with."""
    text: Ranker = field(default_factory=Ranker)
    """Who will write a paper with this text."""
