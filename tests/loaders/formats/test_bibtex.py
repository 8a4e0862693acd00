"""BibTeX and biblatex."""

import pytest

from interfield.errors import InterfieldError
from tests.loaders.exports import employers, names, read


def entry(fields="", author="Li, Bo", title="Sinks"):
    return f"@article{{key,\n  author = {{{author}}},\n  title = {{{title}}},\n  {fields}\n}}\n"


def paper(folder, text):
    return read(folder, text, "bibtex").source.records[0]


@pytest.mark.parametrize(
    ("author", "expected"),
    [
        ("Ana {Delgado de Molina} and van Eck, Nees", ["Ana Delgado de Molina", "Nees van Eck"]),
        ("Borland, Sandy AND Anderson, Al and others", ["Sandy Borland", "Al Anderson"]),
        (r"Erd\H os, Paul and Mart{\'{\i}}n Abadi", ["Paul Erdős", "Martín Abadi"]),
        (
            "Costa, Jr., P. T. and Smith, Sidney\n   C. and\n Li, Bo",
            ["P. T. Costa Jr.", "Sidney C. Smith", "Bo Li"],
        ),
        ("{Barnes and Noble} and D.~E. Knuth", ["Barnes and Noble", "D. E. Knuth"]),
        ("Michael Schwarz 0001 and {CMS Collaboration}", ["Michael Schwarz"]),
    ],
)
def test_names(tmp_path, author, expected):
    assert names(paper(tmp_path, entry(author=author))) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        (r"The {$\lambda$}-calculus in \emph{C\#}", "The λ-calculus in C#"),
        (r"95% of R&D in Z\"urich", "95% of R&D in Zürich"),
        (r"\texttt{grep} and \href{http://a.example}{more}", "grep and more"),
    ],
)
def test_titles(tmp_path, title, expected):
    assert paper(tmp_path, entry(title=title)).title == expected


def test_repeated_keys_and_fields_are_records_and_keys_are_no_ids(tmp_path):
    records = read(tmp_path, entry() + entry(title="Seas") + entry("year = 2001, year = 2001")).source.records
    assert [(p.title, p.id, p.year) for p in records] == [
        ("Sinks", "", None),
        ("Seas", "", None),
        ("Sinks", "", 2001),
    ]


def test_strings_and_biblatex(tmp_path):
    text = '@string{acm = "ACM"}\n' + entry('JournalTitle = "J. " # ACM, date = {2019-05}, pages = {7--9}')
    found = paper(tmp_path, text)
    assert (found.venue, found.year, found.page) == ("J. ACM", 2019, "7")


def test_a_cross_reference_gives_the_venue_and_editors_are_no_authors(tmp_path):
    text = entry("crossref = {all}") + "@proceedings{all, editor = {Ng, Al}, title = {POPL}, year = 1999}"
    reading = read(tmp_path, text)
    assert [(p.venue, p.year) for p in reading.source.records] == [("POPL", 1999)]
    assert (reading.records, reading.author_slots) == (2, 1)


def test_dblp(tmp_path):
    found = paper(
        tmp_path, entry(r"biburl = {https://dblp.org/rec/conf/x/Li99.bib}, doi = {10.1007/3--5\_2}")
    )
    assert (found.id, found.doi) == ("dblp:conf/x/Li99", "10.1007/3--5_2")


def test_scopus(tmp_path):
    fields = "url = {https://a.example/?eid=2-s2.0-85&b}, note = {Cited by: 4}, affiliations = {CERN, Geneva}"
    found = paper(tmp_path, entry(fields))
    assert (found.id, found.cited_by, employers(found)) == ("scopus:2-s2.0-85", 4, [["CERN"]])


def test_web_of_science(tmp_path):
    fields = r"""Unique-ID = {{ISI:0001}}, Research-Areas = {Business \& Economics},
Affiliation = {Li, Bo; Ng, Al, Univ Oslo, Norway.
   Ng, Al, CERN, Geneva.},
Cited-References = {ACZEL J, 1983, GUT, V27, P93.
   {[}Anonymous], 2005, BOOK.}"""
    found = paper(tmp_path, entry(fields, author="Li, Bo and Ng,\n   Al"))
    assert (found.id, found.subjects[0].name) == ("wos:0001", "Social Sciences")
    assert employers(found) == [["Univ Oslo"], ["Univ Oslo", "CERN"]]
    assert [(work.author, work.page) for work in found.works_cited] == [("Aczel", "93"), ("", "")]


def test_a_broken_entry_is_reported_and_the_next_is_read(tmp_path):
    reading = read(tmp_path, entry(title="Open {{brace") + entry())
    assert ([skipped.place for skipped in reading.skipped], len(reading.source.records)) == (["line 1"], 1)


def test_a_cut_off_file_is_refused(tmp_path):
    with pytest.raises(InterfieldError, match="line 6: the file is cut off"):
        read(tmp_path, entry() + entry()[:30])


def test_a_crossref_in_any_case_passes_on_the_authors_but_not_the_doi(tmp_path):
    whole = "@book{Seas,\n author = {Li, Bo}, title = {Seas}, year = 2001, volume = 2, doi = {10.1000/a}\n}\n"
    part = paper(tmp_path, "@inbook{part,\n title = {Sinks}, crossref = {seas}\n}\n" + whole)
    assert (names(part), part.venue, part.year, part.volume, part.doi) == (["Bo Li"], "Seas", 2001, "2", "")
