"""``roster``: an institution's own people."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import print_json, print_table, say, workspace_at
from interfield.schema.reports import Listed

commands = Typer()
roster = Typer(help="Keep a list of your own people, for `--among roster`.", no_args_is_help=True)
commands.add_typer(roster, name="roster")


@roster.command()
def load(
    sheet: Annotated[
        Path, Argument(help="CSV or xlsx: name, and any of department, rank, email, orcid, id.")
    ],
    json: Json = False,
    home: Home = None,
) -> None:
    """Replace the roster, and list who could not be matched to an author."""
    with workspace_at(home) as workspace:
        rows = workspace.load_roster(sheet)
    if json:
        for row in rows:
            print_json(row)
        return
    unmatched = [[row.name, row.why_not] for row in rows if not row.author]
    say(f"Matched {len(rows) - len(unmatched):,} of {len(rows):,} rows to authors.")
    if unmatched:
        print_table("Not matched. Each later load tries them again", ["Name", "Why"], unmatched)
        _print_near(rows)
        say("\nFor the papers of those with an ORCID or an OpenAlex id:", "dim")
        say("interfield fetch openalex --roster --out staff.jsonl")


@roster.command("list")
def list_(json: Json = False, home: Home = None) -> None:
    """The roster, and the author that each row means."""
    with workspace_at(home) as workspace:
        rows = workspace.roster()
    if json:
        for row in rows:
            print_json(row)
    elif rows:
        cells = ([row.name, row.department, row.rank, row.author or row.why_not] for row in rows)
        print_table("", ["Name", "Department", "Rank", "Author"], cells)
        _print_near(rows)
    else:
        say("There is no roster. Run `interfield roster load SHEET`.")


def _print_near(rows: list[Listed]) -> None:
    for row in rows:
        if row.near:
            say(f"\n{row.name} may be:", "bold")
        for person in row.near:
            say(f"  {person.name} · {person.about}")
            say(f"    interfield roster accept {shlex.join([row.name, person.id])}", "dim")


@roster.command()
def accept(
    name: Annotated[str, Argument(help="The name in the row.")],
    id: Annotated[str, Argument(help="The id of the person whom it means.")],
    home: Home = None,
) -> None:
    """Say whom a row means. It holds for later rosters too."""
    with workspace_at(home) as workspace:
        rows = workspace.accept_match(name, id)
    say(f"Matched {sum(bool(row.author) for row in rows):,} of {len(rows):,} rows to authors.")


@roster.command()
def clear(home: Home = None) -> None:
    """Remove the roster."""
    with workspace_at(home) as workspace:
        workspace.clear_roster()
