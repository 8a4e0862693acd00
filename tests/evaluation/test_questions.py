"""What is hidden and what is asked, on a bibliography small enough to work out by hand."""

import zlib
from dataclasses import replace

import pytest

from interfield import InterfieldError, Paper, Person
from interfield.corpus.corpus import Corpus
from interfield.evaluation.experiments import trend
from interfield.evaluation.splits import before, split_at
from interfield.evaluation.tasks import DomainPair, EvaluationOptions, pose
from interfield.resolution.bibliography import merge


def paper(id, year, domain, authors, references=()):
    people = tuple(Person(name, name) for name in authors.split())
    return Paper(f"On {id}", people, id, year=year, domains=(domain,), references=references)


# Ann and Bob are at home in Art, and Xia, Yan and Zed in Math. Ann has a paper in Math too.
PAPERS = [
    paper("p1", 2000, "Art", "ann bob"),
    paper("p2", 2000, "Art", "ann", references=("p1", "p5", "p7")),
    paper("p3", 2001, "Math", "ann xia"),
    paper("p4", 2001, "Math", "yan zed"),
    paper("p5", 2002, "Math", "ann xia yan newcomer"),
    paper("p6", 2003, "Art", "bob ann"),
    paper("p7", 2004, "Math", "bob zed"),
    paper("p8", None, "Math", "bob yan"),
]
SPLIT = split_at(merge(PAPERS), 2002, 2003)
ART_TO_MATH = EvaluationOptions(["Art"], ["Math"])


def truths(task, plan=ART_TO_MATH):
    (questions,) = pose(SPLIT, plan, [task])[task].values()
    return {question.key: set(question.truth) for question in questions}


def test_the_past_holds_no_later_paper_person_or_reference():
    past = before(merge(PAPERS), 2002)
    assert [p.id for p in past.papers] == ["p1", "p2", "p3", "p4"]
    assert [author.id for author in past.authors] == ["ann", "bob", "xia", "yan", "zed"]
    assert past.papers[1].references == ("p1",)
    assert [p.id for p in SPLIT.hidden] == ["p5", "p6"]


def test_all_asks_for_every_known_coauthor_with_a_paper_in_the_target():
    assert truths("all") == {"ann": {"xia", "yan"}, "bob": {"ann"}}


def test_new_asks_for_first_time_coauthors_at_home_in_the_target():
    assert truths("new") == {"ann": {"yan"}}


def test_text_asks_for_the_known_authors_of_the_targets_hidden_papers():
    assert truths("text", EvaluationOptions(targets=["math"])) == {"p5": {"ann", "xia", "yan"}}


def test_a_checksum_chooses_among_too_many_queries():
    first = min(["ann", "bob"], key=lambda name: zlib.crc32(name.encode()))
    assert list(truths("all", replace(ART_TO_MATH, queries=1))) == [first]


def test_sources_and_targets_pair_up_in_order():
    posed = pose(SPLIT, EvaluationOptions(["Math", "Art"], ["Art", "Math"]), ["all"])
    assert list(posed["all"]) == [("Math", "Art"), ("Art", "Math")]


def test_an_optional_task_with_no_queries_is_left_out_with_a_notice(caplog):
    assert list(pose(split_at(merge(PAPERS), 2003, 2003), ART_TO_MATH, ["all"], ["new"])) == ["all"]
    assert "The task new has no queries for Art → Math" in caplog.text


def test_one_mistyped_year_does_not_choose_the_split():
    papers = [paper(f"p{n}", 1981 + n % 40, "Art", "ann") for n in range(400)]
    assert split_at(merge([*papers, paper("stray", 2902, "Art", "ann")])).year == 2016


@pytest.mark.parametrize(
    ("year", "end", "cause"),
    [
        (2000, None, "No paper is from before 2000.*run from 2000 to 2004"),
        (2005, None, "No paper is from 2005 or later"),
        (2005, 2009, "No paper is from the years 2005 to 2009"),
        (2003, 2002, "The end, 2002, is before the split, 2003"),
        (None, 2000, "fewer than two years"),
    ],
)
def test_a_senseless_split_is_named(year, end, cause):
    with pytest.raises(InterfieldError, match=cause):
        split_at(merge(PAPERS), year, end)


def test_papers_with_no_years_cannot_be_split():
    with pytest.raises(InterfieldError, match="have no years"):
        split_at(merge(replace(p, year=None) for p in PAPERS), 2002)


@pytest.mark.parametrize(
    ("year", "plan", "cause"),
    [
        (2002, EvaluationOptions(["Art"], ["Maths"]), "No domain is called 'Maths'.*Math"),
        (2001, ART_TO_MATH, "Math has no paper before 2001"),
        (2002, EvaluationOptions(["Art"], ["art"]), "Art is both the source and the target"),
        (2002, EvaluationOptions(["Art", "Math"], ["Math", "Art", "Art"]), "2 sources and 3 targets"),
        (2003, ART_TO_MATH, "no queries for Art → Math: in 2003, nobody at home"),
    ],
)
def test_a_senseless_pair_is_named(year, plan, cause):
    with pytest.raises(InterfieldError, match=cause):
        pose(split_at(merge(PAPERS), year, 2003), plan, ["new"])


def test_papers_in_no_domain_cannot_be_evaluated():
    with pytest.raises(InterfieldError, match="in no domain"):
        pose(split_at(merge(replace(p, domains=()) for p in PAPERS), 2002), EvaluationOptions(), ["text"])


def test_the_trend_counts_pairs_of_coauthors_across_homes():
    rows = trend(Corpus.of(before(merge(PAPERS), 2005)), [DomainPair("Art", "Math")])
    assert [row[1:] for row in rows] == [
        (2000, 0, 0, 0),
        (2001, 0, 1, 50),
        (2002, 1, 2, 50),
        (2003, 0, 0, 0),
        (2004, 0, 1, 100),
    ]
