from dataclasses import replace

import pytest

from interfield.resolution.bibliography import merge
from interfield.schema.records import Paper, Person

TEAM = tuple(map(Person, ["Ines Okafor", "Paul Lindqvist", "Mei Tanabe"]))
ABSTRACT = "We follow the salt in a coastal aquifer through ten dry summers. " * 5
FINAL = Paper(
    "Salt in coastal aquifers after a decade of drought",
    TEAM,
    "wos:1",
    ABSTRACT,
    2020,
    "Water Letters",
    "12",
    "340",
    "10.1000/wl.77",
)


def twin(**changes):
    return replace(FINAL, **{"id": "wos:2", **changes})


@pytest.mark.parametrize(
    "other",
    [
        twin(abstract=""),
        twin(doi="", page="358"),
        twin(doi="10.1000/wl.771234-567x"),
        twin(doi="10.1000/wl.77340"),
        twin(id="scopus:2", doi="", page="9244", abstract=f"{ABSTRACT} © 2020 Someone."),
        twin(id="scopus:2", doi="", abstract="", authors=(Person("Ines Okator"), *TEAM[1:])),
    ],
)
def test_a_paper_that_was_indexed_twice_is_one(other):
    for records in ([FINAL, other], [other, FINAL]):
        [paper] = merge(records).papers
        assert (paper.doi, len(paper.authors)) == (FINAL.doi, 3)
        assert {FINAL.id, other.id} <= {paper.id, *paper.aliases}


@pytest.mark.parametrize(
    "other",
    [
        twin(doi="10.1000/wl.78"),
        twin(doi="10.1000/wl.771"),
        twin(doi="", abstract="", page="A17"),
        twin(doi="", volume="13"),
        twin(doi="", venue="Proceedings of the Salt Meeting", volume="", page="5"),
        twin(doi="", authors=(TEAM[0], Person("Ola Berg"), Person("Raj Menon"))),
    ],
)
def test_a_title_alone_makes_no_double_entry(other):
    assert len(merge([FINAL, other]).papers) == 2


def test_a_record_with_no_doi_does_not_join_two_that_differ_in_theirs():
    assert len(merge([FINAL, twin(doi=""), twin(id="wos:3", doi="10.1000/wl.78")]).papers) == 2
