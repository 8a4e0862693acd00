"""Abstracts and cited works are kept out of memory, and come back as they were."""

import pickle
import tracemalloc
from dataclasses import replace

from interfield.io import shelf
from interfield.io.shelf import ShelvedWorks, shelved
from interfield.schema.records import Mention, Paper, Recalled, Reference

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


def test_a_shelved_abstract_is_the_same_text_in_a_copy_and_in_another_process():
    paper = Paper("Bees", (), abstract="Zoë's 数 \ud800")
    for kept in (shelved(paper), replace(shelved(paper)), pickle.loads(pickle.dumps(shelved(paper)))):
        assert isinstance(kept.abstract, Recalled)
        assert (kept, hash(kept), repr(kept)) == (paper, hash(paper), repr(paper))
        assert kept != replace(kept, abstract="Wasps")


def test_their_text_takes_no_memory(monkeypatch):
    monkeypatch.setattr(shelf, "_IN_MEMORY", 1_000)
    monkeypatch.setattr(shelf, "_FULL", 2_000_000)
    monkeypatch.setattr(shelf._Shelf, "_latest", set())
    tracemalloc.start()
    try:
        texts = (f"{number}" + "x" * 50_000 for number in range(100))
        records = (Paper("", (), abstract=text, works_cited=(Reference(text=text),)) for text in texts)
        kept = [replace(shelved(record), title="A copy") for record in records]
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < 500_000
    assert [int(paper.abstract.rstrip("x")) for paper in kept] == list(range(100))
    assert all(paper.works_cited[0].text == paper.abstract for paper in kept)
