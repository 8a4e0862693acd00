"""``recommend`` and ``batch``."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from interfield.cli.answers import print_answer, print_notices, warn_of_unmatched
from interfield.cli.cures import CURES
from interfield.cli.options import (
    ActiveSince,
    Among,
    AsPublished,
    At,
    Csv,
    Home,
    Iterations,
    Json,
    NotAt,
    Scheduler,
    Seed,
    Topics,
    Workers,
    cluster_at,
    people_in,
    problem_in,
    spare,
)
from interfield.cli.terminal import print_json, progress_bars, warn, workspace_at
from interfield.errors import InterfieldError
from interfield.exports.answer_tables import ANSWER_HEADERS, answer_rows
from interfield.exports.csv import open_sheet
from interfield.schema.answers import Answer
from interfield.schema.queries import EngineName, Members, MethodName, Query
from interfield.workspace import Workspace, train_on_files

commands = Typer()

Text = Annotated[str | None, Option(help="The problem, in words. It ranks the people.")]
TextFile = Annotated[Path | None, Option(metavar="FILE", help="The problem, from a plain text file.")]
Target = Annotated[str | None, Option(help="The domain to find people in. By default, any other.")]
Keywords = Annotated[
    str | None, Option(help="Expertise that people's papers must show. Commas part alternatives.")
]
Source = Annotated[str | None, Option(help="The domain to speak from. By default, the asker's home.")]
Method = Annotated[MethodName, Option(help="How people are scored.")]
Engine = Annotated[EngineName, Option(help="Where the walk is computed: here, or in the database.")]
Top = Annotated[int, Option(help="How many people to name.")]
Membership = Annotated[Members, Option(help="People whose home the target is, or anyone with a paper there.")]
IncludeCoauthors = Annotated[
    bool, Option("--include-coauthors", help="Rank existing co-authors with the others.")
]


@commands.command()
def recommend(
    author: Annotated[str | None, Argument(help="Who asks: a name or an id.")] = None,
    text: Text = None,
    text_file: TextFile = None,
    target: Target = None,
    keywords: Keywords = None,
    source: Source = None,
    method: Method = Query.method,
    engine: Engine = Query.engine,
    top: Top = Query.top,
    members: Membership = Query.members,
    include_coauthors: IncludeCoauthors = False,
    among: Among = None,
    at: At = None,
    not_at: NotAt = None,
    active_since: ActiveSince = None,
    csv: Csv = None,
    json: Json = False,
    home: Home = None,
) -> None:
    """Name people to work with, why, and on what. Give who asks, the problem, the need, or any mix."""
    spare(csv, text_file, among)
    with workspace_at(home) as workspace:
        answer = workspace.recommend(
            author,
            text=problem_in(text, text_file),
            target=target,
            keywords=keywords,
            source=source,
            method=method,
            engine=engine,
            top=top,
            members=members,
            include_coauthors=include_coauthors,
            among=people_in(among),
            at=at,
            not_at=not_at,
            active_since=active_since,
        )
    if csv:
        with open_sheet(csv, ANSWER_HEADERS) as add_rows:
            add_rows(answer_rows(answer))
    if json:
        print_json(answer)
    else:
        print_answer(answer)
    print_notices(answer)


@commands.command()
def batch(
    requests: Annotated[Path, Argument(help="JSON Lines, with the options of `recommend` as keys.")],
    more_files: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    corpus: Annotated[
        list[Path] | None, Option(metavar="FILE...", help="Train on these files in memory, with no database.")
    ] = None,
    text: Text = None,
    text_file: TextFile = None,
    target: Target = None,
    keywords: Keywords = None,
    source: Source = None,
    method: Method = Query.method,
    engine: Engine = Query.engine,
    top: Top = Query.top,
    members: Membership = Query.members,
    include_coauthors: IncludeCoauthors = False,
    among: Among = None,
    at: At = None,
    not_at: NotAt = None,
    active_since: ActiveSince = None,
    reasons: Annotated[bool, Option("--reasons", help="Give each person's reasons.")] = False,
    csv: Csv = None,
    topics: Topics = None,
    iterations: Iterations = None,
    as_published: AsPublished = False,
    seed: Seed = 0,
    workers: Workers = None,
    scheduler: Scheduler = None,
    home: Home = None,
) -> None:
    """Answer many requests, one line each. A request's own keys override the options."""
    from interfield.io.files import File
    from interfield.workspace.jobs.batch import answer_requests, read_requests, reply

    if not corpus and (more_files or topics or iterations or as_published or seed):
        raise InterfieldError("Further files, and the options of training, go with --corpus FILE...")
    files = [*(corpus or []), *(more_files or [])]
    spare(csv, requests, text_file, among, *files)
    defaults = {
        "text": problem_in(text, text_file),
        "target": target,
        "keywords": keywords,
        "source": source,
        "method": method,
        "engine": engine,
        "top": top,
        "members": members,
        "include_coauthors": include_coauthors,
        "among": people_in(among),
        "at": at,
        "not_at": not_at,
        "active_since": active_since,
        "reasons": reasons or csv is not None,
    }
    lines = read_requests(File(requests), defaults)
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
            else train_on_files(
                *files,
                topics=topics,
                iterations=iterations,
                as_published=as_published,
                seed=seed,
                workers=workers,
                executor=cluster,
                progress=bars,
            )
        )
        for id, result in answer_requests(lines, recommend_all):
            print_json(reply(id, result, CURES))
            if add_rows:
                add_rows([str(id), *row] for row in answer_rows(result))
            if isinstance(result, Answer):
                unmatched |= dict.fromkeys(result.unmatched)
            else:
                failures += 1
    if unmatched:
        warn_of_unmatched(list(unmatched))
    if failures:
        warn(f"{failures:,} of {len(lines):,} requests failed. Their lines say why.")
        raise Exit(1)
