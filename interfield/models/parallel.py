"""How the work of a training is shared among threads, or among the workers of an executor."""

import os
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Self

from interfield.errors import InterfieldError


@dataclass(frozen=True)
class Parallel:
    threads: int = 1
    """A large sampler is shared among them, so their number is part of what a model depends on."""
    executor: Executor | None = None
    """If set, it runs the self-contained parts of training in place of threads. It changes no result."""

    def __post_init__(self) -> None:
        if self.threads < 1:
            raise InterfieldError(f"workers is {self.threads}. Give a whole number, 1 or more.")

    @classmethod
    def of(cls, workers: int | None, executor: Executor | None = None) -> Self:
        return cls((os.cpu_count() or 1) if workers is None else workers, executor)


SERIAL = Parallel()
