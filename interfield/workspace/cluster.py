"""A Dask cluster as an executor."""

import logging
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from types import TracebackType
from typing import Any, Literal, TypeVar

from interfield.errors import InterfieldError, UnavailableError

T = TypeVar("T")

log = logging.getLogger("interfield")

_CONNECT_SECONDS = 10


class Cluster(Executor):
    """Runs tasks on the workers of a Dask scheduler. Use it in a ``with`` block.

    A function is sent once, with all that it holds, however many tasks call it. The scheduler keeps it and
    each task's arguments, so the tasks of a worker that dies are run again by another.
    """

    def __init__(self, scheduler: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise InterfieldError("A cluster needs Dask, which Interfield's extra `cluster` has.") from error
        self._scheduler = scheduler
        self._lost_task_errors = (
            distributed.KilledWorker,
            distributed.comm.core.CommClosedError,
            CancelledError,
        )
        try:
            self._client: Any = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UnavailableError(
                f"No Dask scheduler answers at {scheduler}. Give the address that `dask scheduler` prints."
            ) from error
        self._executor: Executor = self._client.get_executor()
        self._sent: dict[Callable[..., Any], Any] = {}
        self._sending = threading.Lock()
        self._check_workers()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        import dask

        # Pickled here, or Dask would search the arguments for its own kinds of task.
        with self._sending, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            if fn not in self._sent:
                self._sent[fn] = self._client.submit(pickle.loads, pickle.dumps(fn), pure=False)
            return self._executor.submit(_call, self._sent[fn], pickle.dumps((args, kwargs)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Leave the cluster, which keeps running."""
        self._executor.shutdown(wait and not cancel_futures)
        self._client.close()

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> Literal[False]:
        self.shutdown(cancel_futures=error is not None)
        if isinstance(error, self._lost_task_errors):
            raise UnavailableError(
                f"The cluster at {self._scheduler} lost a task: its scheduler stopped, or several workers "
                "died of it, as when they lack memory. See their logs, and try again."
            ) from error
        return False

    def _check_workers(self) -> None:
        from importlib.metadata import version

        found = self._client.run(version, "interfield", on_error="return")
        if not found:
            log.warning("Waiting for a worker. Start one with `dask worker %s`.", self._scheduler)
        if outdated := [worker for worker, theirs in found.items() if theirs != version("interfield")]:
            self.shutdown()
            raise UnavailableError(
                f"The worker at {outdated[0]} lacks Interfield {version('interfield')}. Install it on each."
            )


def _call(function: Callable[..., T], arguments: bytes) -> T:
    args, kwargs = pickle.loads(arguments)
    return function(*args, **kwargs)
