"""Neo4j's importer gives the graph that transactions do, or leaves everything as it was."""

import subprocess
import sys
from dataclasses import replace

import pytest

from interfield import Institution, Paper, Person, Workspace
from interfield.corpus.corpus import Corpus
from interfield.graph.writer import sole_writer
from interfield.loaders.sample import sample_papers
from interfield.models.encoder.encoding import Unread
from interfield.progress import silent
from interfield.resolution.bibliography import deduplicated, merge
from interfield.schema.records import Corrections, IdRegister, Reference, Source, SubjectCategory
from interfield.workspace.operations.training import next_encoding
from interfield.workspace.store import first_load
from interfield.workspace.store.connection import local_server
from interfield.workspace.store.snapshot import Snapshot
from tests.faults.story import content

ODD = 'Zoë, "the" \\"one\\"; a|b \\ 数 \\'
KILLED_AT_THE_SWAP = """
import os, pathlib, sys
from interfield import Workspace
from interfield.workspace.store import first_load
first_load.FEWEST_ENTRIES, rename = 0, pathlib.Path.rename
pathlib.Path.rename = lambda path, to: os._exit(9) if to.name == "data" else rename(path, to)
Workspace(sys.argv[1]).load(sys.argv[2])
"""


@pytest.fixture
def file(jsonl):
    people = (
        Person(
            f"Al {ODD}", "007", orcid="0000-0002-1825-0097", email="a@x.org", institutions=(Institution(ODD),)
        ),
        Person("Bo Li", institutions=(Institution("Oslo", ror="01xtthb56"), Institution(ODD))),
    )
    odd = Paper(
        ODD, people, "null", ODD, 2001, ODD, "1", "2", "10.1000/x", 0, (ODD,), (ODD, "true"), ("gone",)
    )
    cited = (Reference(title=ODD, year=1999, author="Ek", text=ODD),)
    return jsonl([*sample_papers(40), replace(odd, aliases=("other",), works_cited=cited)])


def test_the_texts_that_are_encoded_during_the_merge_are_those_that_training_asks_for():
    subjects = (SubjectCategory("own", 0, "Ecology"), SubjectCategory("own", 1, "Pollination"))
    first, second, third, *rest = sample_papers(40)
    records = [
        *(replace(paper, domains=(), subjects=subjects) for paper in rest),
        replace(first, id="", title=first.title.upper(), keywords=("only in the second record",)),
        first,
        replace(second, title=f"RETRACTED: {second.title}"),
        replace(third, title=""),
    ]
    distinct = deduplicated([Source("", "", records)], Corrections(), IdRegister())
    early = Unread.among(distinct.papers_to_encode())
    late = Unread.in_corpus(Corpus.of(merge(records)), [])

    assert len(early.ids) == 39
    assert list(map(list, early)) == list(map(list, late))


@pytest.mark.slow
def test_an_import_that_is_killed_and_run_again_gives_the_same_graph(
    workspace, address, file, tmp_path, monkeypatch, caplog
):
    expected, home, imports = workspace.load(file), tmp_path / "private é", []
    connection = workspace._connection
    with sole_writer(connection.database) as writer:  # The import gets this far with the first training.
        next_encoding(connection, silent).in_graph(Snapshot(connection, connection.state()).corpus, writer)
    monkeypatch.setattr(first_load, "FEWEST_ENTRIES", 0)
    swap_in = first_load.importing.swap_in
    monkeypatch.setattr(first_load.importing, "swap_in", lambda *both: imports.append(swap_in(*both)))
    try:
        assert (
            subprocess.run([sys.executable, "-c", KILLED_AT_THE_SWAP, home, file], check=False).returncode
            == 9
        )
        with Workspace(home) as private, Workspace(home) as reader:
            assert reader.status() == {"loaded": False, "trained": False}
            for _ in range(60):  # The reader's connection has then seen more transactions than the new graph.
                reader._connection.database.write("write/take_turn", turn=None)
            assert private.load(file) == expected
            assert content(local_server(home).start()) == content(address)
            assert reader.papers() == workspace.papers()
        assert len(imports) == 1
    finally:
        local_server(home).stop()
