"""Each mistake gets one message, with its cause and its cure."""

from dataclasses import replace

import pytest

from interfield import (
    AmbiguousError,
    InterfieldError,
    NotFoundError,
    NotReadyError,
    UnavailableError,
    Workspace,
)
from interfield.loaders.sample import ASKER, TARGET

NAMESAKES = [
    {"title": "Graph mining", "authors": [{"id": "w1", "name": "Wei Wang"}, "Bo Li"], "domains": ["Mining"]},
    {"title": "Graph bounds", "authors": [{"id": "w2", "name": "Wei Wang"}, "Bo Li"], "domains": ["Theory"]},
]


def test_an_unknown_author_gets_the_nearest_names(trained):
    with pytest.raises(NotFoundError, match=f"nearest names: {ASKER}"):
        trained.recommend(ASKER[:-2] + "re", target=TARGET, method="ctl")


@pytest.mark.parametrize("option", ["target", "source"])
def test_an_unknown_domain_gets_the_nearest_names(trained, option):
    with pytest.raises(NotFoundError, match=f"nearest names: {TARGET}"):
        trained.recommend(ASKER, method="ctl", **{option: TARGET[:-1]})


def test_an_ambiguous_name_gets_the_candidates(workspace, jsonl):
    workspace.load(jsonl(NAMESAKES))
    workspace.train(topics=2, iterations=2)
    with pytest.raises(AmbiguousError, match=r"w1.*Graph mining.*\n.*w2.*Graph bounds"):
        workspace.recommend("Wei Wang", method="ctl")
    assert workspace.recommend("w1", method="ctl").asker.id == "w1"


@pytest.mark.parametrize("label", ["Author", "Paper"])
def test_someone_elses_nodes_are_refused_untouched(workspace, jsonl, cypher, label):
    cypher(f"CREATE (:{label} {{name: 'theirs'}})")
    for operation in (
        lambda: workspace.load(jsonl(NAMESAKES)),
        workspace.train,
        workspace.papers,
        workspace.domains,
    ):
        with pytest.raises(InterfieldError, match=f":{label} nodes that Interfield did not write.*NEO4J_URI"):
            operation()
    assert cypher("MATCH (node) RETURN node") == [{"node": {"name": "theirs"}}]


def test_a_node_that_someone_adds_later_stops_every_writer_and_stays(workspace, jsonl, cypher):
    workspace.load(file := jsonl(NAMESAKES))
    cypher("CREATE (:Paper {id: 'theirs'})")
    for operation in (lambda: workspace.unload(file), workspace.train):
        with pytest.raises(InterfieldError, match=":Paper nodes that Interfield did not write"):
            operation()
    assert cypher("MATCH (paper:Paper) RETURN count(paper) AS papers") == [{"papers": 3}]


def test_nodes_of_other_labels_are_left_alone(workspace, jsonl, cypher):
    cypher("CREATE (:Movie {name: 'theirs'})")
    assert workspace.load(jsonl(NAMESAKES)).papers == 2
    assert cypher("MATCH (node:Movie) RETURN node") == [{"node": {"name": "theirs"}}]


def test_an_empty_database_asks_for_a_load(workspace):
    for operation in (lambda: workspace.recommend(ASKER, method="ctl"), workspace.train, workspace.domains):
        with pytest.raises(NotReadyError, match=r"empty.*Load a bibliography"):
            operation()


def test_no_model_asks_for_training(workspace, jsonl):
    workspace.load(jsonl(NAMESAKES))
    with pytest.raises(NotReadyError, match=r"no model.*Train the model"):
        workspace.recommend("w1", method="ctl")


@pytest.mark.parametrize("domains", [["Theory"], []])
def test_one_domain_or_none_asks_for_another(workspace, jsonl, caplog, domains):
    workspace.load(jsonl(paper | {"domains": domains} for paper in NAMESAKES))
    workspace.train(topics=2, iterations=2)
    assert "Name each file's domain" in caplog.text
    with pytest.raises(NotReadyError, match=r"one domain.*Ask with keywords"):
        workspace.recommend("w1", method="ctl")


def test_an_unreachable_server_is_named(unreachable, tmp_path):
    with (
        Workspace(tmp_path, address=unreachable) as workspace,
        pytest.raises(UnavailableError, match=f"does not answer at {unreachable.uri}.*NEO4J_URI"),
    ):
        workspace.status()


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        ({"password": "not-the-password"}, "NEO4J_PASSWORD"),
        ({"database": "missing"}, "NEO4J_DATABASE"),
        ({"uri": "127.0.0.1"}, "should look like bolt://"),
        ({"uri": "bolt://127.0.0.1:port"}, "should look like bolt://"),
    ],
)
def test_a_wrong_setting_is_named(server, tmp_path, mistake, cure):
    with (
        Workspace(tmp_path, address=replace(server, **mistake)) as workspace,
        pytest.raises(UnavailableError, match=cure) as refusal,
    ):
        workspace.status()
    assert "not-the-password" not in str(refusal.value)
