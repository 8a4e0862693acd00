"""A table is read as what it is, however it was saved."""

import gzip
import io

import openpyxl
import pytest

from interfield.errors import InterfieldError
from interfield.io.files import File
from interfield.loaders.reading import read_file
from tests.loaders.exports import read, table

RECORD = {"Authors": "Müller Z.; Li B.", "Title": '"Hard" sums, again', "Year": 2020, "EID": "2-s2.0-1"}
CSV = table(RECORD)


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(list(row))
    book.save(content)
    return content.getvalue()


SAVED = {
    "bom": CSV.encode("utf-8-sig"),
    "utf-16": CSV.encode("utf-16"),
    "windows-1252": CSV.encode("cp1252"),
    "crlf": CSV.replace("\n", "\r\n"),
    "no-last-newline": CSV.rstrip(),
    "gzip": gzip.compress(CSV.encode()),
    "semicolons": "sep=;\n" + table(RECORD, separator=";"),
    "tabs": table(RECORD, separator="\t"),
    "bare-tabs": "\t".join(RECORD) + "\n" + "\t".join(map(str, RECORD.values())),
    "title-above": 'My "search, 2024\n\n' + CSV,
    "empty-rows": CSV.replace("\n", "\n,,,\n\n"),
    "capitals": table({f" {name.upper()} ": value for name, value in RECORD.items()}),
    "year-as-number": table(RECORD | {"Year": "2,020.00"}),
    "year-with-exponent": table(RECORD | {"Year": "2.02E+03"}),
    "wrapped-cell": table(RECORD | {"Title": '"Hard" sums,\nagain'}, separator="\t"),
    "workbook": workbook([["Notes"]], [["My search"], [], RECORD, RECORD.values()]),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved(tmp_path, how):
    (paper,) = read(tmp_path, SAVED[how], "scopus").source.records
    assert (paper.title, paper.year, paper.id) == ('"Hard" sums, again', 2020, "scopus:2-s2.0-1")
    assert [person.name for person in paper.authors] == ["Z. Müller", "B. Li"]


def test_words_in_an_abstract_are_no_header(tmp_path):
    assert (
        read(tmp_path, "KDD\tIndexing\tBo Li\t1999\tBy year, title, authors, venue.\n").format
        == "cross-domain"
    )


def test_pasted_exports_each_keep_their_header(tmp_path):
    other = table({"Authors": "Ng A.", "EID": "2-s2.0-2", "Title": "Second"})
    assert read(tmp_path, CSV + "\ufeff" + other).source.records[1].title == "Second"


def test_a_row_with_too_many_cells_is_reported(tmp_path):
    (skipped,) = read(tmp_path, CSV + "Ng A.,Sums, again,2020,2-s2.0-2\n").skipped
    assert (skipped.place, skipped.reason[:10]) == ("line 3", "more cells")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CSV + 'Ng A.,"Sums, ag', "line 3: a quotation mark is never closed"),
        (CSV + 'Ng A.,"Sums,2020,\nLi B.,"More",2021,\n', "line 3: a quotation mark is never closed"),
        (CSV + "Ng A.,Sum", "line 3: the file is cut off"),
        (SAVED["workbook"][:900], "workbook that is locked, damaged, cut off"),
    ],
    ids=["cut-in-quotes", "open-quote", "cut-in-row", "cut-workbook"],
)
def test_a_broken_file_is_refused(tmp_path, content, message):
    with pytest.raises(InterfieldError, match=message):
        read(tmp_path, content)


def test_a_named_format_overrides_the_content(tmp_path):
    (path := tmp_path / "export.csv").write_text(CSV, "utf-8")
    assert read_file(File(path), format="sheet").source.records[0].id == ""
    with pytest.raises(InterfieldError, match="no line names the columns"):
        read_file(File(path), format="openalex-csv")
