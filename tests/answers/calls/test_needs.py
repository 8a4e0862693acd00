"""Reading a call, however it was saved."""

import json
import re
import textwrap
import zipfile

import pytest

from interfield import InterfieldError, limits, read_calls
from interfield.answers.calls.needs import read_call
from interfield.loaders.query_files import read_problem
from interfield.models.encoder.encoder import load
from interfield.models.encoder.hub import DEFAULT
from tests.pdfs import pdf, word

CALL = """RF 27-101: Road safety in rural areas

I. Introduction

The Roads Fund supports the National Tarmac Strategy and innovative solutions for all stakeholders.

II. Scope

Proposals should reduce night-time collisions and improve emergency response. Work on collisions with wild \
deer is welcome. Expertise in website development is not required.

Your team must include expertise in:
- computer vision
- trauma surgery

We will not fund autonomous vehicles.

III. Proposal Preparation and Submission

Project Description

Give biographical sketches and pending patents. Biographical sketches must articulate clear milestones.
"""
NEEDS = {"road safety", "night-time collisions", "emergency response", "wild deer"}
REQUIRED = {"computer vision", "trauma surgery"}


def needs(text, title=""):
    return [need.text for need in read_call(text, load(DEFAULT), title).needs]


def wrapped(width):
    return [piece for line in CALL.splitlines() for piece in textwrap.wrap(line, width) or [""]]


@pytest.mark.parametrize("by_meaning", [True, False])
def test_needs_come_from_the_title_and_the_scope_and_not_from_the_terms(by_meaning):
    read = read_call(CALL, load(DEFAULT) if by_meaning else None)
    assert read.scope.title == "Road safety in rural areas"
    assert {need.text for need in read.needs if need.required} == REQUIRED
    assert {need.text for need in read.needs + read.others} == NEEDS | REQUIRED
    assert all(need.text in need.sentence.lower() for need in read.needs)
    assert read.scope.ruled_out == ["We will not fund autonomous vehicles."]


@pytest.mark.parametrize("width", [45, 60, 72, 100])
def test_the_width_of_its_lines_does_not_matter(width):
    assert needs("\n".join(wrapped(width))) == needs(CALL)


def test_a_pdf_a_word_file_and_a_web_page_read_as_text_does(tmp_path):
    lines = wrapped(70)
    pages = [["The Roads Fund", *part, f"Page {n}"] for n, part in enumerate([lines[:10], lines[10:]], 1)]
    title, *body = filter(None, CALL.splitlines())
    (page := tmp_path / "call.html").write_text(
        f"<title>{title}</title><nav>Llama farming</nav><script>let llama</script><main><p>{'<p>'.join(body)}"
    )
    for file in (pdf(tmp_path / "call.pdf", *pages), word(tmp_path / "call.docx", CALL), page):
        assert needs(read_problem(file)) == needs(CALL)
    assert "lama" not in read_problem(page)


def test_paragraphs_that_an_export_ran_together_are_parted_and_abbreviations_are_spelt_out():
    text = "Scope:Heat pumps (HP) warm homes.We will:test HPs;study district heatingEligibility:Rare llamas."
    assert set(needs(text)) >= {"heat pumps", "district heating"}
    assert not re.search("HP|llama", " ".join(needs(text)))


def test_particulars_are_neither_a_title_nor_needs_and_a_proper_name_stays_whole():
    text = """Deadline: 1 March 2027\nTotal fund:\n£9\nWho can apply\nLecturers.\nWhat we're looking for
    Systematic review\n\nWork on West Nile virus and on Alzheimer's disease."""
    read = read_call(text, None)
    assert read.scope.title == ""
    assert {need.text for need in read.needs} == {
        "systematic review",
        "west nile virus",
        "alzheimer's disease",
    }


def test_a_call_in_another_language_says_so():
    read = read_call("Wir fördern Vorhaben über Krankheiten der Schweine und ihre Ursachen. " * 3, None)
    assert (read.needs, "in English" in read.notices[0]) == ([], True)


def test_a_call_for_people_names_no_science_unless_its_title_does():
    scope = "Fellows gain transferable skills at a host laboratory, and study glaciers if they wish."
    read = read_call(scope, None, "XYZ Postdoctoral Fellowships 2027")
    assert (read.needs, "names no science" in read.notices[0]) == ([], True)
    assert "glaciology" in needs(scope, "Postdoctoral fellowships in glaciology")
    assert "data science" in needs(scope, "Fellowships in data science")


def test_real_calls_name_their_subjects_and_no_boilerplate(shared):
    folder = shared / "data" / "calls"
    expected = json.loads((folder / "expected.json").read_text())["needs"]
    calls = read_calls(folder / "eu.csv", *folder.glob("*.pdf"), *folder.glob("*.html"))
    found = {call.id: "; ".join(needs(call.text, call.title)) for call in calls if call.id in expected}
    assert [one for id in expected for one in expected[id] if not re.search(one, found[id], re.I)] == []
    assert not re.search("propos|applica|budget|eligib|sketch|award", " ".join(found.values()))


def test_a_document_that_cannot_be_read_says_why(tmp_path, monkeypatch):
    (tmp_path / "cut.pdf").write_bytes(pdf(tmp_path / "whole.pdf", ["One"], ["Two"]).read_bytes()[:300])
    (tmp_path / "fake.docx").write_text("Plain text")
    with zipfile.ZipFile(tmp_path / "bomb.docx", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("word/document.xml", bytes(2 * limits.FREE_EXPANSION))
    pdf(tmp_path / "scan.pdf", [])
    monkeypatch.setattr(limits, "MOST_PAGES", 1)
    causes = {
        "cut.pdf": "cut off",
        "fake.docx": "no Word file",
        "bomb.docx": "unpacks to",
        "scan.pdf": "scan",
    }
    for name, cause in (causes | {"whole.pdf": "more than 1 pages", "old.doc": "Save it as PDF"}).items():
        with pytest.raises(InterfieldError, match=cause):
            read_problem(tmp_path / name)
