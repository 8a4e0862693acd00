"""``Workspace``, the Python API. Its methods are in ``methods/``, with a module for each kind of task."""

from typing import TYPE_CHECKING, Self

from interfield.graph.database import Address
from interfield.progress import Progress, silent
from interfield.workspace.methods.asking import AskingMethods
from interfield.workspace.methods.base import AnyPath
from interfield.workspace.methods.calls import CallMethods
from interfield.workspace.methods.citations import CitationMethods
from interfield.workspace.methods.correcting import CorrectionMethods
from interfield.workspace.methods.fetching import FetchMethods
from interfield.workspace.methods.fields import FieldMethods
from interfield.workspace.methods.files import FileMethods
from interfield.workspace.methods.lookup import LookupMethods
from interfield.workspace.methods.training import TrainingMethods
from interfield.workspace.methods.updating import UpdateMethods
from interfield.workspace.store.connection import Connection, home_folder

if TYPE_CHECKING:
    from interfield.workspace.jobs.queue import Queue


class Workspace(
    AskingMethods,
    CallMethods,
    CitationMethods,
    CorrectionMethods,
    FetchMethods,
    FieldMethods,
    FileMethods,
    TrainingMethods,
    UpdateMethods,
    LookupMethods,
):
    """A bibliography in Neo4j, its model, and the answers that they give. Threads may share one.

    The database is ``address``, else the one in ``NEO4J_URI``, else a private server in ``home``, which is
    started when first needed. ``home`` defaults to ``INTERFIELD_HOME``, else the user's data folder.
    In the examples, ``workspace`` has loaded and learned ``papers``, a file of 300 generated papers.
    """

    def __init__(
        self, home: AnyPath | None = None, *, address: Address | None = None, progress: Progress = silent
    ) -> None:
        super().__init__(Connection(home_folder(home), address or Address.from_environment(), progress))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _queue(self) -> "Queue":
        from interfield.workspace.jobs.queue import Queue

        return Queue(self._connection.home, self._connection.address)
