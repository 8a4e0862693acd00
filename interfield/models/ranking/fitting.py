"""A ranker's weights from lessons, by L-BFGS.

The loss of an answer that gets the share q of its lesson's odds is (1 - q^γ) / γ. As γ → 0 that is the
log-loss. A little γ gives up on answers that nothing foretold, and attends to the top of the list.
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize

from interfield.models.arrays import Floats
from interfield.models.ranking.examples import Lesson
from interfield.models.ranking.rankers import BIAS

EXPERTS = 3
_GAMMA = 0.2
_PENALTY = 7.0
"""On the weights that the experts share, and on each one's departure from them."""
_STEPS = 80


class Objective:
    """The loss and its gradient, over standardised features and a sample of the wrong candidates."""

    def __init__(self, lessons: Sequence[Lesson], names: Sequence[str], random: Generator) -> None:
        rows, chances, rights = [], [], []
        for lesson in lessons:
            ranks = np.argsort(np.argsort(-lesson.plain, kind="stable")) + 1
            chance = np.where(lesson.right, 1, np.minimum(1, 0.075 + 15 / ranks**0.9))
            drawn = random.random(len(chance)) < chance
            rows.append(np.array([lesson.features[name] for name in names])[:, drawn])
            chances.append(chance[drawn])
            rights.append(lesson.right[drawn] / lesson.answers)
        table = np.hstack(rows, dtype=float)
        self.means, self.spreads = table.mean(axis=1), table.std(axis=1) + 1e-3
        self._table = (table - self.means[:, None]) / self.spreads[:, None]
        self._stands_for = 1 / np.concatenate(chances)
        self._worth = np.concatenate(rights)
        self._lesson = np.repeat(np.arange(len(rows)), [len(chance) for chance in chances])

    def experts(self, point: Floats) -> tuple[Floats, Floats]:
        """A point holds the shared weights, each expert's departure from them, and each expert's bias."""
        weights = point[:-EXPERTS].reshape(EXPERTS + 1, -1)
        return weights[0] + weights[1:], point[-EXPERTS:]

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        weights, biases = self.experts(point)
        odds = np.exp(np.clip(weights @ self._table + biases[:, None], -300, 300)) * self._stands_for
        total = odds.sum(axis=0)
        shares = total / np.bincount(self._lesson, total)[self._lesson]
        gains = self._worth * shares**_GAMMA
        slopes = (shares * np.bincount(self._lesson, gains)[self._lesson] - gains) * odds / total
        by_expert = slopes @ self._table.T
        gradient = np.concatenate([by_expert.sum(axis=0), by_expert.ravel(), slopes.sum(axis=1)])
        gradient[:-EXPERTS] += 2 * _PENALTY * point[:-EXPERTS]
        return -gains.sum() / _GAMMA + _PENALTY * point[:-EXPERTS] @ point[:-EXPERTS], gradient


def fit(lessons: Sequence[Lesson], names: Sequence[str], random: Generator) -> dict[str, list[float]]:
    """Weights for the named features as they come, not standardised."""
    objective = Objective([lesson for lesson in lessons if lesson.right.any()], names, random)
    start = random.normal(0, 0.1, (EXPERTS + 1) * len(names) + EXPERTS)
    point = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    weights, biases = objective.experts(point)
    # A feature that never varied, as citations do in a corpus with none, must not count once it does.
    weights = weights / objective.spreads * (objective.spreads > 2e-3)
    table = np.vstack([weights.T, biases - weights @ objective.means])
    return dict(zip([*names, BIAS], table.round(5).tolist(), strict=True))
