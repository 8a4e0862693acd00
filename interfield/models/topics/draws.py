"""Random draws inside a kernel."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from interfield.models.kernels import step
from interfield.models.simd import (
    LANES,
    Floats,
    Lanes,
    count_within,
    lane_of,
    load,
    running_sums,
    spread,
    within,
)

Dice = NDArray[np.uint64]
"""The state of a SplitMix64 generator. Calling NumPy's would cost as much as weighing the topics."""


def dice(random: Generator) -> Dice:
    """The first number is the state. The rest keep another thread's dice out of its cache line."""
    return random.integers(2**64, size=16, dtype=np.uint64)


@step
def uniforms(state: Dice) -> tuple[np.float32, np.float32]:
    """Two numbers from 0 up to 1."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    high, low, unit = (
        np.int32(bits >> np.uint64(40)),
        np.int32(bits & np.uint64(0xFFFFFF)),
        np.float32(2**-24),
    )
    return np.float32(high) * unit, np.float32(low) * unit


@step
def total(masses: Lanes) -> np.float32:
    return lane_of(running_sums(masses), LANES - 1)


@step
def draw(sums: Floats, size: int, masses: Lanes, target: np.float32) -> np.uint32:
    """One of ``size`` weights, by where ``target`` falls in their total. No branch depends on them.

    The weights stand in rows of ``LANES``. ``sums`` holds the running sums down each lane, and ``masses``
    is its last row. First a lane is drawn, and then a row within it.
    """
    ends = running_sums(masses)
    lane = min(count_within(ends, spread(target)), LANES - 1)
    rests, rows = spread(target) - (ends - masses), spread(0)
    for at in range(0, size - LANES, LANES):
        rows = rows + within(load(sums, at), rests)
    # Rounding may point past the end.
    return np.uint32(min(int(lane_of(rows, lane)) * LANES + lane, size - 1))
