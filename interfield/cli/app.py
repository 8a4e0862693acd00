"""The ``interfield`` command: its subcommands, and how it fails."""

import io
import os
import sys
from typing import Annotated

import typer

from interfield.cli import (
    assistant,
    bridges,
    calls,
    corrections,
    database,
    demo,
    domains,
    evaluating,
    fetching,
    institutions,
    links,
    loading,
    papers,
    people,
    querying,
    recommending,
    reviewers,
    roster,
    serving,
    starting,
    teams,
    together,
    training,
    updating,
)
from interfield.cli.help import GroupedByTask
from interfield.cli.options import Home
from interfield.cli.terminal import complain, say, show_notices
from interfield.errors import InterfieldError
from interfield.workspace.processes import collect_seldom

app = typer.Typer(
    cls=GroupedByTask, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for module in (
    demo,
    starting,
    fetching,
    loading,
    people,
    institutions,
    domains,
    roster,
    corrections,
    links,
    training,
    updating,
    recommending,
    papers,
    together,
    calls,
    teams,
    reviewers,
    evaluating,
    bridges,
    querying,
    serving,
    assistant,
    database,
):
    app.add_typer(module.commands)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"Interfield {version('interfield')}")
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)]


@app.callback()
def interfield(home: Home = None, version: Version = False) -> None:
    """Whom to work with in another field, on what, and why.

    To do everything in your browser, run `interfield serve --open`.
    """
    if home:
        os.environ["INTERFIELD_HOME"] = str(home)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may lie outside the terminal's encoding.
    collect_seldom()
    show_notices()
    try:
        try:
            app(prog_name="interfield")
        finally:
            sys.stdout.flush()  # Here, where a full disk can still be explained.
    except InterfieldError as error:
        complain(error)
        sys.exit(1)
    except MemoryError:
        complain("This machine has too little memory for the job. Close other programs, or load less.")
        sys.exit(1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            place = error.filename or "Writing the output"
            complain(f"{place}: {error.strerror or error}. Check the free space and the permissions.")
        # Python would try again to write what is left, and fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
