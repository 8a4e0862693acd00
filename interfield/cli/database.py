"""``db``: the workspace's private Neo4j."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import print_json, progress_bars, say, warn, workspace_at
from interfield.cypher import FOLDER
from interfield.errors import InterfieldError
from interfield.graph.browser import FIRST_LOOK, link
from interfield.graph.database import Address
from interfield.workspace.store.connection import home_folder, local_server

commands = Typer()
db = Typer(help="Start, stop, back up and look at the private Neo4j.", no_args_is_help=True)
commands.add_typer(db, name="db")


@db.command()
def start(home: Home = None, json: Json = False) -> None:
    """Start it, fetching Neo4j the first time. Other commands do this when they need to."""
    if Address.from_environment():
        raise InterfieldError("NEO4J_URI names a server, so no private one is used. Unset it to start one.")
    with progress_bars() as bars:
        local_server(home_folder(home)).start(bars)
    status(home, json)


@db.command()
def stop(home: Home = None) -> None:
    """Stop it. Nothing is lost, and the next command starts it again."""
    say("Neo4j has stopped." if local_server(home_folder(home)).stop() else "Neo4j was not running.")


@db.command()
def backup(
    file: Annotated[Path, Argument(help="A new file, or an earlier backup.")], home: Home = None
) -> None:
    """Write the graph, with its files, corrections and model, to one file. Neo4j stops meanwhile."""
    with workspace_at(home) as workspace:
        workspace.backup(file)
    say(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB).")


@db.command()
def restore(file: Annotated[Path, Argument(help="What `db backup` wrote.")], home: Home = None) -> None:
    """Put a backup in place of the graph. The graph that was there is set aside."""
    with workspace_at(home) as workspace:
        former = workspace.restore(file)
    say(f"Restored {file}.")
    if former:
        say(f"The graph that was there is in {former}. Delete that folder when you no longer need it.")


@db.command()
def browser(home: Home = None) -> None:
    """Open Neo4j Browser on it, with Interfield's colours and captions."""
    open_browser(home, FIRST_LOOK)


def open_browser(home: Path | None, query: str) -> None:
    """Print the URL of Neo4j Browser with ``query`` in its editor, and open it if this is a terminal."""
    import webbrowser

    if Address.from_environment():
        raise InterfieldError(
            "NEO4J_URI names a server with a Browser of its own. For Interfield's style, run `:style` there, "
            f"followed by the content of {FOLDER / 'browser_style.json'}."
        )
    server = local_server(home_folder(home))
    with progress_bars() as bars:
        server.start(bars)
    found, ports = server.status(), server.home.ports()
    assert ports, "a start writes them"
    say(f"{link(ports, query)}\n\nLog in as {found.username}, with the password in {found.password_file}")
    if sys.stdout.isatty():
        webbrowser.open(link(ports, query))


@db.command()
def status(home: Home = None, json: Json = False) -> None:
    """Say whether it runs, and how to log in to it."""
    if Address.from_environment():
        warn("Commands use the server in NEO4J_URI. This is about the private one.")
    found = local_server(home_folder(home)).status()
    if json:
        print_json(found)
    elif found.running and not found.uri:
        say(f"Neo4j runs as process {found.pid}, but its folder is gone. `interfield db stop` ends it.")
    elif found.running:
        say(f"Neo4j runs at {found.uri}, as process {found.pid}.\nBrowser: {found.browser}")
        say(f"Log in as {found.username}, with the password in {found.password_file}")
    else:
        say("Neo4j is not running. `interfield db start` starts it, as does any command that needs it.")
