"""A trained graph gives the same answers by every road."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest

from interfield import Cure, InterfieldError, Query, Workspace, train_on_files
from interfield.answers.recommend.recommender import METHODS, WALKING
from interfield.loaders.sample import ASKER, PROBLEM, TARGET, sample_papers
from interfield.workspace.answerers import answering_in_processes

PARTS = [{"author": ASKER}, {"text": PROBLEM}, {"author": ASKER, "text": PROBLEM}]
QUERIES = [Query(**parts, target=TARGET, method=method, top=20) for method in METHODS for parts in PARTS]


def test_people_come_from_the_target_best_first(trained):
    answer = trained.recommend(ASKER, target=TARGET, method="ctl", top=5)
    scores = [person.score for person in answer.collaborators]
    assert answer.asker.name == ASKER
    assert len(scores) == 5
    assert scores == sorted(scores, reverse=True)
    assert all(TARGET in person.homes for person in answer.collaborators)
    assert answer.topics
    assert answer.notices == []


def test_an_empty_home_with_only_the_address_gives_the_same_answers(trained, server, tmp_path):
    with Workspace(tmp_path, address=server) as second:
        assert list(second.recommend_all(QUERIES)) == list(trained.recommend_all(QUERIES))


def test_a_damaged_cache_is_made_again(trained, server, tmp_path):
    with Workspace(tmp_path, address=server) as second:
        expected = list(second.recommend_all(QUERIES))
    files = list(tmp_path.rglob("*.npz"))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:1000])
    with Workspace(tmp_path, address=server) as third:
        assert list(third.recommend_all(QUERIES)) == expected


def test_the_database_answers_as_the_files_do(trained, sample):
    from_files = train_on_files(sample.file, **sample.training)
    assert list(from_files(QUERIES)) == list(trained.recommend_all(QUERIES))


@pytest.mark.parametrize("parts", PARTS, ids=" and ".join)
@pytest.mark.parametrize("method", WALKING)
def test_both_engines_give_the_same_ranking(trained, method, parts):
    python, cypher = (
        trained.recommend(**parts, target=TARGET, method=method, engine=engine, top=20).collaborators
        for engine in ("python", "cypher")
    )
    assert len(python) >= 10
    assert [person.id for person in cypher] == [person.id for person in python]
    assert [person.score for person in cypher] == pytest.approx([p.score for p in python], rel=1e-2)


def test_the_model_is_written_to_the_graph(trained, cypher):
    (model,) = cypher("MATCH (model:Model) RETURN model.id AS id")
    topics = cypher("MATCH (topic:Topic) RETURN topic.model AS model, topic.label AS label")
    assert {topic["model"] for topic in topics} == {model["id"]}
    assert all(topic["label"] for topic in topics)
    edges = cypher("MATCH ()-[edge]->(:Topic) WHERE edge.weight > 0 RETURN DISTINCT type(edge) AS type")
    assert {edge["type"] for edge in edges} >= {"INTERESTED_IN", "ABOUT", "ALIGNED_WITH"}


def test_the_seed_decides_the_model_and_a_new_one_replaces_the_old(trained, sample, cypher):
    def models():
        return [row["id"] for row in cypher("MATCH (m:Model|StagedModel|RetiredModel) RETURN m.id AS id")]

    first, answers = models(), list(trained.recommend_all(QUERIES))
    other = trained.train(**sample.training | {"seed": 2}).model
    assert models() == [other] != first
    assert list(trained.recommend_all(QUERIES)) != answers
    assert [trained.train(**sample.training).model] == models() == first
    assert list(trained.recommend_all(QUERIES)) == answers


def test_after_a_load_the_old_model_answers_with_a_notice(trained, sample, jsonl, caplog):
    paper = {"title": "Aardvark burrows", "authors": ["Abe Newcomer"], "domains": ["Archaeology"]}
    trained.load(jsonl([paper]))
    assert "Train the model" in caplog.text
    for engine in ("python", "cypher"):
        answer = trained.recommend(ASKER, target=TARGET, method="ctl", engine=engine)
        assert len(answer.collaborators) == 10
        assert answer.notices[0].cure is Cure.TRAIN
    assert "Train the model" in trained.recommend("Abe Newcomer", target=TARGET, method="ctl").notices[0]
    trained.train(**sample.training)
    assert trained.recommend(ASKER, target=TARGET, method="ctl").notices == []


def test_learned_rankers_come_back_from_the_graph(workspace, server, sample, jsonl, tmp_path):
    file, queries = jsonl(sample_papers(2500)), [query for query in QUERIES if query.method == "best"]
    workspace.load(file)
    assert any(check.used for check in workspace.train(**sample.training).checks.values())
    with Workspace(tmp_path / "second", address=server) as second:
        assert list(second.recommend_all(queries)) == list(train_on_files(file, **sample.training)(queries))


@pytest.mark.slow
def test_a_crowd_gets_the_answers_that_one_does_even_if_a_process_dies(trained, sample):
    def ask(name):
        try:
            return trained.recommend(name)
        except InterfieldError as error:
            return type(error), str(error)

    askers = [
        "Nobody Known",
        *sorted({person.id for paper in sample.papers for person in paper.authors})[:40],
    ]
    alone = list(map(ask, askers))
    with answering_in_processes(trained), ThreadPoolExecutor(32) as crowd:
        assert list(crowd.map(ask, askers)) == alone
        multiprocessing.active_children()[0].kill()
        assert list(crowd.map(ask, askers[:20])) == alone[:20]
    assert not multiprocessing.active_children()
