"""Training ``best``: hide the last years, learn to predict them, and keep a ranker if it proves itself.

The loss of an answer that gets the share q of its query's odds is (1 - q^γ) / γ. As γ → 0 that is the
log-loss. A little γ gives up on answers that nothing foretold, and attends to the top of the list.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize

from interfield.corpus.arrays import Floats
from interfield.corpus.corpus import Corpus
from interfield.models.encoder.space import Space
from interfield.models.parallel import SERIAL, Parallel
from interfield.models.ranker.context import Context
from interfield.models.ranker.examples import (
    MOST_PAPERS,
    Holdout,
    TrainingExample,
    first_hidden_year,
    neighbourhoods,
)
from interfield.models.ranker.rankers import BIAS, Ranker, Rankers
from interfield.models.topics.model import TopicModel
from interfield.models.walk.random_walk import AT_ONCE, MatrixEngine
from interfield.parallel import in_order
from interfield.progress import Progress
from interfield.schema.reports import SelfCheck

FEWEST_QUERIES = 200
EXPERTS = 3
_DEPTH = 100
_GAMMA = 0.2
_PENALTY = 7.0
"""The L2 penalty on the weights that the experts share, and on each one's offset from them."""
_STEPS = 80
_LARGEST_LOG = 60
"""Odds are kept within what 32 bits can hold."""
_FEWEST_FOR_THREADS = 10_000
"""With fewer papers a query's arrays are so short that threads would mostly wait for Python's lock."""

_Examples = Callable[[list[int], Generator], Iterable[TrainingExample]]


def train_rankers(
    corpus: Corpus,
    space: Space,
    topics_of: Callable[[Corpus], TopicModel],
    seed: int,
    progress: Progress,
    parallel: Parallel = SERIAL,
) -> Rankers:
    """Train both rankers on a holdout. ``topics_of`` refits topics to the past, so that no answer leaks."""
    year, random = first_hidden_year(corpus), np.random.default_rng(seed)
    if len(corpus.papers_before(year)) > MOST_PAPERS:
        papers = neighbourhoods(corpus, year, random)
        corpus, space = corpus.take(papers)[0], space and space.take(papers)
    holdout = Holdout(corpus, space, year)
    askers, texts = (
        q if len(q) >= FEWEST_QUERIES else [] for q in (holdout.askers(random), holdout.texts(random))
    )
    if not askers and not texts:
        return Rankers()
    context = Context(holdout.past, topics_of(holdout.past), space=holdout.past_space)

    def examples(task: str, make_examples: _Examples, queries: list[int]) -> list[TrainingExample]:
        """Each chunk of queries has its own random numbers, so it does not matter who takes it."""
        chunks = [queries[first : first + AT_ONCE] for first in range(0, len(queries), AT_ONCE)]
        found: list[TrainingExample] = []
        batches = zip(chunks, random.spawn(len(chunks)), strict=True)
        training_set = in_order(partial(_listed, make_examples), batches, executor)
        for done, more in enumerate(training_set, 1):
            found += more()
            progress(task, done, len(chunks))
        return found

    engine, pool = MatrixEngine(context.corpus, context.topics), ThreadPoolExecutor(parallel.threads)
    executor = parallel.executor or (pool if len(holdout.past.paper_ids) >= _FEWEST_FOR_THREADS else None)
    try:
        of_askers = examples(
            "Learning to rank people", partial(holdout.people_examples, context, engine), askers
        )
        for_askers = pool.submit(checked_ranker, of_askers, year, *random.spawn(1))
        of_texts = examples("Learning to rank for a text", partial(holdout.text_examples, context), texts)
        for_texts = checked_ranker(of_texts, year, random)
        return Rankers(for_askers.result(), for_texts)
    finally:
        pool.shutdown(cancel_futures=True)


def _listed(make_examples: _Examples, batch: tuple[list[int], Generator]) -> list[TrainingExample]:
    return list(make_examples(*batch))


def checked_ranker(examples: Sequence[TrainingExample], year: int, random: Generator) -> Ranker:
    """Fit a ranker, and keep its weights only if it beats the plain score in two-fold cross-validation."""
    halves = [[example for example in examples if example.asker % 2 == half] for half in (0, 1)]
    if min(sum(example.right.any() for example in half) for half in halves) < FEWEST_QUERIES / 4:
        return Ranker()
    names, learned, plain = list(examples[0].features), [], []
    for training_set, tried in (halves, halves[::-1]):
        ranker = Ranker(fit(training_set, names, random))
        learned += [metrics(example, ranker.shares(example.features)) for example in tried]
        plain += [metrics(example, example.plain) for example in tried]
    used = bool((np.array(learned) - plain)[:, -1].mean() > 0)
    new, old = ((100 * np.mean(side, axis=0)).round(1).tolist() for side in (learned, plain))
    check = SelfCheck(year, len(examples), new[0], new[1], old[0], old[1], used)
    return Ranker(fit(examples, names, random) if used else {}, check)


