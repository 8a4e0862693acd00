"""The solver against enumeration."""

from itertools import combinations, islice

import numpy as np
import pytest

from interfield.answers.teams.solving import Problem, best_teams


def generated(seed):
    random = np.random.default_rng(seed)
    people, needs = random.integers(5, 10), random.integers(2, 6)
    able = random.random((people, needs)) < 0.2
    able[np.arange(people), random.integers(needs, size=people)] = True
    ties = np.triu(random.random((people, people)) < 0.2, 1)
    ties |= ties.T
    return Problem(
        strengths=able * random.choice([25, 40, 90, 100], able.shape),
        coauthors=ties,
        near=(ties | ties @ ties) & ~np.eye(people, dtype=bool),
        departments=random.random((people, 4)) < 0.3,
        kept=np.arange(people) == random.integers(2 * people),
        size=int(random.integers(1, 6)),
        min_departments=int(random.choice([0, 0, 2, 4])),
    )


def merit(problem, team):
    """The objective as the manual states it."""
    best = [max(column[person] for person in team) for column in problem.strengths.T]
    ties = [max(20 if problem.coauthors[a, b] else 10 * problem.near[a, b] for b in team) for a in team]
    return sum(map(bool, best)), -len(team), sum(best) + sum(ties), -sum(team)


def every_team(problem):
    for size in range(1, problem.size + 1):
        for team in combinations(range(len(problem.kept)), size):
            departments = {at for person in team for at in np.flatnonzero(problem.departments[person])}
            if set(np.flatnonzero(problem.kept)) <= set(team) and len(departments) >= problem.min_departments:
                yield team


@pytest.mark.parametrize("seed", range(60))
def test_the_first_team_is_as_good_as_the_best_of_all(seed):
    problem = generated(seed)
    best = sorted(merit(problem, team) for team in every_team(problem))[-1:]
    found = list(islice(best_teams(problem), 1))
    assert [merit(problem, team) for team in found] == best
    assert [problem.points(team) for team in found] == [points for _, _, points, _ in best]


def strangers(strengths):
    nobody = np.zeros((len(strengths), len(strengths)), bool)
    return Problem(np.array(strengths), nobody, nobody, nobody, nobody[0], size=9, min_departments=0)


def test_the_widest_expert_is_left_out_if_that_makes_the_team_smaller():
    problem = strangers([[99, 99, 0, 99, 99, 0], [30, 30, 30, 0, 0, 0], [0, 0, 0, 30, 30, 30]])
    assert next(best_teams(problem)) == [1, 2]


def test_later_teams_share_only_those_whom_nobody_can_replace():
    problem = strangers([[100, 0, 0], [0, 100, 0], [0, 50, 0], [0, 0, 100], [0, 0, 50]])
    assert list(best_teams(problem)) == [[0, 1, 3], [0, 2, 4]]
