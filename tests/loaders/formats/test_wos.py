"""Web of Science's exports."""

import pytest

from interfield.errors import InterfieldError
from tests.loaders.exports import employers, names, read, table

FIELDS = [
    ("PT", "Publication Type", "J"),
    ("AU", "Authors", "Smith, SC\nLi, B\nSTAHL G"),
    ("AF", "Author Full Names", "Smith, Sidney C., Jr.\nLi, Bo\nSTAHL G"),
    ("CA", "Group Authors", "Heart Study Grp"),
    ("TI", "Article Title", '"Open hearts'),
    ("C1", "Addresses", "[Smith, Sidney C., Jr.; Li, Bo] Univ Oslo, Norway.\n[Li, Bo] Mayo Clin, MN USA."),
    ("RP", "Reprint Addresses", "Li, B (corresponding author), Mayo Clin, MN USA."),
    ("EM", "Email Addresses", "lab@example.org"),
    ("RI", "Researcher Ids", "Stahl, Gerry/H-5605-2012; Nobody, Else/A-1-2000"),
    ("OI", "ORCIDs", "Smith, Sidney/0000-0002-1825-0097"),
    ("CR", "Cited References", "ALBUS J S, 1971, GUT, V10, P25, DOI 10.1002/x.CO;2-A\nAaker, JL, 1997, BOOK"),
    ("TC", "Times Cited, WoS Core", "7"),
    ("PY", "Publication Year", "2012"),
    ("AR", "Article Number", "e15"),
    ("WC", "WoS Categories", "Physics, Applied"),
    ("SC", "Research Areas", "Physics"),
    ("PM", "Pubmed Id", "123"),
    ("UT", "UT (Unique WOS ID)", "WOS:000304405000009"),
]
RECORD = "".join(f"{tag} {value}".replace("\n", "\n   ") + "\n" for tag, _, value in FIELDS) + "ER\n\n"
TAGGED = f"\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n{RECORD}EF"
CELLS = [value.replace("\n", "; ") for *_, value in FIELDS]
TABBED = "\t".join(tag for tag, *_ in FIELDS) + "\n" + "\t".join(CELLS) + "\t\n"
EXCEL = table(dict(zip((name for _, name, _ in FIELDS), CELLS, strict=True)))


@pytest.mark.parametrize(
    "content",
    [TAGGED, RECORD, TABBED, TABBED.encode("utf-16"), EXCEL],
    ids=["tagged", "no-preamble", "tabs", "utf-16", "excel"],
)
def test_each_format_gives_the_whole_record(tmp_path, content):
    (paper,) = read(tmp_path, content, "wos").source.records
    smith, li, stahl = paper.authors

    assert (paper.id, paper.aliases, paper.title) == ("wos:000304405000009", ("pubmed:123",), '"Open hearts')
    assert (paper.year, paper.page, paper.cited_by) == (2012, "e15", 7)
    assert names(paper) == ["Sidney C. Smith Jr.", "Bo Li", "G. Stahl"]
    assert employers(paper) == [["Univ Oslo"], ["Univ Oslo", "Mayo Clin"], []]
    assert (smith.orcid, li.email) == ("0000-0002-1825-0097", "lab@example.org")
    assert stahl.aliases == ("researcherid:H-5605-2012",)
    assert [(s.depth, s.name) for s in paper.subjects] == [
        (0, "Physical Sciences"),
        (1, "Physics"),
        (2, "Physics, Applied"),
    ]
    assert [(r.author, r.year, r.volume, r.page, r.doi) for r in paper.works_cited] == [
        ("Albus", 1971, "10", "25", "10.1002/x.co;2-a"),
        ("Aaker", 1997, "", "", ""),
    ]


@pytest.mark.parametrize(
    ("addresses", "expected"),
    [("Univ Oslo, Norway.", [["Univ Oslo"]] * 2), ("Univ Oslo, Norway.\n   CERN, Geneva.", [[], []])],
)
def test_addresses_without_names_are_shared_only_if_there_is_one(tmp_path, addresses, expected):
    text = f"PT J\nAU Li, B\n   Ng, A\nTI Open\n   hearts\nC1 {addresses}\nER\n"
    (paper,) = read(tmp_path, text).source.records
    assert (paper.title, employers(paper)) == ("Open hearts", expected)


def test_an_id_that_fits_two_authors_goes_to_neither(tmp_path):
    text = "PT J\nAU Li, B\n   Li, B\nAF Li, Bo\n   Li, Bin\nTI Twins\nRI Li, B/A-1-2000\nER\n"
    assert [person.aliases for person in read(tmp_path, text).source.records[0].authors] == [(), ()]


def test_exports_pasted_together(tmp_path):
    assert read(tmp_path, TAGGED + TAGGED).records == 2


def test_a_cut_off_file_is_refused(tmp_path):
    with pytest.raises(InterfieldError, match="line 3: the file is cut off"):
        read(tmp_path, TAGGED[:200])


def test_a_books_authors_count_only_where_there_are_no_others(tmp_path):
    book = "PT B\nBA Li, B\n   Ek, A\nBF Li, Bo\n   Ek, Al\nTI Seas\n"
    whole, chapter = read(tmp_path, f"{book}ER\n{book}AU Lee, Ann\nER\n", "wos").source.records
    assert (names(whole), names(chapter)) == (["Bo Li", "Al Ek"], ["Ann Lee"])
