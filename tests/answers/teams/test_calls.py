"""Reading a call, however it was saved."""

import textwrap
import zipfile

import pytest

from interfield import InterfieldError, limits
from interfield.answers.teams.calls import propose
from interfield.loaders.query_files import read_problem
from tests.pdfs import pdf, word

CALL = """Safer rural roads

We invite proposals on road safety and on emergency response. Teams should include expertise in health \
economics and must involve the social sciences. Expertise in website development is not required.

Your team must include expertise in:
- computer vision, particularly at night
- trauma surgery

We will not fund autonomous vehicles.

How to apply

Submit the full text by 9:00am UK time. Costs of third parties are eligible.
"""
REQUIRED = ["health economics", "social sciences", "computer vision", "trauma surgery"]


def read(text):
    return propose(text, lambda _: 0, lambda _: False)


def wrapped(width):
    return [piece for line in CALL.splitlines() for piece in textwrap.wrap(line, width) or [""]]


def test_what_a_team_must_have_is_listed_with_its_sentence_and_what_is_ruled_out_is_not():
    proposal = read(CALL)
    assert [need.text for need in proposal.needs if need.required] == REQUIRED
    assert {need.text for need in proposal.needs} == {*REQUIRED, "road safety", "emergency response"}
    assert proposal.needs[0].sentence.startswith("Teams should include expertise in health economics and")
    assert proposal.ruled_out == ["We will not fund autonomous vehicles."]


@pytest.mark.parametrize("width", [30, 45, 60, 72, 100])
def test_the_width_of_its_lines_does_not_matter(width):
    assert read("\n".join(wrapped(width))).needs == read(CALL).needs


def test_pdf_and_word_read_as_text_does_even_across_a_page_break(tmp_path):
    lines = wrapped(70)
    pages = [["The Roads Fund", *part, f"Page {n}"] for n, part in enumerate([lines[:3], lines[3:]], 1)]
    for file in (pdf(tmp_path / "call.pdf", *pages), word(tmp_path / "call.docx", CALL)):
        assert [need.text for need in read(read_problem(file)).needs if need.required] == REQUIRED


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
