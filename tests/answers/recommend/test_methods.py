"""What every method owes a query, and the simple methods against sums worked out apart from them."""

import math
from dataclasses import replace
from typing import get_args

import pytest

from interfield import InterfieldError, Query
from interfield.answers.recommend.recommender import METHODS, WALKING
from interfield.schema.queries import MethodName
from tests.answers.recommend.planted import ids, paper, recommender_of, two_fields

SIGNALS, GRAPHS = {"sam", "sue", "sid", "lou"}, {"gus", "gil", "guy"}
PLANTED = {
    "asker": ({"author": "ann", "target": "Computing"}, SIGNALS),
    "text": ({"text": "Colouring planar graphs", "target": "Computing"}, GRAPHS),
    "keywords": ({"keywords": "graph colouring"}, GRAPHS),
    "asker and text": ({"author": "ann", "text": "Noisy wavelet filters"}, SIGNALS),
    "asker and keywords": ({"author": "ann", "keywords": "wavelet"}, SIGNALS),
    "text and keywords": ({"text": "Planar graphs", "keywords": "colouring, mutation"}, GRAPHS),
    "all three": ({"author": "ann", "text": "noisy", "keywords": "filters", "target": "Computing"}, SIGNALS),
}


@pytest.fixture(scope="module")
def recommender():
    return recommender_of(two_fields())


def test_every_name_has_a_method():
    assert set(METHODS) == set(get_args(MethodName))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("parts", "group"), PLANTED.values(), ids=PLANTED)
def test_the_contract(recommender, method, parts, group):
    query = Query(**parts, method=method)
    answer = recommender.answer(query)
    named, scores = ids(answer), [person.score for person in answer.collaborators]

    assert named[0] in group
    assert len(set(named)) == len(named)
    assert scores == sorted(scores, reverse=True)
    assert all(0 < score < math.inf for score in scores)
    assert not (query.author and {"ann", "bob", "cat"} & set(named))
    assert all(query.target in (None, *person.homes) for person in answer.collaborators)
    assert answer.notices, "a short list says why"

    assert ids(recommender.answer(replace(query, top=1))) == named[:1]
    assert ids(recommender.answer(replace(query, among=named[-1:]))) == named[-1:]
    others = [Query(author="gus", method=method), Query(text="tumour", method=method)]
    assert list(recommender.answer_all([*others, query]))[-1] == answer


@pytest.mark.parametrize("method", sorted(METHODS.keys() - WALKING))
def test_a_method_with_no_walk_refuses_the_cypher_engine(recommender, method):
    with pytest.raises(InterfieldError, match=f"{method} has none.*python engine"):
        recommender.answer(Query(author="ann", method=method, engine="cypher"))


def test_an_author_with_no_coauthors_is_answered_from_topics_and_text(recommender):
    answer = recommender.answer(Query(author="ida"))
    assert ids(answer)[0] in SIGNALS
    assert all(person.text_only for person in answer.collaborators)
    assert "introduction" not in {r.kind for person in answer.collaborators for r in person.reasons}


def test_an_author_with_no_coauthors_gets_nothing_from_the_coauthor_graph_and_is_told(recommender):
    answer = recommender.answer(Query(author="ida", method="author-matching"))
    assert answer.collaborators == []
    assert "Nothing ties this query" in answer.notices[0]


# a, b and c are at home in One; x, y and z in Two. The second paper of a and b is no second tie.
TINY = [
    paper("a b", "red", domain="One"),
    paper("a b", "red green", domain="One"),
    paper("a c", "green", domain="One"),
    paper("b c", "pink", domain="One"),
    paper("b x", "blue"),
    paper("c x", "blue red"),
    paper("c y", "pink"),
    paper("x y z", "blue", domain="Two"),
]
TIES = {"a": "bc", "b": "acx", "c": "abxy", "x": "bcyz", "y": "cxz", "z": "xy"}


def unit(vector):
    return {word: value / math.hypot(*vector.values()) for word, value in vector.items()}


def content(person):
    def idf(word):
        return 1 + math.log((1 + len(TINY)) / (1 + sum(word in p.title for p in TINY)))

    def profile(author):
        papers = [p for p in TINY if author in [person.id for person in p.authors]]
        vectors = [unit({word: idf(word) for word in p.title.split()}) for p in papers]
        return unit({w: sum(v.get(w, 0) for v in vectors) for w in ("red", "green", "blue", "pink")})

    return sum(value * profile(person)[word] for word, value in profile("a").items())


def cf(person):
    """b shares one of a's two co-authors and has three; c shares one and has four. They alone may vote."""
    b, c = 1 / math.sqrt(2 * 3), 1 / math.sqrt(2 * 4)
    return {"x": b + c, "y": c, "z": 0}[person]


def katz(person, path="a"):
    onward = sum(katz(person, path + step) for step in TIES[path[-1]]) if len(path) <= 6 else 0
    return (path[-1] == person) + 0.005 * onward


def hybrid(person):
    return (content(person) + cf(person)) / 2


@pytest.mark.parametrize("formula", [content, cf, katz, hybrid])
def test_scores_are_those_of_the_formula(formula):
    answer = recommender_of(TINY).answer(Query(author="a", target="Two", method=formula.__name__))
    expected = {person: formula(person) for person in "xyz" if formula(person)}
    assert {person.id: person.score for person in answer.collaborators} == pytest.approx(expected, rel=1e-5)
