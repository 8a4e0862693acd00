"""A roster, and the filters by employer."""

from functools import partial

import pytest

from interfield import InterfieldError, NotFoundError, NotReadyError
from interfield.graph.source_store import read_corrections
from interfield.loaders.sample import ASKER, sample_papers
from interfield.workspace.operations.loading import load_demo

ORCID = "0000-0002-1825-0097"


def wrote(id, name, year=2020, at=(), **more):
    author = {"id": id, "name": name, "institutions": list(at), **more}
    return {"title": f"Wavelets by {id} in {year}", "year": year, "authors": [author]}


PAPERS = [
    wrote("a1", "Ada Zubiaga", 2010, ["Univ Bergen"], orcid=ORCID),
    wrote("a1", "Ada Zubiaga", 2020, ["University of Oslo"]),
    wrote("openalex:A2", "Zed Quill", at=["Oslo City Hospital"]),
    wrote("a3", "B. Ek", at=["Univ Bergen"]),
    wrote("a4", "Xin Li"),
    wrote("a5", "Xin Li"),
]
SHEET = f"""Staff list
Name;Dept.;Position;E-mail;ORCID;OpenAlex ID
Ada Married-Name;Maths;Professor;ada@example.org;https://orcid.org/{ORCID};
Z Quill;Physics;;;;A2
Dr. Bo Ek;Physics;Lecturer;;;a3
Li, Xin;Maths;;;;
Newly Hired;Maths;;;;
"""


@pytest.fixture
def ready(workspace, jsonl):
    workspace.load(jsonl(PAPERS))
    workspace.train(iterations=2)
    return workspace


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "staff.csv").write_text(SHEET, "cp1252")
    return tmp_path / "staff.csv"


def named(workspace, **filters):
    return sorted(person.id for person in workspace.recommend(keywords="wavelets", **filters).collaborators)


def test_rows_match_by_orcid_id_or_name_and_the_rest_say_why(ready, sheet, cli):
    rows = cli("roster", "load", sheet, "--json").json
    assert [row["author"] for row in rows] == ["a1", "openalex:A2", "a3", None, None]
    assert "2 people fit the name: a4, a5" in rows[3]["why_not"]
    assert "No loaded paper has this name" in cli("roster", "list").out
    ada = ready.author("a1")
    assert (ada.department, ada.rank, ada.email) == ("Maths", "Professor", "ada@example.org")


def test_an_office_address_that_rows_share_names_nobody(ready, sheet):
    names = ["Ada Zubiaga", "Zed Quill", "Newly Hired"]
    sheet.write_text("name,email\n" + "".join(f"{name},office@example.org\n" for name in names))
    for rows in (ready.load_roster(sheet), ready.roster()):
        assert [row.author for row in rows] == ["a1", "openalex:A2", None]
        assert {row.email for row in rows} == {"office@example.org"}


def test_an_id_that_was_saved_as_a_decimal_matches(workspace, jsonl, sheet):
    workspace.load(jsonl([wrote("1001", "Xin Li"), wrote("1002", "Xin Li")]))
    sheet.write_text("name,id\nXin Li,1002.0\n")
    assert workspace.load_roster(sheet)[0].author == "1002"


def test_among_roster_limits_an_answer_and_follows_later_loads(ready, sheet, jsonl, cli):
    with pytest.raises(NotReadyError, match="Load a roster"):
        named(ready, among="roster")
    ready.load_roster(sheet)
    assert named(ready, among="roster") == ["a1", "a3", "openalex:A2"]
    ready.load(jsonl([wrote("a6", "Newly Hired")]))
    (answer,) = cli("recommend", "--keywords", "wavelets", "--among", "roster", "--json").json
    assert len(answer["collaborators"]) == 4
    ready.clear_roster()
    assert (ready.roster(), ready.author("a1").department) == ([], "")


def test_a_forgotten_person_leaves_the_roster_for_good(ready, sheet):
    ready.load_roster(sheet)
    ready.forget_author("a1")
    assert len(ready.roster()) == len(ready.load_roster(sheet)) == 4


def test_two_rows_of_one_name_are_accepted_rejected_and_undone_one_by_one(ready, sheet, cli):
    sheet.write_text(
        "name,department,email\nZed Quill,Music,zq@example.org\nZed Quill,Physics,quill@example.org\n"
    )
    shown = cli("roster", "load", sheet).out
    music, physics = (row.row for row in ready.roster())
    assert f"roster accept {physics} openalex:A2" in shown
    assert ready.author("Zed Quill").email == ""
    with pytest.raises(InterfieldError, match=music):
        ready.accept_match("Zed Quill", "openalex:A2")

    assert [row.author for row in ready.accept_match(physics, "openalex:A2")] == [None, "openalex:A2"]
    assert "Oslo City Hospital · 1 paper, “Wavelets by" in cli("roster", "list").out
    assert cli("roster", "reject", music).status == 0
    sheet.write_text(sheet.read_text().replace("Physics", "Optics"))
    assert [(row.author, row.near) for row in ready.load_roster(sheet)] == [(None, []), ("openalex:A2", [])]
    assert [row.author for row in ready.reject_match(ready.roster()[1].row)] == [None, None]
    assert ready.author("Zed Quill").department == ""
    ready.undo(ready.corrections()[0].id)
    assert (ready.author("Zed Quill").department, ready.author("Zed Quill").email) == (
        "Optics",
        "quill@example.org",
    )


def test_forgetting_erases_what_was_decided_about_a_person(ready, sheet):
    ready.load_roster(sheet)
    ready.reject_match("Li, Xin", "a4")
    ready.reject_match("Z Quill", "a5")
    ready.forget_author("a4")
    ready.forget_author("openalex:A2")
    assert read_corrections(ready._connection.database).roster_rejections == {}
    assert [one.words for one in ready.corrections()] == ["The roster in staff.csv"]


def test_at_and_not_at_go_by_the_latest_institution(ready):
    assert named(ready, at="University of Bergen") == ["a3"]
    assert named(ready, at="Univ Oslo") == ["a1"]
    assert named(ready, at="oslo") == ["a1", "openalex:A2"]
    assert named(ready, not_at="oslo") == ["a3", "a4", "a5"]
    with pytest.raises(NotFoundError, match="nearest names: University of Bergen"):
        named(ready, at="Univ Bergn")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada Zubiaga\nZed Quill\n", "no row names the columns"),
        ("name,orcid\n", "nobody is listed"),
        ("name,orcid\nAda,12345\n", "line 2: '12345' is no ORCID"),
        ("name,dept\nZubiaga, Ada,Maths\n", "line 2: more cells"),
    ],
)
def test_a_bad_sheet_is_named(cli, sheet, text, cause):
    sheet.write_text(text)
    assert cause in cli("roster", "load", sheet).err


@pytest.mark.parametrize(("name", "rows_left"), [(ASKER, 0), ("Zed Quill", 1)])
def test_a_roster_goes_with_the_demo_only_if_it_lists_the_demos_people(
    workspace, jsonl, tmp_path, monkeypatch, name, rows_left
):
    monkeypatch.setattr("interfield.loaders.sample.sample_papers", partial(sample_papers, 40))
    load_demo(workspace._connection)
    (sheet := tmp_path / "staff.csv").write_text(f"Name,Department\n{name},Maths\n", "utf-8")
    workspace.load_roster(sheet)
    workspace.load(jsonl(PAPERS))
    assert len(workspace.roster()) == rows_left
