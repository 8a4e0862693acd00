"""Names, addresses and DOIs as people and databases get them wrong."""

from dataclasses import replace

import pytest

from interfield import Paper, Person
from interfield.io.files import File
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.sheets import read_members
from interfield.resolution.bibliography import merge
from interfield.schema.records import Reference
from tests.loaders.exports import employers, names, read

NORA, PIET, UMA = "Nora Varnholt", "Piet Eskeland", "Uma Dravid"


def ris(tmp_path, *authors, title="Bees"):
    lines = ["TY  - JOUR", *(f"AU  - {name}" for name in authors), f"TI  - {title}", "ER  - "]
    return read(tmp_path, "\n".join(lines)).source.records[0]


@pytest.mark.parametrize(
    ("written", "people"),
    [
        ("Varnholt, Nora and Eskeland, Piet", [NORA, PIET]),
        (f"{NORA}, {PIET}, {UMA}", [NORA, PIET, UMA]),
        ("Garcia Lopez, Ana Maria", ["Ana Maria Garcia Lopez"]),
        ("欧阳, 岚舟", ["欧阳岚舟"]),
        ("王小明, 李华", ["王小明", "李华"]),
        ("Eskeland, Piet eds", [PIET]),
        ("Prof. Dr. Uma Dravid", [UMA]),
        ("van den Hoven,null", ["van den Hoven"]),
        ("Null, Ed", ["Ed Null"]),
        ("MÃ¼ller, Jan", ["Jan Müller"]),
        ("\x1b[1;31mDravid\x1b[0m, Uma", [UMA]),
    ],
)
def test_one_author_line(tmp_path, written, people):
    assert names(ris(tmp_path, written)) == people


def test_an_address_in_a_name_is_kept_as_one(tmp_path):
    (person,) = ris(tmp_path, "Varnholt, Nora (nv@example.org)").authors
    assert (person.name, person.email) == (NORA, "nv@example.org")


def test_initials_after_the_name_in_bibtex(tmp_path):
    (paper,) = read(
        tmp_path, "@article{a,\ntitle={Bees}, author={Varnholt NG and Eskeland P}}"
    ).source.records
    assert names(paper) == ["N. G. Varnholt", "P. Eskeland"]


def test_a_name_turned_round_makes_no_second_paper(tmp_path):
    assert len(merge([ris(tmp_path, "Varnholt, Nora"), ris(tmp_path, "Nora, Varnholt")]).papers) == 1


@pytest.mark.parametrize(
    "name", ["Soil, Water and Forest Institute", "Institute of Soil, Water and Environmental Sciences"]
)
def test_a_comma_within_an_institutions_name(name):
    assert institutions_in(f"{name}, Oslo, Norway")[0].name == name


def test_a_joint_address_gives_each_their_own(tmp_path):
    address = "AD  - From University of Oslo (N.V., U.D.) and Lund University (P.E.)."
    people = [f"FAU - {name}\n{address}" for name in ("Varnholt, Nora", "Eskeland, Piet", "Dravid, Uma")]
    (paper,) = read(tmp_path, "\n".join(["PMID- 1", "TI  - Bees", *people, "SO  - x"])).source.records
    assert employers(paper) == [["University of Oslo"], ["Lund University"], ["University of Oslo"]]


def test_a_doi_joins_only_what_could_be_one_work():
    bees = Paper("Bees of the north", (Person(NORA),), year=2020, page="1", doi="10.1000/book")
    others = [
        replace(bees, title="Ants in the south", authors=(Person(PIET),)),
        replace(bees, title="Wasp nests", page="9"),
    ]
    copies = [
        replace(bees, title="Bees of the North: a survey"),
        replace(bees, title="Bier i nord", id="pubmed:1"),
    ]
    assert len(merge([bees, *others, copies[0]]).papers) == 3
    assert len(merge([bees, *copies]).papers) == 1

    early = Reference(doi="10.1000/x", title="Defensive function of volatiles", year=2001, author="Kessler")
    late = replace(early, title="Silencing the cascade", year=2004)
    assert {work.year for work in merge([replace(bees, works_cited=(early, late))]).references} == {
        2001,
        2004,
    }


@pytest.mark.parametrize(
    "text", [f"```csv\nname\n{NORA}\n```\n", f"| name | rank |\n|---|---|\n| {NORA} | |\n"]
)
def test_a_roster_pasted_from_markdown(tmp_path, text):
    (file := tmp_path / "roster").write_text(text)
    assert [member.name for member in read_members(File(file))] == [NORA]
