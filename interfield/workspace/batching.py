"""Calls from many threads, done together by a few of them."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

A = TypeVar("A")
T = TypeVar("T")


class Batcher(Generic[A, T]):
    """A caller who finds room does the ``job`` for up to ``most`` of those who wait. A lone one never waits.

    >>> Batcher(lambda numbers: [-number for number in numbers], 16)(3)
    -3
    """

    def __init__(self, job: Callable[[list[A]], Sequence[T]], most: int, at_a_time: int = 2) -> None:
        """Of two batches one is in Python while the other is in a kernel. More would only wait for Python."""
        self._job, self._most, self._at_a_time = job, most, at_a_time
        self._waiting: list[tuple[A, Future[T]]] = []
        self._running, self._changed = 0, threading.Condition()

    def __call__(self, item: A) -> T:
        own: Future[T] = Future()
        with self._changed:
            self._waiting.append((item, own))
        while batch := self._next_batch(own):
            try:
                for (_, future), result in zip(batch, self._job([one for one, _ in batch]), strict=True):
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
