"""The local server's folder, and what is recorded in it: place, ports, password and process id."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from interfield.errors import Cure, UnavailableError
from interfield.graph.database import Address
from interfield.io.saving import whole_file

LOOPBACK = "127.0.0.1"
USERNAME = "neo4j"
CONF_HEADING = "# Interfield writes this file anew at each start."


class Ports(NamedTuple):
    """The loopback ports of Bolt and of Neo4j Browser."""

    bolt: int
    http: int

    @property
    def uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self.bolt}"

    @property
    def browser(self) -> str:
        return f"http://{LOOPBACK}:{self.http}/browser/"


class Home:
    """The files of one server."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.place_file = self.folder / "interfield-place"  # the path that the ports and password belong to
        self.conf = self.folder / "conf" / "neo4j.conf"
        self.data = self.folder / "data"
        self.restored_mark = self.data / "restored"  # the next start makes the login anew, and removes it
        self.log = self.folder / "logs" / "console.log"
        self.password_file = self.folder / "password"
        self.next_password_file = self.folder / "password.next"  # there while the password is changed
        self.ports_file = self.folder / "ports.json"
        self.pid_file = self.folder / "pid"  # written only once the server has answered a query
        self.lock_file = self.folder / "lock"  # held while the server is started or stopped
        self.scratch_folder = self.folder / "interfield-scratch"
        self.scratch_lock = self.folder / "scratch.lock"  # held while the scratch folder is in use
        self.cut_logs = self.folder / "cut-logs"  # what recovery has cut from a damaged transaction log

    def claim(self) -> None:
        """Create the folder, or check that Interfield did. One that holds a user's own files is refused."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        files = set(self.folder.iterdir()) - {self.lock_file}
        if not files:
            self.settle()
        elif not (
            self.place_file in files
            # A folder without a recorded place is known by what a start or a restore left in it.
            or self.restored_mark.exists()
            or (self.conf.is_file() and self.conf.read_bytes().startswith(CONF_HEADING.encode()))
        ):
            raise UnavailableError(
                f"The local Neo4j needs the folder {self.folder}, which holds files that are not "
                "Interfield's. They were left untouched.",
                Cure.CHOOSE_HOME,
            )

    @contextmanager
    def scratch(self) -> Iterator["Home"]:
        """Yield an empty folder for a second graph, and delete it afterwards. The caller must be alone."""
        from filelock import FileLock

        scratch = Home(self.scratch_folder)
        with FileLock(self.scratch_lock):
            shutil.rmtree(scratch.folder, ignore_errors=True)
            scratch.folder.mkdir(mode=0o700)
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch.folder, ignore_errors=True)

    def earlier_data(self) -> list[Path]:
        """Return the graphs that restores have set aside, and the pieces that were cut from damaged logs."""
        return sorted([*self.folder.glob("data-before-*"), *self.cut_logs.glob("*.zip")])

    def is_settled(self) -> bool:
        """Whether the ports and password were chosen at this path. If not, they may be another server's."""
        return self.place_file.exists() and self.place_file.read_bytes() == os.fsencode(self.folder)

    def settle(self) -> None:
        """Record that the ports and password belong to this path."""
        self.place_file.write_bytes(os.fsencode(self.folder))

    def has_opened(self) -> bool:
        """Whether a start has got far enough to leave a system database, which holds the login."""
        return (self.data / "databases" / "neo4j").exists() and not self.restored_mark.exists()

    def pid(self) -> int | None:
        """Return the id of the last process that came up. It may be gone, or be another program's by now."""
        try:
            return int(self.pid_file.read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return None

    def ports(self) -> Ports | None:
        """Return the ports of the last start."""
        try:
            return Ports(**json.loads(self.ports_file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def address(self, ports: Ports) -> Address:
        """Return the address on ``ports``, with the stored password."""
        try:
            password = self.password_file.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            raise self.lost_password() from None
        return Address(ports.uri, USERNAME, password)

    def failure(self, what: str) -> UnavailableError:
        """Return an error that says ``what`` the server did, and points to its log."""
        return UnavailableError(
            f"The local Neo4j {what}. Mend what {self.log} reports and try again, "
            "or name another server in NEO4J_URI."
        )

    def lost_password(self) -> UnavailableError:
        return UnavailableError(
            f"The local Neo4j's password is not in {self.password_file}. Put it back there, restore a "
            f"backup, or stop the server and move {self.folder} away to begin anew."
        )


def write_privately(file: Path, text: str) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    with whole_file(file, private=True) as stream:
        stream.write(text.encode())
