"""Links from documents to edge properties, and on to reasons."""

import pytest

from interfield import NotFoundError, NotReadyError, train_links
from interfield.loaders.link_records import link_record
from tests.faults.story import Step, paused
from tests.models.links.planted import planted_links

PARSER = "A fast dependency parser for long sentences"
ARTICLE = f"""<article><front><article-meta><article-id pub-id-type="doi">10.1000/citing</article-id>
<title-group><article-title>Parsing clinical notes</article-title></title-group>
<contrib-group><contrib contrib-type="author"><name><surname>Quill</surname>
<given-names>Zed</given-names></name></contrib></contrib-group><pub-date><year>2021</year></pub-date></article-meta></front>
<body><sec><title>Introduction</title><p>Notes are long.
Many parsers exist <xref ref-type="bibr" rid="r1">1</xref>.
See also <xref ref-type="bibr" rid="nowhere">9</xref>.</p></sec>
<sec><title>Methods</title><p>We split the notes.
We used the parser of <xref ref-type="bibr" rid="r1">1</xref>
with default parameters. It took a day.</p></sec></body>
<back><ref-list>
<ref id="r1"><element-citation><article-title>{PARSER}</article-title>
<year>2019</year></element-citation></ref>
<ref id="r2"><element-citation><article-title>Clinical notes</article-title>
<year>2001</year></element-citation></ref>
</ref-list></back></article>"""
CITING = {"id": "p2", "title": "Parsing clinical notes", "doi": "10.1000/citing", "year": 2021,
          "authors": ["Zed Quill"], "domains": ["Medicine"]}  # fmt: skip
CITED = {"id": "p1", "title": PARSER, "year": 2019, "authors": ["Ada Zubiaga"], "domains": ["Computing"]}
EDGES = """MATCH (source)-[edge:CITES|LINKS_TO]->(target) WITH * ORDER BY target.title
           RETURN source.id AS source, target.id AS target, properties(edge) AS edge"""


def wiki(*pages):
    body = "".join(
        f"<page><title>{title}</title><ns>0</ns><revision><text>{text}</text></revision></page>"
        for title, text in pages
    )
    return f"<mediawiki><siteinfo><dbname>test</dbname></siteinfo>{body}</mediawiki>"


@pytest.fixture
def article(tmp_path):
    (tmp_path / "article.xml").write_text(ARTICLE)
    return tmp_path / "article.xml"


def test_links_join_the_loaded_papers_and_are_labelled(workspace, jsonl, article, cypher, cli):
    workspace.load(jsonl([CITING, CITED]))
    assert "1 marker not resolved" in cli("links", "extract", article).err
    used, unmentioned = cypher(EDGES)
    report = workspace.label_links()
    assert (report.edges, report.categories, report.without_context) == (2, {"drill_down": 1}, 1)
    assert cypher(EDGES) == [used, unmentioned]

    edge = used["edge"]
    assert (used["source"], used["target"], edge["sections"]) == ("p2", "p1", ["Introduction", "Methods"])
    assert edge["sentence"] == "We used the parser of [[link]] with default parameters."
    assert edge["p_drill_down"] + edge["p_similar"] + edge["p_other"] == pytest.approx(1, abs=0.01)
    assert 0 <= edge["influence"] <= 1
    assert list(unmentioned["edge"]) == ["divergence"]
    assert cypher("MATCH (:Paper)-[:DISCUSSES]->(topic:LinkTopic) RETURN topic.label")

    outcome = cli("links", "report", "--paper", "parsing clinical")
    assert "We used the parser of […]" in outcome.out
    assert "weak evidence" in outcome.err

    mentions = cli("links", "extract", article, "--json").json
    learned = max(
        label["learned_influence"] for label in cli("links", "label", jsonl(mentions), "--json").json
    )
    assert edge["learned_influence"] == pytest.approx(learned, abs=1e-3)
    assert edge["learned_influence"] != edge["influence"]
    assert workspace.links("p2")[0].learned_influence == edge["learned_influence"]
    assert f"learned influence {edge['learned_influence']:.2f}" in " ".join(outcome.out.split())


