"""Worker processes that answer questions for a busy server. They all map the same cached arrays."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from interfield.errors import InterfieldError
from interfield.graph.database import Address
from interfield.models.walk.random_walk import AT_ONCE
from interfield.schema.answers import Answer
from interfield.schema.queries import Query
from interfield.workspace.batching import Batcher
from interfield.workspace.workspace import Workspace

_MOST_PROCESSES = 4
_SMALLEST_BATCH = 4
"""A smaller batch is answered by the server's own process, so a quiet server starts no workers."""


@contextmanager
def answering_in_processes(workspace: Workspace) -> Iterator[None]:
    """Send a workspace's large batches to other processes. If one of those dies, new ones are started."""
    count, connection = min(os.cpu_count() or 1, _MOST_PROCESSES), workspace._connection

    def new_pool() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)

    pools = [new_pool()]

    def answer(queries: list[Query]) -> list[Answer | InterfieldError]:
        if len(queries) >= _SMALLEST_BATCH:
            connection.state()  # Or a new process would start a private server that was stopped on purpose.
            try:
                return (
                    (pool := pools[-1]).submit(_answer, connection.home, connection.address, queries).result()
                )
            except BrokenExecutor:
                if pool is pools[-1]:
                    pools.append(new_pool())
        return workspace._answer_batch(queries)

    former, workspace._batcher = workspace._batcher, Batcher(answer, AT_ONCE, count + 1)
    try:
        yield
    finally:
        workspace._batcher = former
        for pool in pools:
            pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Make a worker ignore Ctrl-C, and exit when the server does, even if the server is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1)
    threading.Thread(target=wait, daemon=True).start()


def _answer(home: Path, address: Address | None, queries: list[Query]) -> list[Answer | InterfieldError]:
    return _workspace(home, address)._answer_batch(queries)


@cache
def _workspace(home: Path, address: Address | None) -> Workspace:
    return Workspace(home, address=address)
