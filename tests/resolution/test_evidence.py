"""What joins two authorships, and what keeps them apart."""

import random
from dataclasses import replace

import pytest

from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.resolution.bibliography import merge, merge_sources
from interfield.resolution.review import cases_to_review
from interfield.schema.records import Corrections, Institution, Member, Paper, Person

OSLO, BERGEN = (Institution(f"University of {city}", city=city, country="NO") for city in ("Oslo", "Bergen"))
LIMA = Institution("Universidad de Lima", city="Lima", country="PE")
LAB = ("Ada Zubiaga", "Bo Ekdahl")


def paper(name, *coauthors, at=None, email="", **fields):
    places = (at,) if at else ()
    team = (
        Person(name, email=email, institutions=places),
        *(Person(one, institutions=places) for one in coauthors),
    )
    return Paper("Lichens", team, **fields)


def first_authors(*papers):
    merged = merge(replace(one, id=f"p{n:04}") for n, one in enumerate(papers))
    return [written.authors[0].id for written in merged.papers]


def are_one(*papers):
    return len(set(first_authors(*papers))) == 1


@pytest.mark.parametrize(
    ("ours", "theirs", "joined"),
    [
        pytest.param({"at": OSLO}, {"at": OSLO}, True, id="one institution"),
        pytest.param({"at": OSLO}, {}, True, id="one address missing"),
        pytest.param({"at": OSLO}, {"at": BERGEN}, False, id="two institutions"),
        pytest.param({"at": OSLO}, {"at": LIMA}, False, id="two countries"),
        pytest.param({"domains": ("Botany",)}, {"domains": ("Law",)}, False, id="two fields"),
        pytest.param(
            {"at": OSLO, "email": "s@x.org"}, {"at": LIMA, "email": "s@x.org"}, True, id="an e-mail"
        ),
    ],
)
@pytest.mark.parametrize("other_name", ["G. Stahl", "Gerry Stahl"])
def test_initials_join_only_if_nothing_speaks_against_it(other_name, ours, theirs, joined):
    assert are_one(paper("G. Stahl", **ours), paper(other_name, **theirs)) == joined


def test_a_co_author_or_a_rare_name_in_full_outweighs_a_move():
    assert are_one(paper("G. Stahl", *LAB, at=OSLO), paper("G. Stahl", *LAB, at=LIMA))
    assert are_one(paper("Gerry Stahl", at=OSLO), paper("Gerry Stahl", at=LIMA))


def test_an_offices_address_joins_nobody():
    papers = [paper(name, email="office@x.org") for name in ("Wei Wang", "W. Wang", "Ada Zubiaga")]
    assert len(set(first_authors(*papers))) == 3


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        ("Jörg Müller", "Joerg Mueller", True),
        ("Margaret Thornby", "Peggy Thornby", True),
        ("Ana Quiroga", "Ana Quiroga-Bask", True),
        ("J. Robert Thornby", "Robert Thornby", True),
        ("Robert Thornby", "Thornby Robert", True),
        ("Robert Thornby", "Robert Thronby", True),
        ("Xiaoming Li", "Li Xiao-Ming", True),
        ("Xiaoming Li", "Xiaomin Li", False),
        ("Maria Quiroga", "Mario Quiroga", False),
        ("Robert Thornby", "Paul Thornby", False),
    ],
)
def test_spellings_join_when_the_circle_and_the_address_agree(one, other, joined):
    assert are_one(paper(one, *LAB, at=OSLO), paper(other, *LAB, at=OSLO)) == joined
    assert not are_one(paper(one, at=OSLO), paper(other, at=OSLO))
    assert not are_one(paper(one, *LAB, at=OSLO), paper(other, *LAB, at=LIMA))
    assert not are_one(paper(one, other, *LAB, at=OSLO), paper(other, *LAB, at=OSLO))


def test_subjects_are_learned_from_the_papers_where_no_field_or_address_is_given():
    dice = random.Random(0)
    words = {
        subject: [f"{subject}{letter}" for letter in "abcdefghijkl"] for subject in ("moss", "tax", "star")
    }

    def on(subject, *team):
        return Paper(" ".join(dice.sample(words[subject], 5)), tuple(map(Person, team)))

    labs = [
        (subject, f"Ann {word.title()}", f"Bo {word.title()}ek")
        for subject in words
        for word in words[subject]
    ]
    others = [on(*lab) for lab in labs * 7]
    ids = first_authors(on("moss", "G. Stahl"), on("moss", "Gerry Stahl"), on("tax", "G. Stahl"), *others)
    assert ids[0] == ids[1] != ids[2]


def test_a_review_begins_with_bridges_and_the_roster_and_then_the_much_published():
    def under_two_ids(name, count):
        ids = [name] * count + [f"{name} again"]
        return [Paper("Moss", (Person(name, id), *map(Person, LAB)), domains=("Botany",)) for id in ids]

    papers = [*under_two_ids("Ida Small", 1), *under_two_ids("Max Large", 9), *under_two_ids("Una Staff", 1)]
    papers += [paper("Gerry Stahl", domains=(field,)) for field in ("Botany", "Law")]
    said = Corrections(roster=[Member(id="Una Staff")])
    doubts = cases_to_review(merge([replace(one, id=f"p{n}") for n, one in enumerate(papers)], said))
    assert [doubt.name for doubt in doubts] == ["Una Staff", "Gerry Stahl", "Max Large", "Ida Small"]
    assert "bridges Botany and Law" in doubts[1].reason


@pytest.mark.parametrize(
    ("file", "people"),
    [("01-*", 3), ("02-*", 3), ("03-*", 3), ("04-*", 3), ("06-*", 5), ("10-*", 1)],
)
def test_the_reported_files(shared, file, people):
    (path,) = (shared / "data/reported").glob(file)
    assert len(merge_sources([read_file(File(path)).source]).authors) == people
