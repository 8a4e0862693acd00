"""A forgotten person is known again on any record, and nobody else is taken for them."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interfield.resolution.bibliography import merge
from interfield.resolution.erasure import is_forgotten, marks_of, without
from interfield.schema.records import Member, Paper, Person, Source
from interfield.text.folding import short_digest

OFFICE, LONG = "office@example.org", "Nitrogen fixation in the soils of the Loess Plateau"
WEI, WEN, BO = Person("Wei Wang"), Person("Wen Wang"), Person("Bo Ek")


def paper(title, *authors, year=2020, **fields):
    return Paper(title, authors, year=year, **fields)


def forgetting(records, position=0):
    """Forget an author of the first record."""
    whole = merge(records)
    first = next(p for p in whole.papers if (p.title, p.year) == (records[0].title, records[0].year))
    return {"": marks_of(next(a for a in whole.authors if a.id == first.authors[position].id), whole)}


def left(forgotten, records):
    return without(forgotten, Source("", "", records)).records


@pytest.mark.parametrize("loaded", [True, False], ids=["loaded before", "loaded later"])
@pytest.mark.parametrize(
    ("own", "other"),
    [
        (paper("Editorial", WEI), paper("Editorial", WEN, year=2021)),
        (paper("Editorial", WEI), paper("Editorial", WEI, year=2003)),
        (paper("Editorial", WEI), paper("Editorial", Person("W. Wang"), year=2003)),
        (paper("Soil", replace(WEI, email=OFFICE)), paper("Stars", replace(BO, email=OFFICE))),
        (paper("Soil", replace(WEI, id="a1")), paper("Stars", replace(BO, id="b1", email=OFFICE))),
        (
            paper(LONG, replace(WEI, id="openalex:A1"), id="openalex:W1"),
            paper(LONG, replace(WEI, id="openalex:A2"), id="openalex:W2", year=2003),
        ),
    ],
)
def test_a_bystander_stays(own, other, loaded):
    assert left(forgetting([own, *[other] * loaded]), [own, other]) == [other]


def test_another_files_use_of_the_same_ids_stays():
    other = paper("Stars", replace(WEN, id="a1"), id="p1")
    assert left(forgetting([paper("Soil", replace(WEI, id="a1"), id="p1")]), [other]) == [other]


@pytest.mark.parametrize("position", [0, 1])
def test_a_namesake_on_the_same_paper_stays(position):
    team = (replace(WEI, email="a@example.org"), replace(WEI, email="b@example.org"))
    records = [paper("Soil", *team)]
    assert left(forgetting(records, position), records) == [paper("Soil", team[1 - position])]


@pytest.mark.parametrize(
    "later",
    [
        paper(LONG.upper(), Person("W. Wang"), BO, year=2021),
        paper("Another title", Person("Wang, W."), BO, doi="10.1/soil"),
        paper("New", Person("W. Wang", email="ww@example.org"), BO),
        paper("New", Person("Wei Smith", id="openalex:A1"), BO),
    ],
)
def test_they_are_known_in_another_spelling_and_on_new_papers(later):
    own = paper(LONG, Person("Wei Wang", "openalex:A1", email="ww@example.org"), BO, doi="10.1/soil")
    assert left(forgetting([own]), [later]) == [replace(later, authors=(BO,))]


def test_two_authors_of_a_paper_without_an_id_are_forgotten_in_turn():
    records = [paper("Soil", WEI, Person("Jun Chen"), BO)]
    first = forgetting(records)
    both = first | {"second": forgetting(left(first, records))[""]}
    assert left(both, records) == [paper("Soil", BO)]


def test_a_roster_loses_only_their_row():
    forgotten = forgetting([paper("Soil", replace(WEI, id="7", email=OFFICE))])
    rows = [Member("Wei Wang", email=OFFICE), Member(id="7"), Member("Bo Ek", id="7", email=OFFICE)]
    assert [is_forgotten(forgotten, row) for row in rows] == [True, True, False]


PEOPLE = st.builds(
    Person,
    st.sampled_from(["Wei Wang", "Wen Wang", "W. Wang", "Zed Quill", "Z. Quill", "Bo Ek"]),
    email=st.sampled_from(["", "", OFFICE, "own@example.org"]),
)
PAPERS = st.tuples(st.sampled_from(["Editorial", LONG]), st.lists(PEOPLE, min_size=1, max_size=3))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(PAPERS, min_size=1, max_size=5), st.booleans())
def test_exactly_their_authorships_go(drawn, with_ids):
    records = [
        paper(title, *team, year=2000 + 3 * at, id=f"p{at}" * with_ids)
        for at, (title, team) in enumerate(drawn)
    ]
    whole = merge(records)
    sizes = Counter({record.year: len(record.authors) for record in records})
    # Someone who is listed twice on a record is listed once on the merged paper.
    distinct = {one.year for one in whole.papers if len(one.authors) == sizes[one.year]}
    for author in whole.authors:
        kept = {record.year: record.authors for record in left({"": marks_of(author, whole)}, records)}
        for record in (record for record in records if record.year in distinct):
            merged = next(one.authors for one in whole.papers if one.year == record.year)
            others = tuple(p for p, one in zip(record.authors, merged, strict=True) if one.id != author.id)
            assert kept.get(record.year, ()) == others


def test_marks_of_the_first_format_keep_the_person_out_and_spare_others():
    facts = [("id", "name:wei-wang"), ("id", OFFICE)]
    facts += [(key, form) for key in ("title:editorial", "p1") for form in ("wei-wang", "w wang")]
    forgotten = {"": [short_digest(*fact) for fact in facts]}
    own = [
        paper("Editorial", WEI),
        paper("Editorial", Person("W. Wang"), id="p1"),
        paper("New", replace(WEI, email=OFFICE)),
    ]
    others = [paper("Editorial", WEN), paper("Stars", replace(BO, email=OFFICE))]
    assert left(forgotten, own + others) == left(forgotten, others) == others

    with_id = {"": [short_digest(*fact) for fact in (("id", "a1"), ("namespace", ""), ("id", OFFICE))]}
    assert left(with_id, own[-1:]) == []
    assert others[1] in left(with_id, own + others)
