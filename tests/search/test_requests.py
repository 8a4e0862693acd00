"""Requests with several parts, and the evidence for each, on the real encoder."""

from dataclasses import replace

import pytest

from interfield import Institution, InterfieldError, Paper, Person, Query, train_on_files
from interfield.answers.papers import find_papers
from interfield.schema.papers import PaperQuery
from tests.answers.recommend.planted import ids, paper
from tests.search import subjects

FIELDS = {"flo": "Animals", "pia": "Animals", "dee": "Decisions"}
PIG_FARMS = (
    "We inspect hundreds of pig farms and want a fair way to decide which to visit first, "
    "when cost, risk and benefit pull in different directions"
)
KENYAN = Person("Wanjiru", "wan", institutions=(Institution("Egerton University", country="KE"),))
PAPERS = [
    *(replace(one, domains=(FIELDS.get(one.authors[0].id, "Other"),)) for one in subjects.papers()),
    *(paper("sue", f"Swine influenza in {age}", 2020, "Animals") for age in ("piglets", "sows")),
    paper("sue", "Reinforcement learning controls the climate of barns", 2020, "Animals"),
    paper("pam", "Ventilation on pig farms", 2000, "Animals"),
    Paper(
        "Village chickens",
        (KENYAN,),
        year=2020,
        abstract=f"Flocks were small. We looked {'here and there, ' * 20}and found avian influenza in two.",
        domains=("Animals",),
    ),
    *(paper("cy", f"Genome sequencing of {crop}", 2020, "Crops") for crop in ("wheat", "barley")),
    paper("flo", "Genome sequencing of H5N1", 2020, "Animals"),
    *(paper("cal", f"Animal welfare and the {feed} in a ration", 2020, "Crops") for feed in ("hay", "straw")),
]


@pytest.fixture(scope="module")
def recommender(jsonl):
    return train_on_files(jsonl(PAPERS), topics=2, iterations=5).func.__self__


@pytest.fixture
def ask(recommender):
    return lambda **parts: next(recommender.answer_all([Query(**parts)]))


def met(person):
    return [one.need for one in person.evidence if one.met]


def test_the_need_finds_the_people_and_the_problem_does_not(ask):
    answer = ask(text=PIG_FARMS)
    assert (ids(answer)[0], answer.reading.problem) == ("dee", "We inspect hundreds of pig farms")


@pytest.mark.parametrize(
    "parts",
    [
        {"text": "reinforcement learning and influenza"},
        {"needs": ["reinforcement learning", "influenza"]},
        {"text": "We need to cool barns", "needs": ["reinforcement learning", "influenza"]},
    ],
)
def test_whoever_meets_both_needs_leads_the_experts_on_one(ask, parts):
    answer = ask(**parts)
    first, *others = answer.collaborators
    assert (first.id, met(first)) == ("sue", ["reinforcement learning", "influenza"])
    assert (answer.match, answer.unmet, answer.pair) == ("strong", [], [])
    assert {(one.id, one.part) for one in others[:2]} == {
        ("rey", "reinforcement learning"),
        ("flo", "influenza"),
    }


def test_if_nobody_meets_both_two_people_are_offered(ask):
    answer = ask(text="avian influenza and decision analysis")
    assert (answer.match, len(answer.unmet), {one.id for one in answer.pair}) == ("weak", 1, {"flo", "dee"})
    assert "would together" in answer.notices[0]


def test_a_need_that_nobody_has_is_named(ask):
    answer = ask(text="blockchain for pig farms")
    assert (answer.match, answer.unmet, answer.pair, ids(answer)[0]) == ("weak", ["blockchain"], [], "pia")
    assert "“blockchain”" in answer.notices[0]


@pytest.mark.parametrize(
    "parts", [{"text": "influenza but not avian"}, {"text": "influenza", "without": ["avian"]}]
)
def test_an_unwanted_subject_leaves_out_those_who_mostly_work_on_it(ask, parts):
    assert ids(ask(text="influenza"))[0] == "flo"
    assert ids(ask(**parts)) == ["sue"]


@pytest.mark.parametrize(
    "parts",
    [
        {"text": "someone in Kenya who knows avian influenza"},
        {"text": "avian influenza", "countries": ["ke"]},
    ],
)
def test_a_country_filters_and_a_long_sentence_is_cut_around_the_need(ask, parts):
    answer = ask(**parts)
    ((evidence,),) = (person.evidence for person in answer.collaborators)
    assert (ids(answer), answer.reading.countries) == (["wan"], ["KE"])
    assert evidence.quote.startswith("…")
    assert evidence.quote.endswith("found avian influenza in two.")


