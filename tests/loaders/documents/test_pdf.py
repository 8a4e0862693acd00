"""Articles as real PDFs."""

from textwrap import wrap

import pytest

from interfield import Workspace
from interfield.io.files import File
from interfield.loaders.documents import read_document
from interfield.text.folding import title_key
from tests.loaders.exports import names
from tests.pdfs import pdf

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
