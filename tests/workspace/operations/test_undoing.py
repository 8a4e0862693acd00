"""After an undo, the graph, the pages and the answers are as they were before the correction."""

import json
from dataclasses import replace
from itertools import zip_longest

import pytest

from interfield import Institution, Workspace
from interfield.api import create_app
from interfield.loaders.sample import ASKER, TARGET, sample_papers, with_sentences

EDGES = """
MATCH (one:Author|Paper|Reference|Topic|LinkTopic)-[edge]->(other)
RETURN [one.id, coalesce(one.name, one.domain, ''), type(edge), coalesce(other.id, other.name)] AS ends,
       properties(edge) AS properties ORDER BY ends
"""
TRAINING = {"topics": 3, "iterations": 10, "workers": 1, "encoder": "none"}


def employed(paper):
    places = (Institution("Oslo University"), Institution("Bergen Institute"))
    return replace(
        paper,
        authors=tuple(replace(one, institutions=(places[len(one.name) % 2],)) for one in paper.authors),
    )


def assert_same(seen, before):
    for now, then in zip(seen, before, strict=True):
        for one, other in zip_longest(now, then):
            assert one == other


def last_correction(workspace):
    return workspace.corrections()[0].id


@pytest.fixture
def observe(cypher, server, tmp_path):
    """Get all that a user can see of some people, by the cache and without it."""

    def observed(workspace, *people):
        client = create_app(workspace).test_client()
        pages = ["/data/fields", *(f"/person?id={id}" for id in people)]
        shown = [client.get(page) for page in pages]
        assert {page.status_code for page in shown} == {200}
        answers = [workspace.recommend(id, method=way) for id in people for way in ("best", "topic-matching")]
        with Workspace(tmp_path / f"uncached{len(list(tmp_path.iterdir()))}", address=server) as uncached:
            assert uncached.recommend(people[0], method="best") == answers[0]
        careers = list(map(workspace.career, people))
        assert all(career.interests for career in careers)
        return [cypher(EDGES), careers, answers, workspace.topics(), [page.text for page in shown]]

    return observed


@pytest.fixture
def labelled(workspace, jsonl, tmp_path):
    """A trained workspace with institutions and labelled citations. Its ``second.jsonl`` has 20 papers."""
    papers = list(map(employed, with_sentences(sample_papers(120))))
    workspace.load(jsonl(papers[:40] + papers[60:]), jsonl(papers[40:60]).rename(tmp_path / "second.jsonl"))
    workspace.train(**TRAINING)
    return workspace


def two_people(workspace):
    return workspace.career(ASKER), workspace.recommend(ASKER, target=TARGET).collaborators[0]


def a_link(workspace):
    return next(link for paper in workspace.papers() for link in workspace.links(paper.id) if link.category)


def test_every_kind_of_correction_is_undone_without_a_trace(labelled, observe, tmp_path):
    (one, other), link = two_people(labelled), a_link(labelled)
    (roster := tmp_path / "roster.csv").write_text(f"name,department\n{other.name},Maths\n")
    before = observe(labelled, one.id, other.id)
    for correct in (
        lambda: labelled.merge_authors(one.id, other.id),
        lambda: labelled.split_author(one.id, one.works[0].id),
        lambda: labelled.rename_author(other.id, "New Name"),
        lambda: labelled.merge_institutions(*(place.id for place in labelled.institutions())),
        lambda: labelled.load_roster(roster),
        lambda: labelled.rename_domain(TARGET, "Aardvarks"),
        lambda: labelled.merge_domains(one.homes[0], TARGET),
        lambda: labelled.discover_domains(2, all=True),
        lambda: labelled.set_link(link.source, link.target, category="mine", grade="weak"),
    ):
        correct()
        labelled.undo(last_correction(labelled))
        assert (labelled.corrections(), labelled.notices()) == ([], [])
        assert_same(observe(labelled, one.id, other.id), before)


def test_a_replaced_files_papers_return_with_their_topics_and_labels(labelled, observe, tmp_path):
    people, file = [person.id for person in two_people(labelled)], tmp_path / "second.jsonl"
    before = observe(labelled, *people)
    file.write_text("".join(file.read_text().splitlines(keepends=True)[4:]))
    assert labelled.load(file).papers == 116
    labelled.undo(last_correction(labelled))
    assert_same(observe(labelled, *people), before)


def test_corrections_are_undone_out_of_turn_and_after_an_update(trained, observe):
    one, other = two_people(trained)
    third = next(field.name for field in trained.domains() if field.name not in (TARGET, *one.homes))
    before = observe(trained, one.id, other.id)
    trained.rename_domain(third, "Aardvarks")
    trained.merge_authors(one.id, other.id)
    trained.merge_domains(TARGET, *one.homes)
    assert trained.update().model == "folded"
    for correction in reversed(trained.corrections()):
        trained.undo(correction.id)
    assert trained.notices() == []
    assert_same(observe(trained, one.id, other.id), before)


def test_someone_who_returns_after_a_training_has_interests_at_once(trained, sample):
    one, other = two_people(trained)
    trained.merge_authors(one.id, other.id)
    trained.train(**sample.training)
    trained.undo(last_correction(trained))
    assert trained.career(other.id).interests[0].domain == TARGET
    assert not trained.overview().model.current


def test_forgetting_erases_what_was_set_aside_for_that_person_alone(trained, cypher):
    def set_aside():
        return cypher("MATCH (part:Part {name: 'interests set aside.json'}) RETURN part.bytes AS it")[0]["it"]

    a, b, c, d = (one.id for one in trained.recommend(ASKER).collaborators[:4])
    interests = trained.career(d).interests
    trained.merge_authors(a, b)
    trained.merge_authors(c, d)
    assert len(json.loads(set_aside())) == 2
    trained.forget_author(a)
    assert len(json.loads(set_aside())) == 1
    trained.undo(last_correction(trained))
    assert trained.career(d).interests == interests
