"""Real exports of every format, against counts that were made without these readers."""

import csv
from pathlib import Path

import pytest

from interfield.io.files import File
from interfield.loaders.reading import FORMATS, read_file
from interfield.loaders.tidy import clean, is_somebody

COUNTS = Path("data/formats/expected.tsv")


def expectations():
    """Tests are listed before any fixture runs. With no data there is one, which ``shared`` skips."""
    path = Path(__file__).resolve().parents[3] / "shared" / COUNTS
    if not path.exists():
        return [{"path": "absent"}]
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("expected", expectations(), ids=lambda row: row["path"])
def test_counts_and_first_record(shared, expected):
    file = File(shared / COUNTS.parent / expected["path"])
    reading = read_file(file)
    first = next(iter(FORMATS[reading.format].read(file))).content

    assert (reading.records, reading.author_slots) == (
        int(expected["records"]),
        int(expected["author_slots"]),
    )
    assert clean(first.title).rstrip(".") == expected["first_title"].rstrip(".")
    assert first.year == int(expected["first_year"])
    assert sum(map(is_somebody, first.authors)) == int(expected["first_record_authors"])


def test_web_of_science_gives_the_same_records_in_each_of_its_formats(shared):
    paths = ("wos_plaintext/wosfile_plaintext.txt", "wos_tab/win_utf8.txt", "wos_tab/win_utf16.txt")
    tagged, *tabbed = (read_file(File(shared / COUNTS.parent / path)).source.records for path in paths)
    assert tabbed == [tagged, tagged]
