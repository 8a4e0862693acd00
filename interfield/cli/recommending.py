"""``recommend`` and ``batch``."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from interfield.cli.answers import print_answer, print_brief, print_notices, warn_of_unmatched
from interfield.cli.cures import CURES
from interfield.cli.options import (
    Among,
    Csv,
    Home,
    Json,
    Scheduler,
    TextFile,
    cluster_at,
    flags,
    people_in,
    problem_in,
    spare,
)
from interfield.cli.terminal import print_json, progress_bars, warn, workspace_at
from interfield.errors import InterfieldError
from interfield.exports.answer_tables import ANSWER_HEADERS, answer_rows
from interfield.exports.csv import open_sheet
from interfield.schema.answers import Answer
from interfield.schema.operations import TrainingOptions
from interfield.schema.options import declared
from interfield.schema.queries import Query
from interfield.schema.together import Together
from interfield.workspace import Workspace, train_on_files

commands = Typer()


@commands.command()
@flags(Query, but=["reasons"])
def recommend(
    author: Annotated[str | None, Argument(help="Who asks: a name or an id.")] = None,
    *,
    text_file: TextFile = None,
    among: Among = None,
    full: Annotated[
        bool, Option("--reasons", help="Print every reason, subject and e-mail address, and the topics.")
    ] = False,
    brief: Annotated[bool, Option("--brief", help="Print only the people given to --keep.")] = False,
    save: Annotated[bool, Option("--save", help="Have `update` report new names for it.")] = False,
    csv: Csv = None,
    json: Json = False,
    home: Home = None,
    **options: Any,
) -> None:
    """Name people to work with, why, and on what. Give who asks, the problem, the need, or any mix."""
    spare(csv, text_file, among)
    if brief and not options.get("keep"):
        raise InterfieldError("--brief prints the shortlist. Put someone on it with --keep.")
    options |= {"text": problem_in(options.get("text"), text_file), "among": people_in(among)}
    with workspace_at(home) as workspace:
        answer = workspace.recommend(author, **options)
        if save:
            workspace.save_question(Query(author=author, **options))
    if csv:
        with open_sheet(csv, ANSWER_HEADERS) as add_rows:
            add_rows(answer_rows(answer))
    if json:
        print_json(answer)
    elif brief:
        print_brief(answer)
    else:
        print_answer(answer, full=full)
    print_notices(answer, printed=not (json or brief))


@commands.command()
@flags(Query, but=["author"])
@flags(TrainingOptions)
def batch(
    requests: Annotated[Path, Argument(help="JSON Lines, with the options of `recommend` as keys.")],
    more_files: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    corpus: Annotated[
        list[Path] | None, Option(metavar="FILE...", help="Train on these files in memory, with no database.")
    ] = None,
    *,
    text_file: TextFile = None,
    among: Among = None,
    reasons: Annotated[bool, Option("--reasons", help="Give each person's reasons.")] = False,
    csv: Csv = None,
    scheduler: Scheduler = None,
    home: Home = None,
    **options: Any,
) -> None:
    """Answer many requests, one line each. A request's own keys override the options."""
    from interfield.io.files import File
    from interfield.workspace.operations.batch import answer_requests, read_requests, reply

    training = {
        name: options.pop(name, default) for name, _, default, flag in declared(TrainingOptions) if flag
    }
    if not corpus and (more_files or any(value for name, value in training.items() if name != "workers")):
        raise InterfieldError("Further files, and the options of training, go with --corpus FILE...")
    files = [*(corpus or []), *(more_files or [])]
    spare(csv, requests, text_file, among, *files)
    options |= {"text": problem_in(options.get("text"), text_file), "among": people_in(among)}
    lines = read_requests(File(requests), options | {"reasons": reasons or csv is not None})
    failures, unmatched = 0, dict[str, None]()
    with (
        cluster_at(scheduler) as cluster,
        progress_bars() as bars,
        Workspace(home, progress=bars) as workspace,
        ExitStack() as stack,
    ):
        # Opened first, so that a path which cannot be written does not waste a training.
        add_rows = stack.enter_context(open_sheet(csv, ["request", *ANSWER_HEADERS])) if csv else None
        recommend_all = (
            partial(workspace.recommend_all, executor=cluster)
            if not files
            else train_on_files(*files, **training, executor=cluster, progress=bars)
        )
        for id, result in answer_requests(lines, recommend_all):
            print_json(reply(id, result, CURES))
            if add_rows and not isinstance(result, Together):
                add_rows([str(id), *row] for row in answer_rows(result))
            if isinstance(result, Answer):
                unmatched |= dict.fromkeys(result.unmatched)
            failures += isinstance(result, InterfieldError)
    if unmatched:
        warn_of_unmatched(list(unmatched))
    if failures:
        warn(f"{failures:,} of {len(lines):,} requests failed. Their lines say why.")
        raise Exit(1)
