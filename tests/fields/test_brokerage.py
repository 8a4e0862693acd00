"""Brokerage against a count of every pair."""

from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array

from interfield.fields.bridges import measures


@pytest.mark.parametrize("paths_at_once", [1, 20, 10**6])
@pytest.mark.parametrize("seed", range(5))
def test_batches_of_any_size_give_what_enumeration_does(seed, paths_at_once, monkeypatch):
    monkeypatch.setattr(measures, "PATHS_AT_ONCE", paths_at_once)
    random = np.random.default_rng(seed)
    ties = np.triu(random.integers(1, 4, (40, 40)) * (random.random((40, 40)) < 0.15), 1)
    ties += ties.T
    homes = random.integers(0, 4, 40)
    ours, expected = np.flatnonzero(homes == 0), np.zeros((40, 2))
    for one, other in product(ours, np.flatnonzero(np.isin(homes, [1, 2]))):
        common = np.flatnonzero(ties[one] * ties[other])
        if len(common) and not ties[one, other]:
            expected[common, homes[other] - 1] += 1 / len(common)

    found = measures.brokerage(csr_array(ties), ours, csr_array(np.eye(4)[homes][:, 1:3]), csr_array(ties))

    assert expected.any()
    np.testing.assert_allclose(found.toarray(), expected)
