"""RIS."""

import pytest

from interfield.errors import InterfieldError
from tests.loaders.exports import employers, names, read

RECORD = """TY  - JOUR
AU  - Costa, Jr., P. T.
A1  - Li, Bo
A2  - Editor, Ed
T1  - Open
hearts
Y1  - 2011/03//
SP  - 39-45
KW  - valves
surgery
ER  -
"""
GROUPS = [
    "for the Fjord Cohort Study",
    "Gruppo Italiano di Lichenologia",
    "Generation Fjord",
    "MossGen",
    "LICHEN",
]
SCOPUS = """TY  - JOUR
AU  - Ng, A.
AU  - Li, B.
TI  - Sinks
UR  - https://www.scopus.com/inward/record.uri?eid=2-s2.0-85&partnerID=40
AD  - University of Oslo, Norway
AD  - Mayo Clinic, Rochester
C2  - 123
N1  - Export Date: 05 May 2024; Cited By: 2; Correspondence Address: B. Li; Mayo Clinic; email: a@example.org
N1  - References: Wu, C., Seas (2001) Gut, 3, p. 7;
Xu, D., Lakes (2002) Gut
ER  -
"""
SAVED = {
    "plain": RECORD * 2,
    "bom": (RECORD * 2).encode("utf-8-sig"),
    "utf-16": (RECORD * 2).encode("utf-16"),
    "text-between": f"Record #1\nProvider: Wiley\n\n{RECORD}\nRecord #2\n{RECORD}The end\n",
    "spacing": RECORD.replace("  - ", " -  ") * 2,
    "dashes": RECORD.replace("  - ", "  – ") * 2,
    "an-end-missing": RECORD.replace("ER  -\n", "") + RECORD,
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved(tmp_path, how):
    first, second = read(tmp_path, SAVED[how], "ris").source.records
    assert first == second
    assert (first.title, first.year, first.page, first.keywords) == (
        "Open hearts",
        2011,
        "39",
        ("valves", "surgery"),
    )
    assert names(first) == ["P. T. Costa Jr.", "Bo Li"]


def test_what_scopus_puts_in_links_and_notes(tmp_path):
    (paper,) = read(tmp_path, SCOPUS).source.records
    assert (paper.id, paper.aliases, paper.cited_by) == ("scopus:2-s2.0-85", ("pubmed:123",), 2)
    assert (employers(paper), paper.authors[1].email) == ([[], ["Mayo Clinic"]], "a@example.org")
    assert [work.title for work in paper.works_cited] == ["Seas", "Lakes"]


def test_a_cut_off_file_is_refused(tmp_path):
    with pytest.raises(InterfieldError, match="line 12: the file is cut off"):
        read(tmp_path, RECORD + RECORD[:40])


@pytest.mark.parametrize("group", GROUPS)
def test_a_group_in_an_author_line_is_nobody(tmp_path, group):
    text = f"TY  - JOUR\nTI  - Sinks\nAU  - Li, Bo\nAU  - {group}\nAU  - McKay\nER  -\n"
    assert names(read(tmp_path, text).source.records[0]) == ["Bo Li", "McKay"]
