"""The experiments of Tang, Wu, Sun and Su (KDD 2012), section 4.2, on any bibliography."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import triu

from interfield.answers.recommend.baselines import Walk
from interfield.answers.recommend.query import resolve
from interfield.answers.recommend.recommender import METHODS, Method
from interfield.corpus.arrays import Floats, largest, rounded
from interfield.corpus.contact import training_homes
from interfield.corpus.corpus import Corpus
from interfield.evaluation.scoring import Ranker, compare, mean_precisions
from interfield.evaluation.tasks import Cases, DomainPair
from interfield.models.ranker.context import Context
from interfield.models.topics.model import TopicModel, TopicSettings
from interfield.models.training import train_topics
from interfield.models.walk.random_walk import (
    AT_ONCE,
    CTL,
    Engine,
    MatrixEngine,
    WalkDesign,
    adjacency,
    transitions,
    walk,
)
from interfield.progress import Progress, silent
from interfield.schema.queries import Query
from interfield.schema.reports import Score, TaskName
from interfield.search.engine import Search

_SHUFFLES = 50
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
Table = list[dict[str, Any]]

SCORES: dict[TaskName, str] = {"all": "all-collaborations", "new": "new-collaborations"}
"""The name of each task's table and plot."""


class Trend(NamedTuple):
    """The pairs of people, one at home in each domain, who wrote together in a year."""

    pair: DomainPair
    year: int
    existing: int
    """Those who had written together before."""
    new: int
    percent: float
    """Both kinds, among all that year's pairs of co-authors who are at home in the two domains."""


class TopicPairs(NamedTuple):
    """A pair of topics collaborates when it holds the main topics of two co-authors, one of each domain."""

    pair: DomainPair
    topics: int
    coauthor_pairs: int
    topic_pairs: int
    percent: float
    percent_by_chance: float
    """With the partners shuffled. Few co-authors can reach only few pairs of topics, whatever they do."""


def trend(corpus: Corpus, pairs: Iterable[DomainPair]) -> Iterator[Trend]:
    """Count each year's new and existing pairs of co-authors across each pair of domains (Figure 1)."""
    homes, years = training_homes(corpus), np.unique(corpus.years).tolist()
    ties = {year: triu(corpus.ties(1.0 * (corpus.years == year)), format="csr") for year in years}
    for pair in pairs:
        inside = np.isin(homes, _places(corpus, pair))
        earlier: set[tuple[int, int]] = set()
        for year in years:
            one, other = ties[year].nonzero()
            within = inside[one] & inside[other]
            across = within & (homes[one] != homes[other])
            now = set(zip(one[across], other[across], strict=True))
            percent = 100 * len(now) / max(within.sum(), 1)
            yield Trend(pair, year, len(now & earlier), len(now - earlier), percent)
            earlier |= now


def topic_pairs(
    corpus: Corpus, model: TopicModel, topics: int, pairs: Iterable[DomainPair], seed: int
) -> Iterator[TopicPairs]:
    """The share of the pairs of topics that collaborate, in a model with ``topics`` topics a domain."""
    homes, random = training_homes(corpus), np.random.default_rng(seed)
    at_home = model.interests.tocoo(copy=True)
    at_home.data *= model.domains[at_home.col] == homes[at_home.row]
    main, placed = at_home.argmax(axis=1), at_home.sum(axis=1) > 0
    one, other = corpus.coauthors.nonzero()
    for pair in pairs:
        source, target = (placed & (homes == domain) for domain in _places(corpus, pair))
        across = source[one] & target[other]
        ours, theirs = main[one[across]], main[other[across]]
        met = len(set(zip(ours, theirs, strict=True)))
        by_chance = [len(set(zip(ours, random.permutation(theirs), strict=True))) for _ in range(_SHUFFLES)]
        percents = (100 * float(count) / topics**2 for count in (met, np.mean(by_chance)))
        yield TopicPairs(pair, topics, len(ours), topics**2, *percents)


def _places(corpus: Corpus, pair: DomainPair) -> list[int]:
    return [corpus.domain_names.index(name) for name in pair if name]


class Sensitivity(NamedTuple):
    setting: str
    value: float
    pair: DomainPair | None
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
    """All that one training run needs, so that an executor may run it in a thread or on another machine."""

    corpus: Corpus
    settings: TopicSettings
    seed: int

    def with_settings(self, settings: TopicSettings) -> TopicModel:
        return train_topics(self.corpus, settings, seed=self.seed)


