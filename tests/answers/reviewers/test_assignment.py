"""The assignment against an integer programme over every pair."""

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import csr_array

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


@pytest.mark.parametrize("seed", range(12))
def test_coauthors_never_share_a_proposal_and_no_seat_is_lost_to_that_needlessly(seed):
    random = np.random.default_rng(seed)
    proposals, panel, each, load = 4, 24, 3, int(random.integers(1, 3))
    affinities = random.random(panel) * 0.8 + random.random((proposals, panel)) * 0.2
    teams = random.random((random.choice([8, 30]), panel)) < 0.2
    coauthors = csr_array(teams.T @ teams)
    people = np.argsort(-affinities, axis=1)[:, : enough_candidates(proposals, each, load, coauthors)]
    listed = np.take_along_axis(affinities, people, 1)

    chosen = assign(people, listed, each, load, coauthors)

    assert all(teams[:, row[taken]].sum(axis=1).max() <= 1 for row, taken in zip(people, chosen, strict=True))
    assert np.bincount(people[chosen]).max() <= load
    seats = LinearConstraint(np.kron(np.eye(proposals), np.ones(panel)), ub=each)
    loads = LinearConstraint(np.tile(np.eye(panel), proposals), ub=load)
    apart = LinearConstraint(np.kron(np.eye(proposals), teams), ub=1)
    best = milp(-(100 + affinities).ravel(), constraints=[seats, loads, apart], bounds=(0, 1), integrality=1)
    assert (100 + listed[chosen]).sum() == pytest.approx(-best.fun, abs=0.2)
