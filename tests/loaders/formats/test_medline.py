"""PubMed's text format."""

from tests.loaders.exports import employers, names, read

RECORD = """
PMID- 123
VI  - 5
DP  - 2016 Jan 15
TI  - Open
      hearts.
PG  - 466-75
LID - 10.1000/X [doi]
FAU - Costa, Paul T Jr
AU  - Costa PT Jr
AD  - Department of Physics, University of
      Oslo, Norway. Electronic address: lab@example.org.
FAU - Li, Bo
AU  - Li B
AUID- ORCID: 0000-0002-1825-0097
CN  - Heart Study Group
AD  - Mayo Clinic, Rochester.
FIR - Ng, Alice
IR  - Ng A
MH  - *Heart/surgery
OT  - valves
SO  - Gut. 2016.
"""


def test_a_record(tmp_path):
    reading = read(tmp_path, RECORD, "medline")
    (paper,) = reading.source.records

    assert (paper.id, paper.title, paper.doi) == ("pubmed:123", "Open hearts.", "10.1000/x")
    assert (paper.year, paper.volume, paper.page, paper.keywords) == (2016, "5", "466", ("valves", "Heart"))
    assert (names(paper), reading.author_slots) == (["Paul T. Costa Jr", "Bo Li"], 2)
    assert employers(paper) == [["University of Oslo"], []]
    assert [(p.email, p.orcid) for p in paper.authors] == [
        ("lab@example.org", ""),
        ("", "0000-0002-1825-0097"),
    ]


def test_an_old_record_has_short_names_and_the_first_address_before_them(tmp_path):
    (paper,) = read(
        tmp_path, "PMID- 1\nTI  - Old\nAD  - Mayo Clinic, MN.\nAU  - Li B\nAU  - Ng AC\n"
    ).source.records
    assert (names(paper), employers(paper)) == (["B. Li", "A. C. Ng"], [["Mayo Clinic"], []])


def test_a_cut_off_record_is_reported(tmp_path):
    reading = read(tmp_path, RECORD + RECORD[: RECORD.index("FAU - Li")])
    (skipped,) = reading.skipped
    assert (skipped.place, reading.author_slots) == ("line 24", 3)
    assert "cut off" in skipped.reason
