"""The command line. Each module holds the commands for one kind of task, and they call the workspace."""

from interfield.cli.app import main

__all__ = ["main"]
