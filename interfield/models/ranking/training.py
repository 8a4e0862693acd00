"""Training ``best``: hide the last years, learn to predict them, and keep a ranker if it proves itself."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.random import Generator
from threadpoolctl import threadpool_limits

from interfield.models.arrays import Floats
from interfield.models.corpus.corpus import Corpus
from interfield.models.ranking.context import Basis
from interfield.models.ranking.examples import Hindsight, Lesson, first_hidden_year
from interfield.models.ranking.fitting import fit
from interfield.models.ranking.rankers import Ranker, Rankers
from interfield.models.topics.model import TopicModel
from interfield.models.walk.graphs import MatrixEngine
from interfield.models.walk.random_walk import AT_ONCE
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
