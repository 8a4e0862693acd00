"""``fetch``."""

import shlex
from dataclasses import astuple
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import count, print_json, print_table, progress_bars, say, workspace_at
from interfield.schema.reports import Coverage
from interfield.workspace import Workspace
from interfield.workspace.jobs.fetching import fetch_openalex

commands = Typer()
fetch = Typer(help="Download papers, or the sentences in which they cite.", no_args_is_help=True)
commands.add_typer(fetch, name="fetch")


@fetch.command()
def openalex(
    institution: Annotated[list[str] | None, Option(help="A name, an OpenAlex id or a ROR id.")] = None,
    author: Annotated[list[str] | None, Option(help="A name, an OpenAlex id or an ORCID.")] = None,
    roster: Annotated[
        bool, Option("--roster", help="By the loaded roster's people, wherever they worked.")
    ] = False,
    topic: Annotated[list[str] | None, Option(help="A name or an OpenAlex id.")] = None,
    source: Annotated[list[str] | None, Option(help="A venue's name, OpenAlex id or ISSN.")] = None,
    search: Annotated[str, Option(help="Words in the title, the abstract or the full text.")] = "",
    from_year: Annotated[int | None, Option(help="The first year of publication.")] = None,
    to_year: Annotated[int | None, Option(help="The last year of publication.")] = None,
    out: Annotated[Path, Option(help="The file to write, or to resume.")] = Path("openalex.jsonl"),
    limit: Annotated[int | None, Option(help="Stop when the file holds this many works.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only count the works that match.")] = False,
    json: Json = False,
    home: Home = None,
) -> None:
    """Works from OpenAlex that meet every condition. Repeat an option to allow any of its values.

    The same command again resumes. A key is read from OPENALEX_API_KEY.
    """
    with workspace_at(home) if roster else progress_bars() as opened:
        save = (
            opened.fetch_roster if isinstance(opened, Workspace) else partial(fetch_openalex, progress=opened)
        )
        report = save(
            out,
            institution=institution or (),
            author=author or (),
            topic=topic or (),
            source=source or (),
            search=search,
            from_year=from_year,
            to_year=to_year,
            limit=limit,
            dry_run=dry_run,
        )
    if json:
        print_json(report)
    elif dry_run:
        say(f"A fetch would save {count(min(report.matching, limit or report.matching), 'work')}.")
    else:
        say(f"{out} holds {count(report.saved, 'work')}, {report.new:,} of them new.")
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
        say("Next: interfield links label")


def _print_coverage(by: str, groups: dict[str, Coverage]) -> None:
    headers = ["Papers", "Full text", "Sentences", "Withheld", "Empty", "Unknown", "No DOI", "Waiting"]
    rows = ((name, *astuple(one), f"{one.covered / one.papers:.0%}") for name, one in groups.items())
    print_table(f"Coverage by {by.lower()}", [by, *headers, "Covered"], rows)
