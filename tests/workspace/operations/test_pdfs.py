"""Which paper a PDF is: by its DOI among the known papers, or in OpenAlex if the user asks."""

import json

import pytest

from interfield import InterfieldError, Paper, Person, Workspace
from interfield.errors import Cure
from interfield.progress import silent
from interfield.workspace.operations.loading import bibliography_of, load, read_files
from tests.loaders.documents.test_pdf import TITLE, article, front_page
from tests.loaders.exports import names
from tests.loaders.web.openalex_server import OpenAlexServer
from tests.pdfs import pdf

DOI = "10.1000/bees.1"
BEES = " ".join(TITLE)


def export(path, title=BEES):
    record = {"title": title, "doi": DOI, "year": 2022, "authors": ["Nora Varnholt", "Ida Kowalczyk"]}
    path.write_text(json.dumps(record))
    return path


def doubtful(path):
    cites = ["Clover needs bees [1].", "References", "[1] Lee A. Seed set. Ecology. 1999;12:101-110."]
    foot = [(50, 600 + 20 * n, 9, line) for n, line in enumerate(cites)]
    return front_page(path, "Key Points", (50, 25, 8, f"doi: {DOI}"), *foot)


@pytest.fixture
def openalex(monkeypatch):
    with OpenAlexServer([Paper(BEES, (Person("Nora Varnholt"),), doi=DOI, year=2022)]) as server:
        monkeypatch.setenv("OPENALEX_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
        yield server


def test_an_export_of_the_paper_names_its_authors_and_the_pdf_adds_the_rest(tmp_path):
    files = [article(tmp_path / "a.pdf", 1), export(tmp_path / "a.jsonl")]
    for order in (files, files[::-1]):
        (paper,) = bibliography_of(order, silent).papers
        assert (names(paper), paper.year) == (["Nora Varnholt", "Ida Kowalczyk"], 2022)
        assert (len(paper.references), bool(paper.abstract)) == (2, True)


def test_a_doubtful_pdf_waits_for_its_paper(tmp_path, workspace):
    file = doubtful(tmp_path / "a.pdf")
    with pytest.raises(InterfieldError, match=r"a\.pdf: the authors .* together with an export") as error:
        workspace.load(file)
    assert error.value.cure == Cure.LOOK_UP_DOIS
    workspace.load(export(tmp_path / "a.jsonl"))
    report = workspace.load(file)
    assert (report.papers, report.authors, report.skipped, report.quality.references) == (1, 2, 0, 1)


@pytest.mark.parametrize(("title", "skipped"), [(BEES, 0), ("Eels of the northern seas", 1)])
def test_the_first_page_must_bear_out_the_paper_with_its_doi(tmp_path, title, skipped):
    files = doubtful(tmp_path / "a.pdf"), export(tmp_path / "a.jsonl", title)
    report = Workspace(tmp_path).load(*files, dry_run=True)
    assert (report.papers, report.skipped, report.quality.references) == (1, skipped, 1 - skipped)


def test_a_named_pdf_that_is_bad_stops_no_other(tmp_path, caplog):
    files = (
        pdf(tmp_path / "scan.pdf", []),
        pdf(tmp_path / "menu.pdf", ["Soup"]),
        article(tmp_path / "a.pdf", 1),
    )
    report = Workspace(tmp_path).load(*files, dry_run=True)
    assert (report.papers, report.skipped) == (1, 1)
    assert "scan.pdf: it holds no text" in caplog.text
    assert report.advice[0].startswith("menu.pdf: the authors of a paper cannot be read")


def test_dois_are_offered_to_openalex_and_sent_only_on_request(tmp_path, openalex):
    offered = Workspace(tmp_path).load(article(tmp_path / "b.pdf", 1), dry_run=True)
    assert (offered.advice[0].cure, openalex.requests) == (Cure.LOOK_UP_DOIS, [])
    report = Workspace(tmp_path).load(doubtful(tmp_path / "a.pdf"), dry_run=True, look_up_dois=True)
    assert (report.papers, report.authors, report.skipped, report.quality.references) == (1, 1, 0, 1)
    assert [request.path for request in openalex.requests] == [f"/works/doi:{DOI}"]
    assert not [line for line in report.advice if "OpenAlex" in line]


def test_a_pdf_that_openalex_lacks_is_loaded_as_it_is(tmp_path, openalex, caplog):
    openalex.entities["works"].clear()
    report = Workspace(tmp_path).load(article(tmp_path / "a.pdf", 1), dry_run=True, look_up_dois=True)
    assert (report.papers, report.authors) == (1, 3)
    assert "a.pdf: OpenAlex does not have this paper" in caplog.text


def test_a_doubtful_pdf_does_not_fail_an_update(tmp_path, workspace):
    workspace.load(export(tmp_path / "a.jsonl", "Eels of the northern seas"))
    readings = read_files([doubtful(tmp_path / "a.pdf")], None)
    report = load(workspace._connection, readings, about_to_train=True)
    assert (report.papers, report.skipped, len(workspace.files())) == (1, 1, 1)
