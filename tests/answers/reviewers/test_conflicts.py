"""Conflicts of interest err on the safe side, whichever way a person or an institution is written."""

import pytest

from interfield.answers.reviewers.finder import ReviewerFinder
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.loaders.submissions import read_submissions
from interfield.resolution.bibliography import merge
from interfield.schema.queries import ReviewerQuery
from interfield.schema.records import Corrections, Institution, Member, Paper, Person
from interfield.schema.reviewers import Submission
from interfield.schema.roster import Listed, Near
from interfield.search.engine import Search

ORCID = "0000-0002-1825-0097"
PEOPLE = [
    Person("William Grünwald", "will", orcid=ORCID, email="wg@maths.harbour.ac.uk"),
    Person("Signe Lovold", "signe", email="sl@harbour.ac.uk"),
    Person("Arne Skjervold", "arne", email="arne@gmail.com"),
    Person("Ottilie Brandvik", "otti", email="otti@gmail.com"),
    Person("Hedda Tarbet", "hedda", email="ht@inland.ac.uk"),
]


def answers(proposals, people=PEOPLE, members=(), rows=()):
    papers = [Paper(f"Tides by {one.id}", (one,), id=one.id, year=2024) for one in people]
    corpus = Corpus.of(merge(papers, Corrections(roster=list(members))))
    submissions = [Submission(str(n), "Tides", applicants) for n, applicants in enumerate(proposals, 1)]
    return ReviewerFinder(Directory(corpus), Search(corpus)).reviewers(
        submissions, ReviewerQuery(top=99), rows
    )


def reasons(found):
    assert all(one.why for one in found.conflicts)
    return {one.id: " ".join(conflict.text for conflict in one.why) for one in found.conflicts}


@pytest.mark.parametrize(
    "entry",
    [
        *(
            "WG@maths.harbour.ac.uk",
            ORCID,
            f"https://orcid.org/{ORCID}",
            "Married Name <wg@maths.harbour.ac.uk>",
        ),
        *(
            "William Gruenwald",
            "Bill Grünwald",
            "Grunwald, W.",
            "Prof. William Grünwald (Maths)",
            "Wiliam Grunwald",
        ),
        *("Willi Grünwald", "william.grunwald@gmail.com", "wgrunwald@gmail.com"),
    ],
)
def test_an_applicant_is_found_however_they_are_given(entry):
    found = reasons(answers([[entry]])[0])
    assert found.keys() == {"will", "signe"}
    assert (
        found["signe"]
        == "May be a colleague of William Grünwald: both have an e-mail address at harbour.ac.uk."
    )


def test_a_public_mail_host_is_no_employer():
    assert reasons(answers([["Arne Skjervold"]])[0]) == {"arne": "Is an applicant."}


@pytest.mark.parametrize(
    ("entry", "aside"),
    [
        ("Topsy Tarbet", {"hedda"}),
        ("Tarbet", {"hedda"}),
        ("x9@inland.ac.uk", {"hedda"}),
        ("Zed Quill", set()),
    ],
)
def test_an_applicant_who_is_not_found_is_named_and_whoever_may_be_them_is_set_aside(entry, aside):
    (found,) = answers([[entry]])
    assert reasons(found).keys() == aside
    assert f"“{entry}”" in " ".join(found.notices)


def test_co_applicants_of_another_proposal_are_set_aside_even_through_someone_with_no_paper():
    first, second, third = answers([["arne", "Zed Quill"], ["Quill, Zed", "hedda"], ["otti"]])
    assert reasons(first) == {
        "arne": "Is an applicant.",
        "hedda": "Is an applicant of proposal 2, with Quill, Zed.",
    }
    assert (reasons(second).keys(), reasons(third).keys()) == ({"arne", "hedda"}, {"otti"})


