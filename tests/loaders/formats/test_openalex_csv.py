"""The CSV of OpenAlex's website."""

import pytest

from interfield.schema.records import Institution
from tests.loaders.exports import read, table

URL = "https://openalex.org/"
COLUMNS = [
    ("id", "Work ID", f"{URL}W1"),
    ("display_name", "Title", "<i>Open</i> hearts"),
    ("authorships.author.display_name", "Author", "Bo Li|Al Ng|Cy Wu"),
    ("authorships.author.id", "Author IDs", f"{URL}A1|None|{URL}A9999999999"),
    ("primary_location.source.display_name", "Source", "Gut"),
    ("publication_year", "Year", "2024.0"),
]
DOTTED = {name: value for name, _, value in COLUMNS}


def paper(folder, record):
    return read(folder, table(record), "openalex-csv").source.records[0]


@pytest.mark.parametrize("record", [DOTTED, {name: value for _, name, value in COLUMNS}])
def test_dotted_and_plain_headers(tmp_path, record):
    found = paper(tmp_path, record)
    assert (found.id, found.title, found.venue, found.year) == ("openalex:W1", "Open hearts", "Gut", 2024)
    assert [(p.name, p.id) for p in found.authors] == [("Bo Li", "openalex:A1"), ("Al Ng", ""), ("Cy Wu", "")]


def test_ids_with_a_gap_go_to_nobody(tmp_path):
    found = paper(tmp_path, DOTTED | {"authorships.author.id": f"{URL}A1|{URL}A3"})
    assert [person.id for person in found.authors] == ["", "", ""]


def test_references_and_the_topic(tmp_path):
    more = {"referenced_works": f"{URL}W2|{URL}W3", "primary_topic.field.display_name": "Medicine"}
    found = paper(tmp_path, DOTTED | more)
    assert found.references == ("openalex:W2", "openalex:W3")
    assert [(subject.depth, subject.name) for subject in found.subjects] == [(1, "Medicine")]


@pytest.mark.parametrize(("ids", "expected"), [("11", (Institution("King's", "openalex:I1"),)), ("12", ())])
def test_institutions_are_kept_only_if_they_are_everybodys(tmp_path, ids, expected):
    cell = "|".join(str({"id": f"{URL}I{id}", "display_name": "King's"}) for id in ids)
    found = paper(tmp_path, DOTTED | {"authorships.institutions": cell})
    assert {person.institutions for person in found.authors} == {expected}
