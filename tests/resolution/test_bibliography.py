"""Who is who, which records are one paper, and what a reference means."""

from dataclasses import replace
from itertools import permutations

import pytest

from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.loaders.tidy import tidy
from interfield.resolution.bibliography import merge
from interfield.schema.records import Institution, Paper, Person, Reference, SubjectCategory

TITLE = "Knowledge networks as channels and conduits"


def paper(title, *authors, **fields):
    return tidy(Paper(title, tuple(Person(a) if isinstance(a, str) else a for a in authors), **fields))


def first_authors(*teams):
    """For papers with these teams, the first author of each, as numbers: [0, 0, 1] is two people."""
    merged = merge(paper(f"Paper {n}", *team, id=f"p{n}") for n, team in enumerate(teams))
    ids = [written.authors[0].id for written in merged.papers]
    return [list(dict.fromkeys(ids)).index(id) for id in ids]


AT_OSLO = (Institution("Univ Oslo"),), (Institution("University of Oslo"),)
ORCID = "0000-0002-1825-0097"


@pytest.mark.parametrize(
    ("teams", "people"),
    [
        pytest.param([["Li X"], ["Li X"], ["Li X"]], [0, 1, 2], id="common initials"),
        pytest.param([["Wei Wang"], ["Wei Wang"]], [0, 1], id="a common full name"),
        pytest.param([["Jiawei Han"], ["HAN, JIAWEI"]], [0, 0], id="a rare full name"),
        pytest.param([["STAHL G"], ["Stahl, G."], ["Gerry Stahl"]], [0, 0, 0], id="rare initials"),
        pytest.param([["G. Stahl"], ["Gerry Stahl"], ["Gina Stahl"]], [0, 1, 2], id="initials of two"),
        pytest.param([["Li X", "Zubiaga A"], ["Li X", "Zubiaga A"]], [0, 0], id="a rare co-author"),
        pytest.param([["Y Wang", "J Li"], ["Y Wang", "J Li"]], [0, 1], id="a common co-author"),
        pytest.param([[Person("X. Li", email="x@uio.no")]] * 2, [0, 0], id="an e-mail"),
        pytest.param([[Person("X. Li", institutions=at)] for at in AT_OSLO], [0, 0], id="an address"),
        pytest.param([[Person("X. Li", aliases=("researcherid:A-1",))]] * 2, [0, 0], id="a ResearcherID"),
        pytest.param(
            [[Person("X. Li", "scopus:1", orcid=ORCID)], [Person("Xin Li", "openalex:A1", orcid=ORCID)]],
            [0, 0],
            id="an ORCID",
        ),
        pytest.param([[Person("Ada Zubiaga", "a1")], [Person("Ada Zubiaga", "a2")]], [0, 1], id="two ids"),
        pytest.param(
            [[Person("Ada Zubiaga", "scopus:1")], [Person("Ada Zubiaga", "openalex:A1")]],
            [0, 0],
            id="two namespaces",
        ),
        pytest.param([["Michael Schwarz 0001"], ["Michael Schwarz 0002"]], [0, 1], id="DBLP's numbers"),
    ],
)
def test_who_is_who(teams, people):
    assert first_authors(*teams) == people


def test_namesakes_on_one_paper_stay_two():
    (written,) = merge([paper(TITLE, "Y Wang", "Y Wang", "Ada Zubiaga")]).papers
    assert len({person.id for person in written.authors}) == 3


def test_the_fullest_spelling_is_shown_and_earlier_ids_still_resolve():
    early = [paper("Alpha", "M. Gimenez", "X. Li"), paper("Beta", "X. Li", "Ada Zubiaga")]
    later = [paper("Gamma", Person("Marta Giménez", "scopus:7"), "Xin Li", "Ada Zubiaga")]
    before, after = (first := merge(early)).authors, merge(early + later, register=first.register).authors
    assert [author.name for author in after] == ["Ada Zubiaga", "Xin Li", "Marta Giménez"]
    assert len(before) == 4
    assert {author.id for author in before} <= {id for a in after for id in (a.id, *a.aliases)}


def test_a_group_is_no_author():
    assert [p.name for p in paper(TITLE, "CMS Collaboration", "Ada Zubiaga", "others").authors] == [
        "Ada Zubiaga"
    ]


@pytest.mark.parametrize(
    ("one", "other", "papers"),
    [
        pytest.param({"doi": ""}, {"doi": "", "title": "Another"}, 2, id="empty DOIs"),
        pytest.param({"doi": "10.1000/i"}, {"doi": "10.1000/ii"}, 2, id="different DOIs"),
        pytest.param({"doi": "10.1000/i"}, {"doi": "10.1000/i", "title": "Kunnskap"}, 1, id="one DOI"),
        pytest.param({"id": "wos:1"}, {"id": "wos:2"}, 2, id="two ids of one namespace"),
        pytest.param({"id": "wos:1"}, {"id": "scopus:1", "title": TITLE.upper() + "."}, 1, id="one title"),
        pytest.param({"id": "wos:1"}, {"id": "scopus:1", "year": 2005}, 1, id="online and in print"),
        pytest.param({}, {"year": 2005}, 2, id="conference and journal"),
        pytest.param({"page": "1"}, {"page": "99"}, 2, id="different pages"),
        pytest.param({}, {"authors": (Person("Bo Ek"),)}, 2, id="different teams"),
        pytest.param({}, {"authors": (Person("Tom Owen-Smith"),)}, 2, id="different given names"),
        pytest.param({}, {"authors": (Person("J. Owen-Smith"),)}, 1, id="an initial"),
        pytest.param({"id": "p1"}, {"id": "p1", "title": "Soil carbon"}, 2, id="one row number"),
        pytest.param({"id": "p1"}, {"id": "p1", "title": TITLE[:18]}, 1, id="one id, a cut title"),
        pytest.param(
            {"id": "pubmed:1", "title": "X"}, {"id": "wos:1", "aliases": ("pubmed:1",)}, 1, id="alias"
        ),
    ],
)
def test_which_records_are_one_paper(one, other, papers):
    base = paper(TITLE, "Jason Owen-Smith", year=2004)
    assert len(merge([replace(base, **one), replace(base, **other)]).papers) == papers


