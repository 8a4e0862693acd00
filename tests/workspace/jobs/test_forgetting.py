"""Forgetting erases one person, everywhere, and nobody else."""

import gzip

import pytest

from interfield.loaders.sample import ASKER, TARGET


def record(id, *authors, **fields):
    return {"id": id, "title": f"Paper {id}", "authors": list(authors), **fields}


ZED = {"id": "z1", "name": "Zed Quill", "email": "zed@example.org", "institutions": ["Univ Oslo"]}
FIRST = [
    record("p1", ZED, "Ada Zubiaga", year=2001, venue="Heart", references=["p2"]),
    record("p2", ZED, "Li X", year=2003, venue="Heart"),
    record("p3", ZED, year=2004, venue="Graphs, Networks"),
    record("p4", {"id": "z2", "name": "Z. Quill"}, "Ada Zubiaga", "Li X", domains=["Theory"]),
]
LATER = [record("p5", {"id": "z2", "name": "Z. Quill"}), record("p6", ZED, "Bo Ek")]


@pytest.fixture
def loaded(workspace, jsonl):
    workspace.load(jsonl(FIRST))
    return workspace


def works(workspace, id):
    return sorted(work.id for work in workspace.career(id).works)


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
    assert cli("authors", "forget", "z1").status == 0
    assert {path for path in home.rglob("*") if path.is_file()} == {home / name for name in mine}
    assert not (home / "cache" / ("a" * 32)).exists()
