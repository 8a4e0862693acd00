"""A plain table of titles and authors."""

import pytest

from tests.loaders.exports import names, read, table


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Ann Lee; Bo Li", ["Ann Lee", "Bo Li"]),
        ("Lee, Ann; Li, Bo;", ["Ann Lee", "Bo Li"]),
        ("Ann Lee\nBo Li", ["Ann Lee", "Bo Li"]),
        ("Ann Lee, Bo Li et al.", ["Ann Lee", "Bo Li"]),
        ("Lee, Ann, Li, Bo", ["Ann Lee", "Bo Li"]),
        ("Lee, Ann and Li, Bo", ["Ann Lee", "Bo Li"]),
        ("['Ann Lee', 'Bo Li']", ["Ann Lee", "Bo Li"]),
        ("Ann Lee, Bo Li, Jr., and Al Ng", ["Ann Lee", "Bo Li Jr.", "Al Ng"]),
        ("Lee, A. C., & Li, B.", ["A. C. Lee", "B. Li"]),
        ("Ann Lee; Bo\nLi", ["Ann Lee", "Bo Li"]),
        ("Ann Lee, Bo\nLi", ["Ann Lee", "Bo Li"]),
        ("Lee A, Li BC.", ["A. Lee", "B. C. Li"]),
        ("Ruiz Ortega, Juan Carlos", ["Juan Carlos Ruiz Ortega"]),
        ("Juan Ortega, Paul Simon", ["Juan Ortega", "Paul Simon"]),
        ("Ann Lee; n; the Coastal Cohort Study", ["Ann Lee"]),
        ("van Eck, Nees Jan", ["Nees Jan van Eck"]),
    ],
)
def test_author_lists(tmp_path, cell, expected):
    (paper,) = read(tmp_path, table({"Title": "Sinks", "Author(s)": cell}), "sheet").source.records
    assert names(paper) == expected


def test_where_semicolons_part_people_a_comma_does_not(tmp_path):
    text = 'title,authors\nSinks,"Garcia Lopez, Ana Maria"\nSeas,"Lee, Ann; Li, Bo"\n'
    assert names(read(tmp_path, text).source.records[0]) == ["Ana Maria Garcia Lopez"]


def test_optional_columns(tmp_path):
    text = (
        "Publication Title,Title,Author,Date,Abstract Note,DOI,Keywords,Field\n"
        'Gut,Sinks,Bo Li,15/01/2016,Deep.,https://doi.org/10.1000/X,"seas, lakes",Geology; Physics\n'
    )
    (paper,) = read(tmp_path, text, "sheet").source.records
    assert (paper.title, paper.venue, paper.year, paper.abstract) == ("Sinks", "Gut", 2016, "Deep.")
    assert (paper.doi, paper.keywords, paper.domains) == (
        "10.1000/x",
        ("seas", "lakes"),
        ("Geology", "Physics"),
    )


def test_a_last_row_that_is_cut_off_in_a_name_is_reported_and_left_out(tmp_path):
    reading = read(tmp_path, "Title,Authors,Year\nA,Bo Li,2020\nB,Bo Li; Ann Lindq")
    assert [paper.title for paper in reading.source.records] == ["A"]
    assert [(s.place, "may be cut off" in s.reason) for s in reading.skipped] == [("line 3", True)]


def test_a_year_is_not_guessed(tmp_path):
    reading = read(tmp_path, "Title,Authors,Year\nA,Bo Li,in press\nB,Bo Li,03/04/21\nC,Bo Li\n")
    assert [paper.year for paper in reading.source.records] == [None, None]
    assert [(s.place, s.reason) for s in reading.skipped] == [
        ("line 3", "the year should have four digits, not '03/04/21'")
    ]
