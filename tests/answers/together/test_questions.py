"""The question that led to a partner decides the subjects, and is in the letters."""

import pytest

from interfield import InterfieldError, Pair, Query
from tests.answers.recommend.planted import paper, recommender_of

PAPERS = [
    paper("ann bob", "Lameness in dairy herds", 2020, "Farming", "a1"),
    paper("ann", "Mastitis in dairy herds", 2019, "Farming", "a2"),
    paper("sam", "Genome sequencing of yeasts", 2012, "Biology", "s1"),
    paper("sue", "Genome sequencing at sea", 2012, "Biology"),
    *(paper("sam", f"Protein folding, part {n}", 2020, "Biology", f"f{n}") for n in (1, 2, 3)),
    paper("sam bob", "Protein folding for all", 2020, "Biology", "f4"),
]
PROPOSAL = "Lameness in dairy herds. " + "The herds are visited weekly, and each cow is scored. " * 12


@pytest.fixture(scope="module")
def planted():
    return recommender_of(PAPERS)


@pytest.mark.parametrize(
    ("asked", "problem", "opening"),
    [
        (
            {"keywords": "genome sequencing"},
            "dairy herds",
            "I have been working on dairy herds, for example in “",
        ),
        (
            {"text": "We keep goats, and need someone who knows genome sequencing"},
            "goats",
            "We keep goats, and need",
        ),
        (
            {"text": "We keep goats", "needs": ["genome sequencing"]},
            "goats",
            "We keep goats. I am looking for",
        ),
        (
            {"text": "We keep goats, and need an early-career partner who knows genome sequencing"},
            "goats",
            "We keep goats. I am looking for",
        ),
        (
            {"text": PROPOSAL, "needs": ["genome sequencing"]},
            "dairy herds",
            "This is what I am working on: “Lameness in dairy herds.” I am looking for",
        ),
    ],
)
def test_the_subject_and_both_letters_are_about_the_question(planted, asked, problem, opening):
    found = planted.together(Pair("ann", "sam", **asked))
    assert [(one.subject, one.theirs) for one in found.together] == [
        (f"genome sequencing for {problem}", ["s1"])
    ]
    direct, introduction = found.letters
    for letter in found.letters:
        first = letter.body.split("\n\n")[1]
        assert (first[: len(opening)], first.count("genome sequencing")) == (opening, 1)
    assert direct.subject == "A question about your work on genome sequencing"
    assert "“Genome sequencing of yeasts” (2012)" in direct.body
    assert ("folding" in direct.body, "weekly" in direct.body) == (False, False)
    assert "talk to Sam about genome sequencing" in introduction.body


def test_a_result_has_the_same_subject(planted):
    asked = {"text": "We keep goats", "needs": ["genome sequencing"]}
    people = {one.id: one for one in planted.answer(Query(author="ann", **asked)).collaborators}
    assert people["sam"].together == planted.together(Pair("ann", "sam", **asked)).together != []


def test_each_need_that_is_met_has_a_subject(planted):
    found = planted.together(Pair("ann", "sam", needs=["protein folding", "volcanoes", "genome sequencing"]))
    assert [one.brings for one in found.together] == ["protein folding", "genome sequencing"]


def test_a_partner_who_lacks_the_need_is_not_told_that_they_have_it(planted):
    found = planted.together(Pair("ann", "sue", keywords="protein folding"))
    assert (found.together, found.notices[0].endswith("could bring to this question.")) == ([], True)
    assert "your work on" not in found.letters[0].subject + found.letters[0].body


@pytest.mark.parametrize("words", ["...", "😀", '""', "We study (pigs)."])
def test_odd_words_in_any_part_of_the_question_still_give_a_letter(planted, words):
    for asked in ({"text": words}, {"keywords": words}, {"needs": [words]}, {"without": [words]}):
        assert planted.together(Pair("ann", "sam", **asked)).letters[0].to.id == "sam"


@pytest.mark.parametrize("asked", [{"needs": "one string"}, {"without": [" "]}, {"text": "x" * 10**7}])
def test_a_bad_question_is_refused(asked):
    with pytest.raises(InterfieldError):
        Pair("ann", "sam", **asked)
