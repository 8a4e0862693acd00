"""Subjects for two people, what ties them, letters, groups and the shortlist."""

from dataclasses import replace

import pytest

from interfield import Institution, InterfieldError, Pair, Person, Query
from interfield.loaders.sample import ASKER, TARGET, sample_papers
from tests.answers.recommend.planted import ids, paper, recommender_of

CLINIC = (Institution("Harbour Clinic"),)
ANN = Person("Ann", "ann", institutions=CLINIC)


def sam(email):
    return Person("Sam", "sam", email=email, orcid="0000-0002-1825-0097")


PAPERS = [
    replace(
        paper([ANN, Person("Bob", "bob")], "Atrial fibrillation in athletes", 2020, "Medicine", "a1"),
        venue="Pulse",
    ),
    paper("ann cat", "Screening for atrial fibrillation", 2019, "Medicine", "a2"),
    replace(
        paper([sam("old@example.org")], "Wavelet transforms for images", 2015, "Computing", "s1"),
        venue="Pulse",
    ),
    replace(
        paper(
            [sam("new@example.org"), Person("Bob", "bob")], "On wavelet transforms", 2019, "Computing", "s2"
        ),
        references=("a2",),
    ),
    paper("sam cat", "Panel: research directions", 2016, "Computing", "s3"),
    paper("sam sue", "Research directions: a panel", 2020, "Computing", "s4"),
    paper("bob cat", "Stethoscopes", 2020, "Medicine", "b1"),
    paper("old", "Wavelet transforms for atrial fibrillation", 2010, "Medicine", "p1"),
    paper("new", "Atrial fibrillation, seen by wavelet transforms", 2018, "Medicine", "p2"),
    paper(
        [Person("Col", "col", institutions=CLINIC)], "Wavelet transforms in brief", 2020, "Computing", "c1"
    ),
    paper("lou", "Zymurgy", 2020, "Computing", "l1"),
]


@pytest.fixture(scope="module")
def planted():
    return recommender_of(PAPERS)


@pytest.fixture(scope="module")
def sampled():
    return recommender_of(sample_papers(600))


def test_a_subject_says_what_the_partner_brings_and_names_the_newest_precedent(planted):
    (found,) = planted.together(Pair("ann", "sam")).together
    assert (found.brings, found.problem) == ("wavelet transforms", "atrial fibrillation")
    assert found.subject == "wavelet transforms, for work on atrial fibrillation"
    assert (found.yours[0] in ("a1", "a2"), found.theirs, found.precedents) == (True, ["s2"], ["p2"])
    assert "have written together" not in found.text


def test_a_precedent_has_both_parts_in_its_title_and_without_one_strangers_get_no_subject():
    indexed = replace(
        paper("new", "Notes on sheep", id="p"), keywords=("wavelet transforms", "atrial fibrillation")
    )
    found = recommender_of([*(one for one in PAPERS if one.id[0] != "p"), indexed]).together(
        Pair("ann", "sam")
    )
    assert found.together == []
    assert found.notices[0].startswith("No subject is proposed")
    assert "[Say here" in found.letters[0].body


def test_ctl_ties_only_the_topics_of_fields_that_have_met(sampled):
    def tied():
        people = sampled.answer(Query(author=ASKER, target=TARGET)).collaborators
        return [one for person in people for one in person.together if "have written together" in one.text]

    assert tied()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(vars(sampled.context), "unmet", 0 * sampled.context.unmet)
        assert not tied()


def test_two_people_have_chains_citations_and_venues(planted):
    found = planted.together(Pair("ann", "sam"))
    assert [chain.authors for chain in found.chains] == [["ann", "bob", "sam"], ["ann", "cat", "sam"]]
    assert [citation.papers for citation in found.citations] == [["s2", "a2"]]
    assert [(venue.name, venue.yours, venue.theirs) for venue in found.venues] == [("Pulse", 1, 1)]


def test_letters_go_to_the_latest_address_and_to_those_who_know_both(planted):
    direct, *others = planted.together(Pair("ann", "sam")).letters
    assert (direct.to.email, direct.to.email_year, direct.to.orcid) == (
        "new@example.org",
        2019,
        sam("").orcid,
    )
    for part in (
        "Dear Sam,",
        "“On wavelet transforms” (2019)",
        "both written with Bob",
        "Ann\nHarbour Clinic",
    ):
        assert part in direct.body
    assert [(letter.to.id, letter.subject) for letter in others] == [
        ("bob", "An introduction to Sam?"),
        ("cat", "An introduction to Sam?"),
    ]


