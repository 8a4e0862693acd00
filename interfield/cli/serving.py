"""``serve``."""

import os
from typing import Annotated

from typer import Option, Typer

from interfield.cli.options import Home
from interfield.cli.terminal import workspace_at

commands = Typer()

Port = Annotated[int, Option(min=0, max=65535, help="The port to listen on. 0 takes any free one.")]


@commands.command()
def serve(
    port: Port = 8000,
    host: Annotated[str, Option(help="Any address but loopback needs INTERFIELD_TOKEN.")] = "127.0.0.1",
    open_: Annotated[bool, Option("--open", help="Open the pages in your browser.")] = False,
    home: Home = None,
) -> None:
    """Serve the pages and the HTTP API until Ctrl-C. Papers can be loaded and corrected from there."""
    from interfield.api.server import run

    with workspace_at(home) as workspace:
        run(workspace, host, port, os.environ.get("INTERFIELD_TOKEN"), "/" if open_ else None)
