"""The experiments of Tang, Wu, Sun and Su (KDD 2012), section 4.2, on any bibliography."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from interfield.evaluation.patterns import TopicPairs, Trend, topic_pairs, trend
from interfield.evaluation.scoring import Ranker, compare, mean_precisions
from interfield.evaluation.tasks import Cases, Pair
from interfield.models.arrays import Floats, largest, rounded
from interfield.models.corpus.corpus import Corpus
from interfield.models.ranking.baselines import Walk
from interfield.models.ranking.context import Basis
from interfield.models.ranking.methods import METHODS, Method
from interfield.models.ranking.query import resolve
from interfield.models.topics.model import TopicModel, TopicSettings
from interfield.models.training import learn_topics
from interfield.models.walk.graphs import CTL, Engine, MatrixEngine, WalkDesign, adjacency
from interfield.models.walk.random_walk import AT_ONCE, transitions, walk
from interfield.progress import Progress, silent
from interfield.schema.queries import Query
from interfield.schema.reports import Score, TaskName

TOPIC_COUNTS = (5, 10, 20, 40, 80, 120, 200)
TOPIC_PRIORS = (0.01, 0.1, 1.0, 10.0)
RESTART_PROBABILITIES = (0.05, 0.15, 0.3, 0.5, 0.7, 0.9)
STEPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)

COMPARED: dict[str, Method] = {
    **{name: method for name, method in METHODS.items() if name != "best"},
    # Our ctl adds topics and weighs its ties, and the paper's only adds topics. These do one each.
    "ctl with equal ties": Walk(WalkDesign("collaborative")),
    "ctl without topics": Walk(replace(CTL, topics="none")),
}
_WALKS = ("author-matching", "topic-matching", "ctl")


class Sensitivity(NamedTuple):
    setting: str
    value: float
    pair: Pair | None
    """None stands for the mean over the pairs."""
    MAP: float


class Convergence(NamedTuple):
    method: str
    steps: int
    MAP: float


@dataclass(frozen=True)
class Figures:
    trend: list[Trend]
    topic_pairs: list[TopicPairs]
    sensitivity: list[Sensitivity]
    convergence: list[Convergence]
    scores: dict[TaskName, list[Score]]


@dataclass(frozen=True, eq=False)
class Training:
    """It carries all that it needs, so that an executor may run it in a thread or on another machine."""

    corpus: Corpus
    settings: TopicSettings
    seed: int

    def with_settings(self, settings: TopicSettings) -> TopicModel:
        return learn_topics(self.corpus, settings, seed=self.seed)


def experiment(
    base: Training,
    whole: Corpus,
    tasks: dict[TaskName, Cases],
    executor: Executor,
    progress: Progress = silent,
) -> Figures:
    """Vary one setting of ``base`` at a time. Only the trend reads ``whole``, which has the hidden years."""
    past, cases = base.corpus, tasks["all"]
    variants: dict[tuple[str, float], TopicSettings] = {
        ("topics", count): replace(base.settings, topics=count) for count in TOPIC_COUNTS
    }
    variants |= {("topic_prior", p): replace(base.settings, topic_prior=p) for p in TOPIC_PRIORS}
    models = _train(base, [base.settings, *variants.values()], executor, progress)
    basis = Basis(past, models[base.settings])

    sweep = {key: ranked_by(Basis(past, models[settings]), Walk(CTL)) for key, settings in variants.items()}
    for value in RESTART_PROBABILITIES:
        sweep["restart_probability", value] = ranked_by(basis, Walk(replace(CTL, restart_probability=value)))
    sensitivity: list[Sensitivity] = []
    for done, (key, ranker) in enumerate(sweep.items(), 1):
        sensitivity += [Sensitivity(*key, *item) for item in mean_precisions(cases, ranker).items()]
        progress("Scoring each setting", done, len(sweep))

    # Collaboration has no direction, so a pair and its reverse count once.
    pairs = list({frozenset(pair): pair for pair in cases}.values())
    rankers = {name: ranked_by(basis, method) for name, method in COMPARED.items()}
    return Figures(
        trend=list(trend(whole, pairs)),
        topic_pairs=[
            counted
            for count in TOPIC_COUNTS
            for counted in topic_pairs(past, models[variants["topics", count]], count, pairs, base.seed)
        ],
        sensitivity=sensitivity,
        convergence=list(_convergence(basis, cases)),
        scores={task: compare(task, tasks[task], rankers, base.seed, progress) for task in tasks},
    )


def ranked_by(basis: Basis, method: Method, engine: Engine | None = None) -> Ranker:
    """Rank as the recommender does, by a method or an engine that it does not offer."""
    walker = engine or MatrixEngine(basis.corpus, basis.topics)

    def rank(queries: Sequence[Query]) -> Iterator[list[str]]:
        for first in range(0, len(queries), AT_ONCE):
            asks = [resolve(basis, query) for query in queries[first : first + AT_ONCE]]
            for ask, scores in zip(asks, method(basis, asks, walker), strict=True):
                allowed = ask.eligible & (~ask.coauthors | ask.query.include_coauthors)
                yield [basis.corpus.author_ids[a] for a in largest(rounded(scores * allowed), ask.query.top)]

    return rank


def _train(
    base: Training, variants: list[TopicSettings], executor: Executor, progress: Progress
) -> dict[TopicSettings, TopicModel]:
    jobs = list(dict.fromkeys(variants))
    models: dict[TopicSettings, TopicModel] = {}
    progress("Training each setting", 0, len(jobs))
    for settings, model in zip(jobs, executor.map(base.with_settings, jobs), strict=True):
        models[settings] = model
        progress("Training each setting", len(models), len(jobs), f"({len(models)} of {len(jobs)} models)")
    return models


def _convergence(basis: Basis, cases: Cases) -> Iterator[Convergence]:
    for name in _WALKS:
        for steps in STEPS:
            ranker = ranked_by(basis, METHODS[name], _CutShort(basis, steps))
            yield Convergence(name, steps, mean_precisions(cases, ranker)[None])


class _CutShort:
    """An engine whose walker follows no more than so many edges."""

    def __init__(self, basis: Basis, steps: int) -> None:
        self._authors, self._steps = len(basis.corpus.author_ids), steps
        self._moves = cache(lambda design: transitions(adjacency(basis.corpus, basis.topics, design)))

    def __call__(self, design: WalkDesign, restarts: Floats) -> Floats:
        moves = self._moves(design)
        # The first of the steps that ``walk`` counts only puts the walker at the start.
        scores = walk(moves, restarts[: moves.shape[0]], design.restart_probability, self._steps + 1)
        return scores[: self._authors]
