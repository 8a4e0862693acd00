"""The parts of a query, its filters, and what is said of those that cannot be met."""

from dataclasses import replace

import pytest

from interfield import InterfieldError, NotFoundError, Query, limits
from interfield.schema.answers import NoKnownWordError
from interfield.schema.records import Person
from tests.answers.recommend.planted import ids, paper, recommender_of, two_fields

NAMES = {"w1": "Wei Li", "w2": "Li Wei", "j1": "Jun Wu", "j2": "Jun Wu", "g": "José Giménez"}


@pytest.fixture(scope="module")
def query():
    named = [paper([Person(name, id)], "Wavelet theory", id=id) for id, name in NAMES.items()]
    recommender = recommender_of(two_fields() + named)
    return lambda **parts: recommender.answer(Query(**{"method": "content", "top": 50} | parts))


def test_unknown_words_are_shown_and_change_nothing(query):
    answer = query(text="Planar zebras, GRAPHS and zebras", keywords="colouring, okapi")
    assert answer.unknown_words == ["zebras", "okapi"]
    assert any("zebras, okapi" in notice for notice in answer.notices)
    known = query(text="planar graph", keywords="colouring").collaborators
    assert [(one.id, one.score) for one in answer.collaborators] == [(one.id, one.score) for one in known]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"text": "Zebra okapi"}, "any word of the text: zebra, okapi"),
        ({"author": "ann", "text": "量子"}, "any word of the text: 量子"),
        ({"text": "of the 42 ?"}, "no word in the text"),
        ({"text": " "}, "no word in the text"),
        ({"keywords": "zebra"}, "any word of the keywords: zebra"),
        ({"needs": ["zebra"]}, "any word of the need: zebra"),
    ],
)
def test_text_with_no_known_word_is_refused_with_the_cause(query, parts, cause):
    with pytest.raises(NoKnownWordError, match=cause):
        query(**parts)


def test_an_unknown_need_beside_a_known_one_is_unmet(query):
    answer = query(needs=["wavelet", "zebra"], method="best")
    assert (answer.match, answer.unmet, answer.unknown_words) == ("weak", ["zebra"], ["zebra"])


def test_unknown_words_do_not_hide_a_mistake(query):
    with pytest.raises(NotFoundError, match="No domain"):
        query(text="zebra", target="Astrology")


def test_keywords_take_people_of_any_field_and_a_target_narrows_them(query):
    assert set(ids(query(keywords="mutation; graph colouring"))) == {"tom", "uma", "vic", "gus", "gil", "guy"}
    assert set(ids(query(keywords="mutation, colouring", target="Medicine"))) == {"tom", "uma", "vic"}


def test_two_keywords_must_meet_in_one_paper(query):
    answer = query(keywords="heart mutation")
    assert answer.collaborators == []
    assert "No paper shows 'heart mutation'" in answer.notices[1]


def test_a_match_is_text_only_unless_coauthors_lead_to_it(query):
    metrics = {person.id: person.text_only for person in query(author="ann", text="wavelet").collaborators}
    assert (metrics["sam"], metrics["lou"]) == (False, True)
    assert all(person.text_only for person in query(text="wavelet").collaborators)


def test_coauthors_are_named_apart_unless_included(query):
    answer = query(author="bob", keywords="filters", among=["sam"])
    assert (ids(answer), [person.id for person in answer.coauthors]) == ([], ["sam"])
    assert "apart from existing co-authors" in answer.notices[0]
    assert ids(query(author="bob", keywords="filters", among=["sam"], include_coauthors=True)) == ["sam"]


@pytest.mark.parametrize(
    ("entry", "id"),
    [("j2", "j2"), (" GIMENEZ, jose ", "g"), ("Wei Li", "w1"), ("Li, Wei", "w1"), ("Wei, Li", "w2")],
)
def test_a_roster_takes_ids_and_names_as_people_write_them(query, entry, id):
    assert ids(query(text="wavelet", among=[entry, entry, ""])) == [id]


def test_entries_that_match_nobody_or_several_are_reported(query):
    answer = query(text="wavelet", among=["Jun Wu", "sam", "No One"])
    assert (ids(answer), answer.unmatched) == (["sam"], ["No One", "Jun Wu"])
    assert "match nobody: No One" in answer.notices[0]
    assert "need an id: Jun Wu" in answer.notices[1]


def test_active_since_counts_its_own_year(query):
    assert "lou" in ids(query(text="wavelet", active_since=2005))
    assert set(ids(query(text="wavelet"))) - set(ids(query(text="wavelet", active_since=2006))) == {"lou"}
    answer = query(text="wavelet", active_since=2030)
    assert answer.collaborators == []
    assert "the papers end in 2020" in answer.notices[1]


def test_papers_with_no_years_answer_but_cannot_tell_who_is_active():
    recommender = recommender_of([replace(paper, year=None) for paper in two_fields()])
    reasons = recommender.answer(Query(author="ann")).collaborators[0].reasons
    assert reasons
    assert not any("Last published" in reason.text or "(" in reason.text for reason in reasons)
    with pytest.raises(InterfieldError, match="no years"):
        recommender.answer(Query(author="ann", active_since=2000))


def test_words_need_no_domains():
    recommender = recommender_of([replace(paper, domains=()) for paper in two_fields()])
    for parts in ({"text": "mutation"}, {"author": "gus", "keywords": "mutation"}):
        assert ids(recommender.answer(Query(**parts)))[0] in {"tom", "uma", "vic"}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"target": "Computing"}, "Say who asks"),
        ({"author": "ann", "among": []}, "is empty"),
        ({"author": "ann", "among": [" ", ""]}, "is empty"),
        ({"author": "ann", "among": "sam"}, "Give a list"),
        ({"author": "ann", "among": ["No One"]}, "No One.*leaves nobody"),
        ({"author": "ann", "among": ["sam"] * (limits.LONGEST_ROSTER + 1)}, "longer than"),
        ({"text": "x" * (limits.LONGEST_TEXT + 1)}, "longer than"),
    ],
)
def test_a_senseless_query_is_refused(query, parts, cause):
    with pytest.raises(InterfieldError, match=cause):
        query(**parts)
