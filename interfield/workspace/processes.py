"""Further Python processes on this machine, for work that threads would only take turns at."""

import atexit
import gc
import os
import signal
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager

from interfield.errors import InterfieldError

_MOST_PROCESSES = 4


def collect_seldom() -> None:
    """A bibliography is millions of objects with no cycles, which the collector would search in vain."""
    gc.set_threshold(100_000, 50, 100)
    atexit.register(gc.freeze)  # Python's last search, as it exits, would take up to half a second.


def process_count() -> int:
    return min(os.cpu_count() or 1, _MOST_PROCESSES)


@contextmanager
def local_processes(most: int) -> Iterator[Executor]:
    """Yield an executor whose processes are killed when the block ends.

    They are loky's, which unlike the standard library's do not run a user's script again when they start.
    """
    from loky import ProcessPoolExecutor

    # Loky replaces a process that has grown much, as one does whose caches fill. That loses no work.
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted) while", module="loky")
    pool = ProcessPoolExecutor(min(most, process_count()), initializer=start_worker, initargs=[os.getpid()])
    try:
        yield pool
    except BrokenExecutor as error:
        raise InterfieldError(
            "One of Interfield's processes has died, perhaps for lack of memory. Load fewer files at a time."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def start_worker(parent: int) -> None:
    """Make a process ignore Ctrl-C, and exit when its parent does, even if that is killed."""
    import psutil
    from threadpoolctl import threadpool_limits

    def follow() -> None:
        try:
            psutil.Process(parent).wait()
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    threadpool_limits(1)
    threading.Thread(target=follow, daemon=True).start()
