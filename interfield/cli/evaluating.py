"""``evaluate`` and ``figures``."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, get_args

from typer import Argument, Option, Typer

from interfield.cli.options import (
    AsPublished,
    Home,
    Iterations,
    Json,
    Scheduler,
    Seed,
    Topics,
    Workers,
    cluster_at,
)
from interfield.cli.terminal import count, print_json, print_table, say, workspace_at
from interfield.schema.queries import MethodName
from interfield.schema.reports import EvaluationReport, Score, TaskName

commands = Typer()

Files = Annotated[
    list[Path] | None, Argument(help="Bibliographies, read with no database. By default, the loaded graph.")
]
Sources = Annotated[
    list[str] | None, Option(help="The askers' domain. Repeat it with --target for several pairs.")
]
Targets = Annotated[
    list[str] | None, Option(help="The domain to find people in. By default, any with enough queries.")
]
Split = Annotated[int | None, Option(help="The first hidden year. By default, the last few are hidden.")]
End = Annotated[int | None, Option(help="The last hidden year. By default, the latest.")]
Queries = Annotated[int, Option(help="The most queries for each pair.")]

_TASKS = {
    "all": "All collaborations",
    "new": "New collaborations",
    "text": "The authors of a text",
}


@commands.command()
def evaluate(
    files: Files = None,
    source: Sources = None,
    target: Targets = None,
    split: Split = None,
    end: End = None,
    task: Annotated[
        list[str] | None,
        Option(metavar="|".join(get_args(TaskName)), help="What to predict. By default, each in turn."),
    ] = None,
    method: Annotated[
        list[str] | None,
        Option(help=f"A method to score. By default, each of {', '.join(get_args(MethodName))}."),
    ] = None,
    queries: Queries = 500,
    topics: Topics = None,
    iterations: Iterations = None,
    as_published: AsPublished = False,
    seed: Seed = 0,
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
    home: Home = None,
) -> None:
    """Learn how far to trust the answers: train on the early years, and predict the later ones."""
    with cluster_at(scheduler) as cluster, workspace_at(home) as workspace:
        report = workspace.evaluate(
            *(files or ()),
            sources=source or (),
            targets=target or (),
            split=split,
            end=end,
            tasks=task or (),
            methods=method or (),
            queries=queries,
            topics=topics,
            iterations=iterations,
            as_published=as_published,
            seed=seed,
            workers=workers,
            executor=cluster,
        )
    if json:
        print_json(report)
    else:
        _print_evaluation(report)


@commands.command()
def figures(
    out: Annotated[Path, Option(help="The folder to write the tables and plots to.")],
    files: Files = None,
    source: Sources = None,
    target: Targets = None,
    split: Split = None,
    end: End = None,
    queries: Queries = 500,
    topics: Topics = None,
    iterations: Iterations = None,
    as_published: AsPublished = False,
    seed: Seed = 0,
    workers: Workers = None,
    scheduler: Scheduler = None,
    home: Home = None,
) -> None:
    """Repeat the experiments of the CTL paper, as CSV tables and PNG plots."""
    with cluster_at(scheduler) as cluster, workspace_at(home) as workspace:
        written = workspace.figures(
            *(files or ()),
            out=out,
            sources=source or (),
            targets=target or (),
            split=split,
            end=end,
            queries=queries,
            topics=topics,
            iterations=iterations,
            as_published=as_published,
            seed=seed,
            workers=workers,
            executor=cluster,
        )
    for path in written:
        say(str(path))


def _print_evaluation(report: EvaluationReport) -> None:
    say(
        f"Trained on {count(report.training_papers, 'paper')} before {report.split}, to predict "
        f"{count(report.hidden_papers, 'paper')} from {report.split} to {report.end}. Scores are in percent."
    )
    for task, scores in groupby(report.scores, lambda score: score.task):
        *pairs, mean = (list(group) for _, group in groupby(scores, lambda s: (s.source, s.target)))
        for rows in pairs:
            _print_scores(
                f"{_TASKS[task]}, {' → '.join(filter(None, (rows[0].source, rows[0].target)))}", rows
            )
        if len(pairs) > 1:
            _print_scores(f"{_TASKS[task]}, mean of the {len(pairs)} above", mean)
    say("\nThe gain is in MAP, over author-matching. One whose interval holds 0 may be chance.")


def _print_scores(title: str, scores: list[Score]) -> None:
    queries = scores[0].queries
    print_table(
        f"{title} ({queries:,} {'query' if queries == 1 else 'queries'})",
        ["Method", *(f"{name:>7}" for name in (*scores[0].metrics, "Gain")), "95% interval"],
        [[s.method, *(f"{value:7.1f}" for value in s.metrics.values()), *_gain(s)] for s in scores],
    )


def _gain(score: Score) -> tuple[str, str]:
    if score.method == "author-matching":
        return "", ""
    bounds = "{:+.1f} to {:+.1f}".format(*score.gain_interval) if score.gain_interval else "too few queries"
    return f"{score.gain:+7.1f}", bounds
