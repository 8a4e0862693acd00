"""Where a workspace keeps its things: a folder, and a database that is opened when first needed."""

import os
import threading
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path

from interfield.errors import Cure, UnavailableError
from interfield.graph.database import Address, Database
from interfield.graph.local import LocalServer
from interfield.graph.local.home import Ports
from interfield.graph.state import State, read_state
from interfield.progress import Progress


def home_folder(given: str | PathLike[str] | None = None) -> Path:
    """Return the workspace's folder: the given one, else ``INTERFIELD_HOME``, else the user's data folder."""
    if chosen := given or os.environ.get("INTERFIELD_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("interfield", appauthor=False)


def local_server(home: Path) -> LocalServer:
    """Return the private server of the workspace in ``home``, without starting it."""
    return LocalServer(home / "neo4j", algorithms=os.environ.get("INTERFIELD_NEO4J_GDS") != "off")


class Connection:
    """A workspace's folder and database. With no ``address``, the database is the folder's private server."""

    def __init__(self, home: Path, address: Address | None, progress: Progress) -> None:
        self.home = home
        self.progress = progress
        self.address = address
        self._server = local_server(home)
        self._database: Database | None = None
        self._pid: int | None = None
        self._opening = threading.Lock()

    @property
    def is_private(self) -> bool:
        return self.address is None

    @property
    def database(self) -> Database:
        """The database. The first use starts a private server, and later ones reconnect after a restart."""
        with self._opening:
            if self.address:
                self._database = self._database or Database(self.address)
            elif self._database is None:
                self._database = Database(self._server.start(self.progress), self._server.home.pid)
            elif not (address := self._server.address_if_up()):
                # Its port is not tried: whatever listens there now is another server.
                raise UnavailableError(
                    f"Neo4j does not answer at {self._database.address.uri}: "
                    "it has stopped, or its workspace was moved or deleted.",
                    Cure.START_DATABASE,
                )
            elif (address, self._server.home.pid()) != (self._database.address, self._pid):
                # It may hold another graph now, which would never reach the driver's bookmarks.
                self._database.move_to(address)
            self._pid = self._server.home.pid() if self.is_private else None
            return self._database

    def state(self) -> State:
        """Read which revision and model the graph holds."""
        return read_state(self.database)

    def busy(self) -> AbstractContextManager[None]:
        """Make backups and restores of the private server wait until the block ends. Blocks may overlap."""
        return self._server.in_use() if self.is_private else nullcontext()

    def browser_ports(self) -> Ports | None:
        """Return the ports for links to Neo4j Browser, or None if the server is not the private one."""
        ports = self._server.home.ports()
        return ports if ports and ports.uri == self.database.address.uri else None

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None
