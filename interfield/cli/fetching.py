"""``fetch``."""

import shlex
from dataclasses import astuple
from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer

from interfield.cli.options import Home, Json, flags
from interfield.cli.terminal import count, print_json, print_table, progress_bars, say, workspace_at
from interfield.schema.operations import FetchOptions
from interfield.schema.reports import Coverage
from interfield.workspace.operations.fetching import fetch_openalex

commands = Typer()
fetch = Typer(help="Download papers, or the sentences in which they cite.", no_args_is_help=True)
commands.add_typer(fetch, name="fetch")


@fetch.command()
@flags(FetchOptions)
def openalex(
    *,
    roster: Annotated[
        bool, Option("--roster", help="By the loaded roster's people, wherever they worked.")
    ] = False,
    out: Annotated[Path, Option(help="The file to write, or to resume.")] = Path("openalex.jsonl"),
    json: Json = False,
    home: Home = None,
    **options: Any,
) -> None:
    """Works from OpenAlex that meet every condition. Repeat an option to allow any of its values.

    The same command again resumes. A key is read from OPENALEX_API_KEY.
    """
    if roster:
        with workspace_at(home) as workspace:
            report = workspace.fetch_roster(out, **options)
    else:
        with progress_bars() as bars:
            report = fetch_openalex(out, progress=bars, **options)
    if json:
        print_json(report)
    elif options["dry_run"]:
        works = min(report.matching, options.get("limit", report.matching))
        say(f"A fetch would save {count(works, 'work')}.")
    else:
        say(f"{out} holds {count(report.saved, 'work')}, {report.new:,} of them new.")
        if report.saved == options.get("limit") and report.saved < report.matching:
            say("More works match. A larger --limit adds them to the file.")
        say(f"Next: interfield load {shlex.quote(str(out))}")


@fetch.command()
def contexts(
    limit: Annotated[int | None, Option(help="Ask about this many more papers, the newest first.")] = None,
    retry: Annotated[bool, Option("--retry", help="Ask again about the papers that gave nothing.")] = False,
    json: Json = False,
    home: Home = None,
) -> None:
    """The sentences in which the loaded papers cite, by DOI, from Europe PMC and Semantic Scholar.

    The same command again resumes. A key is read from SEMANTIC_SCHOLAR_API_KEY.
    """
    with workspace_at(home) as workspace:
        report = workspace.fetch_contexts(limit=limit, retry=retry)
    if json:
        print_json(report)
        return
    _print_coverage("Domain", report.by_domain)
    _print_coverage("Year", report.by_year)
    total, found = report.total, count(report.sentences, "citing sentence")
    say(f"\n{found} from {total.covered:,} of {count(total.papers, 'paper')}.")
    if total.waiting:
        say(f"{count(total.waiting, 'paper')} still to ask about. Run the same command again to go on.")
    if report.sentences:
        say("Next: interfield links report")


def _print_coverage(by: str, groups: dict[str, Coverage]) -> None:
    headers = ["Papers", "Full text", "Sentences", "Withheld", "Empty", "Unknown", "No DOI", "Waiting"]
    rows = ((name, *astuple(one), f"{one.covered / one.papers:.0%}") for name, one in groups.items())
    print_table(f"Coverage by {by.lower()}", [by, *headers, "Covered"], rows)