@pytest.mark.parametrize("partner", ["lou", "ann"])
def test_with_nothing_to_propose_the_list_is_empty_and_says_why(planted, partner):
    found = planted.together(Pair("ann", partner))
    assert (found.together, found.chains, len(found.notices)) == ([], [], 1)


def test_colleagues_are_marked_and_can_be_left_out(planted):
    asked = Query(author="ann", keywords="wavelet transforms")
    assert [person.id for person in planted.answer(asked).collaborators if person.colleague] == ["col"]
    assert set(ids(planted.answer(replace(asked, without_colleagues=True)))) == {"sam", "old", "new"}
    assert "name no institution" in planted.answer(Query(author="lou", without_colleagues=True)).notices[0]


def test_an_answer_says_when_it_leaves_out_the_askers_field(planted):
    assert planted.answer(Query(author="ann")).left_out == ["Medicine"]
    assert planted.answer(Query(author="ann", keywords="wavelet transforms")).left_out == []


def test_people_who_mostly_write_together_share_a_group():
    teams = ["ann bob", "ann bob cat", "cat", "cat", "cat", "dan", "dan ann", "dan"]
    listed = [paper(team, f"Wavelets {n}", id=f"p{n}") for n, team in enumerate(teams)]
    people = recommender_of(listed).answer(Query(keywords="wavelets")).collaborators
    assert {person.id: person.group for person in people} == {
        "cat": "cat",
        "dan": "dan",
        "ann": "ann",
        "bob": "ann",
    }


def test_every_subject_rests_on_each_ones_own_papers_and_words(sampled):
    papers = {one.id: one for one in sample_papers(600)}
    answer = sampled.answer(Query(author=ASKER, target=TARGET))
    for person in answer.collaborators:
        assert 1 <= len(person.together) <= 4
        for found in person.together:
            writers = [
                {a.id for a in papers[id].authors} for id in (*found.yours, *found.theirs, *found.precedents)
            ]
            assert (answer.asker.id in writers[0], person.id in writers[1]) == (True, True)
            assert not any({answer.asker.id, person.id} & others for others in writers[2:])
            for part, (id,) in ((found.problem, found.yours), (found.brings, found.theirs)):
                title = papers[id].title.lower().replace("-", " ")
                assert all(word[:-2] in title for word in part.lower().replace("-", " ").split())


def test_the_topics_are_the_named_peoples_and_not_the_askers_own(sampled):
    answer = sampled.answer(Query(author=ASKER, target=TARGET))
    assert answer.topics[0].domain == TARGET
    assert not {topic.domain for topic in answer.topics} & set(answer.asker.homes)
    assert all(topic.people and set(topic.people) <= set(ids(answer)) for topic in answer.topics)


def test_labels_begin_differently_and_have_no_filler(planted, sampled):
    firsts = [label.split(", ")[0] for label in sampled._model.topic_labels]
    assert len(set(firsts)) == len(firsts)
    assert set(planted.context.terms.phrases) == {"wavelet transforms", "atrial fibrillation"}


def test_the_shortlist_keeps_dismisses_and_finds_more_alike(sampled):
    first, second, *_ = ids(plain := sampled.answer(Query(author=ASKER, target=TARGET)))
    answer = sampled.answer(Query(author=ASKER, target=TARGET, keep=[first], dismiss=[second]))
    assert [(person.id, person.together) for person in answer.kept] == [
        (first, plain.collaborators[0].together)
    ]
    assert ids(answer)[:8] == ids(plain)[2:]

    kept, *experts = ids(sampled.answer(Query(keywords="machine translation, language models", top=15)))
    alike = sampled.answer(Query(author=ASKER, target=TARGET, keep=[kept], more_like_kept=True, top=5))
    assert set(ids(alike)) <= set(experts)
    assert not set(ids(plain)[:5]) & set(experts)
    with pytest.raises(InterfieldError, match="Nobody is kept"):
        Query(author=ASKER, more_like_kept=True)
