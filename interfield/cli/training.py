"""``train``."""

from typing import Any

from typer import Typer

from interfield.cli.options import Home, Json, Scheduler, cluster_at, flags
from interfield.cli.terminal import count, print_json, say, workspace_at
from interfield.corpus.contact import hardly_met
from interfield.schema.operations import TrainingOptions
from interfield.schema.reports import TrainReport

commands = Typer()

_PAIRS_SHOWN = 3


@commands.command()
@flags(TrainingOptions)
def train(*, scheduler: Scheduler = None, json: Json = False, home: Home = None, **options: Any) -> None:
    """Learn topics from the loaded papers, and write them to the graph."""
    with cluster_at(scheduler) as cluster, workspace_at(home) as workspace:
        report = workspace.train(**options, executor=cluster)
    if json:
        print_json(report)
    else:
        print_training(report)


def print_training(report: TrainReport) -> None:
    joining = f"; {report.collaboration_topics:,} of them join domains" * bool(report.collaboration_topics)
    say(
        f"Learned {count(sum(report.topics.values()), 'topic')} in {count(len(report.topics), 'domain')} "
        f"from {count(report.papers, 'paper')}{joining}."
    )
    _print_unmet(report)
    how = f"by meaning, with {report.encoder}, and by words" if report.encoder else "by their words alone"
    say(f"Texts are matched {how}.")
    for name, asked, plain in [("people", "an asker", "the walk"), ("text", "a text", "similar papers")]:
        check = report.checks[name]
        if not check.queries:
            say(f"For {asked}, there is too little past to learn a ranker from. Answers come from {plain}.")
            continue
        say(
            f"For {asked}, on {check.queries:,} queries from {check.hidden_from} on, the ranker has a MAP of "
            f"{check.learned_map} against {check.plain_map} and a recall of {check.learned_recall} against "
            f"{check.plain_recall}. Answers come from {'it' if check.used else plain}."
        )


def _print_unmet(report: TrainReport) -> None:
    if not report.unmet:
        return
    say(f"No topics are aligned for {count(len(report.unmet), 'pair')} of fields:")
    for pair in report.unmet[:_PAIRS_SHOWN]:
        say(f"  {hardly_met(pair.field, pair.other, pair.papers)}")
    if more := len(report.unmet[_PAIRS_SHOWN:]):
        say(f"  And {more:,} more. --json lists them all.")
