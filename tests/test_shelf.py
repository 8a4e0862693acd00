"""Cited works are kept out of memory, and come back as they were."""

import pickle
import tracemalloc
from dataclasses import replace

from interfield.io import shelf
from interfield.io.shelf import ShelvedWorks, shelved
from interfield.schema.records import Mention, Paper, Reference

WORKS = (
    Reference(title="Zoë's 数", year=1999, mentions=(Mention("As in [[link]]", "Methods"),)),
    Reference("w2"),
)


def test_shelved_works_stand_for_their_tuple():
    paper = Paper("Bees", (), works_cited=WORKS)
    for kept in (shelved(paper), pickle.loads(pickle.dumps(shelved(paper)))):
        assert isinstance(kept.works_cited, ShelvedWorks)
        assert (kept, hash(kept), repr(kept), kept.works_cited[1]) == (
            paper,
            hash(paper),
            repr(paper),
            WORKS[1],
        )
        assert kept != replace(paper, works_cited=WORKS[::-1])
    assert ShelvedWorks(WORKS[:1]) + ShelvedWorks() + ShelvedWorks(WORKS[1:]) == WORKS


def test_their_text_takes_no_memory(monkeypatch):
    monkeypatch.setattr(shelf, "_IN_MEMORY", 1_000)
    monkeypatch.setattr(shelf, "_FULL", 2_000_000)
    monkeypatch.setattr(shelf._Shelf, "_latest", set())
    tracemalloc.start()
    try:
        kept = [ShelvedWorks([Reference(text=f"{number}" + "x" * 50_000)]) for number in range(100)]
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < 500_000
    assert [int(works[0].text.rstrip("x")) for works in kept] == list(range(100))
