"""``serve``."""

import os
from typing import Annotated

from typer import Option, Typer

from interfield.cli.options import Home
from interfield.cli.terminal import workspace_at
from interfield.errors import InterfieldError

commands = Typer()

Port = Annotated[int, Option(min=0, max=65535, help="The port to listen on. 0 takes any free one.")]


@commands.command()
def serve(
    port: Port = 8000,
    host: Annotated[str, Option(help="Any address but loopback needs INTERFIELD_TOKEN.")] = "127.0.0.1",
    open_: Annotated[bool, Option("--open", help="Open the pages in your browser.")] = False,
    no_token: Annotated[
        bool, Option("--no-token", help="Let every account on this machine read without a token.")
    ] = False,
    home: Home = None,
) -> None:
    """Serve the pages and the HTTP API until Ctrl-C. Papers can be loaded and corrected from there.

    Open the address that it prints, which holds your token.
    """
    from interfield.api.guard import LOOPBACK
    from interfield.api.server import run

    if no_token and host not in LOOPBACK:
        raise InterfieldError(
            f"Others could reach {host}, so it takes a token. Leave out --no-token, and set INTERFIELD_TOKEN."
        )
    if no_token and os.environ.get("INTERFIELD_TOKEN"):
        raise InterfieldError("INTERFIELD_TOKEN asks for a token, and --no-token for none. Drop one of them.")
    with workspace_at(home) as workspace:
        run(workspace, host, port, open_at="/" if open_ else None, guarded=not no_token)
