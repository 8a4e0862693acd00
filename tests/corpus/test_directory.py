"""Finding a person by what a user types."""

import pytest

from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.resolution.bibliography import merge
from interfield.schema.records import Paper, Person

NAMES = ["Ida Tonne", "Paul Tonello", "Gian Luca Albertini", "Jörg Grünewald", "Margaret Thornby", "Bo Li"]


@pytest.fixture(scope="module")
def directory():
    return Directory(Corpus.of(merge(Paper(name, (Person(name),)) for name in NAMES)))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Albertinni", ["Gian Luca Albertini"]),
        ("Albetrini, G", ["Gian Luca Albertini"]),
        ("Tone", ["Ida Tonne", "Paul Tonello"]),
        ("Gruenewald", ["Jörg Grünewald"]),
        ("Tonne", ["Ida Tonne"]),
        ("Lu Bo", []),
        ("Paul Albertinni", []),
    ],
)
def test_a_misspelt_surname_finds_its_person(directory, typed, found):
    assert sorted(directory.corpus.author_names[one] for one in directory.search(typed, 5)) == found


@pytest.mark.parametrize("name", ["Joerg Gruenewald", "Peggy Thornby", "Margaret Thornby-Quist"])
def test_another_spelling_has_its_lookalike(directory, name):
    assert len(directory.lookalikes(name)) == 1
