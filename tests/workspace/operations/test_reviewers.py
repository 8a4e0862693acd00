"""Reviewers, and conflicts of interest."""

import csv
from collections import Counter

import openpyxl
import pytest

from interfield import InterfieldError, Submission
from interfield.loaders.submissions import read_submissions
from tests.pdfs import pdf, word
from tests.search import subjects

AT = {"ann": "Oslo", "col": "Oslo", "far": "Lima", "coa": "Turin", "old": "Quito", "sue": "Perth"}


def wrote(title, year, *ids, at=AT):
    authors = [
        {"id": id, "name": id.title(), "institutions": [f"University of {at[id]}"] if id in at else []}
        for id in ids
    ]
    return {"id": title, "title": title, "year": year, "authors": authors}


PAPERS = [
    wrote("Wavelets begin", 1995, "sue"),
    wrote("Wavelets for a thesis", 2005, "ann", "sue"),
    wrote("Wavelets for a thesis, continued", 2006, "ann", "sue"),
    wrote("Wavelets long ago", 2012, "old", "ann"),
    wrote("Wavelets of a student", 2013, "stu", "ann"),
    wrote("More wavelets of a student", 2014, "stu", "ann"),
    wrote("Wavelets lately", 2022, "ann", "coa"),
    wrote("Wavelets next door", 2024, "col"),
    wrote("Wavelets before a move", 2021, "mov", at={"mov": "Oslo"}),
    wrote("Wavelets after a move", 2024, "mov", at={"mov": "Graz"}),
    wrote("Wavelets on images", 2024, "far"),
    wrote("Wavelets on sound", 2023, "far", "pal"),
    wrote("Wavelets of a rival", 2024, "riv"),
    wrote("Glaciers", 2024, "ice"),
]
PROPOSAL = Submission("s1", "Wavelets on images and sound", ["Ann"], ["riv"])


@pytest.fixture
def ready(workspace, jsonl):
    workspace.load(jsonl(PAPERS))
    return workspace


def kinds(found):
    return {one.id: [conflict.kind for conflict in one.why] for one in found.conflicts}


def test_each_kind_of_conflict_is_shown_apart_with_its_evidence_and_nobody_is_dropped(ready):
    (found,) = ready.reviewers(PROPOSAL, top=99)
    assert [one.id for one in found.reviewers] == ["far", "pal", "old", "ice"]
    assert kinds(found) == {
        "ann": ["applicant"],
        "riv": ["listed"],
        "coa": ["coauthor"],
        "col": ["colleague"],
        "mov": ["colleague"],
        "sue": ["supervisor"],
        "stu": ["student"],
    }
    why = {one.id: one.why[0].papers for one in found.conflicts}
    assert (why["coa"], why["mov"]) == (["Wavelets lately"], ["Wavelets before a move", "Wavelets lately"])
    assert found.reviewers[0].reasons[0].papers == ["Wavelets on images"]
    assert kinds(ready.reviewers(PROPOSAL, top=99, conflict_years=12)[0])["old"] == ["coauthor"]

    (short,) = ready.reviewers(PROPOSAL, top=1)
    assert (set(kinds(short)), short.other_conflicts) == ({"ann", "riv"}, 5)


def named(found):
    return [one.id for one in found.reviewers]


def test_no_two_reviewers_are_coauthors_unless_that_is_asked_for(ready):
    for count in ({"top": 2}, {"assign": 2}):
        (found,) = ready.reviewers(PROPOSAL, **count)
        assert named(found) == ["far", "old"]
        assert "Passed over as co-authors of one of these reviewers: Pal." in found.notices
        assert named(ready.reviewers(PROPOSAL, **count, apart=False)[0]) == ["far", "pal"]
    assert named(ready.reviewers(PROPOSAL, among=["far", "pal"])[0]) == ["far"]
    assert named(ready.reviewers(PROPOSAL, among=["far", "pal"], top=2)[0]) == ["far", "pal"]


def test_in_an_internal_round_the_department_is_a_conflict_and_the_institution_is_not(ready, tmp_path):
    (found,) = ready.reviewers(PROPOSAL, among=["col", "mov"])
    assert not found.reviewers
    assert "internal round" in " ".join(found.notices)
    (found,) = ready.reviewers(PROPOSAL, among=["col", "mov"], internal=True)
    assert "no department for Ann" in " ".join(found.notices)

    (sheet := tmp_path / "staff.csv").write_text("name,department\nAnn,Law\nCol,Music\nMov,Law\nCoa,Music\n")
    ready.load_roster(sheet)
    (found,) = ready.reviewers(PROPOSAL, among="roster", internal=True)
    assert named(found) == ["col"]
    assert kinds(found) == {"ann": ["applicant"], "mov": ["colleague"], "coa": ["coauthor"]}


@pytest.mark.parametrize(
    ("applicants", "notice"),
    [
        ([], "No applicant is named"),
        (["Zed Quill"], "their ties cannot"),
        (["Stu"], "their colleagues cannot"),
    ],
)
def test_what_the_papers_cannot_tell_is_said(ready, applicants, notice):
    assert notice in " ".join(ready.reviewers(Submission("s", "wavelets", applicants))[0].notices)


