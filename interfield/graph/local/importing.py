"""A new graph from tables, made beside the server's own and then put in its place."""

import shutil
from collections.abc import Sequence

from interfield.graph.local import configuration
from interfield.graph.local.home import Home
from interfield.graph.local.java import administer


def import_tables(scratch: Home, options: Sequence[str]) -> bool:
    """Make a graph of the tables in a scratch folder, and return whether it succeeded."""
    configuration.write(scratch, plugins=None)
    return administer(scratch, "database", "import", "full", "neo4j", *options)


def swap_in(scratch: Home, home: Home) -> None:
    """Replace an empty graph, and keep its login. The server must be halted.

    A kill between the two renames leaves no data, from which the next start makes another empty graph.
    """
    if home.has_opened():
        shutil.copytree(home.data, scratch.data, ignore=shutil.ignore_patterns("neo4j"), dirs_exist_ok=True)
    else:
        scratch.restored_mark.touch()
    if home.data.exists():
        home.data.rename(scratch.folder / "empty")
    scratch.data.rename(home.data)
