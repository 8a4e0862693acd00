import json
from dataclasses import replace

import pytest

from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.resolution.bibliography import merge, merge_sources
from interfield.schema.records import Paper, Person

TITLE = "Salt in coastal aquifers after a decade of drought"
PAPER = Paper(TITLE, (Person("Ines Okafor"),), year=2020, venue="Water Letters")
ARTICLE = (
    "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><ArticleTitle>Salt</ArticleTitle><AuthorList>"
    "<Author><LastName>Okafor</LastName></Author></AuthorList><PublicationTypeList><PublicationType>{}"
    "</PublicationType></PublicationTypeList></Article></MedlineCitation></PubmedArticle>"
)
TYPED = {
    "medline": "PMID- 1\nTI  - Salt\nAU  - Okafor I\nPT  - Journal Article\nPT  - @@\nSO  - Water.\n",
    "pubmed": ARTICLE.format(1, "@@"),
    "wos": "PT J\nAU Okafor, I\nTI Salt\nDT Article; @@\nER\n",
    "ris": "TY  - JOUR\nAU  - Okafor, I\nTI  - Salt\nM3  - @@\nER  -\n",
    "enw": "%0 Journal Article\n%A Okafor, I\n%T Salt\n%9 @@\n",
    "bibtex": "@article{a,\nauthor = {Okafor, I},\ntitle = {Salt},\ntype = {Article; @@}}",
    "scopus": "Authors,Title,EID,Document Type\nOkafor I.,Salt,2-s2.0-1,@@\n",
    "sheet": "Title,Authors,Publication Type\nSalt,Ines Okafor,@@\n",
}
WORK = {"title": "Salt", "authorships": [{"author": {"display_name": "Ines Okafor"}}]}
CSL = {"title": "Salt", "author": [{"family": "Okafor"}], "DOI": "10.1000/a"}


@pytest.fixture
def read(tmp_path):
    def source(text, format=None):
        (path := tmp_path / "export").write_text(text, encoding="utf-8")
        return read_file(File(path), format=format).source

    return source


@pytest.mark.parametrize("format", TYPED)
def test_the_type_of_a_publication_says_whether_it_is_retracted(read, format):
    types = {"Retracted Publication": "retracted", "Retraction": "notice", "Review": ""}
    found = {name: read(TYPED[format].replace("@@", name), format).records[0].retraction for name in types}
    assert found == types


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("openalex", json.dumps(WORK | {"is_retracted": True}), "retracted"),
        ("openalex", json.dumps(WORK | {"is_retracted": False}), ""),
        ("openalex", json.dumps(WORK | {"is_retracted": True, "type": "retraction"}), "notice"),
        ("openalex-csv", "Work ID,Title,Author,is_retracted\nW1,Salt,Ines Okafor,True\n", "retracted"),
        ("sheet", "Title,Authors,Retracted\nSalt,Ines Okafor,no\n", ""),
        ("sheet", "Title,Authors,Retracted\nSalt,Ines Okafor,Yes\n", "retracted"),
        ("csl", json.dumps(CSL | {"updated-by": [{"type": "retraction", "DOI": "10.1000/b"}]}), "retracted"),
        ("csl", json.dumps(CSL | {"update-to": [{"type": "retraction", "DOI": "10.1000/b"}]}), "notice"),
        ("csl", json.dumps(CSL | {"updated-by": [{"type": "correction", "DOI": "10.1000/b"}]}), ""),
        ("jsonl", '{"title": "Salt", "authors": ["Ines Okafor"], "retracted": true}', "retracted"),
        ("dblp", '<article publtype="withdrawn"><author>I O</author><title>S</title></article>', "retracted"),
    ],
)
def test_other_marks_of_a_retraction(read, format, text, expected):
    assert read(text, format).records[0].retraction == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("RETRACTED: Salt", "retracted"),
        ("RETRACTED ARTICLE: Salt", "retracted"),
        ("[Retracted] Salt", "retracted"),
        ("WITHDRAWN: Salt", "retracted"),
        ("Salt (Retracted article. See vol. 5, pg. 9, 2021)", "retracted"),
        ("Salt [retracted in: Water Lett. 2021;5:9]", "retracted"),
        ("Retraction notice to “Salt”", "notice"),
        ("Retraction: Salt", "notice"),
        ("Retraction for Okafor et al., Salt", "notice"),
        ("Salt (Retraction of Vol 4, Pg 2, 2020)", "notice"),
        ("Retracted articles in surgery", ""),
        ("Retraction of the upper eyelid", ""),
        ("Retraction: a technique for deep wounds", ""),
        ("Retraction notices as a genre", ""),
        ("Withdrawn: young people who stay at home", ""),
    ],
)
def test_a_title_says_whether_a_paper_is_retracted(title, expected):
    [paper] = merge([replace(PAPER, title=title)]).papers
    assert (paper.retraction, paper.title) == (expected, title)


def test_one_database_that_knows_of_a_retraction_is_enough():
    [paper] = merge([replace(PAPER, id="wos:1", title=f"RETRACTED: {TITLE}"), PAPER]).papers
    assert paper.retraction == "retracted"


def test_a_notice_retracts_the_paper_that_it_names_and_no_other():
    notice = replace(PAPER, title=f"Retraction Note: {TITLE}", year=2022)
    others = replace(PAPER, authors=(Person("Ola Berg"),), venue="Soil"), replace(PAPER, year=2024)
    assert sorted((p.year, p.title, p.retraction) for p in merge([PAPER, notice, *others]).papers) == [
        (2020, f"RETRACTED: {TITLE}", "retracted"),
        (2020, TITLE, ""),
        (2022, notice.title, "notice"),
        (2024, TITLE, ""),
    ]


def test_a_record_that_pubmed_deleted_is_left_out_in_any_order(read):
    baseline = read(f"<PubmedArticleSet>{ARTICLE.format(1, '')}{ARTICLE.format(2, '')}</PubmedArticleSet>")
    update = read("<PubmedArticleSet><DeleteCitation><PMID>1</PMID></DeleteCitation></PubmedArticleSet>")
    for sources in ([baseline, update], [update, baseline]):
        assert [paper.id for paper in merge_sources(sources).papers] == ["pubmed:2"]
