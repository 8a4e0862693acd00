"""How long operations say where they are. Notices and warnings go to the ``interfield`` logger instead."""

from typing import Protocol


class Progress(Protocol):
    """Called as a task advances. A task is known by its name, and ends when ``done`` reaches ``total``."""

    def __call__(self, task: str, done: int, total: int, note: str = "") -> None: ...


def silent(task: str, done: int, total: int, note: str = "") -> None:
    """Report nothing."""
