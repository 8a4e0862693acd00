"""A server's own folder, and the few facts about the server that are kept in it."""

import json
from pathlib import Path
from typing import NamedTuple

from interfield.errors import UnavailableError
from interfield.graph.database import Address
from interfield.io.saving import whole_file

LOOPBACK = "127.0.0.1"
USERNAME = "neo4j"


class Ports(NamedTuple):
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
        self.conf = self.folder / "conf"
        self.data = self.folder / "data"
        self.restored_mark = self.data / "restored"  # there until a restored graph's first start
        self.log = self.folder / "logs" / "console.log"
        self.password_file = self.folder / "password"
        self.ports_file = self.folder / "ports.json"
        self.pid_file = self.folder / "pid"  # written only once the server has answered a query
        self.lock_file = self.folder / "lock"  # held while the server is started or stopped

    def has_opened(self) -> bool:
        """Whether a start has got far enough to leave a system database, which holds the login."""
        return (self.data / "databases" / "neo4j").exists() and not self.restored_mark.exists()

    def pid(self) -> int | None:
        """The id of the last process that came up. It may be gone, or be another program's by now."""
        try:
            return int(self.pid_file.read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def ports(self) -> Ports | None:
        """The ports of the last start."""
        try:
            return Ports(**json.loads(self.ports_file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def address(self, ports: Ports) -> Address:
        try:
            password = self.password_file.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            raise self.lost_password() from None
        return Address(ports.uri, USERNAME, password)

    def failure(self, what: str) -> UnavailableError:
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
    with whole_file(file, private=True) as stream:
        stream.write(text.encode())
