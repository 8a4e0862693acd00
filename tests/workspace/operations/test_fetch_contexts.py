"""``fetch contexts``, against stand-ins on loopback."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from interfield import Coverage, InterfieldError, NotReadyError, Paper, Person
from interfield.loaders.web import client, contexts
from tests.loaders.web.context_servers import EuropePmcServer, SemanticScholarServer
from tests.loaders.web.openalex_server import Reply

ODD_DOI = "10.1002/(sici)1097#2?x"
DOIS = ["10.1000/open", "10.1000/scan", ODD_DOI, "10.1000/withheld", "10.1000/empty", "10.1000/unknown", ""]
PAPERS = [
    Paper(f"Study {n}", (Person("Ada Byrne"),), f"p{n}", year=2020 - n, doi=doi, domains=("AB"[n > 1],))
    for n, doi in enumerate(DOIS)
]
JATS = """<article><front><article-meta><title-group><article-title>Another title</article-title>
</title-group></article-meta></front><body><p>We extend the method
<xref ref-type="bibr" rid="r1">[1]</xref>.
</p></body><back><ref-list><ref id="r1"><element-citation><pub-id pub-id-type="doi">10.1000/empty</pub-id>
</element-citation></ref></ref-list></back></article>"""


def cites(doi, *sentences):
    return {"contexts": sentences, "citedPaper": {"paperId": None, "externalIds": {"DOI": doi}}}


@pytest.fixture(autouse=True)
def apis(monkeypatch):
    waits = []
    texts = {DOIS[0]: JATS, DOIS[1]: "<article><front/></article>", ODD_DOI: None, DOIS[4]: Reply(404, b"")}
    references = {
        DOIS[0]: [cites("10.1000/unknown", "A poorer sentence [1].")],
        DOIS[1]: [cites("10.1000/withheld", "As shown before [2].")],
        ODD_DOI: [*[cites("10.1000/silent")] * 500, cites("10.1000/open", "On the second page [3].")],
        DOIS[3]: None,
        DOIS[4]: [],
    }
    with EuropePmcServer(texts) as europe, SemanticScholarServer(references) as scholar:
        monkeypatch.setenv("EUROPE_PMC_URL", europe.url)
        monkeypatch.setenv("SEMANTIC_SCHOLAR_URL", scholar.url)
        monkeypatch.setenv("SEMANTIC_SCHOLAR_API_KEY", "s3cret")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(client, "time", SimpleNamespace(sleep=waits.append, monotonic=lambda: sum(waits)))
        yield SimpleNamespace(europe=europe, scholar=scholar, waits=waits)


@pytest.fixture
def loaded(workspace, jsonl):
    workspace.load(jsonl(PAPERS))
    return workspace


def citations(workspace):
    return {paper.id: paper.references for paper in workspace.papers() if paper.references}


def test_sentences_join_the_loaded_papers_and_coverage_is_counted(loaded, apis, cli):
    report = loaded.fetch_contexts()
    assert report.total == Coverage(7, full_text=1, sentences=2, withheld=1, empty=1, unknown=1, no_doi=1)
    assert report.by_domain["A"] == Coverage(2, full_text=1, sentences=1)
    assert report.by_year["2017"] == Coverage(1, withheld=1)
    assert report.sentences == 3
    assert citations(loaded) == {"p0": ("p4",), "p1": ("p3",), "p2": ("p0",)}
    assert [(p.id, p.title) for p in loaded.papers()] == [(p.id, p.title) for p in PAPERS]
    assert len(loaded.files()) == 2
    assert {request.headers.get("x-api-key") for request in apis.scholar.requests} == {"s3cret"}
    assert not any("s3cret" in str(request) for request in apis.europe.requests)
    assert sum(apis.waits) >= len(apis.scholar.requests) - 1

    assert cli("fetch", "contexts", "--json").json[0]["requests"] == 0
    assert "3 citing sentences from 3 of 7 papers" in cli("fetch", "contexts").out
    apis.scholar.references[DOIS[5]] = [cites("10.1000/open", "It came late [1].")]
    assert loaded.fetch_contexts(retry=True).total.sentences == 3


def test_a_failure_keeps_what_was_fetched_and_the_next_run_resumes(loaded, apis):
    apis.scholar.script.extend([Reply(429, {}, {"Retry-After": 30}), None, *[Reply(503, {})] * 6])
    with pytest.raises(InterfieldError, match=r"Semantic Scholar answers 503.*is kept"):
        loaded.fetch_contexts()
    assert 30 in apis.waits
    assert set(citations(loaded)) == {"p0", "p1"}
    report = loaded.fetch_contexts(limit=1)
    assert (report.requests, report.total.withheld, report.total.waiting) == (2, 1, 3)
    total = loaded.fetch_contexts().total
    assert (total.covered, total.waiting) == (3, 0)
    assert len(loaded.files()) == 2


def test_a_full_pool_at_semantic_scholar_leaves_europe_pmc_to_go_on(loaded, apis, monkeypatch, caplog):
    monkeypatch.setattr(apis.scholar, "answer", lambda _: Reply(429, {}))
    apis.europe.texts[DOIS[4]] = JATS
    report = loaded.fetch_contexts()
    assert (report.total.full_text, report.total.waiting) == (2, 4)
    assert "SEMANTIC_SCHOLAR_API_KEY" in caplog.text


def test_a_doi_that_always_fails_is_tried_last_on_the_next_run(loaded, apis, monkeypatch):
    failing, answer, asked = DOIS[1], apis.scholar.answer, []

    def fail_on_one(request):
        asked.append(request.path.removeprefix("/paper/DOI:").removesuffix("/references"))
        return Reply(500, {}) if asked[-1] == failing else answer(request)

    monkeypatch.setattr(apis.scholar, "answer", fail_on_one)
    for order, citing in [([failing], {"p0"}), ([*DOIS[2:6], failing], {"p0", "p2"})]:
        asked.clear()
        with pytest.raises(InterfieldError, match="answers 500"):
            loaded.fetch_contexts()
        assert (list(dict.fromkeys(asked)), set(citations(loaded))) == (order, citing)


def test_references_end_where_semantic_scholar_stops_paging(apis):
    apis.scholar.references["10.1000/handbook"] = [cites("10.1000/open")] * 10_200
    with client.Client(contexts.semantic_scholar()) as scholar:
        assert len(contexts.references(scholar, "10.1000/handbook")) == 9_999


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply(403, {"message": "Forbidden"}), "Forbidden. Check SEMANTIC_SCHOLAR_API_KEY"),
        (Reply(400, {"error": "Response would exceed maximum size."}), "would exceed maximum size"),
    ],
)
def test_semantic_scholars_refusal_is_passed_on_at_once(apis, reply, said):
    apis.scholar.script.append(reply)
    with client.Client(contexts.semantic_scholar()) as scholar, pytest.raises(InterfieldError, match=said):
        contexts.references(scholar, DOIS[0])


def test_europe_pmcs_refusal_comes_with_status_200(apis):
    apis.europe.script.append(Reply(200, {"errCode": 404, "errMsg": "No search criteria provided."}))
    with (
        client.Client(contexts.europe_pmc()) as europe,
        pytest.raises(InterfieldError, match="No search crit"),
    ):
        contexts.open_texts(europe, DOIS[:1])


def test_refusals(workspace, jsonl, apis):
    with pytest.raises(NotReadyError, match="empty"):
        workspace.fetch_contexts()
    workspace.load(jsonl(PAPERS[-1:]))
    with pytest.raises(NotReadyError, match="No loaded paper has a DOI"):
        workspace.fetch_contexts()
    workspace.load(jsonl(PAPERS))
    apis.europe.script.append(Reply(200, b"<html>Sign in</html>"))
    with pytest.raises(InterfieldError, match="Check EUROPE_PMC_URL"):
        workspace.fetch_contexts()


def test_fetched_sentences_leave_the_model_current(loaded, cli):
    loaded.train(iterations=2)
    assert "out of date" not in cli("fetch", "contexts").err
    assert loaded.overview().model.current


def test_forgetting_erases_what_was_fetched_of_a_persons_papers(workspace, jsonl, apis, tmp_path):
    byline = """</title-group><contrib-group><contrib contrib-type="author"><name><surname>Byrne</surname>
    <given-names>Ada</given-names></name></contrib></contrib-group>"""
    apis.europe.texts[DOIS[0]] = JATS.replace("</title-group>", byline)
    ada, other = Person("Ada Byrne", "ada"), Person("Bo Ek")
    teams = [(ada, other), (ada,), (other,)]
    workspace.load(jsonl([replace(paper, authors=team) for paper, team in zip(PAPERS, teams, strict=False)]))
    workspace.fetch_contexts()
    workspace.forget_author("ada")
    assert citations(workspace).keys() == {paper.id for paper in workspace.papers()} == {"p0", "p2"}
    (kept,) = (tmp_path / "home" / "contexts").iterdir()
    assert "On the second page" in kept.read_text()
