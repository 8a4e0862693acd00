"""Databases' tables, reference managers' files, CSL-JSON and archives."""

import json
import re
import zipfile

import pytest

from interfield import Cure, InterfieldError, Workspace, limits
from interfield.progress import silent
from interfield.text.folding import folded_words
from interfield.workspace.operations.loading import bibliography_of, read_files
from tests.loaders.exports import employers, names, read, table
from tests.loaders.further import BOTH, LUND, OSLO, OTHERS, TABLES


@pytest.mark.parametrize(("format", "text"), [*((name, table(row)) for name, row in TABLES.items()), *OTHERS])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_kind_gives_the_same_paper(tmp_path, format, text, encoding):
    (paper,) = read(tmp_path, text.replace("\n", "\r\n").encode(encoding), format).source.records
    assert (paper.title, paper.year, names(paper)) == ("Bees", 2020, BOTH)
    assert employers(paper) == ([[OSLO], [LUND]] if OSLO in text else [[], []])


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("Title,Authors,Funder,Empty\nBees,Nora Varnholt,ERC,\n", ["Funder"]),
        ("TY  - JOUR\nAU  - Varnholt, Nora\nTI  - Bees\nPB  - Elsevier\nIS  - \nER  - \n", ["PB"]),
        ("@article{a,\ntitle={Bees}, author={Nora Varnholt}, publisher={Elsevier}}", ["publisher"]),
        ('{"title": "Bees", "authors": ["Nora Varnholt"], "yaer": 2020}', ["yaer"]),
    ],
)
def test_what_held_data_and_was_not_used_is_named(tmp_path, text, unused):
    (file := tmp_path / "export").write_text(text)
    assert Workspace(tmp_path).load(file, dry_run=True).unused == {"export": unused}


def test_unknown_headings_are_listed_and_can_be_mapped(tmp_path, cli):
    (file := tmp_path / "liste.csv").write_text("Titel;Verfasser;Jahr\nBienen;Nora Varnholt;2020\n")
    assert re.search(r"It has: Titel, Verfasser, Jahr\. .*--column", cli("load", file, "--dry-run").err)
    mapped = ("--column", "title=Titel", "--column", "authors=Verfasser")
    assert cli("load", file, "--dry-run", "--json", *mapped).json[0]["unused"] == {"liste.csv": ["Jahr"]}
    assert (
        "no column is headed 'Year'" in cli("load", file, "--dry-run", *mapped, "--column", "year=Year").err
    )


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jan Dvořák", "cp1250"),
        ("Иван Петров", "cp1251"),
        ("Ali Yılmaz", "cp1254"),
        ("山田太郎", "shift_jis"),
        ("欧阳岚舟", "gbk"),
    ],
)
def test_another_encoding_is_reported_and_can_be_named(tmp_path, name, encoding):
    (file := tmp_path / "export").write_text(f"Title,Authors\nBees,{name}\n", encoding)
    assert Workspace(tmp_path).load(file, dry_run=True).advice[0].cure == Cure.NAME_ENCODING
    assert names(read_files([file], None, encoding=encoding)[0].source.records[0]) == [name]


def test_an_archive_loads_as_a_folder_does_within_its_limits(tmp_path, monkeypatch):
    with zipfile.ZipFile(file := tmp_path / "exports.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/one.enw", OTHERS[0][1].replace("Bees", "Ants"))
        archive.writestr("b/two.json", OTHERS[4][1])
        archive.writestr("notes.txt", "x" * 1_000_000)
    assert {paper.title for paper in bibliography_of([file], silent).papers} == {"Ants", "Bees"}
    for limit, cause in [("FREE_EXPANSION", "times its size"), ("MOST_MEMBERS", "more than 2 files")]:
        monkeypatch.setattr(limits, limit, 2)
        with pytest.raises(InterfieldError, match=cause):
            read_files([file], None)


def test_the_real_exports_give_what_is_expected(shared):
    folder = shared / "data" / "exports"
    has = {"doi": "doi", "year": "year", "domains": "domains", "references": "references"}
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        found = bibliography_of([folder / name], silent)
        counts = {
            f"with_{key}": sum(bool(getattr(p, field)) for p in found.papers) for key, field in has.items()
        }
        assert all(
            count >= expected.get(key, 0) for key, count in (counts | {"papers": len(found.papers)}).items()
        )
        people = [folded_words(author.name) for author in found.authors]
        assert all(folded_words(person) in people for person in expected.get("people", ())), name
