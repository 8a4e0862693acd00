"""Springer's names with nothing between them, and IEEE's addresses in the order of the authors."""

import pytest

from interfield.io.files import File
from interfield.loaders.reading import read_file


def springer(tmp_path, cell):
    path = tmp_path / "results.csv"
    path.write_text(f'Item Title,Item DOI,Authors\nBees,,"{cell}"\nWasps,,Al Wu\n', encoding="utf-8")
    return read_file(File(path))


@pytest.mark.parametrize(
    "names",
    [
        ["Wei Du", "Anh Le", "Ann DuBois", "Bo Li"],
        ["DeShawn Lee", "Ann McCall Smith", "Éva Tóth", "Ian OBrien"],
        ["Kumar S.", "Ravi Shankar", "N. R. Shetty"],
        ["Uma RAO", "Bo Li", "John Doe III", "Ann Lee"],
        ["Ann Lee, PhD", "Bo Li, Jr.", "Prof. Dr. Cy Ek", "Dr. Di Oz"],
        ["A. B.Smith", "Jean-Paul van der Berg", "Ali El-Sayed"],
    ],
)
def test_names_that_run_together_are_those_that_semicolons_would_give(tmp_path, names):
    together, apart = (springer(tmp_path, joint.join(names)).source.records[0] for joint in ("", "; "))
    assert [one.name for one in together.authors] == [one.name for one in apart.authors]
    assert len(together.authors) == len(names)


@pytest.mark.parametrize("cell", ["Ann LeeSuryaBo Li", "SuryaAnn Lee", "Ann LeeSurya", "AL WU" + "BO LI" * 8])
def test_names_that_cannot_be_told_apart_are_reported_and_left_out(tmp_path, cell):
    reading = springer(tmp_path, cell)
    assert [paper.title for paper in reading.source.records] == ["Wasps"]
    assert "may run together" in reading.skipped[0].reason


def test_the_real_samples(shared):
    books, talks = (read_file(File(shared / "data/exports" / name)) for name in ("springer.csv", "ieee.csv"))
    assert (books.skipped, sum(len(paper.authors) for paper in books.source.records)) == ([], 63)
    placed = [{bool(one.institutions) for one in paper.authors} for paper in talks.source.records]
    assert (placed.count({True}), placed.count({False})) == (9, 1)  # IEEE has "NA" for all of one paper.
