"""Start, stop and inspect the local server.

Every command calls ``start``, and nearly always finds the server running. So whatever only a real start
needs is imported there, and not at the top.
"""

import logging
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from interfield.errors import Cure, Notice, UnavailableError
from interfield.graph.database import Address
from interfield.graph.local import process
from interfield.graph.local.home import USERNAME, Home
from interfield.progress import Progress, silent

log = logging.getLogger("interfield")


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
        self.home = Home(folder)
        self._algorithms = algorithms

    def start(self, progress: Progress = silent, *, announce: bool = True) -> Address:
        """Fetch, check and start the server if need be, and return its address once it answers queries.

        With ``announce``, a real start logs that the server will keep running.
        """
        with self._explained():
            self._clear_abandoned_scratch()
            if address := self.address_if_up():
                return address
            from interfield.graph.local.startup import bring_up

            with self._exclusively():
                if not (address := self.address_if_up()):
                    address = bring_up(self.home, self._algorithms, progress)
                    if announce:
                        log.info(Notice(f"Started a local Neo4j at {address.uri}.", Cure.STOP_DATABASE))
                return address

    def download(self, progress: Progress = silent) -> list[Path]:
        """Fetch the jars that are missing, and return their folders."""
        from interfield.graph.local import jars

        return jars.libraries(self._algorithms, progress)

    def stop(self) -> bool:
        """Stop the server and wait until it is gone. Return whether it was running."""
        with self._explained():
            self._clear_abandoned_scratch()
            had_strays = self._end_strays()
            if not self.home.folder.is_dir():
                return had_strays
        with self.halted() as was_running:
            return was_running or had_strays

    @contextmanager
    def halted(self) -> Iterator[bool]:
        """Stop the server, and keep any start waiting until the block ends. Yield whether it was running."""
        with self._explained(), self._exclusively():
            self.home.pid_file.unlink(missing_ok=True)
            if server := process.find(self.home):
                process.end(server)
            yield server is not None

    @contextmanager
    def in_use(self, *, alone: bool = False) -> Iterator[None]:
        """Count as a user of the server during the block. With ``alone``, wait to be the only one."""
        from interfield.graph.local import activity

        with ExitStack() as held:
            with self._explained():
                self.home.claim()
                self._clear_abandoned_scratch()
                lock = activity.exclusive if alone else activity.shared
                held.enter_context(lock(self.home.folder / "busy"))
            yield

    @contextmanager
    def if_alone(self) -> Iterator[bool]:
        """Yield whether the caller is the server's only user. No other joins until the block ends."""
        from interfield.graph.local import activity

        with self._explained(), activity.if_alone(self.home.folder / "busy") as alone:
            yield alone

    def status(self) -> Status:
        """Report on the server, and change nothing. A starting or stray one counts as running."""
        with self._explained():
            if not (server := process.find(self.home) or next(iter(process.strays(self.home)), None)):
                return Status(running=False)
            ports = self.home.ports()
        return Status(
            running=True,
            pid=server.pid,
            uri=ports.uri if ports else None,
            browser=ports.browser if ports else None,
            username=USERNAME,
            password_file=str(self.home.password_file),
        )

    def address_if_up(self) -> Address | None:
        """Return the server's address if it has finished starting and still runs."""
        pid, ports = self.home.pid(), self.home.ports()
        return self.home.address(ports) if pid and ports and process.is_server(pid, self.home) else None

    def _clear_abandoned_scratch(self) -> None:
        """A killed restore, backup or import leaves a copy of a graph there, and perhaps its server."""
        if not self.home.scratch_folder.exists():
            return
        from filelock import FileLock, Timeout

        with suppress(Timeout), FileLock(self.home.scratch_lock, blocking=False):
            if server := process.find(Home(self.home.scratch_folder)):
                process.end(server, gently=False)
            shutil.rmtree(self.home.scratch_folder, ignore_errors=True)

    def _end_strays(self) -> bool:
        """Kill them, since an orderly stop would write to paths that are no longer theirs."""
        for stray in (strays := process.strays(self.home)):
            process.end(stray, gently=False)
            log.info("Stopped the Neo4j that ran on after its workspace was moved or deleted.")
        return bool(strays)

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        from filelock import FileLock

        self._end_strays()
        self.home.claim()
        with FileLock(self.home.lock_file):
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnavailableError(
                f"The local Neo4j cannot run in {self.home.folder}: {error}. "
                "The cause may be the folder's permissions or free space.",
                Cure.CHOOSE_HOME,
            ) from error
