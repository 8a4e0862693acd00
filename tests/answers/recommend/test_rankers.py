"""A stored ranker that this version cannot use is refused with a cure."""

import numpy as np
import pytest

from interfield.errors import Cure, NotReadyError
from interfield.models.ranker.rankers import BIAS, Ranker

FEATURES = {"walk": np.log([1.0, 3.0]), "venues": np.zeros(2)}


def test_a_ranker_may_weigh_fewer_features_than_there_are():
    assert Ranker({"walk": [1, 1], BIAS: [0, 0]}).shares(FEATURES) == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize(
    "weights",
    [
        {"walk": [1, 1], "meaning": [1, 1], BIAS: [0, 0]},
        {"walk": [1, 1], "venues": [1, 1]},
        {BIAS: [0, 0]},
        {"walk": [1, 1], "venues": [1], BIAS: [0, 0]},
        {"walk": [1, 1], BIAS: [0]},
        {"walk": [], BIAS: []},
        {"walk": 1, BIAS: 0},
        {"walk": ["1"], BIAS: [0]},
        {"walk": [None], BIAS: [0]},
        {"walk": [float("nan")], BIAS: [0]},
        [[1, 1]],
    ],
)
def test_unusable_weights_ask_for_training(weights):
    with pytest.raises(NotReadyError, match="newer version") as caught:
        Ranker(weights).shares(FEATURES)
    assert caught.value.cure is Cure.TRAIN
