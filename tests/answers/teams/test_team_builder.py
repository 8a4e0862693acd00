"""Teams from generated papers, through the shortlist and the solver, against enumeration of everyone."""

from itertools import combinations

import numpy as np
import pytest

from interfield import Paper, Person, TeamQuery
from interfield.answers.teams.builder import TeamBuilder
from interfield.answers.teams.solving import shortlist
from interfield.corpus.directory import Directory
from interfield.models.encoder.space import Space
from interfield.progress import silent
from interfield.search.engine import Search
from interfield.workspace.operations.loading import corpus_of

NEEDS = ("wavelets", "heart failure", "privacy", "graph colouring")


def generated(seed, people):
    """Most people write on one subject, and each paper has up to two authors."""
    random = np.random.default_rng(seed)
    persons = [Person(f"Person {n}", f"a{n:02}") for n in range(people)]
    drafts = [
        (title, {author, *random.choice(people, random.binomial(1, 0.3))})
        for author in range(people)
        for title in random.choice(NEEDS, random.choice([1, 1, 2]))
        for _ in range(random.integers(2, 4))
    ]
    return [
        Paper(str(title), tuple(persons[a] for a in authors), f"p{n}", year=int(random.integers(2020, 2025)))
        for n, (title, authors) in enumerate(drafts)
    ]


def merits(builder, papers, query):
    """Of every team that the query allows, as the manual states them. Ties are read from the papers."""
    ids = builder.corpus.author_ids
    needs = list(map(builder.need, query.needs))
    strengths = {id: [int(need.strengths[n]) for need in needs] for n, id in enumerate(ids)}
    bylines = [{author.id for author in paper.authors} for paper in papers]
    circles = {id: set().union(*(byline for byline in bylines if id in byline)) for id in ids}

    def tie(one, other):
        return 20 if other in circles[one] else 10 * bool(circles[one] & circles[other])

    def merit(team):
        best = [max(column) for column in zip(*map(strengths.get, team), strict=True)]
        ties = [max((tie(one, other) for other in team if other != one), default=0) for one in team]
        return sum(map(bool, best)), -len(team), sum(best) + sum(ties)

    teams = (team for size in range(1, query.size + 1) for team in combinations(ids, size))
    return needs, {frozenset(team): merit(team) for team in teams if query.lead in (None, *team)}


@pytest.mark.parametrize("seed", range(12))
def test_among_few_people_the_first_team_is_the_best_of_all(seed, jsonl):
    papers = generated(seed, people=12)
    builder = TeamBuilder(Directory(corpus := corpus_of([jsonl(papers)], silent)), Search(corpus, Space()))
    query = TeamQuery(needs=NEEDS, size=2 + seed % 3, lead="a03" if seed % 2 else None, teams=1)
    (team,), (_, of) = builder.teams(query), merits(builder, papers, query)
    claimed = len(NEEDS) - len(team.uncovered), -len(team.members), team.score
    assert claimed == of[frozenset(seat.id for seat in team.members)] == max(of.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_short_shortlist_costs_no_need_and_adds_no_seat(seed, jsonl, monkeypatch):
    for name in ("_STRONGEST", "_OF_A_KIND"):
        monkeypatch.setattr(f"interfield.answers.teams.solving.{name}", 1)
    papers = generated(seed, people=30)
    builder = TeamBuilder(Directory(corpus := corpus_of([jsonl(papers)], silent)), Search(corpus, Space()))
    query = TeamQuery(needs=NEEDS, size=3, teams=1)
    (team,), (needs, of) = builder.teams(query), merits(builder, papers, query)
    assert len(shortlist(builder.corpus, needs, [], query)[0]) < 20
    assert of[frozenset(seat.id for seat in team.members)][:2] == max(of.values())[:2]
