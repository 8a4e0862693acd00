"""Back up and restore the private server's graph, with its files, corrections and model."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from interfield.errors import InterfieldError, NotReadyError
from interfield.graph.local import LocalServer, backups
from interfield.graph.source_store import list_sources, read_corrections
from interfield.graph.state import NOTHING_LOADED
from interfield.graph.writer import sole_writer
from interfield.workspace.store.connection import Connection, local_server

_WRITING = "Writing the backup"
_LOCK = "backup.lock"
"""Held in the workspace's folder while a backup or a restore may keep the server stopped."""


def back_up(connection: Connection, file: Path) -> None:
    """Write a backup to ``file``, which must be new or an earlier backup."""
    if not backups.may_be_replaced(file) or not file.parent.is_dir():
        raise InterfieldError(f"{file} holds something else, or its folder is missing. Name another file.")
    with _exclusive_server(connection) as server:
        # Only a server that has started, and so recovered from any crash, can be dumped.
        server.start(connection.progress, announce=False)
        connection.state()
        if not list_sources(connection.database):
            raise NotReadyError(NOTHING_LOADED)
        connection.progress(_WRITING, 0, 1)
        # The lock waits for a writer that was given the server's address, and so is never `busy`.
        with sole_writer(connection.database):
            # A dump of the store itself would still hold what was erased of a forgotten person.
            if forgotten := read_corrections(connection.database).forgotten:
                backups.write_from_copy(server.home, connection.database, file)
        if not forgotten:
            with server.halted():
                backups.write(server.home, file)
        connection.progress(_WRITING, 1, 1)


def restore(connection: Connection, file: Path) -> Path | None:
    """Replace the graph with a backup's. Return the folder that keeps the former graph, if there was one."""
    backups.check(file)
    with _exclusive_server(connection) as server, server.halted():
        connection.progress("Reading the backup", 0, 1)
        former = backups.restore(server.home, file)
        connection.progress("Reading the backup", 1, 1)
    return former


def is_under_way(home: Path) -> bool:
    """Whether any process is writing or restoring a backup of the workspace in ``home``."""
    if not (home / _LOCK).exists():
        return False
    try:
        with FileLock(home / _LOCK, timeout=0.2):  # Others who ask hold it for a moment too.
            return False
    except Timeout:
        return True


@contextmanager
def _exclusive_server(connection: Connection) -> Iterator[LocalServer]:
    """Yield the private server once no command is writing. Afterwards it runs if it ran before."""
    if not connection.is_private:
        raise InterfieldError(
            "Backups are for the private Neo4j, and NEO4J_URI names another. "
            "Use that server's `neo4j-admin database dump` and `load`."
        )
    server = local_server(connection.home)
    with server.in_use(alone=True), FileLock(connection.home / _LOCK):
        was_running = server.status().running
        try:
            yield server
        finally:
            connection.close()
            if was_running:
                server.start(connection.progress)
            else:
                server.stop()
