"""Any order of loads, unloads and corrections gives what one fresh merge does."""

import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from interfield import InterfieldError, Workspace
from interfield.graph import source_store
from interfield.graph.bibliography_store import read_bibliography
from interfield.graph.rows import Rows, digest, sum_of
from interfield.loaders.sample import ASKER, sample_papers
from interfield.models.corpus.corpus import Corpus
from interfield.models.packing import pack
from interfield.resolution.bibliography import merge
from interfield.schema.records import Paper, Person
from interfield.workspace.store import changeset
from interfield.workspace.store.changeset import Changeset
from interfield.workspace.store.snapshot import Snapshot

WORDS = "graph graphs mining mined bees Bee pollen proof soil C++ Zoë erratum".split()  # noqa: SIM905
NAMES = [("Al Wu", "A. Wu"), ("Bo Li", "Li, Bo"), ("Zoë Ek", "Z. Ek"), ("The Bee Consortium",)]


def paper(dice, number):
    people = dice.sample(range(25), dice.randint(1, 3))
    return Paper(
        id=f"p{number}",
        title=" ".join(dice.choices(WORDS, k=dice.randint(1, 2))),
        authors=tuple(
            Person(dice.choice(NAMES[n % 4]), f"a{n}", email=dice.choice(["", f"{n}@x.org"])) for n in people
        ),
        abstract=dice.choice(["", f"{dice.choice(WORDS)} word{number}"]),
        year=dice.choice([None, 2001, 2002, 2003]),
        venue=dice.choice(["", "KDD", f"Venue {number}"]),
        domains=tuple(dice.sample(["A", "B", f"Field {number}"], dice.randint(0, 2))),
        references=tuple(f"p{dice.randrange(70)}" for _ in range(dice.randrange(3))),
    )


def change(workspace, dice, jsonl, by_name):
    """Make one random change. Files overlap, disagree, and bring back papers that were corrected."""
    papers, files = workspace.papers(), [file.id for file in workspace.files() if file.records < 10]
    one, other = (dice.choice(dice.choice(papers).authors).id for _ in range(2))
    theirs = [paper.id for paper in papers if one in [person.id for person in paper.authors]]
    named_only = [Paper("Bees", (Person("Al Wu"),))] * by_name
    steps = [
        *[lambda: workspace.load(jsonl([paper(dice, dice.randrange(35, 60)) for _ in range(4)] + named_only))]
        * 3,
        *[lambda: files and workspace.unload(dice.choice(files))] * 2,
        lambda: workspace.merge_authors(one, other),
        lambda: workspace.split_author(one, dice.choice(theirs)),
        lambda: workspace.rename_author(one, "New Name"),
        lambda: (made := workspace.corrections()) and workspace.undo(dice.choice(made).id),
    ]
    with suppress(InterfieldError):  # Such as a split of someone's only paper. It must then change nothing.
        dice.choice(steps)()


def assert_equal(ours, theirs):
    ours, theirs = pack(ours), pack(theirs)
    assert [name for name in theirs if not np.array_equal(ours[name], theirs[name])] == []


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_changes_equals_one_fresh_merge(workspace, jsonl, cypher, monkeypatch, seed):
    dice, connection, spliced = random.Random(seed), workspace._connection, []
    splice = changeset.spliced
    monkeypatch.setattr(changeset, "spliced", lambda *both: spliced.append(1) or splice(*both))
    workspace.load(jsonl([paper(dice, number) for number in range(40)]))
    for step in range(15):
        change(workspace, dice, jsonl, by_name=step == 12)
        fresh = Changeset(connection).bibliography()
        rows, now = Rows(fresh), Snapshot(connection, connection.state())
        assert read_bibliography(connection.database).papers == fresh.papers
        assert_equal(now.corpus, Corpus.of(fresh))
        authors = list(map(rows.author, fresh.authors))
        digests = list(
            map(digest, [*map(rows.paper, fresh.papers), *authors, *map(rows.reference, fresh.references)])
        )
        stored = cypher("MATCH (n:Paper|Author|Reference) RETURN n.digest AS digest")
        assert sorted(row["digest"] for row in stored) == sorted(digests)
        assert now.state.revision == sum_of(digests)
        ties = cypher(
            "MATCH (a)-[t:COAUTHOR]->(b) RETURN [a.id, b.id, t.papers, t.first_year, t.last_year] AS tie"
        )
        assert sorted(row["tie"] for row in ties) == sorted(
            [a["id"], *t] for a in authors for t in a["coauthors"]
        )
    assert spliced


def test_a_small_change_merges_only_what_is_near_it(workspace, jsonl, monkeypatch):
    apart = [Paper(f"Title {n}", (Person("Al Wu", f"a{n // 2}"),), f"p{n}") for n in range(50)]
    workspace.load(jsonl(apart))
    merged = []
    monkeypatch.setattr(source_store, "read_source", None)
    monkeypatch.setattr(
        "interfield.workspace.store.excerpts.merge",
        lambda found, said: merged.extend(found) or merge(found, said),
    )
    report = workspace.load(jsonl([replace(apart[0], id="new", references=("p9", "unknown"))]))
    assert sorted(record.id for record in merged) == ["new", "p0", "p1", "p9"]
    assert (report.papers, report.quality.references, report.quality.resolved_references) == (51, 2, 1)


def test_a_patched_model_answers_as_one_that_is_read_from_the_graph(trained, server, jsonl, tmp_path, sample):
    def agrees():
        with Workspace(tmp_path / str(len(list(tmp_path.iterdir()))), address=server) as uncached:
            return trained.recommend(ASKER) == uncached.recommend(ASKER)

    first, second = (person.id for person in trained.recommend(ASKER).collaborators[:2])
    trained.load(jsonl([replace(one, id=f"new{one.id}") for one in sample_papers(310)[300:]]))
    assert agrees()
    trained.merge_authors(first, second)
    trained.undo(trained.corrections()[0].id)  # The second is back, but the edges to their topics are not.
    assert agrees()