@pytest.mark.parametrize("names", [("Jun Chen", "Jia Chen"), ("J. Chen", "J. Chen")])
def test_prefaces_of_one_year_by_people_with_different_ids_stay_apart(names):
    people = [Person(name, id) for name, id in zip(names, ["openalex:A501", "openalex:A502"], strict=True)]
    merged = merge(paper("Preface", person, year=2020) for person in people)
    assert sorted(written.authors[0].id for written in merged.papers) == ["openalex:A501", "openalex:A502"]


def test_two_databases_fill_each_others_gaps():
    records = [
        paper(
            TITLE,
            Person("J. Owen-Smith", "scopus:5"),
            "W. Powell",
            id="scopus:1",
            cited_by=9,
            venue="Org Sci",
        ),
        paper(TITLE.upper(), Person("Jason Owen-Smith", orcid=ORCID), id="wos:1", abstract="We.", cited_by=7),
    ]
    merged = merge(records)
    (only,) = merged.papers
    assert (only.id, only.aliases, only.title) == ("scopus:1", ("wos:1",), TITLE)
    assert (only.abstract, only.venue, only.cited_by) == ("We.", "Org Sci", 9)
    assert only.authors == (
        Person("Jason Owen-Smith", "scopus:5", orcid=ORCID),
        Person("W. Powell", "name:w-powell"),
    )


@pytest.mark.parametrize(
    ("work", "resolved"),
    [
        (Reference(id="pubmed:9"), True),
        (Reference(doi="10.1000/k"), True),
        (Reference(title=TITLE.upper(), year=2004), True),
        (Reference(author="OWENSMITH", year=2004, volume="15", page="5"), True),
        (Reference(author="Owen-Smith", year=2004, volume="15"), False),
        (Reference(title=TITLE, year=2004, doi="10.1000/other"), False),
    ],
)
def test_what_a_reference_means(work, resolved):
    author = Person("J. Owen-Smith", family="Owen-Smith")
    cited = paper(
        TITLE, author, id="p1", aliases=("pubmed:9",), doi="10.1000/k", year=2004, volume="15", page="5"
    )
    merged = merge([cited, paper("Later", "Bo Ek", id="p2", works_cited=(work,))])
    assert (merged.papers[1].references == ("p1",)) == resolved
    assert len(merged.references) == (not resolved)


def test_a_work_that_is_not_loaded_is_one_reference():
    cited = Reference(author="Burt", year=1992, volume="1", page="3", text="Burt R, 1992, V1, P3")
    forms = [cited, replace(cited, doi="10.1000/b", text="")]
    merged = merge(paper(f"Paper {n}", "Bo Ek", works_cited=(form,)) for n, form in enumerate(forms))
    assert merged.references == [
        Reference("doi:10.1000/b", "10.1000/b", year=1992, author="Burt", text=cited.text)
    ]


def classified(paths):
    return [
        paper(
            f"Paper {n}",
            "Bo Ek",
            subjects=tuple(SubjectCategory("openalex", *level) for level in enumerate(path)),
        )
        for n, path in enumerate(paths)
    ]


def test_subjects_give_domains_at_the_level_that_suits_the_corpus():
    broad = merge(
        classified([("Science", f"Field {n % 4}", f"Subfield {n % 40}") for n in range(120)])
    ).papers
    assert {name for written in broad for name in written.domains} == {f"Field {n}" for n in range(4)}
    assert all(written.keywords[0].startswith("Subfield") for written in broad)

    paths = [("Health", "Medicine", f"Subfield {n % 4}") for n in range(120)]
    narrow = merge(classified(paths + [("Health", "Medicine", f"Rare {n}") for n in range(3)])).papers
    assert {name for p in narrow for name in p.domains} == {"Medicine", *(f"Subfield {n}" for n in range(4))}


@pytest.mark.parametrize(
    ("files", "papers"),
    [
        (["scopus_csv_new/scopus_2024.csv", "ris/scopus.ris"], 10),
        (["wos_plaintext/wosfile_plaintext.txt", "wos_tab/win_utf8.txt", "wos_tab/win_utf16.txt"], 50),
    ],
)
def test_real_exports_of_the_same_papers(shared, files, papers):
    sources = [read_file(File(shared / "data/formats" / name)).source.records for name in files]
    first, *others = (merge(r for records in order for r in records) for order in permutations(sources))
    assert len(first.papers) == papers
    assert len(first.authors) == len(merge(sources[0]).authors)
    assert all(other == first for other in others)
