"""``corrections``: what users have said of people, institutions, domains, the roster and links."""

from typing import Annotated

from typer import Argument, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import print_json, print_table, say, workspace_at

commands = Typer()
corrections = Typer(help="See and undo corrections.", no_args_is_help=True)
commands.add_typer(corrections, name="corrections")


@corrections.command("list")
def list_(json: Json = False, home: Home = None) -> None:
    """The corrections, the latest first."""
    with workspace_at(home) as workspace:
        found = workspace.corrections()
    if json:
        for correction in found:
            print_json(correction)
    elif found:
        print_table("", ["Id", "Correction"], ([one.id, one.words] for one in found))
    else:
        say("Nothing has been corrected.")


@corrections.command()
def undo(id: Annotated[str, Argument(help="As `corrections list` shows it.")], home: Home = None) -> None:
    """Take one correction back. The others stay."""
    with workspace_at(home) as workspace:
        workspace.undo(id)
    say("It is undone.")
