"""What the methods of ``Workspace`` share: its connection, and its snapshots of the graph."""

from collections.abc import Callable
from functools import wraps
from os import PathLike
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshots

AnyPath: TypeAlias = str | PathLike[str]

P = ParamSpec("P")
T = TypeVar("T")
W = TypeVar("W", bound="WorkspaceBase")


class WorkspaceBase:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._snapshots = Snapshots(connection)

    def close(self) -> None:
        """Close the connections. A private server keeps running."""
        self._connection.close()
        self._snapshots.clear()


def writes(method: Callable[Concatenate[W, P], T]) -> Callable[Concatenate[W, P], T]:
    """Mark a method that changes the graph. A backup waits until it has returned."""

    @wraps(method)
    def guarded(workspace: W, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with workspace._connection.busy():
            return method(workspace, *args, **kwargs)

    return guarded