def test_new_sentences_are_labelled_and_the_labels_of_a_users_model_or_hand_stay(
    workspace, jsonl, article, cypher, tmp_path, caplog
):
    def labels():
        return {row["target"]: row["edge"] | {"divergence": None} for row in cypher(EDGES)}

    own = train_links(jsonl(map(link_record, planted_links(30))), out=tmp_path / "own", method="svm")
    (pages := tmp_path / "wiki.xml").write_text(
        wiki(("Heart", "It pumps [[Blood]]."), ("Blood", "It fills the [[Heart]]."))
    )
    workspace.extract_links(pages)
    workspace.label_links(tmp_path / "own")
    workspace.set_link("wiki:test/Heart", "wiki:test/Blood", category="mine")
    before = labels()
    assert [label["labelled_by"] for label in before.values()] == ["user", f"model:{own.model}"]

    workspace.extract_links(article)
    assert "keep the labels of another model" in caplog.text
    workspace.load(jsonl([CITING, CITED]))  # It has no sentences, but the citation gets new ends.
    after = labels()
    assert {target: after[target] for target in before} == before
    assert after["p1"]["category"] == "drill_down"


def test_topics_are_learned_only_when_sentences_arrive(workspace, jsonl, article, cypher):
    topics = "MATCH (topic:LinkTopic) SET topic.seen = coalesce(topic.seen, 0) + 1 RETURN topic.seen AS seen"
    workspace.load(first := jsonl([CITING | {"references": ["p1"]}, CITED]))
    assert (cypher(topics), cypher(EDGES)[0]["edge"]) == ([], {})
    workspace.extract_links(article)
    assert {row["seen"] for row in cypher(topics)} == {1}
    workspace.load(jsonl([CITED | {"id": "p3", "title": "Another paper"}]))
    assert {row["seen"] for row in cypher(topics)} == {2}

    workspace.unload(first)  # The citation gets new ends, and is labelled without learning topics again.
    assert cypher(EDGES)[0]["edge"]["category"] == "drill_down"
    assert {row["seen"] for row in cypher(topics)} == {3}


def test_json_needs_no_database(cli, article):
    first, second = cli("links", "extract", article, "--json").json
    assert (first["source"]["id"], first["target"]["title"]) == ("doi:10.1000/citing", PARSER)
    assert (first["section"], second["section"]) == ("Introduction", "Methods")


@pytest.mark.parametrize(
    "change", ["edge.category = 'similar'", "edge += {category: 'similar', labelled_by: 'Ann'}"]
)
def test_a_users_label_outlives_labelling_and_the_arrival_of_both_papers(
    workspace, jsonl, article, cypher, change
):
    workspace.extract_links(article)
    cypher(f"MATCH ()-[edge:CITES]->({{title: $title}}) SET {change}", title=PARSER)
    workspace.load(jsonl([CITING, CITED]))
    assert workspace.label_links().set_by_users == 1
    kept = cypher(EDGES)[0]
    assert (kept["source"], kept["target"], kept["edge"]["category"]) == ("p2", "p1", "similar")
    assert len(kept["edge"]["contexts"]) == 2


def test_a_label_is_set_and_handed_back(workspace, jsonl, article, cypher, cli):
    workspace.load(jsonl([CITING, CITED]))
    workspace.extract_links(article)
    for given, category in [(["disputes"], "disputes"), ([], "drill_down")]:
        assert cli("links", "set", "10.1000/citing", "p1", *given).status == 0
        workspace.label_links()
        assert cypher(EDGES)[0]["edge"]["category"] == category
    with pytest.raises(NotFoundError, match="no link to 'p9'"):
        workspace.set_link("p2", "p9", category="other")


def test_labels_are_undone_one_by_one_down_to_the_models(workspace, jsonl, article, cypher):
    def undo():
        (correction,) = workspace.corrections()
        workspace.undo(correction.id)
        return cypher(EDGES)[0]["edge"]

    workspace.load(jsonl([CITING, CITED]))
    workspace.extract_links(article)
    workspace.set_link("p2", "p1", category="first", grade="weak")
    workspace.label_links()
    workspace.set_link("p2", "p1", category="second")
    assert (undo()["category"], cypher(EDGES)[0]["edge"]["grade"]) == ("first", "weak")
    models = undo()
    workspace.label_links()
    assert (models["category"], models) == ("drill_down", cypher(EDGES)[0]["edge"])

    cypher("MATCH ()-[edge:CITES]->({id: 'p1'}) SET edge.category = 'by hand'")
    workspace.set_link("p2", "p1", category="third")
    workspace.set_link("p2", "p1", category=None)
    assert cypher(EDGES)[0]["edge"] == models


