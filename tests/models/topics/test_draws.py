import numba
import numpy as np
import pytest

from interfield.models.simd import LANES, aligned, load, padded, step
from interfield.models.topics.sampling import draw, random_state, total, uniforms


@pytest.fixture(scope="module")
def count_draws():
    @step
    def one(sums, size, share):
        masses = load(sums, len(sums) - LANES)
        return draw(sums, size, masses, share * total(masses))

    @numba.njit
    def count(sums, size, shares):
        counts = np.zeros(size)
        for share in shares:
            counts[one(sums, size, share)] += 1
        return counts

    return count


@pytest.mark.parametrize("size", [1, 5, LANES, LANES + 1, 128, 131])
def test_each_weight_gets_its_share_of_the_targets(count_draws, size):
    random = np.random.default_rng(size)
    weights = random.random(size) * (np.arange(size) % 3 != 1)
    sums = aligned(aligned(weights, padded(size)).reshape(-1, LANES).cumsum(axis=0).ravel())
    shares = ((np.arange(100_000) + 0.5) / 100_000).astype(np.float32)

    assert count_draws(sums, size, shares) == pytest.approx(100_000 * weights / weights.sum(), abs=1.1)


def test_the_dice_are_even_and_independent():
    @numba.njit
    def throw(state):
        return [uniforms(state) for _ in range(50_000)]

    throws = np.array(throw(random_state(np.random.default_rng(0))))
    assert 0 <= throws.min() < throws.max() < 1
    for one, other in [throws.T, (throws[1:, 0], throws[:-1, 0])]:
        cells = np.histogram2d(one, other, 5, [[0, 1], [0, 1]])[0]
        assert cells.ravel() == pytest.approx([2_000] * 25, rel=0.1)
