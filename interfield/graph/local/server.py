"""Starting, stopping and asking after the local server.

Every command calls ``start``, and nearly always finds the server running. So whatever only a real start
needs is imported there, and not at the top.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from interfield.errors import Cure, UnavailableError
from interfield.graph.database import Address
from interfield.graph.local import process
from interfield.graph.local.home import USERNAME, Home, Ports
from interfield.progress import Progress, silent


@dataclass(frozen=True)
class Status:
    """Whether the server runs and, if it does, how to reach it."""

    running: bool
    pid: int | None = None
    uri: str | None = None
    browser: str | None = None
    username: str | None = None
    password_file: str | None = None


class LocalServer:
    """The Neo4j that keeps its data in ``folder``. It outlives the process that starts it.

    With ``algorithms=False`` it is launched without the Graph Data Science library.
    """

    def __init__(self, folder: Path, *, algorithms: bool = True) -> None:
        self._home = Home(folder)
        self._algorithms = algorithms

    def start(self, progress: Progress = silent) -> Address:
        """Fetch, check and start the server if need be, and return when it answers queries."""
        with self._explained():
            if address := self.address_if_up():
                return address
            from interfield.graph.local.startup import bring_up

            with self._exclusively():
                return self.address_if_up() or bring_up(self._home, self._algorithms, progress)

    def stop(self) -> bool:
        """Stop the server and wait until it is gone. False if it was not running."""
        if not self._home.folder.is_dir():
            return False
        with self._explained(), self._exclusively():
            return self._end()

    @contextmanager
    def halted(self) -> Iterator[Home]:
        """The files of the stopped server. Whoever wants to start it waits until the block ends."""
        with self._explained(), self._exclusively():
            self._end()
            yield self._home

    @contextmanager
    def in_use(self, *, alone: bool = False) -> Iterator[None]:
        """Count as a user of the server during the block. With ``alone``, wait to be the only one."""
        from interfield.graph.local import activity

        with ExitStack() as held:
            with self._explained():
                self._home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                lock = activity.exclusive if alone else activity.shared
                held.enter_context(lock(self._home.folder / "busy"))
            yield

    def status(self) -> Status:
        """Look, and change nothing. A server that is still starting counts as running."""
        if not (server := process.find(self._home)):
            return Status(running=False)
        with self._explained():
            ports = self._home.ports()
        return Status(
            running=True,
            pid=server.pid,
            uri=ports.uri if ports else None,
            browser=ports.browser if ports else None,
            username=USERNAME,
            password_file=str(self._home.password_file),
        )

    def ports(self) -> Ports | None:
        """Those of its last start."""
        return self._home.ports()

    def address_if_up(self) -> Address | None:
        pid, ports = self._home.pid(), self._home.ports()
        return self._home.address(ports) if pid and ports and process.is_server(pid, self._home) else None

    def _end(self) -> bool:
        self._home.pid_file.unlink(missing_ok=True)
        if server := process.find(self._home):
            process.end(server)
        return server is not None

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        from filelock import FileLock

        self._home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._home.lock_file):
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnavailableError(
                f"The local Neo4j cannot run in {self._home.folder}: {error}. "
                "The cause may be the folder's permissions or free space.",
                Cure.CHOOSE_HOME,
            ) from error
