"""Where a workspace keeps its things: a folder, and a database that is opened when first needed."""

import os
import threading
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path

from interfield.errors import UnavailableError
from interfield.graph.database import Address, Database
from interfield.graph.local import LocalServer
from interfield.graph.local.home import Ports
from interfield.graph.state import State, read_state
from interfield.progress import Progress


def home_folder(given: str | PathLike[str] | None = None) -> Path:
    if chosen := given or os.environ.get("INTERFIELD_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("interfield", appauthor=False)


def local_server(home: Path) -> LocalServer:
    return LocalServer(home / "neo4j")


class Connection:
    """With no ``address``, the database is the home's own server, which is started if need be."""

    def __init__(self, home: Path, address: Address | None, progress: Progress) -> None:
        self.home = home
        self.progress = progress
        self._address = address
        self._database: Database | None = None
        self._opening = threading.Lock()

    @property
    def is_private(self) -> bool:
        return self._address is None

    @property
    def database(self) -> Database:
        with self._opening:
            if self._database is None:
                self._database = Database(self._address or local_server(self.home).start(self.progress))
            return self._database

    def state(self) -> State:
        """A private server that was stopped is not started again here, but it is found if it has been."""
        database = self.database
        try:
            return read_state(database)
        except UnavailableError:
            with self._opening:
                moved = local_server(self.home).address_if_up() if self.is_private else None
                if not moved:
                    raise
                if moved != database.address:
                    database.move_to(moved)
            return read_state(database)

    def busy(self) -> AbstractContextManager[None]:
        """Make backups and restores of the private server wait until the block ends. Blocks may overlap."""
        return local_server(self.home).in_use() if self.is_private else nullcontext()

    def browser_ports(self) -> Ports | None:
        """Only the private server's Browser is known, and has Interfield's style."""
        ports = local_server(self.home).ports()
        return ports if ports and ports.uri == self.database.address.uri else None

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None
