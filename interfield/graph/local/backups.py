"""A backup is a zip file of Neo4j's own dump, and a note of the versions that wrote it."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from interfield.errors import Cure, InterfieldError, UnavailableError
from interfield.graph.database import Database
from interfield.graph.local import configuration
from interfield.graph.local.copying import copy_graph
from interfield.graph.local.home import Home
from interfield.graph.local.java import administer
from interfield.graph.local.server import LocalServer
from interfield.graph.state import MIGRATIONS
from interfield.io.saving import whole_file, writing_to

FORMAT = 1

_DUMP, _VERSIONS = "neo4j.dump", "interfield.json"
_OURS = {"format": FORMAT, "schema": len(MIGRATIONS)}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError)


def write(home: Home, file: Path) -> None:
    """Dump the graph into a backup. The server must have been stopped in good order."""
    with home.scratch() as scratch:
        _dump(home, scratch, file)


def write_from_copy(home: Home, database: Database, file: Path) -> None:
    """Write a backup that holds nothing that was deleted, by dumping a new copy of the running graph."""
    with home.scratch() as scratch:
        server = LocalServer(scratch.folder, algorithms=False)
        try:
            try:
                with closing(Database(server.start(announce=False))) as copy:
                    copy_graph(database, copy)
            finally:
                server.stop()
            _dump(scratch, scratch, file)
        except UnavailableError as error:
            if not scratch.log.exists():
                raise
            log = scratch.log.replace(home.log.with_name("backup.log"))
            raise UnavailableError(str(error).replace(str(scratch.log), str(log))) from error


def _dump(home: Home, scratch: Home, file: Path) -> None:
    if not administer(home, "database", "dump", "neo4j", f"--to-path={scratch.folder}"):
        raise home.failure("could not be dumped")
    with writing_to(file), whole_file(file, private=True) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(_VERSIONS, json.dumps(_OURS))
        archive.write(scratch.folder / _DUMP, _DUMP)


def restore(home: Home, file: Path) -> Path | None:
    """Load a backup in a scratch folder, then swap it in. Return where the former graph is kept, if any."""
    with home.scratch() as scratch:
        configuration.write(scratch, plugins=None)
        # Through a pipe, so that no copy of the dump is written, and the load ends if this process is killed.
        with zipfile.ZipFile(file) as archive, archive.open(_DUMP) as dump:
            loaded = administer(scratch, "database", "load", "neo4j", "--from-stdin", stdin=dump)
        if not loaded:
            home.log.parent.mkdir(exist_ok=True)
            scratch.log.replace(home.log)
            raise home.failure(f"could not load {file}")
        scratch.restored_mark.touch()
        former = home.folder / f"data-before-{datetime.now():%Y-%m-%d-%H%M%S}" if home.data.exists() else None
        if former:
            home.data.rename(former)
        scratch.data.rename(home.data)
    return former


def check(file: Path) -> None:
    """Refuse anything but a whole backup that this version can open."""
    with _opened(file) as archive:
        versions = json.loads(archive.read(_VERSIONS))
        if any(versions[kind] > ours for kind, ours in _OURS.items()):
            raise InterfieldError(f"{file}: a newer Interfield wrote this backup. Upgrade Interfield.")
        archive.getinfo(_DUMP)
        if archive.testzip():
            raise zipfile.BadZipFile


def may_be_replaced(file: Path) -> bool:
    """Whether ``file`` is absent or an earlier backup."""
    if not (file.is_file() and zipfile.is_zipfile(file)):
        return not file.exists()
    with _opened(file) as archive:
        return _VERSIONS in archive.namelist()


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        stream = file.open("rb")
    except OSError as error:
        raise InterfieldError(f"{file}: cannot be read: {error.strerror}.") from error
    try:
        with stream, zipfile.ZipFile(stream) as archive:
            yield archive
    except _DAMAGE as error:
        raise InterfieldError(
            f"{file}: this is no backup, or it is cut off or damaged.", Cure.CHOOSE_BACKUP
        ) from error
