"""What people say of themselves: stated interests, and the wish not to be named."""

import json
from dataclasses import asdict

import pytest

from interfield import Call, InterfieldError, Submission
from interfield.graph.source_store import read_corrections
from interfield.io.files import File
from interfield.loaders.sheets import read_members
from tests.workspace.operations.test_reviewers import wrote

AT = {"ann": "Oslo", "hub": "Oslo", "col": "Oslo", "far": "Lima", "ice": "Turin"}
PAPERS = [
    *(wrote(f"Wavelets on images, {n}", 2020 + n, "ann", "hub", at=AT) for n in range(3)),
    *(wrote(f"Glacier melt in summer, {n}", 2020 + n, "hub", "far", at=AT) for n in range(3)),
    *(wrote(f"Glacier melt in winter, {n}", 2020 + n, "ice", at=AT) for n in range(2)),
    wrote("Heart failure", 2022, "col", at=AT),
]
STAFF = """name,department,Research interests,named
Ann,Maths,,
Hub,Maths,,yes
Col,Medicine,coral reefs,
Nova Quill,Physics,quantum sensing; glacier melt,
Zed Blank,Law,,
"""


@pytest.fixture
def load_roster(workspace, tmp_path):
    def load(text):
        (sheet := tmp_path / "staff.csv").write_text(text)
        return {row.name: row for row in workspace.load_roster(sheet)}

    return load


@pytest.fixture
def ready(workspace, jsonl, load_roster):
    workspace.load(jsonl(PAPERS))
    workspace.train(iterations=2, encoder="none")
    load_roster(STAFF)
    return workspace


def names(people):
    return [one.name for one in people]


def test_a_stated_interest_is_evidence_everywhere_and_never_a_paper(ready):
    assert (ready.notices(), ready.overview().papers, len(ready.papers())) == ([], len(PAPERS), len(PAPERS))

    assert len(ready.search_papers("glacier melt").papers) == 5

    answer = ready.recommend("Ann", needs=["quantum sensing"])
    (nova,) = answer.collaborators
    assert (answer.match, nova.name, nova.papers, nova.department) == ("strong", "Nova Quill", 0, "Physics")
    assert [(one.met, one.stated, one.paper, one.papers, one.quote) for one in nova.evidence] == [
        (True, True, None, 0, "quantum sensing")
    ]
    assert [(one.kind, one.papers) for one in nova.reasons] == [("stated", [])]
    assert [(one.name, one.papers) for one in ready.recommend(keywords="coral reefs").collaborators] == [
        ("Col", 1)
    ]
    for engine in ("python", "cypher"):
        assert set(names(ready.recommend("Nova Quill", engine=engine).collaborators)) == {"Hub", "Far", "Ice"}
    assert ready.together("Ann", nova.id).partner.id == ready.together(nova.id, "Ann").asker.id == nova.id

    (team, *_) = ready.team("quantum sensing", "coral reefs", among="roster")
    assert (names(team.members), team.uncovered) == (["Nova Quill", "Col"], [])
    assert {(one.papers, len(one.works)) for seat in team.members for one in seat.evidence} == {(0, 0)}

    (digest,) = ready.calls(Call("c", "", "Quantum sensing")).digests
    assert (digest.to.id, "your stated interest in “quantum sensing”" in digest.body) == (nova.id, True)

    proposal = Submission("s", "Quantum sensing of tides", ["Ann"])
    (inside,), (outside,) = ready.reviewers(proposal, internal=True), ready.reviewers(proposal)
    assert [reason.text for reason in inside.reviewers[0].reasons] == [
        "States an interest in “quantum sensing”."
    ]
    assert "Nova Quill" in names(outside.conflicts)
    (own,) = ready.reviewers(Submission("s", proposal.text, [nova.id]), internal=True)
    assert (own.reviewers, own.conflicts[0].why[0].kind) == ([], "applicant")


def test_someone_who_does_not_wish_to_be_named_is_in_no_answer_and_can_still_ask(ready, load_roster):
    def everything():
        answers = [
            ready.recommend("Ann", keywords="glacier melt", keep=["Hub"]),
            ready.together("Ann", "Far"),
            *ready.team("wavelets", "glacier melt"),
            *ready.reviewers(Submission("s", "Glacier melt", ["Ann"])),
            ready.institution("Oslo"),
            ready.calls(Call("c", "", "Glacier melt")),
        ]
        return ["hub" in json.dumps(asdict(answer)).lower() for answer in answers]

    assert all(everything())
    load_roster(STAFF.replace("yes", "no"))
    assert not any(everything())
    assert "Ice" in names(ready.recommend("Hub", keywords="glacier melt").collaborators)
    with pytest.raises(InterfieldError, match="does not wish to be named"):
        ready.together("Ann", "Hub")
    assert not load_roster("name,department\nHub,Law\n")["Hub"].named


def test_an_edit_outlives_the_same_roster_and_a_first_paper_until_they_are_forgotten(
    ready, load_roster, jsonl
):
    zed = load_roster(STAFF)["Zed Blank"].id
    ready.describe_author(zed, interests="Maritime law\npiracy")
    ready.describe_author("col", interests="", named=False)
    assert names(ready.recommend(keywords="piracy").collaborators) == ["Zed Blank"]
    rows = load_roster(STAFF)
    assert (rows["Zed Blank"].interests, rows["Col"].interests) == (["Maritime law", "piracy"], [])
    col = load_roster(STAFF.replace("coral reefs", "kelp"))["Col"]
    assert (col.interests, col.named) == (["kelp"], False)

    ready.load(jsonl([{"title": "Salvage", "authors": [{"id": "zb", "name": "Zed Blank"}]}]))
    assert ready.author("zb").stated_interests == ["Maritime law", "piracy"]

    ready.forget_author("zb"), ready.forget_author(rows["Nova Quill"].id)
    stored = repr(read_corrections(ready._connection.database))
    assert [word for word in ("piracy", "quantum", "Zed", "Nova") if word in stored] == []
    assert load_roster(STAFF).keys() == {"Ann", "Hub", "Col"}


@pytest.mark.parametrize(
    ("heading", "cell", "named"),
    [("Named", "No", False), ("named", "", True), ("Opt-out", "x", False), ("Do not name", "FALSE", True)],
)
def test_the_wish_is_read_either_way_round(tmp_path, heading, cell, named):
    (sheet := tmp_path / "staff.csv").write_text(f"name,{heading}\nAnn,{cell}\n")
    assert read_members(File(sheet))[0].named is named
    sheet.write_text(f"name,{heading}\nAnn,perhaps\n")
    with pytest.raises(InterfieldError, match="Write yes or no"):
        read_members(File(sheet))
