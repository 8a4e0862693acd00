"""``institutions``: which is which."""

from typing import Annotated

from typer import Argument, Option, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import count, print_json, say, workspace_at
from interfield.schema.details import Employer
from interfield.text.places import place_name

commands = Typer()
institutions = Typer(help="See and correct the institutions that people work at.", no_args_is_help=True)
commands.add_typer(institutions, name="institutions")

Id = Annotated[str, Argument(help="An institution's id, as `institutions list` shows it.")]


@institutions.command("list")
def list_(
    words: Annotated[str, Argument(help="The beginnings of some words of the name, or its initials.")] = "",
    top: Annotated[int | None, Option(min=1, help="How many to show. By default, all.")] = None,
    json: Json = False,
    home: Home = None,
) -> None:
    """The institutions with their spellings, the largest first."""
    with workspace_at(home) as workspace:
        found = workspace.institutions(words, top)
    for one in found:
        (print_json if json else _print)(one)
    if not (found or json):
        say("No institution fits." if words else "The papers name no institutions.")


@institutions.command()
def merge(ids: Annotated[list[str], Argument(help="Their ids.")], home: Home = None) -> None:
    """Say that these are one institution, which keeps the first id and name."""
    with workspace_at(home) as workspace:
        _print(workspace.merge_institutions(*ids))


@institutions.command()
def split(
    id: Id, spellings: Annotated[list[str], Argument(help="The other one's spellings.")], home: Home = None
) -> None:
    """Say that some of an institution's spellings mean another one."""
    with workspace_at(home) as workspace:
        _print(workspace.split_institution(id, *spellings))


@institutions.command()
def rename(id: Id, name: str, home: Home = None) -> None:
    """Show an institution under another name, in later loads too."""
    with workspace_at(home) as workspace:
        _print(workspace.rename_institution(id, name))


def _print(one: Employer) -> None:
    say(f"\n{one.name}", "bold")
    facts = [place_name(one.city, one.country), f"id {one.id}", count(one.people, "author")]
    say(" · ".join(filter(None, facts)), "dim")
    for spelling in one.spellings if one.spellings != [one.name] else ():
        say(f"  {spelling}")
