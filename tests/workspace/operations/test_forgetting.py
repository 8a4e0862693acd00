"""Forgetting erases one person, everywhere, and nobody else."""

import gzip
import io
import sys
import time

import pytest

from interfield import Query
from interfield.loaders.sample import ASKER, TARGET
from interfield.schema.jobs import Order
from interfield.workspace.jobs.queue import BACKUP, Queue
from tests.workspace.operations.quills import FIRST, LATER, ZED, record, works


@pytest.fixture
def loaded(workspace, jsonl):
    workspace.load(jsonl(FIRST))
    return workspace


def test_a_forgotten_person_is_nowhere_in_the_graph_and_stays_out(loaded, jsonl, cypher):
    loaded.merge_authors("z1", "z2")
    loaded.forget_author("z1")
    loaded.load(jsonl(FIRST), jsonl(LATER), jsonl([record("p7", "Quill, Z.", "Bo Ek")]))
    parts = [row["bytes"] for row in cypher("MATCH (part:Part) RETURN part.bytes AS bytes")]
    kept = [gzip.decompress(part) if part.startswith(b"\x1f\x8b") else part for part in parts]
    everything = repr([cypher("MATCH (node) WHERE NOT node:Part RETURN node"), kept]).lower()
    assert "zubiaga" in everything
    assert not any(trace in everything for trace in ("quill", "zed@", "oslo"))
    assert [paper.id for paper in loaded.papers()] == ["p1", "p2", "p4", "p6", "p7"]

    loaded.forget_author("z1", undo=True)
    loaded.load(jsonl(FIRST))
    assert works(loaded, "z1") == ["p1", "p2", "p3"]


def test_forgetting_spares_a_namesake(loaded, jsonl):
    loaded.forget_author("z1")
    loaded.load(jsonl([record("p8", {"id": "z3", "name": "Zed Quill"})]))
    assert (works(loaded, "z2"), works(loaded, "z3")) == (["p4"], ["p8"])


def test_a_forgotten_person_leaves_the_answers_and_the_cache(trained, tmp_path_factory):
    first = trained.recommend(ASKER, target=TARGET).collaborators[0]
    trained.forget_author(first.id)
    assert not list((tmp_path_factory.getbasetemp() / "trained").rglob("*.npz"))
    assert first.name not in repr(trained.recommend(ASKER, target=TARGET, top=100))


def test_forgetting_deletes_what_interfield_made_and_nothing_else(loaded, tmp_path, cli):
    loaded.train(iterations=2)
    home, orcid, works = tmp_path / "home", "start/0000-0002-1694-233X", "0123456789abcdef.jsonl"
    cache = next(home.glob("cache/*")).relative_to(home)
    made = [f"{cache}/.model.npz.0123abcd.draft", f"cache/{'a' * 32}/corpus.npz", f"{orcid}/{works}"]
    made += [f"{orcid}/.{works}.{ending}" for ending in ("fetch", "draft", "lock")]
    mine = ["cache/notes.txt", "cache/mine/model.npz", f"{cache}/mine.npz", "contexts/mine.xml"]
    mine += ["start/plan.txt", f"start/mine/{works}", f"{orcid}/mine.jsonl"]
    for name in made + mine:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("Zed Quill")
    assert cli("authors", "forget", "z1", "--yes").status == 0
    assert {path for path in home.rglob("*") if path.is_file()} == {home / name for name in mine}
    assert not (home / "cache" / ("a" * 32)).exists()


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_the_command_shows_who_and_what_and_waits_for_a_yes(loaded, cli, monkeypatch):
    before = loaded.papers()
    for typed, complaint in ((io.StringIO("y\n"), "add --yes"), (Keyboard("\n"), "Nothing was changed")):
        monkeypatch.setattr(sys, "stdin", typed)
        outcome = cli("authors", "forget", "z1")
        assert (outcome.status, complaint in outcome.err, loaded.papers()) == (1, True, before)
    assert "Zed Quill\nid z1 · University of Oslo · zed@example.org" in outcome.out
    assert "only author: 1 paper\n  2004  Paper p3  [p3]" in outcome.out
    assert "other authors: 2 papers\n  2003  Paper p2  [p2]" in outcome.out
    assert "a name like theirs stay: z2." in outcome.out

    monkeypatch.setattr(sys, "stdin", Keyboard("y\n"))
    assert "The graph holds 3 papers" in cli("authors", "forget", "z1").out
    assert "z1 is forgotten already" in cli("authors", "forget", "z1").out