def test_a_joint_appointment_is_a_conflict_in_both_departments():
    units = [
        ("Arne Skjervold", "Music"),
        ("Arne Skjervold", "Law"),
        ("Hedda Tarbet", "Dept. of Law"),
        ("Signe Lovold", "music"),
    ]
    members = [Member(name, department=unit) for name, unit in units]
    joint, lawyer = answers([["arne"], ["hedda"]], members=members)
    assert reasons(joint).keys() == {"arne", "hedda", "signe"}
    assert reasons(lawyer) == {
        "hedda": "Is an applicant.",
        "arne": "Is in Dept. of Law with Hedda Tarbet, by the roster.",
    }


def test_rows_that_match_nobody_yet_count_too():
    rows = [
        Listed("Zed Quill", "Law", "", "", "", None, ""),
        Listed("O. Brandvik", "Law", "", "", "", None, "", [Near("otti", "Ottilie Brandvik")]),
    ]
    found = answers(
        [["Zed Quill"], ["otti"], ["hedda"]], members=[Member("Hedda Tarbet", department="Law")], rows=rows
    )
    assert [reasons(one).keys() for one in found] == [{"hedda", "otti"}] * 3
    assert reasons(found[2])["otti"] == "May be O. Brandvik, whom the roster lists in Law with Hedda Tarbet."


@pytest.mark.parametrize(
    ("ours", "theirs", "is_conflict"),
    [
        (("Univ Tubingen", "Tubingen", "DE"), ("Tubingen Univ Hosp", "Tubingen", "DE"), True),
        (("Univ Genoa", "Genoa", "IT"), ("Genova Univ", "Genoa", "IT"), True),
        (("Univ Florence", "Florence", "IT"), ("Firenze Univ", "Sesto Fiorentino", "IT"), True),
        (("Fram Centre", "Tromso", "NO"), ("Fram Polar Institute", "Tromso", "NO"), True),
        (("NIV Bergen", "Bergen", "NO"), ("Norsk Inst Vannforskning Vest", "Bergen", "NO"), True),
        (("CEMAG", "Lyon", "FR"), ("CEMAGR", "Rennes", "FR"), True),
        (("Univ Bergen", "Bergen", "NO"), ("Nansen Centre Bergen", "Bergen", "NO"), False),
        (("Tufts Univ", "Boston", "US"), ("Northeastern Univ", "Boston", "US"), False),
        (("University Hospital", "Bern", "CH"), ("University Hospital", "Geneva", "CH"), False),
        (("Trinity College", "Dublin", "IE"), ("Trinity College", "Hartford", "US"), False),
    ],
)
def test_a_like_name_in_one_city_may_be_one_employer(ours, theirs, is_conflict):
    people = [
        Person(person.name, person.id, institutions=(Institution(name, f"openalex:I{n}", "", city, country),))
        for n, (person, (name, city, country)) in enumerate(zip(PEOPLE, (ours, theirs), strict=False))
    ]
    for found in answers([["will"], ["signe"]], people):
        assert len(reasons(found)) == 1 + is_conflict
        assert ("their institutions go by “" in " ".join(reasons(found).values())) == is_conflict


def test_a_sheet_names_its_people_under_any_usual_heading_and_says_what_it_left(tmp_path):
    (sheet := tmp_path / "bids.csv").write_text(
        "Title,Applicant name,Applicant e-mail,Co-I 1 first name,Co-I 1 surname,"
        "Co-applicant,Co-applicant,COI,Mentor\n"
        'Tides,Bo Ek,bo@example.org,Ann,Lee,"Cy Ott (Oslo, Norway)",Di Fox,Ed Gray,Flo Hart\n'
    )
    (read,) = read_submissions([sheet])
    assert (read.applicants, read.conflicts) == (
        ["Bo Ek <bo@example.org>", "Ann Lee", "Cy Ott", "Di Fox"],
        ["Ed Gray"],
    )
    corpus = Corpus.of(merge([Paper("Tides", tuple(PEOPLE))]))
    (found,) = ReviewerFinder(Directory(corpus), Search(corpus)).reviewers([read], ReviewerQuery())
    assert "These columns were not read: “Mentor”." in " ".join(found.notices)
