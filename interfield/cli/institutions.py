"""``institutions``: their profiles, and which is which."""

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import count, dotted, print_json, print_table, say, warn, workspace_at
from interfield.schema import institutions as wording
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
def show(
    name: Annotated[
        str, Argument(help="Its name, initials or id, or `roster` for the people on the roster.")
    ],
    json: Json = False,
    home: Home = None,
) -> None:
    """What it is strong in and who carries that, what is growing, and its partners."""
    with workspace_at(home) as workspace:
        found = workspace.institution(name)
    (print_json if json else _print_profile)(found)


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


def _print_profile(found: wording.InstitutionProfile) -> None:
    say(f"\n{found.name}", "bold")
    counts = count(found.papers, "loaded paper"), count(found.people, "author")
    say(dotted([place_name(found.city, found.country), *counts, found.years]), "dim")
    for notice in found.notices:
        warn(notice)
    say("\nStrong in", "bold")
    for one in found.strengths:
        say(f"  {one.subject}: {one.papers:,} of the {one.loaded:,} loaded papers on it")
        say(
            f"    {'; '.join(f'{who.name} ({who.papers})' for who in one.people) or wording.NO_CARRIER}",
            "dim",
        )
    if not found.strengths:
        say(f"  {wording.NO_STRENGTH}")
    periods = [
        f"{one.years}, of {count(one.papers, 'paper')}" for one in (found.earlier, found.recent) if one
    ]
    growing = [(one.subject, one.earlier, one.recent) for one in found.growing]
    _print_part("Growing", ["Subject", *periods], growing, wording.no_growth(found))
    partners = [(one.name, place_name("", one.country), one.papers) for one in found.partners]
    _print_part("Partners", ["Institution", "Country", "Joint papers"], partners, wording.NO_PARTNER)
    countries = [(one.name, one.papers) for one in found.countries]
    _print_part("Partners abroad", ["Country", "Joint papers"], countries, wording.NO_COUNTRY)
    say(f"\n{wording.BASIS}", "dim")


def _print_part(title: str, headers: list[str], rows: Sequence[Sequence[object]], if_none: str) -> None:
    if rows:
        print_table(title, headers, rows)
    else:
        say(f"\n{title}", "bold")
        say(f"  {if_none}")
