"""``roster``: an institution's own people."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import count, print_json, say, workspace_at
from interfield.schema.roster import Listed

commands = Typer()
roster = Typer(help="Keep a list of your own people, for `--among roster`.", no_args_is_help=True)
commands.add_typer(roster, name="roster")

Row = Annotated[str, Argument(help="The name in the row, or the row's id where two rows have one name.")]


@roster.command()
def load(
    sheet: Annotated[
        Path,
        Argument(help="CSV or xlsx: name, and any of department, rank, email, orcid, id, interests, named."),
    ],
    json: Json = False,
    home: Home = None,
) -> None:
    """Replace the roster, and show whom each row matched."""
    with workspace_at(home) as workspace:
        rows = workspace.load_roster(sheet)
    if json:
        for row in rows:
            print_json(row)
        return
    _print_rows(rows)
    if any(not row.author and not row.near for row in rows):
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
        _print_rows(rows)
    else:
        say("There is no roster. Run `interfield roster load SHEET`.")


def _print_rows(rows: list[Listed]) -> None:
    """The rows that need a decision come last, where the reader is."""
    bearers = Counter(row.name for row in rows)
    groups = {
        "Matched": [row for row in rows if row.author],
        "Not matched. Each later load tries them again": [r for r in rows if not r.author and not r.near],
        "Waiting for your decision": [row for row in rows if row.near],
    }
    for title, group in groups.items():
        if group:
            say(f"\n{title}", "bold")
        for row in group:
            is_shared = bearers[row.name] > 1
            say("  " + " · ".join(filter(None, [row.name, row.department, row.rank, row.row * is_shared])))
            if row.match:
                say(f"    is {row.match.name} (id {row.match.id}) · {row.match.about}", "dim")
            else:
                say(f"    {row.why_not}", "dim")
            if row.interests:
                say(f"    Stated interests: {'; '.join(row.interests)}", "dim")
            if not row.named:
                say("    Does not wish to be named.", "dim")
            for person in row.near:
                words = [row.row if is_shared else row.name, person.id]
                say(f"    may be {person.name} · {person.about}")
                say(f"      interfield roster accept {shlex.join(words)}", "dim")
    say(f"\n{_tally(rows)}")
    say("If a match is wrong: interfield roster reject NAME", "dim")


def _tally(rows: list[Listed]) -> str:
    matched, waiting = sum(bool(row.author) for row in rows), sum(bool(row.near) for row in rows)
    tally = f"Matched {matched:,} of {len(rows):,} rows to authors."
    return tally + f" Waiting for your decision: {count(waiting, 'row')}." * bool(waiting)


@roster.command()
def accept(
    name: Row, id: Annotated[str, Argument(help="The id of the person whom it means.")], home: Home = None
) -> None:
    """Say whom a row means. It holds for later rosters too."""
    with workspace_at(home) as workspace:
        say(_tally(workspace.accept_match(name, id)))


@roster.command()
def reject(
    name: Row,
    id: Annotated[str | None, Argument(help="Whom it does not mean: by default its match.")] = None,
    home: Home = None,
) -> None:
    """Say that a row's match is wrong. It holds for later rosters too."""
    with workspace_at(home) as workspace:
        say(_tally(workspace.reject_match(name, id)))


@roster.command()
def clear(home: Home = None) -> None:
    """Remove the roster."""
    with workspace_at(home) as workspace:
        workspace.clear_roster()
