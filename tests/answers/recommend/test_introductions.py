"""Which chain of co-authors is chosen, and which reasons are withheld."""

import math
import random
from itertools import pairwise

import pytest
from scipy.sparse.csgraph import shortest_path

from interfield import Query, limits
from interfield.answers.introductions import Introductions
from tests.answers.recommend.planted import corpus_of, paper, recommender_of, two_fields


def chain(papers):
    """From a to z, as ids of authors and titles of papers."""
    corpus = corpus_of(papers)
    found = Introductions(corpus, corpus.author_ids.index("a")).chain_to(corpus.author_ids.index("z"))
    return found and (
        "".join(corpus.author_ids[author] for author in found.authors),
        [corpus.titles[paper] for paper in found.papers],
    )


BY_B = [paper("a b"), paper("b z")]


@pytest.mark.parametrize(
    ("papers", "authors"),
    [
        ([*BY_B, paper("a z", year=1990)], "az"),
        ([*BY_B, paper("a c"), paper("c z")], "abz"),
        ([*BY_B, paper("a c"), paper("c z"), paper("c z", "More")], "acz"),
        ([*BY_B, paper("a c", year=2021), paper("c z")], "acz"),
        ([paper("a b p q"), paper("b z"), paper("a c"), paper("c z")], "acz"),
    ],
    ids=["shorter", "by id", "more papers", "newer", "smaller team"],
)
def test_the_better_chain_wins(papers, authors):
    assert chain(papers)[0] == authors


def test_a_step_shows_the_latest_joint_paper():
    assert chain([paper("a z", "Old", 2001), paper("a z y", "New", 2002)]) == ("az", ["New"])


def test_a_huge_team_makes_no_ties():
    crowd = " ".join(f"p{n}" for n in range(limits.LARGEST_TEAM - 2))
    assert chain([paper(f"a z {crowd}")])[0] == "az"
    assert chain([paper(f"a z y {crowd}")]) is None
    assert chain([paper(f"a z y {crowd}", "Huge", 2024), *BY_B])[0] == "abz"


@pytest.mark.parametrize("seed", range(3))
def test_chains_are_as_short_as_scipy_finds_them_in_any_order_of_asking(seed):
    dice, people = random.Random(seed), [f"p{n}" for n in range(60)]
    corpus = corpus_of(paper(" ".join(dice.sample(people, dice.randint(1, 3)))) for _ in range(70))
    steps = shortest_path(corpus.coauthors, unweighted=True, indices=0)
    introductions = Introductions(corpus, 0)
    for person in dice.sample(range(len(steps)), len(steps)):
        found = introductions.chain_to(person)
        assert (len(found.papers) if found else math.inf) == steps[person]
        assert found == Introductions(corpus, 0).chain_to(person)
        if found:
            for pair, joint in zip(pairwise(found.authors), found.papers, strict=True):
                assert set(pair) <= set(corpus.teams[[joint]].indices)


@pytest.fixture(scope="module")
def sentences():
    recommender = recommender_of(two_fields())

    def about(person, **parts):
        query = Query(**parts, among=[person], method="katz", include_coauthors=True)
        return [r.text for r in recommender.answer(query).collaborators[0].reasons if r.kind != "topic"]

    return about


def test_a_near_person_has_an_introduction_a_like_paper_and_a_last_one(sentences):
    introduction, *papers, last = sentences("sam", author="ann")
    assert introduction == (
        "Bob could introduce you: you wrote “Heart rhythm signals” (2020) with Bob, "
        "who wrote “Wavelet filters for heart rhythm” (2019) with Sam."
    )
    assert papers == [
        "Wrote “Wavelet filters for heart rhythm” (2019), which shares words with your work: rhythm, heart.",
        "Wrote “Wavelet filters for noisy signals” (2020), which shares words with your work: signals.",
    ]
    assert last == "Last published in 2020."


def test_a_coauthor_has_one_step_and_a_joint_paper_is_no_likeness(sentences):
    introduction, *others = sentences("sam", author="bob")
    assert introduction == "You wrote “Wavelet filters for heart rhythm” (2019) with Sam."
    assert not any("heart rhythm" in sentence for sentence in others)


def test_no_paper_is_cited_for_someone_with_nothing_alike(sentences):
    introduction, last = sentences("gil", author="ann")
    assert introduction.startswith("5 steps away, by way of Bob")
    assert last.startswith("Last published")


def test_the_papers_that_show_the_keywords_are_cited(sentences):
    assert "Wrote “Planar wavelet” (2010)." in sentences("sid", author="ann", keywords="planar")