def test_an_unknown_country_is_refused(ask):
    assert isinstance(error := ask(text="influenza", countries=["Narnia"]), InterfieldError)
    assert "No country is called 'Narnia'" in str(error)


def test_an_early_career_is_told_from_the_first_paper(ask):
    assert {"pia", "pam"} <= set(ids(ask(text="pig farms")))
    assert "pam" not in ids(ask(text="early-career researchers on pig farms"))


@pytest.mark.parametrize(
    "text", [PIG_FARMS, "bird flu", "influenza but not avian", "blockchain for pig farms"]
)
def test_every_quote_stands_in_a_paper_of_theirs_and_the_reading_gives_the_same_again(ask, text):
    answer = ask(text=text)
    for person in answer.collaborators:
        own = " ".join(f"{p.title} {p.abstract}" for p in PAPERS if person.id in {a.id for a in p.authors})
        assert [one.need for one in person.evidence] == answer.reading.needs
        assert all(one.quote.strip("…") in own and (one.quote or not one.met) for one in person.evidence)
    read = answer.reading
    again = ask(text=read.problem or None, needs=read.needs, without=read.without)
    assert (again.reading, ids(again)) == (read, ids(answer))


def test_an_abstract_is_one_need_under_its_first_words(ask):
    abstract = " ".join(f"{title}." for title in subjects.TITLES["flo"] * 3)
    answer = ask(text=abstract)
    (need,) = answer.reading.needs
    assert (abstract.startswith(need.removesuffix("…")), ids(answer)[0], answer.match) == (
        True,
        "flo",
        "strong",
    )
    assert ask(text=abstract, needs=[need]).collaborators == answer.collaborators


def test_with_a_target_a_title_is_read_whole(ask):
    assert ask(text="Influenza on Pig Farms", target="Animals").reading.needs == ["Influenza on Pig Farms"]
    assert ask(text="influenza on pig farms", target="Animals").reading.needs == ["influenza", "pig farms"]


def test_the_askers_own_field_is_offered_if_it_fits_best(ask):
    answer = ask(author="pia", text="bird flu")
    (offer,) = answer.field_readings
    assert (offer.own, offer.domain, offer.people[0].id) == (True, "Animals", "flo")
    assert answer.notices[0].startswith("Weak match: nobody outside your own field fits this well.")
    assert answer.notices[1].startswith("The best fit is in your own field, Animals")
    assert ask(author="pia", text="decision analysis").field_readings == []


def test_a_kept_person_keeps_their_evidence_outside_the_filters(ask):
    (inside,) = ask(text="avian influenza", keep=["flo"]).kept
    (outside,) = ask(text="avian influenza", keep=["flo"], countries=["Kenya"]).kept
    assert (inside.outside_filters, outside.outside_filters, met(outside)) == (
        False,
        True,
        ["avian influenza"],
    )
    assert outside.evidence == inside.evidence


@pytest.mark.parametrize(
    ("asker", "partner", "term"), [("flo", "cy", "genome sequencing"), ("pia", "cal", "animal welfare")]
)
def test_with_only_a_name_people_have_something_in_common_with_the_asker(ask, asker, partner, term):
    first = ask(author=asker).collaborators[0]
    assert first.id == partner
    assert any(reason.text.lower().startswith(f"you have both written on {term}") for reason in first.reasons)


def test_papers_are_found_for_the_same_reading_each_with_its_sentence(recommender):
    def find(**parts):
        return find_papers(recommender.context.directory, recommender.search, PaperQuery(**parts), [])

    found = find(text="bird flu", target="Animals", since=2020, top=20)
    assert (found.match, found.terms[0].phrase) == ("strong", "avian influenza")
    assert next(one.quote for one in found.papers if one.title == "Village chickens").endswith(
        "influenza in two."
    )
    assert {one.title for one in find(text="influenza but not avian", top=2).papers} == {
        "Swine influenza in piglets",
        "Swine influenza in sows",
    }
    apart = find(text="influenza and reinforcement learning")
    assert (apart.match, "no one paper" in apart.notices[0]) == ("weak", True)
    assert find(text="influenza", target="Crops").papers == find(text="influenza", since=2030).papers == []


def test_no_line_of_the_askers_work_is_guessed_for_a_field_that_has_not_met_theirs(ask):
    (subject, *_) = ask(author="flo", needs=["barley"]).collaborators[0].together
    assert (subject.subject, subject.problem, subject.yours) == ("barley", "", [])
