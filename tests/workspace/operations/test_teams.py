"""Teams from loaded papers, with no model."""

import csv
import io
import shlex

import lxml.html
import pytest

from interfield import InterfieldError, NotReadyError, TeamQuery


def wrote(title, *names, times=2, year=2024):
    authors = [{"id": name.lower(), "name": name} for name in names]
    ids = [f"{'-'.join(names)}-{len(title)}-{n}" for n in range(times)]
    return [{"id": id, "title": title, "year": year, "authors": authors} for id in ids]


PAPERS = [
    *wrote("Machine learning", "Ada", times=3),
    *wrote("Machine learning", "Bo", times=3),
    *wrote("Machine learning", "Old", times=5, year=2004),
    *wrote("Heart failure", "Cy", times=3),
    *wrote("Heart failure", "Di"),
    *wrote("Heart failure", "Ada", times=1),
    *wrote("Failure of pumps for the heart", "Eve"),
    *wrote("Wavelets", "Fay", times=1),
    *wrote("Neural networks", "Eve"),
    *wrote("Graph minors", "Bo", "Eve", times=1),
    *wrote("Graph colouring", "Eve", "Cy", times=1),
]
NEEDS = ("machine learning", "heart failure")
FLAGS = ("--need", NEEDS[0], "--need", NEEDS[1])
CALL = """The Foundation invites proposals that combine machine learning with the study of heart
failure. Machine learning for digital twins is welcome, as are wavelets.

Applicants must submit a budget and neural networks of partners by the deadline.
Include a data management plan.
"""


@pytest.fixture
def ready(workspace, jsonl):
    workspace.load(jsonl(PAPERS))
    return workspace


def ids(team):
    return [seat.id for seat in team.members]


def test_a_team_has_recent_experts_who_can_meet_with_evidence_and_alternates(ready):
    first, second = ready.team(*NEEDS)
    # Ada's one paper on the heart does not make her a team, and Old's five are twenty years old.
    assert (ids(first), ids(second), first.score) == (["bo", "cy"], ["ada", "di"], 220)
    assert [chain.authors for chain in first.connections] == [["bo", "eve", "cy"]]
    assert [seat.alternate.id for seat in first.members] == ["ada", "di"]
    (evidence,) = second.members[1].evidence
    assert (evidence.need, evidence.strength, evidence.papers) == ("heart failure", 67, 2)
    assert [work.title for work in evidence.works] == ["Heart failure"]  # a title is cited once
    assert "Ada may need an introduction to Di" in second.notices[-1]

    assert ids(ready.team(*NEEDS, include=["bo", "di"], exclude=["cy"])[0]) == ["bo", "di"]
    assert ids(ready.team(*NEEDS, lead="Fay", among=["ada", "di"])[0]) == ["fay", "ada", "di"]
    below = ready.team(*NEEDS, exclude=["di"])[0].members[1].alternate
    assert (below.id, below.covers, below.loses) == ("ada", [], ["heart failure"])


def test_a_notebook_shows_teams_and_proposals_as_tables(ready):
    teams = ready.team(*NEEDS, "<zebras>")
    assert "<td>Bo<br>Cy</td>" in teams._repr_html_()
    first = teams[0]._repr_html_()
    assert "<th>uncovered</th><td>&lt;zebras&gt;</td>" in first
    members = lxml.html.fromstring(first).xpath("//table[caption='members']")[0]
    rows = [dict(zip(members.xpath(".//th/text()"), row, strict=True)) for row in members.xpath("tbody/tr")]
    assert [[row[key].text for key in ("name", "covers", "alternate")] for row in rows] == [
        ["Bo", NEEDS[0], "Ada"],
        ["Cy", NEEDS[1], "Di"],
    ]
    assert "<td>machine learning</td><td>11</td>" in ready.propose_needs(CALL)._repr_html_()


def test_each_uncovered_need_has_its_cause(ready):
    causes = {
        "quantum learning": "none holds quantum",
        "graph neural networks": "none has its words together",
        "the": "says what it is about",
        "neural networks": "Only people who are left out",
        "wavelets": "no seat left",
    }
    team = ready.team(*NEEDS, "Heart  Failure", *causes, size=2, exclude=["eve"])[0]
    assert (ids(team), team.uncovered) == (["bo", "cy"], list(causes))
    assert team.nobody_covers == ["quantum learning", "graph neural networks", "the"]
    for need, cause in causes.items():
        assert any(f"“{need}”" in notice and cause in notice for notice in team.notices)
    assert "more than one paper" in ready.team("wavelets")[0].notices[0]


