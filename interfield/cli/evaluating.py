"""``evaluate`` and ``figures``."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option, Typer

from interfield.cli.options import Home, Json, Scheduler, cluster_at, flags
from interfield.cli.terminal import count, print_json, print_table, say, workspace_at
from interfield.schema.operations import EvaluationOptions
from interfield.schema.queries import MethodName
from interfield.schema.reports import EvaluationReport, Score, TaskName

commands = Typer()

Files = Annotated[
    list[Path] | None, Argument(help="Bibliographies, read with no database. By default, the loaded graph.")
]

_TASKS = {
    "all": "All collaborations",
    "new": "New collaborations",
    "text": "The authors of a text",
}


@commands.command()
@flags(EvaluationOptions)
def evaluate(
    files: Files = None,
    task: Annotated[
        list[str] | None,
        Option(metavar="|".join(get_args(TaskName)), help="What to predict. By default, each in turn."),
    ] = None,
    method: Annotated[
        list[str] | None,
        Option(help=f"A method to score. By default, each of {', '.join(get_args(MethodName))}."),
    ] = None,
    *,
    scheduler: Scheduler = None,
    json: Json = False,
    home: Home = None,
    **options: Any,
) -> None:
    """Learn how far to trust the answers: train on the early years, and predict the later ones."""
    with cluster_at(scheduler) as cluster, workspace_at(home) as workspace:
        report = workspace.evaluate(
            *files or (), tasks=task or (), methods=method or (), executor=cluster, **options
        )
    if json:
        print_json(report)
    else:
        _print_evaluation(report)


@commands.command()
@flags(EvaluationOptions)
def figures(
    out: Annotated[Path, Option(help="The folder to write the tables and plots to.")],
    files: Files = None,
    *,
    scheduler: Scheduler = None,
    home: Home = None,
    **options: Any,
) -> None:
    """Repeat the experiments of the CTL paper, as CSV tables, and plots in PNG and SVG."""
    with cluster_at(scheduler) as cluster, workspace_at(home) as workspace:
        written = workspace.figures(*files or (), out=out, executor=cluster, **options)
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
