"""Team formation as set cover, solved exactly as a mixed-integer program.

    maximise, in this order: needs covered, -members, Σ_needs best strength + TIE_POINTS · ties

Ids break a draw. Greedy choice would not do: the widest expert may be in no smallest team.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import block_array, csr_array, eye_array

from interfield.answers.teams.needs import Need
from interfield.corpus.arrays import Indices, Mask, incidence, largest
from interfield.corpus.corpus import Corpus
from interfield.errors import InterfieldError
from interfield.schema.queries import TeamQuery
from interfield.text.departments import departments_in

TIE_POINTS = 10
"""For a member within two steps of another, and as many again if the two have written together."""
_STRONGEST = 15
_OF_A_KIND = 3


@dataclass(frozen=True)
class Problem:
    """The shortlisted people in order of id, each of whom covers a need or is kept, and the constraints."""

    strengths: Indices
    """People by needs."""
    coauthors: Mask
    """People by people."""
    near: Mask
    """The same for those who are co-authors or share one."""
    departments: Mask
    """People by departments."""
    kept: Mask
    size: int
    min_departments: int

    def covered(self, team: Sequence[int]) -> Mask:
        return self.strengths[list(team)].sum(axis=0) > 0

    def points(self, team: Sequence[int]) -> int:
        """Score a team: its best member's strength for each need, plus each member's closest tie in it."""
        ties = sum(tie[np.ix_(team, team)].any(axis=1).sum() for tie in (self.coauthors, self.near))
        return int(self.strengths[list(team)].max(axis=0).sum() + TIE_POINTS * ties)

    def spans_enough(self, team: Sequence[int]) -> bool:
        return bool(self.departments[list(team)].any(axis=0).sum() >= self.min_departments)


def best_teams(problem: Problem) -> Iterator[list[int]]:
    """The best team, and then each time the best that covers as much and differs from all before.

    To differ is to keep fewer than half of a team's members, not counting those whom no team can do without.
    """
    able = problem.strengths > 0
    fixed = problem.kept | able[:, able.sum(axis=0) == 1].any(axis=1)
    earlier: list[list[int]] = []
    covered = 0
    while (team := _solve(problem, earlier)) and problem.covered(team).sum() >= covered:
        yield team
        covered = int(problem.covered(team).sum())
        earlier.append([person for person in team if not fixed[person]] or _unkept(problem, team))
        if not earlier[-1]:
            return


def alternate(problem: Problem, team: Sequence[int], member: int) -> int | None:
    """Return the best substitute for a member, among those who cover one of their needs, or None."""
    rest = [person for person in team if person != member]
    able = np.flatnonzero(problem.strengths @ problem.strengths[member]).tolist()
    return max(
        (person for person in able if person not in team and problem.spans_enough([*rest, person])),
        key=lambda person: (problem.covered([*rest, person]).sum(), problem.points([*rest, person])),
        default=None,
    )


def _unkept(problem: Problem, team: list[int]) -> list[int]:
    return [person for person in team if not problem.kept[person]]


def _solve(problem: Problem, earlier: list[list[int]]) -> list[int]:
    """The variables, from 0 to 1, say who is in the team, who answers for which need, who has a co-author in
    the team, who has someone near, and which departments are in it. Only the first have to be whole.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp

    (people, needs), departments = problem.strengths.shape, problem.departments.shape[1]
    who, what = np.nonzero(problem.strengths)
    each = eye_array(people, format="csr")
    taken = np.array([np.isin(np.arange(people), team) for team in earlier]).reshape(-1, people)
    rules = [  # Each is a row of blocks, one for each kind of variable, and the most that it may sum to.
        ([-each[who], eye_array(len(who)), None, None, None], 0),
        ([None, eye_array(needs, format="csr")[what].T, None, None, None], 1),
        ([-each, None, each, None, None], 0),
        ([-_sparse(problem.coauthors), None, each, None, None], 0),
        ([-each, None, None, each, None], 0),
        ([-_sparse(problem.near), None, None, each, None], 0),
        ([-_sparse(problem.departments.T), None, None, None, eye_array(departments)], 0),
        ([None, None, None, None, -_sparse(np.ones((1, departments), bool))], -problem.min_departments),
        ([_sparse(np.ones((1, people), bool)), None, None, None, None], problem.size),
        ([_sparse(taken), None, None, None, None], (taken.sum(axis=1) - 1) // 2),
    ]
    heights = [next(block.shape[0] for block in blocks if block is not None) for blocks, _ in rules]
    most = np.concatenate([np.broadcast_to(most, n) for (_, most), n in zip(rules, heights, strict=True)])

    # Each aim weighs more than all that the later ones can add up to.
    seat = int(problem.strengths.max(axis=0).sum()) + 2 * TIE_POINTS * problem.size + 1
    costs = np.concatenate(
        [
            seat + np.arange(people) / (people * problem.size),
            -seat * (problem.size + 1) - problem.strengths[who, what],
            np.full(2 * people, -TIE_POINTS),
            np.zeros(departments),
        ]
    )
    result = milp(
        costs,
        integrality=np.arange(len(costs)) < people,
        bounds=Bounds(np.pad(problem.kept, (0, len(costs) - people)), 1),
        constraints=LinearConstraint(block_array([blocks for blocks, _ in rules]), ub=most),
        options={"mip_rel_gap": 0},
    )
    if result.status not in (0, 2):  # Solved, or shown to have no solution.
        raise InterfieldError(f"The search for a team failed: {result.message} Ask for fewer needs.")
    return np.flatnonzero(result.x[:people] > 0.5).tolist() if result.success else []


def _sparse(mask: Mask) -> csr_array:
    return csr_array(mask, dtype=float)


def shortlist(
    corpus: Corpus, needs: list[Need], kept: list[int], query: TeamQuery
) -> tuple[Indices, Problem]:
    """Choose the people for the solver: the strongest by need, near those who are kept, and of each kind.

    A kind is a set of needs covered and, where they count, of departments. As every kind is listed, the cut
    never costs the first team a need or adds a seat to it.
    """
    able = np.flatnonzero(sum(need.strengths for need in needs))
    strengths = np.column_stack([need.strengths[able] for need in needs])
    departments = _departments(corpus) if query.min_departments else {}
    coauthors = corpus.coauthors[kept].indices
    near_kept = np.isin(able, np.append(coauthors, corpus.coauthors[coauthors].indices))

    listed = set(kept)
    for column in strengths.T:
        for scores in (column, column * near_kept):
            listed.update(able[largest(scores, _STRONGEST)].tolist())
    kinds = Counter[tuple[bytes, frozenset[str]]]()
    for place in np.argsort(-strengths.sum(axis=1), kind="stable"):
        kind = (strengths[place] > 0).tobytes(), departments.get(able[place], frozenset())
        kinds[kind] += 1
        if kinds[kind] <= _OF_A_KIND:
            listed.add(int(able[place]))

    people = np.array(sorted(listed))
    theirs = [departments.get(person, frozenset()) for person in people]
    names = sorted(frozenset().union(*theirs))
    ties = corpus.coauthors[people]
    direct = ties[:, people].toarray() > 0
    return people, Problem(
        strengths=np.column_stack([need.strengths[people] for need in needs]),
        coauthors=direct,
        near=(direct | ((ties @ ties.T).toarray() > 0)) & ~np.eye(len(people), dtype=bool),
        departments=incidence((map(names.index, own) for own in theirs), len(names)).toarray() > 0,
        kept=np.isin(people, kept),
        size=query.size or len(kept) + len(needs) + (query.min_departments or 0),
        min_departments=query.min_departments or 0,
    )


def _departments(corpus: Corpus) -> dict[int, frozenset[str]]:
    """Someone with a joint appointment is in both."""
    listed = zip(corpus.staff.authors.tolist(), corpus.staff.departments, strict=True)
    return {author: frozenset(departments_in(names)) for author, names in listed if names}
