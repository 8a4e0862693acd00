"""``load``, ``unload`` and ``export``."""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from interfield import limits
from interfield.cli.options import Home, Json, Scheduler, cluster_at
from interfield.cli.terminal import count, print_json, print_table, say, warn, workspace_at
from interfield.errors import Cure, InterfieldError, Notice, preceded
from interfield.exports.jsonl import exported
from interfield.schema.reports import NEXT_STEPS, LoadReport

commands = Typer()
export = Typer(help="Write out what is loaded.", no_args_is_help=True)
commands.add_typer(export, name="export")

_PLACES_SHOWN = 8


@commands.command()
def load(
    files: Annotated[list[Path], Argument(help="Exports or PDFs, or folders or zip archives of them.")],
    domain: Annotated[str | None, Option(help="Put all these papers in this domain.")] = None,
    format: Annotated[str | None, Option(help="The files' format. By default, their content tells.")] = None,
    encoding: Annotated[
        str | None, Option(help="Such as cp1251 or gbk, if it is no Unicode or Western one.")
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="FIELD=HEADING", help="A table's heading for a field. May be repeated."),
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Load nothing if any record is bad.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only read and count. Needs no database.")] = False,
    verbose: Annotated[
        bool, Option("--verbose", help="Also show all the advice, what the papers lack, and unused columns.")
    ] = False,
    look_up_dois: Annotated[
        bool, Option("--look-up-dois", help="Send the PDFs' DOIs to OpenAlex, and load its records too.")
    ] = False,
    scheduler: Scheduler = None,
    json: Json = False,
    home: Home = None,
) -> None:
    """Add papers to the graph. Loading a file again changes nothing."""
    columns = {field.strip(): heading for field, _, heading in (one.partition("=") for one in column or ())}
    if not all(columns.values()):
        raise InterfieldError("--column takes a field and a heading, as in --column title=Titel.")
    with cluster_at(scheduler) as cluster, workspace_at(home) as workspace:
        report = workspace.load(
            *files,
            domain=domain,
            format=format,
            strict=strict,
            dry_run=dry_run,
            encoding=encoding,
            columns=columns,
            executor=cluster,
            look_up_dois=look_up_dois,
        )
        is_untrained = not (json or dry_run or workspace.status()["trained"])
    if json or verbose:
        _warn_of_skipped(report)
    if json:
        print_json(report)
        return
    print_load(report, dry_run)
    if verbose:
        _print_quality(report)
    steps = report.advice if verbose else report.advice[:NEXT_STEPS]
    steps = steps + [Notice("There is no model to answer with yet.", Cure.TRAIN)] * is_untrained
    if steps:
        say("\nWorth doing next", "bold")
    for step in steps:
        say(preceded("-", step))
    if not verbose:
        say(
            "\nFor details, such as where each skipped record is, add --verbose."
            if report.skipped
            else "\nFor details, add --verbose.",
            "dim",
        )


def print_load(report: LoadReport, dry_run: bool = False) -> None:
    say(report.headline())
    if report.skipped:
        say(report.why_skipped())
    for version in report.earlier_versions:
        if version.outcome == "replaced":
            say(f"{version.sentence()} To keep both: interfield corrections undo {version.correction}")
        else:
            say(f"{version.sentence()} To remove the earlier one: interfield unload {version.id}")
    say(
        f"By themselves they make {report.size()}. Nothing was loaded."
        if dry_run
        else f"Interfield now holds {report.size()}."
    )


def _print_quality(report: LoadReport) -> None:
    quality = report.quality
    rows = [
        ("Papers with an abstract", quality.with_abstract, report.papers),
        ("Papers with a year", quality.with_year, report.papers),
        ("Papers in a field", quality.with_domain, report.papers),
        ("Papers with references", quality.with_references, report.papers),
        ("References to loaded papers", quality.resolved_references, quality.references),
        ("People known by initials only", quality.initials_only, report.authors),
    ]
    say()
    for what, part, whole in rows:
        if whole:
            say(f"  {what:<30}{part / whole:>5.0%}  {part:,} of {whole:,}")
    if quality.retracted:
        say(f"  Retracted papers and notices, whose text and citations do not count: {quality.retracted:,}")
    if quality.huge_teams:
        say(f"  Papers with no co-author ties (over {limits.LARGEST_TEAM} authors): {quality.huge_teams:,}")
    files: dict[str, list[str]] = defaultdict(list)
    for file, unused in report.unused.items():
        files[", ".join(unused)].append(file)
    for names, alike in files.items():
        say(f"\n{', '.join(alike)}: columns or tags that are not used: {names}.", "dim")


def _warn_of_skipped(report: LoadReport) -> None:
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for record in report.skipped_records:
        places[record.file, record.reason].append(record.place)
    for (file, reason), found in places.items():
        more = f" and {len(found) - _PLACES_SHOWN:,} more (--json lists all)" * (len(found) > _PLACES_SHOWN)
        warn(f"{file}, {', '.join(found[:_PLACES_SHOWN])}{more}: skipped, {reason}.")


@commands.command()
def unload(
    files: Annotated[list[str], Argument(help="Loaded files, or their names or ids as `files` lists them.")],
    json: Json = False,
    home: Home = None,
) -> None:
    """Remove what only these files brought."""
    with workspace_at(home) as workspace:
        left = workspace.unload(*files)
    if json:
        print_json(left)
    else:
        for file in left.files:
            say(f"Removed {file.path or file.name}, with {count(file.records, 'record')}.")
        say(f"Interfield now holds {count(left.papers, 'paper')} by {count(left.authors, 'author')}.")


@commands.command("files")
def loaded_files(json: Json = False, home: Home = None) -> None:
    """List the files that are loaded."""
    with workspace_at(home) as workspace:
        files = workspace.files()
    if json:
        for file in files:
            print_json(file)
    else:
        rows = ([file.name, file.records, file.loaded_at[:10], file.id, file.path] for file in files)
        print_table("", ["File", "Records", "Loaded", "Id", "From"], rows)


@export.command()
def papers(home: Home = None) -> None:
    """The merged papers, as JSON Lines that `load` reads."""
    with workspace_at(home) as workspace:
        for paper in workspace.papers():
            print_json(exported(paper))


@export.command()
def coauthors(home: Home = None) -> None:
    """The co-author graph, as GraphML for Gephi."""
    with workspace_at(home) as workspace:
        workspace.write_graphml("coauthors", sys.stdout.buffer)


@export.command()
def citations(home: Home = None) -> None:
    """The citations among the loaded papers, as GraphML for Gephi."""
    with workspace_at(home) as workspace:
        workspace.write_graphml("citations", sys.stdout.buffer)
