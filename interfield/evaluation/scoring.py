"""Run each method on a task's queries, and compare its metrics with the baseline's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from statistics import fmean

import numpy as np

from interfield.answers.recommend.recommender import Recommender
from interfield.corpus.arrays import Floats
from interfield.errors import InterfieldError
from interfield.evaluation.metrics import METRICS, interval, measure, percent
from interfield.evaluation.tasks import Cases, DomainPair, Question
from interfield.progress import Progress, silent
from interfield.schema.answers import NoKnownWordError
from interfield.schema.queries import MethodName, Query
from interfield.schema.reports import Score, TaskName

BASELINE: MethodName = "author-matching"
_MAP = METRICS.index("MAP")

Ranker = Callable[[Sequence[Query]], Iterable[list[str]]]
"""For each query in turn, the ids of the people that it names, best first."""

Marks = dict[DomainPair, Floats]
"""For each pair, questions by metrics."""


def answered_by(recommender: Recommender, method: MethodName, executor: Executor | None = None) -> Ranker:
    """Return a ranker that answers as a user is answered. A text with no known word gets an empty ranking."""

    def rank(queries: Sequence[Query]) -> Iterator[list[str]]:
        for answer in recommender.answer_all((replace(query, method=method) for query in queries), executor):
            if isinstance(answer, NoKnownWordError):
                yield []
            elif isinstance(answer, InterfieldError):
                raise answer
            else:
                yield [person.id for person in answer.collaborators]

    return rank


def mark(cases: Cases, ranker: Ranker) -> Marks:
    marks = {}
    for pair, questions in cases.items():
        rankings = ranker([question.query for question in questions])
        marks[pair] = np.array(list(map(measure, rankings, (q.truth for q in questions))))
    return marks


def mean_precisions(cases: Cases, ranker: Ranker) -> list[tuple[DomainPair | None, float]]:
    """Return each pair with its MAP in percent, and last None with the mean over the pairs."""
    means = {pair: 100 * fmean(rows[:, _MAP]) for pair, rows in mark(cases, ranker).items()}
    return [*means.items(), (None, fmean(means.values()))]


def compare(
    task: TaskName, cases: Cases, rankers: Mapping[str, Ranker], seed: int, progress: Progress = silent
) -> list[Score]:
    """A score for each pair and method, then for the mean over the pairs. ``BASELINE`` must be among them."""
    marks: dict[str, Marks] = {}
    for method, ranker in rankers.items():
        progress(f"Answering the task {task}", len(marks), len(rankers), method)
        marks[method] = mark(cases, ranker)
    progress(f"Answering the task {task}", len(marks), len(rankers))

    def score(method: str, pairs: list[DomainPair], source: str | None, target: str | None) -> Score:
        means = _means(_means(marks[method][pair]) for pair in pairs)
        gains = [_by_key(cases[pair], marks[method][pair] - marks[BASELINE][pair]) for pair in pairs]
        bounds = None if method == BASELINE else interval(gains, seed)
        return Score(
            task=task,
            source=source,
            target=target,
            method=method,
            queries=sum(map(len, gains)),
            metrics={name: percent(mean) for name, mean in zip(METRICS, means, strict=True)},
            gain=percent(fmean(fmean(group.values()) for group in gains)),
            gain_interval=bounds and (percent(bounds[0]), percent(bounds[1])),
        )

    each = [score(method, [pair], *pair) for pair in cases for method in rankers]
    return each + [score(method, list(cases), None, None) for method in rankers]


def _by_key(questions: list[Question], differences: Floats) -> dict[str, float]:
    return {question.key: row[_MAP] for question, row in zip(questions, differences, strict=True)}


def _means(rows: Iterable[Iterable[float]]) -> list[float]:
    """Each column's, summed exactly, so that the order of the rows cannot change how it rounds."""
    return list(map(fmean, zip(*rows, strict=True)))