def test_an_applicant_with_no_paper_has_colleagues_by_the_roster(ready, tmp_path):
    proposal = Submission("s", "wavelets", ["Zed Quill"])
    for department, aside in (("Law", {"far": ["colleague"]}), ("Music", {})):
        (sheet := tmp_path / "staff.csv").write_text(f"name,department\nFar,Law\nZed Quill,{department}\n")
        ready.load_roster(sheet)
        assert kinds(ready.reviewers(proposal, top=99)[0]) == aside


def test_an_affinity_depends_on_neither_the_other_proposals_nor_the_panel(ready):
    alone, (_, beside) = (
        ready.reviewers(PROPOSAL, apart=False)[0],
        ready.reviewers(Submission("g", "Glaciers"), PROPOSAL, apart=False),
    )
    assert beside == alone
    assert ready.reviewers(PROPOSAL, among=["pal"])[0].reviewers == alone.reviewers[1:2]
    assert ready.reviewers(Submission("z", "Zebras"))[0].match == "weak"


def test_assignment_keeps_to_the_load_and_to_the_conflicts(ready):
    proposals = [Submission(str(n), PROPOSAL.text, ["Ann"] * (n == 0)) for n in range(4)]
    found = ready.reviewers(*proposals, assign=2, most_load=2, among=["far", "old", "coa", "col"])
    assert {one.id for one in found[0].reviewers} == {"far", "old"}
    assert set(Counter(one.id for each in found for one in each.reviewers).values()) == {2}
    (short,) = ready.reviewers(PROPOSAL, assign=2, among=["far", "coa"])
    assert "Only 1 of 2 are assigned" in " ".join(short.notices)
    with pytest.raises(InterfieldError, match="Allow 4 each"):
        ready.reviewers(*proposals, assign=2, most_load=3, among=["far", "pal"])


def test_recommend_takes_the_same_filter_and_says_whom_it_left_out(ready):
    ready.train(iterations=2, encoder="none")
    answer = ready.recommend(keywords="wavelets", independent_of=["Ann"])
    assert {one.id for one in answer.collaborators} == {"far", "pal", "old", "riv"}
    assert "Coa (coauthor)" in " ".join(answer.notices)


def test_the_command_prints_people_and_writes_a_sheet(ready, cli, tmp_path):
    file = word(tmp_path / "=bid.docx", PROPOSAL.text)
    out = cli("reviewers", file, "--applicant", "Ann", "--conflict", "far", "--csv", tmp_path / "out.csv").out
    assert out.index("1. Pal") < out.index("With a conflict") < out.index("Far (id far")
    first = next(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (first["proposal"], first["role"], first["id"]) == ("'=bid", "reviewer", "pal")


@pytest.mark.slow
def test_from_files_alone_it_matches_by_meaning(cli, jsonl):
    proposals = jsonl([{"id": "s1", "text": "Bird flu in chickens"}, {"text": "The poetics of old sagas"}])
    flu, sagas = cli("reviewers", proposals, "--corpus", jsonl(subjects.papers()), "--json").json
    assert (flu["reviewers"][0]["id"], flu["match"], sagas["id"], sagas["match"]) == (
        "flo",
        "strong",
        "2",
        "weak",
    )


def test_proposals_read_alike_from_every_kind_of_file(tmp_path, jsonl):
    expected = [Submission("7", "Tides\nOf the sea, mostly.", ["Han, Jiawei", "Bo Ek"], ["a9"])]
    rows = [
        ["Call 2031"],
        ["Reference", "Project title", "Abstract", "PI", "Co-investigators", "Conflicts"],
        [7, "Tides", "Of the sea, mostly.", "Han, Jiawei", "Bo Ek", "a9"],
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    with (tmp_path / "a.csv").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    lines = jsonl([vars(expected[0]) | {"id": 7, "panel": "B"}])
    for file in (tmp_path / "a.xlsx", tmp_path / "a.csv", lines):
        assert read_submissions([file]) == expected

    (folder := tmp_path / "bids").mkdir()
    pdf(folder / "one.pdf", ["Tides"]), word(folder / "two.docx", "Waves"), (folder / ".DS_Store").touch()
    (folder / "typed.txt").write_text("Title\nSummary, text and more")
    assert [(one.id, one.text[:5]) for one in read_submissions([folder])] == [
        ("one", "Tides"),
        ("two", "Waves"),
        ("typed", "Title"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"id": "a"}\n', "line 1: the proposal has no text"),
        ("a.jsonl", '{"text": "a"}\n{oops}\n', "line 2: not valid JSON"),
        ("a.csv", "id,text\na,Tides\na,Waves\n", "2 proposals go by “a”"),
        ("a.csv", "id,words\na,Tides\n", "no row names the columns"),
    ],
)
def test_a_bad_file_of_proposals_says_where(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InterfieldError, match=cause):
        read_submissions([tmp_path / name])
