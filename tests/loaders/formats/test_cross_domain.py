"""The tab-separated files, a file a domain."""

import gzip

import pytest

from interfield import Paper, Person
from interfield.io.files import File
from interfield.loaders.reading import read_file

ROW = "FOCS\tLower bounds\tZoë Müller,Bo Li\t1990\tIt is hard.\n"
PEOPLE = (Person("Zoë Müller"), Person("Bo Li"))
PAPER = Paper("Lower bounds", PEOPLE, abstract="It is hard.", year=1990, venue="FOCS", domains=("Theory",))


@pytest.fixture
def read(tmp_path):
    def read(content, name="Theory.txt", domain=None):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(File(path), domain)

    return read


@pytest.mark.parametrize(
    ("content", "name"),
    [
        pytest.param(ROW, "Theory.txt", id="plain"),
        pytest.param(ROW.encode("utf-8-sig"), "Theory.txt", id="bom"),
        pytest.param(ROW.encode("utf-16"), "Theory.tsv", id="utf-16"),
        pytest.param(ROW.replace("\n", "\r\n\r\n"), "Theory.txt", id="crlf"),
        pytest.param(ROW.replace("\n", "\r\r"), "Theory.txt", id="cr"),
        pytest.param(ROW.replace("\n", "\t\n"), "Theory.txt", id="trailing-tab"),
        pytest.param(ROW.replace("1990", "1990.0"), "Theory.txt", id="year-as-float"),
        pytest.param(gzip.compress(ROW.encode()), "Theory.txt.gz", id="gzip"),
        pytest.param('"' + ROW.strip().replace("\t", '"\t"') + '"', "Theory.txt", id="quoted"),
    ],
)
def test_however_it_was_saved(read, content, name):
    reading = read(content, name)
    assert (reading.source.records, reading.skipped, reading.author_slots) == ([PAPER], [], 2)


def test_a_given_domain_replaces_the_files_name(read):
    assert read(ROW, domain="Logic").source.records[0].domains == ("Logic",)


def test_a_row_shifted_by_a_hash_in_its_title_is_put_back(read):
    paper = read(ROW + "STOC\tCounting is \tP-complete\tBo Li\t1991#We count.\n").source.records[1]
    assert (paper.title, paper.year, paper.abstract) == ("Counting is #P-complete", 1991, "We count.")
    assert paper.authors == (Person("Bo Li"),)


def test_a_title_may_begin_with_a_quotation(read):
    paper = read(ROW + 'STOC\t"Easy" bounds\tBo Li\t1991\t"Unclosed, we show.\n').source.records[1]
    assert (paper.title, paper.abstract) == ('"Easy" bounds', '"Unclosed, we show.')


def test_a_suffix_is_no_author_and_a_repeated_title_no_abstract(read):
    (paper,) = read("FOCS\tSorting\tAl Wu, Jr.,Bo Li\t1990\tSorting\n").source.records
    assert ([person.name for person in paper.authors], paper.abstract) == (["Al Wu Jr.", "Bo Li"], "")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("no tabs", "between tabs"),
        ("A\tB\tC\tsoon\tD", "should be a year"),
        ("A\tB\t\t1990\tD", "no authors"),
    ],
)
def test_a_bad_row_is_skipped_by_line(read, row, reason):
    reading = read(f"{ROW}{row}\n{ROW}")
    (skipped,) = reading.skipped
    assert (reading.records, skipped.place) == (3, "line 2")
    assert reason in skipped.reason
