"""The assignment against an integer programme over every pair."""

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, milp

from interfield.answers.reviewers.assignment import assign, enough_candidates


@pytest.mark.parametrize("seed", range(25))
def test_it_fills_the_most_seats_and_then_has_the_greatest_affinity(seed):
    random = np.random.default_rng(seed)
    proposals, panel, each, load = 14, 30, int(random.integers(1, 4)), int(random.integers(1, 4))
    affinities = random.random(panel) * 0.8 + random.random((proposals, panel)) * 0.2
    free = random.random((proposals, panel)) < random.choice([0.1, 0.9])
    order = np.argsort(-affinities * free, axis=1)[:, : enough_candidates(proposals, each, load)]
    people = np.where(np.take_along_axis(free, order, 1), order, -1)
    listed = np.take_along_axis(affinities * free, order, 1)

    chosen = assign(people, listed, each, load)

    assert chosen.sum(axis=1).max() <= each
    assert np.bincount(people[chosen]).max() <= load
    seats = LinearConstraint(np.kron(np.eye(proposals), np.ones(panel)), ub=each)
    loads = LinearConstraint(np.tile(np.eye(panel), proposals), ub=load)
    best = milp(-(100 + affinities).ravel(), constraints=[seats, loads], bounds=(0, free.ravel()))
    assert (100 + listed[chosen]).sum() == pytest.approx(-best.fun)
