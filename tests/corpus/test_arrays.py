import numpy as np
import pytest

from interfield.corpus.arrays import largest


@pytest.mark.parametrize("count", [1, 7, 400])
@pytest.mark.parametrize("positive", [0.001, 0.5, 1])
def test_the_largest_are_those_of_a_full_sort(count, positive):
    random = np.random.default_rng(0)
    scores = random.integers(1, 300, 20_000) * (random.random(20_000) < positive) / 7

    expected = [place for place in np.argsort(-scores, kind="stable")[:count] if scores[place] > 0]
    assert largest(scores, count).tolist() == expected
