"""Scopus's CSV."""

from dataclasses import replace

import pytest

from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.scopus_fields import scopus_references
from interfield.loaders.parsing.values import abstract_in
from interfield.schema.records import Reference
from tests.loaders.exports import employers, names, read, table

RECORD = {"Authors": "Ng A.", "Title": "CO<inf>2</inf> sinks", "EID": "2-s2.0-1"}
OSLO, MAYO = "Dept of Physics, University of Oslo, Norway", "Mayo Clinic, Rochester, United States"


def paper(folder, columns):
    return read(folder, table(RECORD | columns), "scopus").source.records[0]


@pytest.mark.parametrize(
    "authors",
    [
        "Costa Jr. P.T., van Eck N.J.",
        "Costa P.T., Jr., van Eck N.J.",
        "Costa, Jr., P.T., van Eck, N.J.",
        "Costa Jr., P.T., van Eck, N.J.",
        "Costa P.T., Jr.; van Eck N.J.",
        "Costa, P.T., Jr.; van Eck, N.J.",
    ],
)
def test_each_style_of_author_list(tmp_path, authors):
    found = paper(tmp_path, {"Authors": authors, "Author(s) ID": "11;22;"})
    assert [(p.name, p.id) for p in found.authors] == [
        ("P. T. Costa Jr.", "scopus:11"),
        ("N. J. van Eck", "scopus:22"),
    ]


def test_full_names_are_preferred(tmp_path):
    (person,) = paper(tmp_path, {"Author full names": "Ng, Alice (11)"}).authors
    assert (person.name, person.id) == ("Alice Ng", "scopus:11")


@pytest.mark.parametrize("ids", ["11; 22", "5.72E+10"])
def test_ids_that_do_not_match_the_names_are_left_out(tmp_path, ids):
    assert paper(tmp_path, {"Author(s) ID": ids}).authors[0].id == ""


def test_absent_columns_leave_the_rest(tmp_path):
    found = paper(tmp_path, {})
    assert (found.title, names(found), found.abstract, found.year) == ("CO2 sinks", ["A. Ng"], "", None)


def test_a_record_without_people_is_counted(tmp_path):
    rows = [
        RECORD | {"Authors": a} for a in ("Ng A.", "[No author name available]", "Anon", "CMS Collaboration")
    ]
    reading = read(tmp_path, table(*rows))
    assert (reading.records, len(reading.skipped), reading.author_slots) == (4, 3, 3)


def test_addresses_and_the_email_go_to_their_authors(tmp_path):
    columns = {
        "Authors": "Ng A.; Li B.; Wu C.",
        "Affiliations": f"{OSLO}; {MAYO}",
        "Authors with affiliations": f"Ng A., {OSLO}, {MAYO}; Li B., {MAYO}; Wu C.",
        "Correspondence Address": f"B. Li; {MAYO}; email: lab@example.org",
    }
    found = paper(tmp_path, columns)
    assert employers(found) == [["University of Oslo", "Mayo Clinic"], ["Mayo Clinic"], []]
    assert [person.email for person in found.authors] == ["", "lab@example.org", ""]


def test_a_row_with_a_further_funding_text_is_realigned(tmp_path):
    text = 'Authors,Title,Funding Text 1,References,EID\nNg A.,Sinks,a,b,"Li, B., Seas (2001) Gut",2-s2.0-7\n'
    (found,) = read(tmp_path, text).source.records
    assert (found.id, found.works_cited[0].title) == ("scopus:2-s2.0-7", "Seas")


@pytest.mark.parametrize(
    "text",
    [
        "van Eck, N.J., Li Jr., B., Seas, lakes; and rivers (2015) Water Res., 28 (4), pp. 31-39. , Feb",
        "van Eck N.J., Et al., Seas, lakes; and rivers, Water Res, 28, 4, pp. 31-39, (2015)",
        "van Eck N.J.; Li B., Seas, lakes; and rivers, Water Res, 28, pp. 31-39, (2015)",
        "van Eck NJ, Li B, Seas, lakes; and rivers, Water Res, 28, pp. 31-39, (2015)",
        "van Eck, Nees Jan, Seas, lakes; and rivers, Water Res, 28, 4, pp. 31-39, (2015)",
    ],
)
def test_each_style_of_reference(text):
    expected = Reference(title="Seas, lakes; and rivers", year=2015, author="van Eck", volume="28", page="31")
    assert scopus_references(f"{text}; {text}") == (replace(expected, text=text),) * 2


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("Beckman Institute, University of Illinois, Urbana, IL 61801", "University of Illinois"),
        ("University of California, Davis, CA", "University of California, Davis"),
        ("Division of Oncology, Acme, Inc., 12 University Avenue, Boston", "Acme Inc"),
        ("CERN, Geneva, Switzerland. a@example.org", "CERN"),
        ("Department of Physics, Oslo, Norway", ""),
    ],
)
def test_the_organisation_in_an_address(address, name):
    assert "".join(place.name for place in institutions_in(address)[:1]) == name


@pytest.mark.parametrize(
    "notice",
    ["", "© The Author(s) 2024.", "(C) 2010 Elsevier Inc. All rights reserved.", "Copyright © 2015 Wiley."],
)
def test_a_copyright_notice_is_no_part_of_an_abstract(notice):
    text = "Copyright law has (b) 12 and (c) 20 flaws."
    assert abstract_in(f"{text} {notice}") == text
