"""``mcp``."""

import json
import sys
from importlib.util import find_spec
from typing import Annotated

from typer import Option, Typer

from interfield.cli.options import Home
from interfield.cli.terminal import warn
from interfield.errors import InterfieldError
from interfield.graph.database import Address
from interfield.workspace import Workspace
from interfield.workspace.store.connection import home_folder

commands = Typer()


@commands.command()
def mcp(
    emails: Annotated[
        bool, Option("--emails", help="Include e-mail addresses. They then go to the assistant's provider.")
    ] = False,
    print_config: Annotated[
        bool, Option("--print-config", help="Print the entry for an assistant's settings, and stop.")
    ] = False,
    home: Home = None,
) -> None:
    """Let a chat assistant look things up here, by the Model Context Protocol. The assistant runs this."""
    if not find_spec("mcp"):
        raise InterfieldError(
            "This needs the extra interfield[mcp]. In Interfield's folder, run `pip install '.[mcp]'` "
            "or `uv tool install '.[mcp]'`."
        )
    if print_config:
        arguments = [
            "-P",
            "-m",
            "interfield",
            "mcp",
            "--home",
            str(home_folder(home)),
            *["--emails"] * emails,
        ]
        _print_entry({"command": sys.executable, "args": arguments})
        return
    from interfield.assistant.server import serve

    with Workspace(home) as workspace:
        serve(workspace, emails=emails)


def _print_entry(entry: dict[str, object]) -> None:
    """A client passes on almost none of its environment, so the database's address has to be in the entry."""
    if address := Address.from_environment():
        stated = {
            "URI": address.uri,
            "USERNAME": address.username,
            "DATABASE": address.database,
            "PASSWORD": "",
        }
        entry["env"] = {f"NEO4J_{name}": value for name, value in stated.items() if value is not None}
        warn("Fill in NEO4J_PASSWORD, which is not printed.")
    print(json.dumps({"mcpServers": {"interfield": entry}}, indent=2))
    warn('Most clients take this as it is. In the mcp.json of VS Code, write "servers" for "mcpServers".')
