"""Further Python processes on this machine, for work that threads would only take turns at."""

import gc
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager

import psutil
from threadpoolctl import threadpool_limits

_MOST_PROCESSES = 4


def process_count() -> int:
    return min(os.cpu_count() or 1, _MOST_PROCESSES)


def process_pool(count: int) -> Executor:
    """Loky's processes, unlike the standard library's, do not run a user's script again when they start."""
    from loky import ProcessPoolExecutor

    pool: Executor = ProcessPoolExecutor(
        count, initializer=_start, initargs=(os.getpid(), gc.get_threshold())
    )
    return pool


@contextmanager
def local_processes(most: int) -> Iterator[Executor]:
    """Yield an executor whose processes are killed when the block ends."""
    pool = process_pool(min(most, process_count()))
    try:
        yield pool
    except BrokenExecutor as error:  # The system kills a process that takes too much.
        raise MemoryError from error
    finally:
        pool.shutdown(kill_workers=True)  # type: ignore[call-arg]


def _start(parent: int, collection_thresholds: tuple[int, int, int]) -> None:
    """Make a process ignore Ctrl-C, and exit when its parent does, even if that is killed."""

    def follow() -> None:
        try:
            psutil.Process(parent).wait()
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*collection_thresholds)
    threadpool_limits(1)
    threading.Thread(target=follow, daemon=True).start()
