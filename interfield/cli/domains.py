"""``domains``: the fields that papers are in."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import print_json, print_table, say, workspace_at
from interfield.schema.answers import Domain

commands = Typer()
domains = Typer(help="See, find and correct the fields that papers are in.", no_args_is_help=True)
commands.add_typer(domains, name="domains")


@domains.command("list")
def list_(json: Json = False, home: Home = None) -> None:
    """The domains, and their sizes."""
    with workspace_at(home) as workspace:
        _print(workspace.domains(), json)


@domains.command()
def assign(
    sheet: Annotated[Path, Argument(help="CSV or xlsx, with the columns venue and domain.")],
    json: Json = False,
    home: Home = None,
) -> None:
    """Give a domain by its venue to each paper whose record has none."""
    with workspace_at(home) as workspace:
        _print(workspace.assign_domains(sheet), json)


@domains.command()
def discover(
    count: Annotated[int | None, Option(help="How many domains. By default, as the papers suggest.")] = None,
    all_: Annotated[bool, Option("--all", help="Regroup every paper, whatever the exports call it.")] = False,
    fine: Annotated[
        bool, Option("--fine", help="Regroup every paper, with the subfields as domains.")
    ] = False,
    json: Json = False,
    home: Home = None,
) -> None:
    """Find and name fields, by meaning, authors and citations. `corrections undo` takes them back."""
    with workspace_at(home) as workspace:
        _print(workspace.discover_domains(count, all=all_, fine=fine), json)


@domains.command()
def rename(old: str, new: str, json: Json = False, home: Home = None) -> None:
    """Give a domain another name, in later loads too."""
    with workspace_at(home) as workspace:
        _print(workspace.rename_domain(old, new), json)


@domains.command()
def merge(
    names: list[str],
    into: Annotated[str | None, Option(help="The name of the whole. By default, the first one's.")] = None,
    json: Json = False,
    home: Home = None,
) -> None:
    """Make one domain of several, in later loads too."""
    with workspace_at(home) as workspace:
        _print(workspace.merge_domains(*names, into=into), json)


def _print(found: list[Domain], json: bool) -> None:
    if json:
        for domain in found:
            print_json(domain)
    elif found:
        rows = ([domain.name, domain.papers, domain.authors, domain.home_authors] for domain in found)
        print_table("", ["Domain", "Papers", "Authors", "At home"], rows)
    else:
        say("The papers are in no domain. Run `interfield domains discover`, or load them with --domain.")