def test_unloading_a_document_takes_its_sentences_and_their_labels(workspace, jsonl, article, cypher):
    workspace.load(jsonl([CITING | {"references": ["p1"]}, CITED]))
    workspace.extract_links(article)
    workspace.unload(article)
    assert cypher(EDGES) == [{"source": "p2", "target": "p1", "edge": {}}]


def test_a_wikis_links_follow_redirects_across_files(workspace, tmp_path, cypher):
    (tmp_path / "a.xml").write_text(wiki(("Heart", "It pumps [[Plasma|blood]] past the [[Lung]].")))
    (tmp_path / "b.xml").write_text(
        wiki(("Plasma", "#REDIRECT [[Blood]]"), ("Blood", "A fluid that it pumps."))
    )
    workspace.extract_links(tmp_path / "a.xml")
    assert cypher(EDGES) == []
    workspace.extract_links(tmp_path / "b.xml")
    (link,) = cypher(EDGES)
    assert (link["source"], link["target"]) == ("wiki:test/Heart", "wiki:test/Blood")
    assert link["edge"]["category"]


def test_a_labelled_citation_becomes_a_reason(workspace, jsonl, article):
    def citations(asker):
        (person,) = workspace.recommend(asker, text="parser for clinical notes").collaborators
        return [reason for reason in person.reasons if reason.kind == "citation"]

    workspace.load(jsonl([CITING, CITED]))
    workspace.extract_links(article)
    workspace.train(iterations=2)
    (reason,) = citations("Ada Zubiaga")
    assert reason.text == (
        f"Their 2021 paper “Parsing clinical notes” builds on your 2019 paper “{PARSER}”: "
        "“We used the parser of […] with default parameters.”"
    )
    assert (reason.authors, reason.papers) == (["name:zed-quill", "name:ada-zubiaga"], ["p2", "p1"])
    assert citations("Zed Quill")[0].text.startswith("Your 2021 paper")


def test_with_no_links_there_is_nothing_to_label_or_report(workspace, jsonl):
    workspace.load(jsonl([CITED]))
    for job in (workspace.label_links, workspace.link_report):
        with pytest.raises(NotReadyError, match=r"Extract.* links"):
            job()


@pytest.mark.parametrize("by_cypher", [False, True])
def test_a_users_label_outlives_a_killed_unload(workspace, address, jsonl, cypher, tmp_path, by_cypher):
    workspace.load(file := jsonl([CITING | {"references": ["p1"]}, CITED]))
    if by_cypher:
        cypher("MATCH ()-[edge:CITES]->() SET edge += {category: 'mine', grade: 'weak', on: date()}")
    else:
        workspace.set_link("p2", "p1", category="mine", grade="weak")
    with paused(Step(["unload", file], None, []), ("write/remove_names", 1), address, tmp_path):
        assert cypher(EDGES) == []
    workspace.load(file)
    assert [(link.category, link.grade) for link in workspace.links("p2")] == [("mine", "weak")]


def test_a_label_returns_with_its_link_until_it_is_taken_off(workspace, jsonl, article, cypher, tmp_path):
    def categories():
        workspace.unload(article, pages)
        assert "parser" not in repr(cypher("MATCH (part:Part {name: 'labels.json'}) RETURN part.bytes"))
        workspace.extract_links(article, pages)
        edges = [row["edge"] for row in cypher(EDGES)]
        return sorted(edge["category"] for edge in edges if edge.get("labelled_by") == "user")

    (pages := tmp_path / "wiki.xml").write_text(wiki(("Heart", "It pumps [[Blood]]."), ("Blood", "A fluid.")))
    workspace.extract_links(article, pages)
    workspace.set_link("10.1000/citing", cypher(EDGES)[0]["target"], category="paper")
    workspace.set_link("wiki:test/Heart", "wiki:test/Blood", category="page")
    assert categories() == ["page", "paper"]
    workspace.load(jsonl([CITING, CITED]))
    assert categories() == ["page", "paper"]
    workspace.set_link("p2", "p1", category=None)
    assert categories() == ["page"]
    cypher("MATCH ()-[edge:LINKS_TO]->() REMOVE edge.category, edge.labelled_by")
    assert categories() == []
