"""A path means one file, and a changed file is either a corrected version or a new export."""

import pytest

from interfield import NotFoundError, Query

SHEET = ["Soil carbon under barley", "Root growth in dry years", "Nitrogen in clover leys"]
MISTYPED = ["Soil carbn under barley", "Root growth in dry yaers", "Nitrogen in clover lays"]
OTHERS = ["Quasars at high redshift", "Timing of young pulsars"]


@pytest.fixture
def sheet(tmp_path):
    def write(path, titles, author="Ada Zubiaga"):
        (file := tmp_path / path).parent.mkdir(exist_ok=True)
        file.write_text("Title,Authors,Year\n" + "".join(f"{title},{author},2020\n" for title in titles))
        return file

    return write


def titles(workspace):
    return sorted(paper.title for paper in workspace.papers())


def test_a_path_means_that_file_only(workspace, sheet, cli, monkeypatch):
    a, b, c = sheet("A/recs.csv", SHEET), sheet("B/recs.csv", OTHERS), sheet("C/recs.csv", ["Never loaded"])
    workspace.load(a)
    monkeypatch.chdir(c.parent)
    for stranger in (c, "recs.csv", c.parent, "../D/recs.csv"):
        with pytest.raises(NotFoundError, match="is not loaded"):
            workspace.unload(stranger)
    workspace.load(b)
    assert cli("unload", a).out.startswith(f"Removed {a}, with 3 records.")
    assert cli("unload", a).status != 0
    a.unlink()
    assert cli("unload", a).status != 0
    assert titles(workspace) == sorted(OTHERS)
    b.unlink()
    assert [file.path for file in workspace.unload(b).files] == [str(b)]


@pytest.mark.parametrize(
    ("earlier", "author"),
    [(MISTYPED, "Ada Zubiaga"), (SHEET, "Eda Subiaga"), ([*SHEET, "Junk"], "Ada Zubiaga")],
)
def test_a_corrected_sheet_replaces_its_earlier_version(workspace, sheet, cypher, earlier, author):
    workspace.load(sheet("papers.csv", earlier, author))
    (version,) = workspace.load(file := sheet("papers.csv", SHEET)).earlier_versions
    assert (version.outcome, version.held, version.records) == ("replaced", 3, len(earlier))
    assert titles(workspace) == sorted(SHEET)
    assert [person.name for person in workspace.find_authors("")] == ["Ada Zubiaga"]
    assert len(workspace.files()) == 1
    assert workspace.unload(file).papers == 0
    assert workspace.corrections() == cypher("MATCH (source:Source) RETURN source") == []


def test_undoing_a_replacement_brings_the_earlier_papers_back(workspace, sheet, cli):
    workspace.load(sheet("papers.csv", [*SHEET, OTHERS[0]]))
    said = cli("load", sheet("papers.csv", SHEET)).out
    assert "still holds 3 of the 4 records of the earlier file, so it is taken for a corrected" in said
    assert cli(*said.partition("To keep both: interfield ")[2].splitlines()[0].split()).status == 0
    assert titles(workspace) == sorted([*SHEET, OTHERS[0]])
    assert len(workspace.files()) == 2


def test_a_paper_that_takes_anothers_place_in_a_corrected_file_counts_as_new(workspace, sheet):
    workspace.load(sheet("papers.csv", [*SHEET, OTHERS[0]]))
    report = workspace.load(sheet("papers.csv", [*SHEET, OTHERS[1]]))
    assert (report.papers, report.added, report.duplicates) == (4, 1, 3)


def test_going_back_to_an_earlier_version_replaces_the_later(workspace, sheet):
    for version in (MISTYPED, SHEET, MISTYPED):
        workspace.load(sheet("papers.csv", version))
        assert titles(workspace) == sorted(version)
    (step,) = workspace.corrections()
    workspace.undo(step.id)
    assert len(workspace.papers()) == 6


def test_a_new_export_under_the_old_name_keeps_the_old_papers(workspace, sheet):
    workspace.load(sheet("recs.csv", SHEET))
    (version,) = workspace.load(file := sheet("recs.csv", [SHEET[0], *OTHERS])).earlier_versions
    assert (version.outcome, version.held) == ("kept", 1)
    assert titles(workspace) == sorted(SHEET + OTHERS)
    workspace.unload(file)
    with pytest.raises(NotFoundError):
        workspace.unload(file)
    assert titles(workspace) == sorted(SHEET)


def test_a_databases_next_export_keeps_what_has_dropped_out_of_it(workspace, jsonl):
    works = [{"id": f"wos:{n}", "title": f"Part {n}", "authors": ["Ada Zubiaga"]} for n in range(10)]
    workspace.load(file := jsonl(works[:9]))
    file.write_bytes(jsonl(works[1:]).read_bytes())
    assert workspace.load(file).papers == 10


def test_a_file_that_reuses_ids_is_kept_apart_when_only_a_part_is_merged(workspace, jsonl):
    def work(n, title, name):
        return {"id": f"p{n}", "title": title, "authors": [{"id": f"a{n}", "name": name}]}

    workspace.load(jsonl([work(n, f"Soil {n}", f"Ada Zubiaga{'a' * n}") for n in range(8)]))
    workspace.load(jsonl([work(1, "Quasars", "Bo Ekdahl")]))
    workspace.load(jsonl([work(9, "Roots", "Cy Lindqvist")]))
    written = {paper.title: (paper.id, paper.authors[0].name) for paper in workspace.papers()}
    assert (len(written), written["Soil 1"], written["Quasars"][1]) == (
        10,
        ("p1", "Ada Zubiagaa"),
        "Bo Ekdahl",
    )


@pytest.mark.parametrize("stored_without_a_register", [False, True])
def test_a_namesake_inherits_neither_the_roster_row_nor_the_question(
    workspace, jsonl, cypher, tmp_path, stored_without_a_register
):
    def works(subject, colleague, numbers):
        team = ["Wei Wang", colleague]
        return [{"title": f"{subject} {n}", "authors": team, "domains": [subject]} for n in numbers]

    workspace.load(jsonl(works("Soil", "Ada Zubiaga", range(3)) + works("Lasers", "Bo Ekdahl", [0])))
    (roster := tmp_path / "staff.csv").write_text("Name,Department,Email\nWei Wang,Soil,ww@example.org\n")
    workspace.load_roster(roster)
    workspace.accept_match("Wei Wang", "name:wei-wang")
    workspace.train(topics=2, iterations=5, workers=1, encoder="none")
    workspace.save_question(Query(author="name:wei-wang", keywords="lasers"))
    if stored_without_a_register:
        cypher("MATCH (register:Interfield {role: 'ids'})-->(part) DETACH DELETE register, part")
    workspace.load(jsonl(works("Lasers", "Bo Ekdahl", range(1, 5))))
    asker = workspace.author(workspace.questions()[0].query.author)
    assert (asker.id, asker.homes, asker.email) == ("name:wei-wang", ["Soil"], "ww@example.org")
