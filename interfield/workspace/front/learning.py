"""Training, and measuring what it gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from interfield.errors import InterfieldError
from interfield.models.parallel import Parallel
from interfield.models.ranking.recommender import Recommender
from interfield.models.topics.model import TopicSettings
from interfield.progress import Progress, silent
from interfield.schema.answers import Answer
from interfield.schema.queries import Query
from interfield.schema.reports import EvaluationReport, TrainReport
from interfield.workspace.front.base import Base


class Learning(Base):
    def train(
        self,
        *,
        topics: int | None = None,
        iterations: int | None = None,
        as_published: bool = False,
        seed: int = 0,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> TrainReport:
        """Learn ``topics`` topics for each domain, and replace the model in one step.

        ``as_published`` takes the priors of Tang, Wu, Sun and Su in place of Interfield's own.
        An ``executor``, such as a ``Cluster``, fits the domains in place of local threads, to the same model.
        """
        from interfield.workspace.jobs.training import Run, train

        return train(
            self._connection,
            Run(_settings(topics, iterations, as_published), seed, Parallel.of(workers, executor)),
        )

    def evaluate(
        self,
        *files: str | PathLike[str],
        sources: Sequence[str] = (),
        targets: Sequence[str] = (),
        split: int | None = None,
        end: int | None = None,
        tasks: Sequence[str] = (),
        methods: Sequence[str] = (),
        queries: int = 500,
        topics: int | None = None,
        iterations: int | None = None,
        as_published: bool = False,
        seed: int = 0,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> EvaluationReport:
        """Train on the years before ``split``, and score the methods on those from there to ``end``.

        With files it needs no database. With none it reads the loaded papers, and leaves their model alone.
        Sources and targets pair up in order, each pair with up to ``queries`` queries. Every task and method
        is scored unless some are named, and pairs and years are chosen unless they are.
        """
        from interfield.evaluation.tasks import Plan
        from interfield.workspace.jobs.evaluation import evaluate
        from interfield.workspace.jobs.training import Run

        run = Run(_settings(topics, iterations, as_published), seed, Parallel.of(workers, executor))
        return evaluate(
            self._connection, files, Plan(sources, targets, split, end, queries), run, tasks, methods
        )

    def figures(
        self,
        *files: str | PathLike[str],
        out: str | PathLike[str],
        sources: Sequence[str] = (),
        targets: Sequence[str] = (),
        split: int | None = None,
        end: int | None = None,
        queries: int = 500,
        topics: int | None = None,
        iterations: int | None = None,
        as_published: bool = False,
        seed: int = 0,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> list[Path]:
        """Repeat the CTL paper's experiments, with the options of ``evaluate``. Gives the files written."""
        from interfield.evaluation.tasks import Plan
        from interfield.workspace.jobs.evaluation import figures
        from interfield.workspace.jobs.training import Run

        run = Run(_settings(topics, iterations, as_published), seed, Parallel.of(workers, executor))
        return figures(self._connection, files, Plan(sources, targets, split, end, queries), run, Path(out))


def train_on_files(
    *files: str | PathLike[str],
    topics: int | None = None,
    iterations: int | None = None,
    as_published: bool = False,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Callable[[Iterable[Query]], Iterator[Answer | InterfieldError]]:
    """Train in memory, with no database. The result answers as ``Workspace.recommend_all`` does."""
    from interfield.workspace.jobs.loading import corpus_of
    from interfield.workspace.jobs.training import Run

    run = Run(_settings(topics, iterations, as_published), seed, Parallel.of(workers, executor))
    corpus = corpus_of(files, progress)
    return partial(Recommender(corpus, run.fit(corpus, progress)).answer_all, executor=executor)


def _settings(topics: int | None, iterations: int | None, as_published: bool) -> TopicSettings:
    settings = (
        TopicSettings.paper(120 if topics is None else topics) if as_published else TopicSettings(topics)
    )
    return settings if iterations is None else replace(settings, iterations=iterations)