def test_departments_come_from_the_roster_and_impossible_constraints_say_why(ready, tmp_path):
    with pytest.raises(NotReadyError, match="Load a roster"):
        ready.team(*NEEDS, min_departments=2)
    (sheet := tmp_path / "staff.csv").write_text("name,department\nBo,Maths\nCy,maths.\nDi,Medicine\n")
    ready.load_roster(sheet)
    assert ids(ready.team(*NEEDS, among="roster", min_departments=2)[0]) == ["bo", "di"]
    for options, cause in [
        ({"min_departments": 3}, "are in 2. Choose among the roster"),
        ({"min_departments": 3, "among": "roster"}, "are in 2. Ask for fewer"),
        ({"min_departments": 2, "size": 1}, "Raise the size"),
        ({"lead": "bo", "include": ["cy"], "size": 1}, "2 people are kept"),
        ({"lead": "bo", "exclude": ["Bo"]}, "both kept"),
        ({"lead": "Nobody"}, "No author is called"),
        ({"active_since": 2030}, "Nobody who may be chosen covers any"),
    ]:
        with pytest.raises(InterfieldError, match=cause):
            ready.team(*NEEDS, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"needs": []}, "No need"),
        ({"needs": [" "]}, "empty"),
        ({"needs": "wavelets"}, "not a list"),
        ({"needs": ["a"] * 13}, "at most 12"),
        ({"needs": ["a" * 301]}, "longer than"),
        ({"exclude": "bo"}, "not a list"),
        ({"size": 0}, "size is 0"),
        ({"teams": 11}, "teams is 11"),
        ({"among": []}, "empty"),
    ],
)
def test_a_bad_query_is_refused(options, cause):
    with pytest.raises(InterfieldError, match=cause):
        TeamQuery(**{"needs": NEEDS} | options)


def test_the_command_prints_a_table_or_json_and_writes_a_sheet(ready, cli, tmp_path):
    first = cli("team", *FLAGS, "--need", "=zebras", "--json", "--csv", tmp_path / "teams.csv").json[0]
    assert [(m["id"], m["covers"]) for m in first["members"]] == [("bo", [NEEDS[0]]), ("cy", [NEEDS[1]])]
    assert [reason["kind"] for reason in first["members"][0]["reasons"]] == ["paper", "introduction"]
    with (tmp_path / "teams.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["team"] + row["id"] for row in rows] == ["1bo", "1cy", "2ada", "2di"]
    assert rows[1]["need: heart failure"].startswith("100%, 3 papers: “Heart failure” (2024)")
    assert (first["uncovered"], rows[0]["uncovered"]) == (["=zebras"], "'=zebras")
    assert "Bo 100%, 3 papers · Cy · 100%, 3 papers" in " ".join(cli("team", *FLAGS).out.split())
    assert "--need TEXT" in cli("team").err


def without_papers(proposal):
    return [need.text for need in proposal.needs + proposal.others if not need.papers]


def test_a_call_copied_from_a_pdf_reads_as_one_that_was_typed(ready):
    typed = "Machine learning for naïve classifiers. Contact grants@example.org"
    copied = typed.replace("ï", "i\u0308").replace("fi", "\ufb01").replace("learn", "learn\u00ad")
    proposal = ready.propose_needs(copied)
    assert proposal == ready.propose_needs(typed)
    assert [need.text for need in proposal.needs] == [NEEDS[0], "naïve classifiers"]
    assert without_papers(proposal) == ["naïve classifiers"]


def test_a_call_gives_needs_to_edit_and_a_command_that_runs(ready, cli, tmp_path, monkeypatch):
    proposal = ready.propose_needs(CALL)
    assert [need.text for need in proposal.needs] == [*NEEDS, "digital twins", "wavelets"]
    assert without_papers(proposal) == ["digital twins"]
    with pytest.raises(InterfieldError, match="names a subject"):
        ready.propose_needs("The deadline for proposals is 1 March.")

    (call := tmp_path / "call.txt").write_text(CALL.replace("\n", "\r\n"), "utf-16", newline="")
    command = shlex.split(cli("team", "--call", call, "--size", 2).out.splitlines()[-1])
    assert command == [
        "interfield",
        "team",
        *FLAGS,
        "--need",
        "digital twins",
        "--need",
        "wavelets",
        "--size",
        "2",
    ]

    monkeypatch.setattr("interfield.cli.teams._at_a_terminal", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("2 3 4\nwavelets\n\n"))
    out = cli("team", "--call", call).out
    assert "--need 'machine learning' --need wavelets\n" in out
    assert "Fay · id fay" in out
