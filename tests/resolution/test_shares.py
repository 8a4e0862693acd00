"""References that are too many to hold at once resolve as they would all together."""

import random

import pytest

from interfield.resolution import references
from interfield.resolution.bibliography import merge
from interfield.schema.records import Mention, Paper, Person, Reference


def work(dice):
    """A few are loaded papers, many are described in several ways, and some bear another's DOI."""
    number = dice.randrange(120)
    known = {
        "id": f"pubmed:{number}",
        "doi": f"10.1000/{number if dice.random() < 0.9 else dice.randrange(120)}",
        "title": f"On the foraging of wild bees, part {number}",
        "year": 2000 + number % 3,
        "author": f"Wu{'abc'[number % 3]}",
        "volume": str(number),
        "page": "1",
        "text": f"Wu, Bees {number}",
        "mentions": (Mention(f"See [[link]] on {dice.randrange(3)}"),),
    }
    return Reference(**{name: value for name, value in known.items() if dice.random() < 0.45})


@pytest.mark.parametrize("seed", range(5))
def test_any_number_of_shares_gives_one_result(monkeypatch, seed):
    dice = random.Random(seed)
    papers = [
        Paper(
            f"On the foraging of wild bees, part {number}",
            (Person(f"Al Wu{'abc'[number % 3]}"),),
            doi=f"10.1000/{number}",
            references=(f"pubmed:{dice.randrange(200)}",),
            works_cited=tuple(work(dice) for _ in range(dice.randrange(15))),
        )
        for number in range(30)
    ]
    whole = merge(papers)
    monkeypatch.setattr(references, "_AT_ONCE", 20)
    shared = merge(papers)
    assert (shared.papers, shared.mentions) == (whole.papers, whole.mentions)
    assert sorted(shared.references, key=repr) == sorted(whole.references, key=repr)
    cited = {id for paper in whole.papers for id in paper.references} - {paper.id for paper in whole.papers}
    assert sorted(one.id for one in shared.references) == sorted(cited)
