"""Collects the calls that many threads make at once into batches, which cost less than single calls."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

A = TypeVar("A")
T = TypeVar("T")


class Batcher(Generic[A, T]):
    """Turns a function of a list into a function of one item, which threads may call at the same time.

    Up to ``at_a_time`` callers each run ``function`` on up to ``most`` waiting items, while the others wait
    for their results. A single caller is served at once.

    >>> Batcher(lambda numbers: [-number for number in numbers], 16)(3)
    -3
    """

    def __init__(self, function: Callable[[list[A]], Sequence[T]], most: int, at_a_time: int = 2) -> None:
        """Two batches at a time are enough: one runs Python while the other runs a kernel without the GIL."""
        self._function, self._most, self._at_a_time = function, most, at_a_time
        self._waiting: list[tuple[A, Future[T]]] = []
        self._running, self._changed = 0, threading.Condition()

    def __call__(self, item: A) -> T:
        own: Future[T] = Future()
        with self._changed:
            self._waiting.append((item, own))
        while batch := self._next_batch(own):
            try:
                for (_, future), result in zip(batch, self._function([one for one, _ in batch]), strict=True):
                    future.set_result(result)
            except BaseException as error:
                for _, future in batch:
                    future.set_exception(error)
            finally:
                with self._changed:
                    self._running -= 1
                    self._changed.notify_all()
        return own.result()

    def _next_batch(self, own: Future[T]) -> list[tuple[A, Future[T]]]:
        """Wait until the caller's result is there, or there is a batch for them to do."""
        with self._changed:
            self._changed.wait_for(lambda: own.done() or (self._waiting and self._running < self._at_a_time))
            if own.done():
                return []
            self._running += 1
            batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
            return batch
