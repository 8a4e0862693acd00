"""What a user corrects, or takes out, stays so through later loads."""

from dataclasses import astuple, replace

import pytest
from lxml import etree
from sklearn.metrics import normalized_mutual_info_score

from interfield import InterfieldError, NotFoundError
from interfield.loaders.sample import ASKER, TARGET, sample_papers
from tests.workspace.operations.quills import FIRST, LATER, ZED, record, works


@pytest.fixture
def loaded(workspace, jsonl):
    workspace.load(jsonl(FIRST))
    return workspace


def test_find_shows_the_candidates_with_their_papers_and_posts(loaded, cli):
    first, second = cli("authors", "find", "quill", "--json").json
    assert [work["id"] for work in first["works"]] == ["p3", "p2", "p1"]
    assert first["institutions"] == [
        {"id": "institution:univ-oslo", "name": "University of Oslo", "first_year": 2001, "last_year": 2004}
    ]
    assert second["id"] == "z2"
    assert "2003  Paper p2  [p2]" in cli("authors", "find", "Zed Quill").out
    assert "2003  Paper p2  [p2]" in cli("authors", "find", "Zed Quil1").out
    assert "Zed Quill" in cli("authors", "find", "Zad Qill").err


def test_a_doubt_is_listed_until_the_user_settles_it(loaded, cli):
    assert "interfield authors merge z1 z2" in cli("authors", "review").out
    assert cli("authors", "confirm", "z1", "z2").status == 0
    assert loaded.review_authors() == []


def test_a_merge_survives_the_next_load(loaded, jsonl, cli):
    assert "Zed Quill (z1) now has 4 papers" in cli("authors", "merge", "z1", "z2").out
    loaded.load(jsonl(LATER))
    assert works(loaded, "z1") == works(loaded, "z2") == ["p1", "p2", "p3", "p4", "p5", "p6"]


def test_a_split_survives_the_next_load_and_can_be_undone(loaded, jsonl):
    namesake = loaded.split_author("z1", "p2").id
    loaded.load(jsonl(LATER))
    assert (works(loaded, "z1"), works(loaded, namesake)) == (["p1", "p3", "p6"], ["p2"])
    loaded.merge_authors("z1", namesake)
    assert works(loaded, namesake) == ["p1", "p2", "p3", "p6"]


def test_people_without_ids_can_be_merged(loaded):
    one, other = (person.id for person in loaded.find_authors("Li X"))
    assert loaded.merge_authors(other, one).id == other
    assert works(loaded, one) == ["p2", "p4"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["authors", "merge", "z1"], "at least two"),
        (["authors", "merge", "z1", "z9"], "No author has the id 'z9'"),
        (["authors", "split", "z1", "p4"], "wrote no paper with the id 'p4'"),
        (["authors", "split", "z2", "p4"], "not all of them"),
        (["authors", "forget", "z1", "--undo"], "Nobody was forgotten"),
        (["domains", "rename", "Thoery", "Maths"], "nearest names: Theory"),
        (["domains", "rename", "Theory", " "], "from 1 to"),
        (["domains", "discover"], "fewer than 16 papers"),
        (["unload", "other.bib"], "records.jsonl, 4 records"),
    ],
)
def test_a_senseless_correction_is_named_and_changes_nothing(loaded, cli, command, cause):
    before = loaded.papers()
    outcome = cli(*command)
    assert (outcome.status, loaded.papers()) == (1, before)
    assert cause in outcome.err


def test_unloading_removes_what_only_that_file_brought(loaded, jsonl, cypher):
    count = "RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS edges"
    before = loaded.papers(), cypher(count)
    other = jsonl([*LATER, record("p1", ZED, abstract="More.", references=["p9"], domains=["Maths"])])
    loaded.load(other)
    assert loaded.unload(other).papers == 4
    assert (loaded.papers(), cypher(count)) == before

    (file,) = loaded.files()
    assert loaded.unload(file.name).papers == 0
    with pytest.raises(NotFoundError, match="Nothing is loaded"):
        loaded.unload(file.name)


def domains(workspace):
    return {domain.name: domain.papers for domain in workspace.domains()}


def test_domains_by_venue_and_their_new_names_hold_for_later_papers(loaded, jsonl, tmp_path, cli):
    sheet = tmp_path / "venues.csv"
    sheet.write_text(
        "Journal;Field\r\nHEART;Medicine\r\nGraphs, Networks;Maths\r\nLung;Medicine\r\n", "utf-16"
    )
    assert "No loaded paper is from these venues: Lung" in cli("domains", "assign", sheet).err
    assert domains(loaded) == {"Maths": 1, "Medicine": 2, "Theory": 1}
    with pytest.raises(InterfieldError, match="merge them"):
        loaded.rename_domain("Maths", "theory")
    loaded.merge_domains("Maths", "theory")
    loaded.rename_domain("Maths", "Mathematics")
    loaded.load(jsonl([record("p8", ZED, venue="Lung"), record("p9", ZED, domains=["Theory"])]))
    assert domains(loaded) == {"Mathematics": 3, "Medicine": 3}
    assert "Mathematics" in cli("domains", "list").out


def test_domains_are_discovered_without_being_told_how_many(workspace, jsonl):
    papers = sample_papers(400)
    workspace.load(jsonl([replace(paper, domains=()) for paper in papers]))
    workspace.discover_domains()
    found = {paper.id: paper.domains[0] for paper in workspace.papers()}
    assert normalized_mutual_info_score([p.domains[0] for p in papers], [found[p.id] for p in papers]) > 0.7


