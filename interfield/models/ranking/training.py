"""Training ``best``: hide the last years, learn to predict them, and keep a ranker if it proves itself.

The loss of an answer that gets the share q of its lesson's odds is (1 - q^γ) / γ. As γ → 0 that is the
log-loss. A little γ gives up on answers that nothing foretold, and attends to the top of the list.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from interfield.models.arrays import Floats
from interfield.models.corpus.corpus import Corpus
from interfield.models.ranking.context import Basis
from interfield.models.ranking.examples import Hindsight, Lesson, first_hidden_year
from interfield.models.ranking.rankers import BIAS, Ranker, Rankers
from interfield.models.topics.model import TopicModel
from interfield.models.walk.random_walk import AT_ONCE, MatrixEngine
from interfield.progress import Progress
from interfield.schema.reports import SelfCheck

FEWEST_QUERIES = 200
_DEPTH = 100


def learn_rankers(
    corpus: Corpus, topics_of: Callable[[Corpus], TopicModel], seed: int, progress: Progress, threads: int = 1
) -> Rankers:
    """The past gets topics of its own: those of the whole corpus would give the answers away."""
    year, random = first_hidden_year(corpus), np.random.default_rng(seed)
    hindsight = Hindsight(corpus, year)
    askers, texts = (
        q if len(q) >= FEWEST_QUERIES else [] for q in (hindsight.askers(random), hindsight.texts(random))
    )
    if not askers and not texts:
        return Rankers()
    basis = Basis(hindsight.past, topics_of(hindsight.past))

    def learn(
        task: str, teach: Callable[[list[int], Generator], Iterable[Lesson]], queries: list[int]
    ) -> Ranker:
        """Each chunk of queries has its own random numbers, so the number of threads changes nothing."""
        chunks = [queries[first : first + AT_ONCE] for first in range(0, len(queries), AT_ONCE)]
        lessons: list[Lesson] = []
        taught = pool.map(lambda chunk, own: list(teach(chunk, own)), chunks, random.spawn(len(chunks)))
        for done, more in enumerate(taught, 1):
            lessons += more
            progress(task, done, len(chunks) + 1)
        ranker = checked_ranker(lessons, year, random)
        progress(task, len(chunks) + 1, len(chunks) + 1)
        return ranker

    engine, pool = MatrixEngine(basis.corpus, basis.topics), ThreadPoolExecutor(threads)
    try:
        with threadpool_limits(1):  # How a sum is shared among threads would otherwise change the weights.
            return Rankers(
                learn("Learning to rank people", partial(hindsight.people_lessons, basis, engine), askers),
                learn("Learning to rank for a text", partial(hindsight.text_lessons, basis), texts),
            )
    finally:
        pool.shutdown(cancel_futures=True)


def checked_ranker(lessons: Sequence[Lesson], year: int, random: Generator) -> Ranker:
    """Fit to each half of the askers and try on the other. The plain score stays unless it loses."""
    halves = [[lesson for lesson in lessons if lesson.asker % 2 == half] for half in (0, 1)]
    if min(sum(lesson.right.any() for lesson in half) for half in halves) < FEWEST_QUERIES / 4:
        return Ranker()
    names, learned, plain = list(lessons[0].features), [], []
    for taught, tried in (halves, halves[::-1]):
        ranker = Ranker(fit(taught, names, random))
        learned += [marks(lesson, ranker.shares(lesson.features)) for lesson in tried]
        plain += [marks(lesson, lesson.plain) for lesson in tried]
    used = bool((np.array(learned) - plain)[:, -1].mean() > 0)
    new, old = ((100 * np.mean(side, axis=0)).round(1).tolist() for side in (learned, plain))
    check = SelfCheck(year, len(lessons), new[0], new[1], old[0], old[1], used)
    return Ranker(fit(lessons, names, random) if used else {}, check)


def marks(lesson: Lesson, scores: Floats) -> tuple[float, float, float]:
    """Average precision, recall, and the discounted gain, which decides since it rewards both."""
    ranks = np.flatnonzero(lesson.right[np.argsort(-scores, kind="stable")[:_DEPTH]]) + 1
    ideal = (1 / np.log2(np.arange(lesson.answers) + 2)).sum()
    precisions = np.arange(1, len(ranks) + 1) / ranks
    return (
        precisions.sum() / lesson.answers,
        len(ranks) / lesson.answers,
        (1 / np.log2(ranks + 1)).sum() / ideal,
    )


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
