"""Sharing proposals among reviewers so that the sum of affinities is greatest.

It is a transportation problem, so the linear programme has a whole solution. Few pairs matter, and it is
solved on each proposal's best few. The duals then say which other pairs would gain, until none would.
"""

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import csr_array, eye_array, hstack

from interfield.corpus.arrays import Floats, Indices, Mask

_SPARE = 5
_TOLERANCE = 1e-7


def enough_candidates(proposals: int, each: int, most_load: int) -> int:
    """How many of a proposal's best can matter: the others' reviews fill only so many people."""
    return each + each * (proposals - 1) // most_load


def assign(people: Indices, affinities: Floats, each: int, most_load: int) -> Mask:
    """Choose ``each`` in a row where that can be done. Rows are proposals, best first, padded with -1."""
    offered = people >= 0
    reviewers = np.unique(people, return_inverse=True)[1].reshape(people.shape)
    tried = offered & (np.arange(people.shape[1]) < each + _SPARE)
    while True:
        taken, proposal_prices, reviewer_prices = _solve(tried, reviewers, affinities, each, most_load)
        gains = (affinities + proposal_prices[:, None] + reviewer_prices[reviewers]) * (offered & ~tried)
        if gains.max(initial=0) <= _TOLERANCE:
            tried[tried] = taken
            return tried
        floors = np.sort(gains, axis=1)[:, -(each + _SPARE) :][:, :1]
        tried |= (gains >= floors) & (gains > _TOLERANCE)


def _solve(
    tried: Mask, reviewers: Indices, affinities: Floats, each: int, most_load: int
) -> tuple[Mask, Floats, Floats]:
    """A seat may stay empty, at a cost that outweighs any reshuffle which would fill it."""
    proposals, pairs, everyone = len(tried), int(tried.sum()), int(reviewers.max()) + 1
    ones, columns = np.ones(pairs), np.arange(pairs)
    seats = csr_array((ones, (np.nonzero(tried)[0], columns)), shape=(proposals, pairs))
    result = linprog(
        np.concatenate([-affinities[tried], np.full(proposals, proposals + 1.0)]),
        A_ub=csr_array((ones, (reviewers[tried], columns)), shape=(everyone, pairs + proposals)),
        b_ub=np.full(everyone, most_load),
        A_eq=hstack([seats, eye_array(proposals)]),
        b_eq=np.full(proposals, each),
        bounds=[(0, 1)] * pairs + [(0, None)] * proposals,
        method="highs-ds",
    )
    return result.x[:pairs] > 0.5, result.eqlin.marginals, result.ineqlin.marginals