def metrics(example: TrainingExample, scores: Floats) -> tuple[float, float, float]:
    """Return average precision, recall and normalised discounted gain over the first 100 candidates."""
    ranks = np.flatnonzero(example.right[np.argsort(-scores, kind="stable")[:_DEPTH]]) + 1
    ideal = (1 / np.log2(np.arange(example.answers) + 2)).sum()
    precisions = np.arange(1, len(ranks) + 1) / ranks
    return (
        precisions.sum() / example.answers,
        len(ranks) / example.answers,
        (1 / np.log2(ranks + 1)).sum() / ideal,
    )


class Objective:
    """The loss and its gradient, over standardised features and a sample of the wrong candidates."""

    def __init__(self, examples: Sequence[TrainingExample], names: Sequence[str], random: Generator) -> None:
        rows, chances, rights = [], [], []
        for example in examples:
            ranks = np.argsort(np.argsort(-example.plain, kind="stable")) + 1
            chance = np.where(example.right, 1, np.minimum(1, 0.075 + 15 / ranks**0.9))
            drawn = random.random(len(chance)) < chance
            rows.append(np.array([example.features[name] for name in names])[:, drawn])
            chances.append(chance[drawn])
            rights.append(example.right[drawn] / example.answers)
        table = np.hstack(rows)
        self.means, self.spreads = table.mean(axis=1, dtype=float), table.std(axis=1, dtype=float) + 1e-3
        table -= self.means[:, None]
        table /= self.spreads[:, None]
        self._table = table
        self._stands_for = 1 / np.concatenate(chances, dtype=table.dtype)
        self._sizes = np.array([len(chance) for chance in chances])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._answers = np.flatnonzero(worth := np.concatenate(rights))
        self._worth = worth[self._answers]
        self._example = np.searchsorted(self._starts, self._answers, side="right") - 1
        """That of each of the ``_answers``."""

    def experts(self, point: Floats) -> tuple[Floats, Floats]:
        """Return the experts' weights and biases, from a vector of shared weights, offsets and biases."""
        weights = point[:-EXPERTS].reshape(EXPERTS + 1, -1)
        return weights[0] + weights[1:], point[-EXPERTS:]

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        weights, biases = self.experts(point)
        odds = weights.astype(self._table.dtype) @ self._table
        odds += biases[:, None].astype(odds.dtype)
        odds = np.exp(odds.clip(-_LARGEST_LOG, _LARGEST_LOG)) * self._stands_for
        own = odds.sum(axis=0, dtype=float)
        totals = np.add.reduceat(own, self._starts)
        gains = self._worth * (own[self._answers] / totals[self._example]) ** _GAMMA
        factors = np.repeat(np.bincount(self._example, gains, len(totals)) / totals, self._sizes)
        factors[self._answers] -= gains / own[self._answers]
        slopes = odds * factors.astype(odds.dtype)
        by_expert = (slopes @ self._table.T).astype(float)
        gradient = np.concatenate([by_expert.sum(axis=0), by_expert.ravel(), slopes.sum(axis=1)])
        gradient[:-EXPERTS] += 2 * _PENALTY * point[:-EXPERTS]
        return -gains.sum() / _GAMMA + _PENALTY * point[:-EXPERTS] @ point[:-EXPERTS], gradient


def fit(
    examples: Sequence[TrainingExample], names: Sequence[str], random: Generator
) -> dict[str, list[float]]:
    """Minimise the loss by L-BFGS, and return each expert's weights for the unstandardised features."""
    objective = Objective([example for example in examples if example.right.any()], names, random)
    start = random.normal(0, 0.1, (EXPERTS + 1) * len(names) + EXPERTS)
    point = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    weights, biases = objective.experts(point)
    # A feature that never varied, as citations do in a corpus with none, must not count once it does.
    weights = weights / objective.spreads * (objective.spreads > 2e-3)
    table = np.vstack([weights.T, biases - weights @ objective.means])
    return dict(zip([*names, BIAS], table.round(5).tolist(), strict=True))
