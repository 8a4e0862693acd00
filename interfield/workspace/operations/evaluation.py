"""Evaluation and the paper's figures, from files or from the graph's papers. Neither writes to the graph."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, get_args

from interfield.answers.recommend.recommender import METHODS, Recommender
from interfield.corpus.corpus import Corpus
from interfield.errors import Cure, InterfieldError, Notice, NotReadyError
from interfield.evaluation.experiments import Training, experiment, tables
from interfield.evaluation.scoring import BASELINE, answered_by, compare
from interfield.evaluation.splits import before, split_at
from interfield.evaluation.tasks import ENOUGH_QUERIES, pose
from interfield.exports.csv import open_sheet
from interfield.io.saving import writing_to
from interfield.models.training import train
from interfield.schema.operations import EvaluationOptions
from interfield.schema.records import Bibliography
from interfield.schema.reports import EvaluationReport, TaskName
from interfield.workspace.operations.loading import Paths, merged, read_files
from interfield.workspace.operations.training import TrainingRun
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import published

log = logging.getLogger("interfield")


def evaluate(
    connection: Connection,
    files: Paths,
    plan: EvaluationOptions,
    tasks: Sequence[str],
    methods: Sequence[str],
) -> EvaluationReport:
    named_tasks = _chosen(get_args(TaskName), tasks, "task")
    compared = _chosen(list(METHODS), [BASELINE, *methods] if methods else list(METHODS), "method")
    run = TrainingRun(plan)
    parallel, progress = run.parallel, connection.progress
    bibliography = _bibliography(connection, files)
    split = split_at(bibliography, plan.split, plan.end)
    if named_tasks:
        posed = pose(split, plan, named_tasks)
    else:
        posed = pose(split, plan, ["all"] if plan.sources and plan.targets else [], get_args(TaskName))

    rank = "best" in compared
    space = run.encoding(progress).in_memory(split.past, bibliography) if rank else None
    model = train(
        split.past, run.settings, space=space, seed=run.seed, parallel=parallel, rank=rank, progress=progress
    )
    recommender = Recommender(split.past, model)
    rankers = {method: answered_by(recommender, method, parallel.executor) for method in compared}
    scores = [score for task in posed for score in compare(task, posed[task], rankers, run.seed, progress)]
    if any(score.queries < ENOUGH_QUERIES for score in scores):
        log.warning("Scores from fewer than %d queries are rough. Go by the intervals.", ENOUGH_QUERIES)
    return EvaluationReport(split.year, split.end, len(split.past.paper_ids), len(split.hidden), scores)


def figures(connection: Connection, files: Paths, plan: EvaluationOptions, out: Path) -> list[Path]:
    run, bibliography = TrainingRun(plan), _bibliography(connection, files)
    split = split_at(bibliography, plan.split, plan.end)
    posed = pose(split, plan, ["all"], ["new"])
    with writing_to(out):  # Now, so that a bad folder is not found after minutes of training.
        out.mkdir(parents=True, exist_ok=True)

    whole = Corpus.of(before(bibliography, split.end + 1))
    with ThreadPoolExecutor(run.parallel.threads) as threads:  # The samplers release the interpreter's lock.
        base = Training(split.past, run.settings, run.seed)
        found = experiment(base, whole, posed, run.parallel.executor or threads, connection.progress)
    written = []
    for name, table in tables(found).items():
        written.append(out / f"{name}.csv")
        with open_sheet(written[-1], list(table[0])) as add:
            add(list(row.values()) for row in table)
    from interfield.exports.experiment_plots import plots

    for name, picture in plots(found).items():
        written.append(out / name)
        with writing_to(written[-1]):
            written[-1].write_bytes(picture)
    return sorted(written)


def _bibliography(connection: Connection, files: Paths) -> Bibliography:
    if files:
        readings = read_files(files, None, connection.progress)
        if skipped := sum(len(reading.skipped) for reading in readings):
            log.warning(Notice(f"Records skipped: {skipped}.", Cure.REHEARSE_LOAD))
        return merged(readings)
    bibliography = published(connection)
    if not bibliography.papers:
        raise NotReadyError("The database is empty, and no files are named.", Cure.LOAD)
    return bibliography


def _chosen(known: Sequence[Any], named: Sequence[str], kind: str) -> list[Any]:
    """Check the names against the known ones, and return each once, in the known order."""
    for name in named:
        if name not in known:
            raise InterfieldError(f"There is no {kind} {name!r}. Choose from: {', '.join(known)}.")
    return [name for name in known if name in named]
