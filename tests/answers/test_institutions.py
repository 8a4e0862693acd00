"""An institution's profile counts only what was written from there."""

import pytest

from interfield import AmbiguousError
from interfield.answers.institutions import profile
from interfield.corpus.corpus import Corpus
from interfield.models.encoder.space import Space
from interfield.models.terms import Terms
from interfield.resolution.bibliography import merge
from interfield.schema.records import Corrections, Institution, Member, Paper, Person

OSLO, BERGEN = (Institution(f"University of {city}", country="NO") for city in ("Oslo", "Bergen"))
LIMA, GRAZ = Institution("University of Lima", country="PE"), Institution("University of Graz", country="AT")


def at(id, *places):
    return Person(id.title(), id, institutions=places)


def wrote(subject, years, *people, **more):
    ids = "-".join(one.id for one in people)
    return [
        Paper(f"{subject}, {year}{ids}", people, id=f"{subject}{year}{ids}", year=year, **more)
        for year in years
    ]


PAPERS = [
    *wrote("Glacier melt in Norway", range(2000, 2018), at("ada", OSLO), at("luz", LIMA)),
    *wrote("Glacier melt", [2003, 2004], at("left", OSLO), at("ada", OSLO), at("bo", BERGEN)),
    *wrote("Coral reefs", [2020, 2021, 2022], at("left", LIMA)),
    *wrote("Heart failure", range(2019, 2024), at("eve", OSLO, GRAZ)),
    *wrote("Heart failure", [2023], at("fay", OSLO), retraction="retracted"),
]


def shown(name, roster=()):
    corpus = Corpus.of(merge(PAPERS, Corrections(roster=[Member(id=id) for id in roster])))
    return profile(corpus, Terms.of(corpus.concordance, Space()), name)


def counts(partners):
    return {one.name: one.papers for one in partners}


def test_strengths_growth_and_partners_are_those_of_the_papers_from_there():
    found = shown("Oslo")
    assert (found.papers, found.people, found.years) == (25, 3, "2000–2023")
    assert [(one.subject, one.papers, counts(one.people)) for one in found.strengths] == [
        ("glacier melt", 20, {"Ada": 20}),
        ("heart failure", 5, {"Eve": 5}),
    ]
    assert [(one.subject, one.earlier, one.recent) for one in found.growing] == [("heart failure", 0, 5)]
    assert counts(found.partners) == {"University of Lima": 18, "University of Bergen": 2}
    assert counts(found.countries) == {"Peru": 18}


def test_the_roster_has_its_peoples_papers_from_anywhere():
    found = shown("roster", ["ada", "eve", "fay", "left"])
    assert [one.subject for one in found.strengths] == ["glacier melt", "heart failure", "coral reefs"]
    assert counts(found.partners) == {"University of Bergen": 2}
    assert "University of Lima" in found.notices[0]


def test_a_name_that_fits_several_alike_is_refused():
    with pytest.raises(AmbiguousError, match="4 institutions fit"):
        shown("University")
