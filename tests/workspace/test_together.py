"""Two people by every front end, and topics that outlive a retraining."""

from dataclasses import asdict

import pytest

from interfield import NotFoundError
from interfield.api import create_app
from interfield.loaders.sample import ASKER, sample_papers


def test_the_command_a_batch_and_the_route_agree(trained, cli, jsonl):
    partner = trained.recommend(ASKER).collaborators[0]
    (printed,) = cli("together", ASKER, partner.id, "--json").json
    assert [one["subject"] for one in printed["together"]] == [one.subject for one in partner.together] != []
    good, bad = cli(
        "batch", jsonl([{"id": 7, "author": ASKER, "partner": partner.id}, {"partner": ASKER}])
    ).json
    assert (good, "author" in bad["error"]) == ({"id": 7, **printed}, True)
    asked = {"author": ASKER, "partner": partner.id}
    assert create_app(trained).test_client().get("/api/v1/together", query_string=asked).json == printed

    assert partner.together[0].subject in cli("together", ASKER, partner.id).out
    assert f"Dear {partner.name}," in cli("together", ASKER, partner.id, "--letters").out
    brief = cli("recommend", ASKER, "--keep", partner.id, "--brief").out
    assert (f" 1. {partner.name}" in brief, " 2. " in brief) == (True, False)


def test_every_front_end_takes_the_question(trained, cli, jsonl):
    asked = {"text": "We study stroke recovery.", "needs": ["image segmentation"], "without": ["tumours"]}
    partner = trained.recommend(ASKER, **asked).collaborators[0]
    found = trained.together(ASKER, partner.id, **asked)
    assert found.together[0] == partner.together[0]
    assert (found.together[0].brings, found.together[0].problem) == ("image segmentation", "stroke recovery")

    flags = ["--text", asked["text"], "--need", "image segmentation", "--without", "tumours", "--json"]
    (printed,) = cli("together", ASKER, partner.id, *flags).json
    assert printed == asdict(found)
    asked |= {"author": ASKER, "partner": partner.id}
    assert cli("batch", jsonl([{"id": 1, **asked}])).json == [{"id": 1, **printed}]
    client = create_app(trained).test_client()
    assert client.get("/api/v1/together", query_string=asked).json == printed
    assert client.post("/api/v1/together", json=asked).json == printed


def test_topics_keep_their_ids_and_labels_and_no_id_is_used_again(workspace, jsonl):
    def train(seed=0):
        workspace.train(topics=5, iterations=60, workers=1, seed=seed, encoder="none")
        return {topic.id: topic.label for topic in workspace.topics()}

    papers = sample_papers(400)
    workspace.load(jsonl(papers[:350]))
    first = train()
    workspace.load(jsonl(papers[350:]))
    second = train()
    stayed = first.keys() & second.keys()
    assert len(stayed) >= 0.7 * len(first)
    assert all(first[id] == second[id] for id in stayed)

    workspace.train(topics=1, iterations=5, encoder="none")
    gone = (first | second).keys() - {topic.id for topic in workspace.topics()}
    assert gone
    assert not gone & train(seed=1).keys()
    with pytest.raises(NotFoundError, match="gone when the model was trained again"):
        workspace.topic(min(gone))
