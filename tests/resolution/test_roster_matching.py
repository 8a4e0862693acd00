"""Which rows of a roster match by themselves, and which wait."""

from dataclasses import replace

import pytest

from interfield.io.files import File
from interfield.loaders.sheets import read_members
from interfield.resolution.bibliography import merge
from interfield.resolution.roster_rows import with_accepted, with_rejected, with_rows
from interfield.schema.records import Corrections, Institution, Member, Paper, Person

PEOPLE = {
    "initial": ("H. Tarbet", "Oslo"),
    "peer": ("Signe Lovold", "Oslo"),
    "other": ("Arne Skjervold", "Oslo"),
    "rare": ("Ottilie Brandvik", "Lima"),
    "away": ("Peter Smith", "Lima"),
    "home": ("Paula Jones", "Oslo"),
    "common": ("Wei Wang", ""),
}


def paper(*ids):
    def person(id):
        name, city = PEOPLE[id]
        return Person(name, id, institutions=(Institution(f"University of {city}"),) if city else ())

    return Paper(f"Tides by {' and '.join(ids)}", tuple(map(person, ids)), id="-".join(ids))


PAPERS = [paper("initial", "peer"), *map(paper, PEOPLE)]
STAFF = [Member("Signe Lovold", department="Virology"), Member("Arne Skjervold", department="Virology")]


def departments(said):
    listed = (one for one in merge(PAPERS, said).authors if one.on_roster)
    return {one.id: one.department for one in listed if one.id not in ("peer", "other")}


def row(name, department="Music", **more):
    return Member(name, department=department, **more)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([row("Hedda Tarbet")], {}),
        ([row("H. Tarbet")], {}),
        ([row("O. Brandvik")], {}),
        ([row("Hedda Tarbet", "Dept of Virology")], {"initial": "Dept of Virology"}),
        ([row("Hedda Tarbet", "Virology"), row("Hans Tarbet", "Virology")], {}),
        ([row("Hedda Tarbet", id="initial")], {"initial": "Music"}),
        ([row("Ottilie Brandvik")], {"rare": "Music"}),
        ([row("Maren Brandvik", known_as="Ottilie Brandvik")], {"rare": "Music"}),
        ([row("Ottilie Brandvik"), row("Ottilie Brandvik", "Law")], {"rare": "Law; Music"}),
        ([row("Ottilie Brandvik", id="7"), row("Ottilie Brandvik", "Law", id="8")], {}),
        ([row("Peter Smith")], {}),
        ([row("Paula Jones")], {"home": "Music"}),
        ([row("Paula Jones"), row("Paula Jones", "Law")], {}),
        ([row("Paula Jones", unit, email="pj@uio.no") for unit in ("Music", "Law")], {"home": "Law; Music"}),
        ([row("Paula Jones", id="home"), row("Paula Jones", "Law", id="8")], {"home": "Music"}),
        ([row("Wei Wang")], {}),
    ],
)
def test_only_a_sound_match_is_made(rows, expected):
    assert departments(Corrections(roster=STAFF + rows)) == expected


def test_a_match_that_is_stored_by_name_is_kept_and_passes_to_no_later_namesake():
    music, law = row("Wei Wang"), row("Wei Wang", "Law")
    said = Corrections(roster=[music], roster_matches={"wang wei": "common"})
    assert departments(said) == departments(with_rows(said, [law, music])) == {"common": "Music"}
    both = replace(said, roster=[music, law])
    assert departments(with_rejected(both, music, ["common"])) == {"common": "Law"}


def test_a_decision_follows_its_row_and_not_the_namesake_who_stays():
    music, law = row("Wei Wang"), row("Wei Wang", "Law")
    said = with_accepted(Corrections(roster=[music, law]), [music], "common")
    assert departments(with_rows(said, [replace(music, rank="Professor"), law])) == {"common": "Music"}
    assert departments(with_rows(said, [law])) == {}


def test_a_staff_list_is_read_and_an_unread_column_is_named(tmp_path, caplog):
    (sheet := tmp_path / "staff.csv").write_text(
        "First name,Known as,Last name,Organisational unit,Second department,Lehrstuhl\n"
        "Maren,Mia,Brandvik,Music,Law,Organ\n"
    )
    assert read_members(File(sheet)) == [row("Maren Brandvik", "Music; Law", known_as="Mia Brandvik")]
    assert "were not read: “Lehrstuhl”." in caplog.text
