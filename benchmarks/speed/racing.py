"""Two contestants, timed in turn."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import median
from typing import Self

Contestant = Callable[[], float]
"""Does the work once, and says what it cost in seconds."""


@dataclass(frozen=True)
class Result:
    work: str
    peer: str
    target: float
    """The least that the peer's time should be, as a multiple of ours."""
    ours: list[float]
    theirs: list[float]
    note: str = ""

    def noting(self, note: str) -> Self:
        return replace(self, note=note)

    def __str__(self) -> str:
        ratios = [theirs / ours for ours, theirs in zip(self.ours, self.theirs, strict=True)]
        verdict = "met" if median(ratios) >= self.target else "MISSED"
        return (
            f"{self.work}, beside {self.peer}\n"
            f"  {median(ratios):.2f} times as fast ({min(ratios):.2f} to {max(ratios):.2f} in {len(ratios)} "
            f"rounds): {_duration(median(self.ours))} against {_duration(median(self.theirs))}. "
            f"Target {self.target:.2g}: {verdict}." + f"\n  {self.note}" * bool(self.note)
        )


def race(work: str, ours: Contestant, peer: str, theirs: Contestant, target: float, rounds: int) -> Result:
    """They take turns at going first, so that a machine which warms up or slows down favours neither."""
    times: tuple[list[float], list[float]] = ([], [])
    for number in range(rounds):
        for side in (number % 2, 1 - number % 2):
            times[side].append((ours, theirs)[side]())
    return Result(work, peer, target, *times)


def timed(function: Callable[[], object], each_of: int = 1) -> Contestant:
    """A function's seconds on the clock, shared among the things that it does."""

    def seconds() -> float:
        start = time.perf_counter()
        function()
        return (time.perf_counter() - start) / each_of

    return seconds


def _duration(seconds: float) -> str:
    units = [(1, "s"), (1e-3, "ms"), (1e-6, "µs")]
    size, name = next((unit for unit in units if seconds >= unit[0]), (1e-9, "ns"))
    return f"{seconds / size:.3g} {name}"
