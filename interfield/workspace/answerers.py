"""Worker processes that answer questions for a busy server. They all map the same cached arrays."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from interfield.errors import InterfieldError
from interfield.graph.database import Address
from interfield.models.walk.random_walk import AT_ONCE
from interfield.schema.answers import Answer
from interfield.schema.queries import Query
from interfield.workspace.batching import Batcher
from interfield.workspace.processes import process_count, start_worker
from interfield.workspace.workspace import Workspace

_SMALLEST_BATCH = 4
"""A smaller batch is answered by the server's own process, so a quiet server starts no workers."""


@contextmanager
def answering_in_processes(workspace: Workspace) -> Iterator[None]:
    """Send a workspace's large batches to other processes. If one of those dies, new ones are started."""
    count, connection = process_count(), workspace._connection

    def new_pool() -> ProcessPoolExecutor:
        """Not loky's, which would take the arrays that a process maps for a leak, and restart it."""
        return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), start_worker, (os.getpid(),))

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


def _answer(home: Path, address: Address | None, queries: list[Query]) -> list[Answer | InterfieldError]:
    return _workspace(home, address)._answer_batch(queries)


@cache
def _workspace(home: Path, address: Address | None) -> Workspace:
    return Workspace(home, address=address)
