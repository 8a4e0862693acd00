"""Articles as real PDFs."""

import json
from textwrap import wrap

import pytest

from interfield import Workspace
from interfield.io.files import File
from interfield.loaders.documents import read_document
from interfield.text.folding import title_key
from tests.loaders.exports import names
from tests.pdfs import pdf, turned, with_xmp

TITLE = ["Wild bees pollinate clover more", "often than honey bees do"]
ABSTRACT = (
    "We counted the visits of bees to clover on forty farms, and found that wild bees make most of them."
)
PARTS = [
    "Abstract",
    ABSTRACT,
    "Introduction",
    "Clover needs insects to set its seed, as has long been known [1]. "
    + "Farms differ in their hedges. " * 6,
    "We follow the protocol of earlier counts [2], and walk each of the fields twice in every week.",
    "References",
    "[1] Lee A, Li B. Seed set in red clover. Ecology. 1999;12:101-110.",
    "[2] Okoro F. Counting bees on foot. Apidologie. 2005;36:1-9.",
]


def paper_in(path):
    return read_document(File(path)).source.records[0]


def article(path, columns):
    """The page is drawn row by row across the columns, so its own order is not that of reading."""
    lines = [line for part in PARTS for line in [*wrap(part, 90 // columns), ""]]
    rows = -(-len(lines) // columns)
    body = [(50 + 260 * (n // rows), 230 + 13 * (n % rows), 9, line) for n, line in enumerate(lines) if line]
    front = [
        (50, 40, 24, "PLOS BIOLOGY"),
        (50, 75, 19, "RESEARCH ARTICLE"),
        *((50, 110 + 22 * n, 17, line) for n, line in enumerate(TITLE)),
        (50, 165, 11, "Nora Varnholt1*, Piet van Eskeland2 and Uma Dravid1"),
        (50, 185, 8, "1 University of Oslo, Norway. 2 Lund University, Sweden. * varnholt@example.org"),
        (50, 815, 7, "Published May 3, 2021. https://doi.org/10.1000/bees.1"),
    ]
    return pdf(path, [*front, *sorted(body, key=lambda line: line[1])])


@pytest.mark.parametrize("columns", [1, 2])
def test_an_article_under_a_running_head(tmp_path, columns):
    (paper,) = read_document(File(article(tmp_path / "a.pdf", columns))).source.records
    assert (paper.title, paper.abstract, paper.doi, paper.year) == (
        " ".join(TITLE),
        ABSTRACT,
        "10.1000/bees.1",
        2021,
    )
    assert names(paper) == ["Nora Varnholt", "Piet van Eskeland", "Uma Dravid"]
    assert paper.authors[0].email == "varnholt@example.org"
    assert [work.title for work in paper.works_cited] == ["Seed set in red clover", "Counting bees on foot"]
    assert "protocol of earlier counts [[link]], and walk" in paper.works_cited[1].mentions[0].context


@pytest.mark.parametrize("content_too", [False, True])
@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_page_is_read_as_an_upright_one(tmp_path, degrees, content_too):
    upright = paper_in(path := article(tmp_path / "a.pdf", 2))
    assert paper_in(turned(path, degrees, content_too)) == upright


THREE = ["Nora Varnholt", "Piet van Eskeland", "Uma Dravid"]
OSLO = (50, 215, 8, "University of Oslo, Norway")


def front_page(path, *lines):
    """A line that is only text stands in the byline."""
    title = [(50, 110 + 22 * n, 17, line) for n, line in enumerate(TITLE)]
    byline = [(50, 165 + 14 * n, 11, line) if isinstance(line, str) else line for n, line in enumerate(lines)]
    prose = ["Abstract", *wrap(ABSTRACT * 3 + " The key points of this original research follow.", 90)]
    body = [(50, 400 + 13 * n, 9, line) for n, line in enumerate(prose)]
    return pdf(path, [(50, 50, 22, "Field Ecology Letters"), *title, *byline, *body])


@pytest.mark.parametrize(
    "lines",
    [
        ["Nora Varnholt^{a,b}, Piet van Eskeland^{c}, Uma Dravid^{a,*}"],
        ["Nora Varnholt^{ID 1} Piet van Eskeland^{2} Uma Dravid^{1}"],
        ["Nora Varnholt,^{1} Piet van", "Eskeland,^{2} and Uma Dravid^{1}"],
        ["NORA VARNHOLT^{1} · PIET van ESKELAND^{2} & UMA DRAVID^{1}"],
        ["Nora Varnholt, MD, PhD; Piet van Eskeland, MSc; Uma Dravid, MBBS", OSLO],
        ["Nora Varnholt, Senior Member, IEEE, Piet van Eskeland, and Uma Dravid^{*}"],
        [
            "Nora Varnholt^{1}, Piet van Eskeland^{2}, Uma Dravid^{1}, on behalf of the",
            "CLOVER Investigators",
        ],
        ["Nora Varnholt", "Piet van Eskeland", "Uma Dravid", OSLO],
        [(50, 148, 12, "A randomised trial"), "Nora Varnholt, Piet van Eskeland and Uma Dravid", OSLO],
        ["Nora Varnholt^{1}, Piet van Eskeland^{2}, Uma Dravid^{1}", OSLO, (50, 250, 11, "Key Points")],
        [
            *["Nora Varnholt", (250, 165, 11, "Piet van Eskeland"), (50, 180, 8, "Lund University")],
            *[(50, 192, 8, "Palo Alto"), (50, 230, 11, "Uma Dravid"), (50, 245, 8, "dravid@example.org")],
        ],
    ],
)
def test_bylines_as_publishers_set_them(tmp_path, lines):
    paper = paper_in(front_page(tmp_path / "a.pdf", *lines))
    assert (paper.title, names(paper)) == (" ".join(TITLE), THREE)


@pytest.mark.parametrize(
    "lines",
    [
        ["Key Points", OSLO],
        ["Original Research", OSLO],
        ["Palo Alto"],
        ["Department of Physics, Palo Alto", OSLO],
        ["Edited By", "Simon Joachim", OSLO],
        ["Reviewed by: Simon Joachim", OSLO],
        ["Nora Varnholt^{1}, Piet van Eskeland^{2} et al.", OSLO],
        ["Nora Varnholt^{1}, Piet van Eskeland^{2},", (50, 180, 9, "Uma Dravid"), OSLO],
        ["Nora Varnholt^{1}, Sukarno^{2}, Uma Dravid^{1}", OSLO],
        ["Nora Varnholt", "University of Oslo", "Palo Alto", "nora@example.org"],
    ],
)
def test_a_doubtful_byline_gives_nobody(tmp_path, lines):
    assert names(paper_in(front_page(tmp_path / "a.pdf", *lines))) == []


@pytest.mark.parametrize(
    ("creators", "expected"),
    [
        (THREE, THREE),
        (["; ".join(THREE)], THREE),
        (["Varnholt Nora", "van Eskeland Piet", "Dravid Uma"], THREE),
        (THREE[:1], []),
        (THREE[:2], []),
        (["Tess Typesetter"], []),
    ],
)
def test_stated_authors_count_if_the_page_prints_them_and_no_others(tmp_path, creators, expected):
    """With neither marks nor an address, the layout alone would give nobody."""
    path = front_page(tmp_path / "a.pdf", "Nora Varnholt, Piet van Eskeland,", "Uma Dravid")
    paper = paper_in(with_xmp(path, "Microsoft Word - draft 3.doc", creators, "10.1000/Bees.1"))
    assert (paper.title, paper.doi, names(paper)) == (" ".join(TITLE), "10.1000/bees.1", expected)


@pytest.mark.parametrize(
    ("lines", "doi"),
    [
        (["Cite as (doi:10.1000/bees.1)."], "10.1000/bees.1"),
        (["https://doi.org/10.1000/", "bees.1 Received in May"], "10.1000/bees.1"),
        (["doi: 10.1000/bees.1", "Data: 10.5281/zenodo.1"], "10.1000/bees.1"),
        (["See 10.1000/one", "See 10.1000/other"], ""),
        (["References", "Lee A. Seed set. 10.1000/seeds"], ""),
    ],
)
def test_only_a_doi_that_is_clearly_its_own_is_taken(tmp_path, lines, doi):
    foot = [(50, 600 + 13 * n, 9, line) for n, line in enumerate(lines)]
    assert paper_in(front_page(tmp_path / "a.pdf", *foot)).doi == doi


@pytest.mark.parametrize(
    "name", ["elife", "elsevier", "frontiers", "oup", "plos", "sage", "springer", "tandf"]
)
def test_publishers_articles(shared, name):
    folder = shared / "data" / "publishers"
    paper = paper_in(folder / f"{name}.pdf")
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))[f"{name}.pdf"]
    assert {"doi": paper.doi, "title": paper.title, "authors": names(paper)} == expected


def test_a_scan_or_a_damaged_file_is_named_and_the_rest_of_the_folder_loads(tmp_path, caplog):
    (folder := tmp_path / "papers").mkdir()
    (folder / "cut.pdf").write_bytes(article(folder / "whole.pdf", 2).read_bytes()[:500])
    pdf(folder / "scan.pdf", [])
    assert Workspace(tmp_path).load(folder, dry_run=True).papers == 1
    assert ["cut.pdf: this is no PDF" in caplog.text, "scan.pdf: it holds no text" in caplog.text] == [
        True,
        True,
    ]


@pytest.mark.parametrize("name", ["2020.acl-main.207", "N18-3011"])
def test_real_articles_beside_what_grobid_finds(shared, name):
    ours, theirs = (
        read_document(File(shared / "data" / "documents" / path)).source.records[0]
        for path in (f"pdf/{name}.pdf", f"tei/{name}.tei.xml")
    )
    assert ours.title == theirs.title
    reached = " ".join(title_key(work.text) for work in ours.works_cited if work.mentions)
    marked = [title_key(work.title)[:30] for work in theirs.works_cited if work.mentions and work.title]
    assert sum(title in reached for title in marked) >= 0.85 * len(marked)