def experiment(
    base: Training,
    whole: Corpus,
    tasks: dict[TaskName, Cases],
    executor: Executor,
    progress: Progress = silent,
) -> Figures:
    """Vary one setting of ``base`` at a time. Only the trend reads ``whole``, which has the hidden years."""
    past, cases = base.corpus, tasks["all"]
    tried: dict[str, Sequence[Any]] = {"topics": TOPIC_COUNTS, "topic_prior": TOPIC_PRIORS}
    variants = {(name, v): replace(base.settings, **{name: v}) for name in tried for v in tried[name]}
    models = _train(base, [base.settings, *variants.values()], executor, progress)
    context = Context(past, models[base.settings])

    sweep = {key: ranked_by(Context(past, models[settings]), Walk(CTL)) for key, settings in variants.items()}
    for value in RESTART_PROBABILITIES:
        design = replace(CTL, restart_probability=value)
        sweep["restart_probability", value] = ranked_by(context, Walk(design))
    sensitivity: list[Sensitivity] = []
    for done, (key, ranker) in enumerate(sweep.items(), 1):
        sensitivity += [Sensitivity(*key, *item) for item in mean_precisions(cases, ranker)]
        progress("Scoring each setting", done, len(sweep))

    # Collaboration has no direction, so a pair and its reverse count once.
    pairs = list({frozenset(pair): pair for pair in cases}.values())
    rankers = {name: ranked_by(context, method) for name, method in COMPARED.items()}
    return Figures(
        trend=list(trend(whole, pairs)),
        topic_pairs=[
            counted
            for count in TOPIC_COUNTS
            for counted in topic_pairs(past, models[variants["topics", count]], count, pairs, base.seed)
        ],
        sensitivity=sensitivity,
        convergence=list(_convergence(context, cases)),
        scores={task: compare(task, tasks[task], rankers, base.seed, progress) for task in tasks},
    )


def ranked_by(context: Context, method: Method, engine: Engine | None = None) -> Ranker:
    """Rank as the recommender does, by a method or an engine that it does not offer."""
    walker = engine or MatrixEngine(context.corpus, context.topics)
    search = Search(context.corpus, context.space, context.terms, context.tfidf)

    def rank(queries: Sequence[Query]) -> Iterator[list[str]]:
        for first in range(0, len(queries), AT_ONCE):
            chunk = [resolve(context, search, query) for query in queries[first : first + AT_ONCE]]
            for query, scores in zip(chunk, method(context, chunk, walker), strict=True):
                allowed = query.eligible & (~query.coauthors | query.asked.include_coauthors)
                best = largest(rounded(scores * allowed), query.asked.top)
                yield [context.corpus.author_ids[author] for author in best]

    return rank


def _train(
    base: Training, variants: list[TopicSettings], executor: Executor, progress: Progress
) -> dict[TopicSettings, TopicModel]:
    to_train = list(dict.fromkeys(variants))
    models: dict[TopicSettings, TopicModel] = {}
    progress("Training each setting", 0, len(to_train))
    for settings, model in zip(to_train, executor.map(base.with_settings, to_train), strict=True):
        models[settings] = model
        progress(
            "Training each setting", len(models), len(to_train), f"({len(models)} of {len(to_train)} models)"
        )
    return models


def _convergence(context: Context, cases: Cases) -> Iterator[Convergence]:
    moves_of = cache(lambda design: transitions(adjacency(context.corpus, context.topics, design)))

    def cut_short(steps: int, design: WalkDesign, restarts: Floats) -> Floats:
        moves = moves_of(design)
        # The first of the steps that ``walk`` counts only puts the walker at the start.
        scores = walk(moves, restarts[: moves.shape[0]], design.restart_probability, steps + 1)
        return scores[: len(context.corpus.author_ids)]

    for name in _WALKS:
        for steps in STEPS:
            ranker = ranked_by(context, METHODS[name], partial(cut_short, steps))
            yield Convergence(name, steps, dict(mean_precisions(cases, ranker))[None])


def tables(figures: Figures) -> dict[str, Table]:
    """Return each figure's rows by its name. A row with no source and target is the mean over the pairs."""
    return {
        "trend": _rows(figures.trend),
        "topic-pairs": _rows(figures.topic_pairs),
        "sensitivity": _rows(figures.sensitivity),
        "convergence": _rows(figures.convergence),
        **{SCORES[task]: list(map(_score_row, scores)) for task, scores in figures.scores.items()},
    }


def _rows(records: Iterable[NamedTuple]) -> Table:
    rows = []
    for record in records:
        row = record._asdict()
        row |= {name: round(value, 2) for name, value in row.items() if isinstance(value, float)}
        if "pair" in row:
            source, target = row.pop("pair") or (None, None)
            row = {"source": source, "target": target, **row}
        rows.append(row)
    return rows


def _score_row(score: Score) -> dict[str, Any]:
    low, high = score.gain_interval or (None, None)
    case = {name: getattr(score, name) for name in ("source", "target", "method", "queries")}
    return {**case, **score.metrics, "gain": score.gain, "gain_low": low, "gain_high": high}