def test_other_peoples_corrections_can_still_be_undone(workspace, jsonl, tmp_path):
    names = {"a1": "Ann Lee", "a10": "Ann Leeson", "a11": "Bo Ek", "a12": "B. Ek", "a13": "Cy Ott"}
    workspace.load(jsonl([record(f"p{id}", {"id": id, "name": name}) for id, name in names.items()]))
    for number, rows in enumerate(("Ann Lee\nCy Ott", "Ann Lee\nCy Ott\nAnn Leeson")):
        (sheet := tmp_path / f"roster{number}.csv").write_text(f"name\n{rows}")
        workspace.load_roster(sheet)
    workspace.rename_author("a10", "Anne Leeson")
    workspace.merge_authors("a11", "a12")
    others = workspace.corrections()
    workspace.rename_author("a1", "Ann Li")
    workspace.confirm_authors("a1", "a13")

    workspace.forget_author("a1")
    confirmed, *rest = workspace.corrections()
    assert [one.words for one in (confirmed, *rest)] == [
        "A correction of a13",
        *(one.words for one in others),
    ]
    for correction in (confirmed, *rest[:-1]):
        workspace.undo(correction.id)
    assert (workspace.author("a10").name, works(workspace, "a12")) == ("Ann Leeson", ["pa12"])
    assert [row.name for row in workspace.roster()] == ["Cy Ott"]


@pytest.mark.parametrize("kept", [0, 1])
def test_of_two_people_split_from_one_id_the_other_stays(loaded, jsonl, kept):
    people = [("z1", ["p1", "p3"]), (loaded.split_author("z1", "p2").id, ["p2"])]
    loaded.forget_author(people[1 - kept][0])
    loaded.load(jsonl(FIRST))
    assert works(loaded, people[kept][0]) == people[kept][1]
    assert [paper.id for paper in loaded.papers() if "Zed Quill" in repr(paper)] == people[kept][1]


def test_a_coauthors_merge_holds_on_papers_without_ids(workspace, jsonl):
    teams = {"Soil crusts": [ZED, "Li X"], "Quark stars": ["Li X", "Bo Ek"]}
    workspace.load(jsonl([{"title": title, "authors": team} for title, team in teams.items()]))
    merged = workspace.merge_authors(*(person.id for person in workspace.find_authors("Li X")))
    workspace.forget_author("z1")
    assert len(works(workspace, merged.id)) == 2


def test_a_backup_made_from_the_pages_is_kept_and_named(loaded, tmp_path, cli, monkeypatch):
    queue = Queue(tmp_path / "home")
    monkeypatch.setattr("interfield.workspace.jobs.queue.RUNNER", "this")  # It ends at once.
    with_backup, _ = (
        queue.submit(lambda folder, task=task: Order(task, {})) for task in ("backups", "training")
    )
    while any(job.active for job in queue.jobs()):
        time.sleep(0.02)
    (backup := queue.files(with_backup).parent / BACKUP).touch()
    outcome = cli("authors", "forget", "z1", "--yes")
    assert f"Left as it is: {backup}" in outcome.out
    assert f"{backup} is from before, and may still hold them" in outcome.err
    assert (backup.exists(), [job.id for job in queue.jobs()]) == (True, [with_backup])


def test_a_question_goes_only_if_it_depends_on_them(loaded, jsonl):
    loaded.load(jsonl([record("p7", "Bo Ek", abstract="Heart failure"), record("p8", ZED, abstract="Heart")]))
    loaded.train(iterations=2, encoder="none")
    for people in ({"dismiss": ["z1", "z2"]}, {"independent_of": ["z1"]}):
        loaded.save_question(Query(text="heart failure", **people))
    assert loaded.preview_forgetting("z1").questions == 1
    loaded.forget_author("z1")
    assert [list(question.query.dismiss) for question in loaded.questions()] == [["z2"]]
