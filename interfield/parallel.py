"""Doing several things at once: a function over many inputs, or one piece of work beside another."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from interfield.progress import Progress, silent

A = TypeVar("A")
T = TypeVar("T")


def in_order(
    function: Callable[[A], T], inputs: Iterable[A], executor: Executor | None, ahead: int = 64
) -> Iterator[Callable[[], T]]:
    """Yield for each input a callable that returns the function's result, or raises its error.

    Unlike ``Executor.map``, it holds only ``ahead`` inputs at a time, and one error does not end the rest.

    >>> [result() for result in in_order(abs, [-1, 2], None)]
    [1, 2]
    """
    if executor is None:
        yield from (partial(function, one) for one in inputs)
        return
    waiting: deque[Future[T]] = deque()
    try:
        for one in inputs:
            waiting.append(executor.submit(function, one))
            while waiting and (waiting[0].done() or len(waiting) > ahead):
                yield waiting.popleft().result
        while waiting:
            yield waiting.popleft().result
    finally:
        for future in waiting:
            future.cancel()


@contextmanager
def meanwhile(work: Callable[[Progress], T], progress: Progress = silent) -> Iterator[Callable[[], T]]:
    """Do some work in a thread during the block, and yield a callable that waits for its result.

    Its progress is shown only while that waits, since users see one task at a time. When the block ends,
    work that is unfinished is stopped at its next report, and an error that nobody waited for is dropped.

    >>> with meanwhile(lambda progress: 6 * 7) as result:
    ...     result()
    42
    """
    awaited, unwanted = threading.Event(), threading.Event()

    def report(task: str, done: int, total: int, note: str = "") -> None:
        if unwanted.is_set():
            raise CancelledError
        if awaited.is_set():
            progress(task, done, total, note)

    def result() -> T:
        awaited.set()
        return future.result()

    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(work, report)
        try:
            yield result
        finally:
            unwanted.set()
