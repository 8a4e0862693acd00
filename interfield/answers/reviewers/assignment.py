"""Sharing proposals among reviewers so that the sum of affinities is greatest.

Few pairs of a proposal and a reviewer matter, so a linear programme is solved on each proposal's best few.
The duals then say which other pairs would gain, until none would. It is a transportation problem, and has a
whole solution, unless co-authors are kept apart. Then a proposal takes at most one of each clique of
co-authors, and an integer programme settles whatever the linear one left split.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import OptimizeResult, linprog
from scipy.sparse import csr_array, eye_array, hstack, vstack

from interfield.corpus.arrays import Floats, Indices, Mask, incidence

_SPARE = 5
_TOLERANCE = 1e-7
_MOST_NODES = 200
"""Where the integer programme's search ends. A limit on its time would make the answer vary."""


def enough_candidates(proposals: int, each: int, most_load: int, coauthors: csr_array | None = None) -> int:
    """How many of a proposal's best can matter.

    The others' reviews fill only so many people, and its own reviewers bar only their co-authors.
    """
    barred = 0 if coauthors is None else (each - 1) * int(np.diff(coauthors.indptr).max())
    return each + each * (proposals - 1) // most_load + barred


def assign(
    people: Indices, affinities: Floats, each: int, most_load: int, coauthors: csr_array | None = None
) -> Mask:
    """Choose ``each`` in a row where that can be done. Rows are proposals, best first, padded with -1.

    ``coauthors``, people by people, has those who may not share a proposal.
    """
    offered = people >= 0
    tried = offered & (np.arange(people.shape[1]) < each + _SPARE)
    while True:
        programme = _Programme(tried, people, affinities, each, most_load, coauthors)
        relaxed = programme.solve()
        prices = relaxed.eqlin.marginals[:, None] + relaxed.ineqlin.marginals[people]
        gains = (affinities + prices) * (offered & ~tried)
        if gains.max(initial=0) > _TOLERANCE:
            more = (gains >= _floors(gains, tried.sum(axis=1) + 1)) & (gains > _TOLERANCE)
        else:
            chosen = programme.rounded(relaxed)
            more = offered & ~tried & (chosen.sum(axis=1) < each)[:, None] & programme.is_split(relaxed)
            if not more.any():
                return chosen
        tried = tried | more


def _floors(gains: Floats, counts: Indices) -> Floats:
    """Return the least of the so many greatest in each row, as a column."""
    places = np.maximum(gains.shape[1] - counts, 0)[:, None]
    return np.take_along_axis(np.sort(gains, axis=1), places, axis=1)


@dataclass(frozen=True)
class _Programme:
    """Its variables are the ``tried`` pairs, and then the number of each proposal's empty seats."""

    tried: Mask
    people: Indices
    affinities: Floats
    each: int
    most_load: int
    coauthors: csr_array | None

    def solve(self, whole: bool = False) -> OptimizeResult:
        """A seat may stay empty, at a cost that outweighs any reshuffle which would fill it."""
        proposals, pairs = len(self.tried), int(self.tried.sum())
        ones, columns = np.ones(pairs), np.arange(pairs)
        seats = csr_array((ones, (np.nonzero(self.tried)[0], columns)), shape=(proposals, pairs))
        shape = (max(int(self.people.max()), 0) + 1, pairs + proposals)
        loads = csr_array((ones, (self.people[self.tried], columns)), shape=shape)
        return linprog(
            np.concatenate([-self.affinities[self.tried], np.full(proposals, proposals * self.each + 1.0)]),
            A_ub=vstack([loads, incidence(self._cliques, pairs + proposals)]),
            b_ub=np.repeat([self.most_load, 1], [shape[0], len(self._cliques)]),
            A_eq=hstack([seats, eye_array(proposals)]),
            b_eq=np.full(proposals, self.each),
            bounds=[(0, 1)] * pairs + [(0, None)] * proposals,
            method="highs" if whole else "highs-ds",
            integrality=int(whole),
            options={"mip_max_nodes": _MOST_NODES} if whole else {},
        )

    def is_split(self, solution: OptimizeResult) -> bool:
        return not np.allclose(solution.x, solution.x.round(), atol=1e-6)

    def rounded(self, relaxed: OptimizeResult) -> Mask:
        solution, chosen = self.solve(whole=True) if self.is_split(relaxed) else relaxed, self.tried.copy()
        chosen[self.tried] = solution.x[: self.tried.sum()] > 0.5
        return chosen

    @cached_property
    def _cliques(self) -> list[list[int]]:
        """Sets of variables, of which at most one may be chosen."""
        found: list[list[int]] = []
        if self.coauthors is not None:
            counts = self.tried.sum(axis=1)
            for people, tried, start in zip(self.people, self.tried, counts.cumsum() - counts, strict=True):
                ties = self.coauthors[people[tried]][:, people[tried]].toarray()
                found += [[start + at for at in clique] for clique in _covering_cliques(ties)]
        return found


def _covering_cliques(ties: Mask) -> Iterator[list[int]]:
    """Yield maximal cliques of a graph, until each of its edges is in one. Sets of nodes are bit fields.

    >>> list(_covering_cliques(np.array([[0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]], bool)))
    [[0, 1, 2], [2, 3]]
    """
    rows = np.packbits(ties & ~np.eye(len(ties), dtype=bool), axis=1, bitorder="little")
    neighbours = [int.from_bytes(row.tobytes(), "little") for row in rows]
    uncovered = neighbours.copy()
    for node in range(len(ties)):
        while uncovered[node]:
            clique, common = [node], neighbours[node]
            while common:
                wanted = common & uncovered[node] or common
                clique.append((wanted & -wanted).bit_length() - 1)
                common &= neighbours[clique[-1]]
            members = sum(1 << member for member in clique)
            for member in clique:
                uncovered[member] &= ~members
            yield clique
