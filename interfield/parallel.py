"""Running a function over many inputs, on an executor if there is one, a few inputs at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from typing import TypeVar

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
