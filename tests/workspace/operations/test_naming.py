"""A person answers to every name that their papers use, on a roster too."""

import pytest


def wrote(id, *names):
    return [
        {"title": f"Tides {id} {n}", "authors": [{"id": id, "name": name, "institutions": ["Univ Oslo"]}]}
        for n, name in enumerate(names)
    ]


@pytest.fixture
def ready(workspace, jsonl):
    people = {
        "a1": ["Ana Moreno"] * 3 + ["A. Moreno"] * 4,
        "a2": ["Ana Maria Morenno"],
        "b": ["Maria Beatrice Boniotti"],
        "m": ["Mahesh Balakrishnan 0001"],
        "r": ["A. Russell-Smith"],
        "i1": ["Isabella Monne"] * 2,
        "i2": ["Isabella Monnee"],
    }
    workspace.load(jsonl(paper for id, names in people.items() for paper in wrote(id, *names)))
    return workspace


def roster(workspace, folder, *names):
    (folder / "staff.csv").write_text("\n".join(["name", *(f'"{name}"' for name in names)]))
    return workspace.load_roster(folder / "staff.csv")


def test_a_merged_or_renamed_person_keeps_every_name(ready, tmp_path):
    assert ready.merge_authors("a2", "a1").name == "Ana Moreno"
    assert ready.rename_author("a1", "Ana M. Martin").name == "Ana M. Martin"
    assert {ready.author(name).id for name in ("Ana Moreno", "Ana Maria Morenno", "Ana M. Martin")} == {"a2"}
    assert roster(ready, tmp_path, "Moreno, Ana")[0].author == "a2"


def test_an_unmatched_row_gets_near_matches_to_accept(ready, tmp_path):
    names = ["Boniotti, Beatrice Maria", "Mahesh Balakrishnan", "Smith, Alex"]
    rows = roster(ready, tmp_path, *names)
    assert [row.author or [one.id for one in row.near] for row in rows] in (
        [beatrice, mahesh, []] for beatrice in ("b", ["b"]) for mahesh in ("m", ["m"])
    )
    ready.accept_match("Smith, Alex", "r")
    assert roster(ready, tmp_path, *names)[2].author == "r"


def test_a_review_finds_a_split_within_an_institution_and_can_keep_to_the_roster(ready, tmp_path):
    def doubted(**options):
        return [set(doubt.authors) for doubt in ready.review_authors(**options)]

    assert {"i1", "i2"} in doubted()
    roster(ready, tmp_path, "Maria Beatrice Boniotti")
    assert doubted(roster=True) == []