def test_the_graphs_export_as_graphml(loaded, cli):
    def edges(graph):
        root = etree.fromstring(cli("export", graph).out.encode())
        found = root.iter("{http://graphml.graphdrawing.org/xmlns}edge")
        return {(edge.get("source"), edge.get("target")): "".join(edge.itertext()) for edge in found}

    assert edges("citations") == {("p1", "p2"): ""}
    assert len(edges("coauthors")) == 5
    assert edges("coauthors")["name:ada-zubiaga", "z1"] == "1" + "2001" + "2001"


def test_the_report_says_what_the_papers_lack(workspace, jsonl, cli):
    report = workspace.load(jsonl(FIRST), dry_run=True)
    assert astuple(report.quality) == (0, 3, 1, 1, 1, 1, 2, 0, 0)
    assert "few records or none have abstracts" in report.advice[0]
    brief = cli("load", jsonl([*FIRST, FIRST[0], {"title": "Nobody's"}])).out
    assert "Read 6 records: 4 new papers, 1 that came twice, 1 skipped." in brief
    assert "Why records were skipped: no authors (1)." in brief
    assert ("have abstracts" in brief, "Run `interfield train`" in brief, "75%" in brief) == (
        True,
        True,
        False,
    )
    full = cli("load", jsonl(FIRST), "--verbose").out
    assert "Read 4 records: no new paper, 4 that you already had." in full
    assert "75%  3 of 4" in full


def test_strict_refuses_a_file_with_a_bad_record_and_writes_nothing(workspace, jsonl, cli):
    outcome = cli("load", jsonl([*FIRST, {"title": "Nobody's"}]), "--strict")
    assert (outcome.status, workspace.papers()) == (1, [])
    assert "line 5: no authors" in outcome.err


def test_a_folder_is_loaded_without_its_other_files(workspace, jsonl, caplog):
    folder = jsonl(FIRST).parent
    (folder / "notes.txt").write_text("Exported on Monday")
    (folder / ".DS_Store").write_bytes(b"\0\0\1")
    assert workspace.load(folder).papers == 4
    assert "notes.txt: this is no bibliography" in caplog.text


def test_training_on_a_few_papers_says_what_still_works(loaded, caplog):
    loaded.train(iterations=2)
    assert "With 4 papers the topics will be rough" in caplog.text
    assert "by keywords or by a text still works" in caplog.text


def test_a_correction_with_nothing_given_is_refused(loaded):
    for correct in (loaded.merge_authors, loaded.confirm_authors, lambda: loaded.split_author("z1")):
        with pytest.raises(InterfieldError, match="Give "):
            correct()


def test_the_model_is_current_while_training_would_read_the_same(loaded, jsonl, tmp_path, caplog):
    (sheet := tmp_path / "roster.csv").write_text("name,email,department\nAda Zubiaga,ada@example.org,Maths")
    loaded.load(jsonl([record("p7", ZED, abstract="Heart failure")]))
    loaded.train(iterations=2)
    for change in (
        lambda: loaded.load_roster(sheet),
        lambda: loaded.confirm_authors("z1"),
        lambda: loaded.load(jsonl([FIRST[0] | {"doi": "10.1000/one", "references": ["p9"]}])),
        loaded.clear_roster,
    ):
        change()
        assert loaded.overview().model.current
    assert "out of date" not in caplog.text
    assert not any("changed" in notice for notice in loaded.recommend(text="heart").notices)

    loaded.load(more := jsonl([FIRST[0] | {"abstract": "New words."}]))
    loaded.load_roster(sheet)
    assert not loaded.overview().model.current
    loaded.unload(more)
    assert loaded.overview().model.current
    loaded.merge_authors("z1", "z2")
    assert not loaded.overview().model.current


def test_a_new_citation_outdates_a_model_whose_rankers_were_fitted(workspace, jsonl):
    papers = sample_papers(1200)
    workspace.load(jsonl(papers))
    assert any(
        check.queries for check in workspace.train(topics=2, iterations=2, encoder="none").checks.values()
    )
    citing = papers[-1]
    uncited = next(paper.id for paper in papers if paper.id not in citing.references)
    for cited, current in (("not loaded", True), (uncited, False)):
        workspace.load(jsonl([replace(citing, references=(cited,))]))
        assert workspace.overview().model.current == current


def test_topics_follow_a_domain_that_is_renamed_or_merged(trained, cypher):
    def said(name):
        topics = [topic.id for topic in trained.topics(name)]
        aligned = trained.query("aligned-topics", field=name, other=home)
        answers = [trained.recommend(ASKER, target=name, method=way) for way in ("best", "topic-matching")]
        people = [([(p.id, p.score) for p in answer.collaborators], answer.notices) for answer in answers]
        return topics, list(trained.meetings(name, home)), len(aligned), people

    home, reach = trained.author(ASKER).homes[0], "MATCH ()-[edge:REACHES]->() RETURN sum(edge.weight) AS sum"
    before, total = said(TARGET), cypher(reach)[0]["sum"]
    assert all(before)
    for old, new in ((TARGET, "Aardvarks"), ("Aardvarks", "Zebras")):
        trained.rename_domain(old, new)
        assert said(new) == before
        assert trained.overview().model.current
    assert "Zebras" in {topic.domain for topic in trained.recommend(ASKER, target="Zebras").topics}

    both = {topic.id for name in (home, "Zebras") for topic in trained.topics(name)}
    trained.merge_domains(home, "Zebras")
    assert {topic.id for topic in trained.topics(home)} == both
    assert cypher(reach)[0]["sum"] == pytest.approx(total)
    assert not trained.overview().model.current
