"""What every part of the ``Workspace`` has: its connection, and the graph as it is now."""

import threading
from collections.abc import Callable
from os import PathLike
from typing import Self, TypeVar

from interfield.graph.database import Address
from interfield.progress import Progress, silent
from interfield.workspace.store.connection import Connection, home_folder
from interfield.workspace.store.snapshot import OvertakenError, Snapshot

T = TypeVar("T")


class Base:
    def __init__(
        self,
        home: str | PathLike[str] | None = None,
        *,
        address: Address | None = None,
        progress: Progress = silent,
    ) -> None:
        self._connection = Connection(home_folder(home), address or Address.from_environment(), progress)
        self._snapshot: Snapshot | None = None
        self._refreshing = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. A private server keeps running."""
        self._connection.close()
        self._snapshot = None

    def status(self) -> dict[str, bool]:
        """Whether anything is ``loaded`` and ``trained``. It raises if the database does not answer."""
        state = self._connection.state()
        return {"loaded": bool(state.revision), "trained": bool(state.model)}

    def _current(self, read: Callable[[Snapshot], T]) -> T:
        """Read from the graph as it is now, starting again if a writer gets in between."""
        while True:
            state = self._connection.state()
            with self._refreshing:
                if self._snapshot is None or self._snapshot.state != state:
                    self._snapshot = Snapshot(self._connection, state)
                try:
                    return read(self._snapshot)
                except OvertakenError:
                    continue
