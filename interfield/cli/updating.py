"""``update`` and ``questions``."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from interfield.cli.options import Home, Json, Scheduler, cluster_at
from interfield.cli.terminal import count, print_json, print_table, say, warn, workspace_at
from interfield.schema.updates import UpdateReport

commands = Typer()
questions = Typer(help="The questions that `recommend --save` has saved.", no_args_is_help=True)
commands.add_typer(questions, name="questions")

_SHOWN = 10


@commands.command()
def update(
    files: Annotated[list[Path] | None, Argument(help="Exports, or folders of them.")] = None,
    domain: Annotated[str | None, Option(help="Put the new files' papers in this domain.")] = None,
    scheduler: Scheduler = None,
    json: Json = False,
    home: Home = None,
) -> None:
    """Load the files that are new, or with none repeat the fetches, and say what has changed.

    It asks nothing and can be run again at any time, so it suits cron. The status is 1 if anything failed.
    """
    with cluster_at(scheduler) as cluster, workspace_at(home) as workspace:
        report = workspace.update(*files or (), domain=domain, executor=cluster)
    (print_json if json else _print_update)(report)
    for failure in report.failures:
        warn(failure)
    if report.failures:
        raise Exit(1)


def _print_update(report: UpdateReport) -> None:
    say(report.headline())
    for what, fields in (
        ("New fields", report.fields_added),
        ("Fields that are gone", report.fields_removed),
    ):
        if fields:
            say(f"{what}: {'; '.join(fields)}.")
    for news in report.questions:
        say(f"\nNew names for {news.question}", "bold")
        for reason, named in news.by_reason().items():
            say(f"  {', '.join(person.name for person in named)}")
            say(f"    {reason}", "dim")
    if report.bridges:
        say("\nNew bridges", "bold")
    for bridge in report.bridges[:_SHOWN]:
        ties = count(bridge.ties, "new tie") + ", where there were none" * bridge.is_first
        say(f"  {' and '.join(bridge.fields)}: {ties}.")
        say(f"    {' and '.join(person.name for person in bridge.people)} wrote “{bridge.title}”", "dim")
    if report.people:
        say("\nNew people", "bold")
    for newcomer in report.people[:_SHOWN]:
        say(f"  {newcomer.name}: {newcomer.about()}")


@questions.command("list")
def list_questions(json: Json = False, home: Home = None) -> None:
    """List the questions that every update asks again."""
    with workspace_at(home) as workspace:
        saved = workspace.questions()
    if json:
        for question in saved:
            print_json(question)
    else:
        print_table("", ["Id", "Question"], ([question.id, question.text] for question in saved))


@questions.command()
def remove(id: Annotated[str, Argument(help="As `questions list` gives it.")], home: Home = None) -> None:
    """Stop asking a question."""
    with workspace_at(home) as workspace:
        workspace.remove_question(id)
    say("Removed.")
