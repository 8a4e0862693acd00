"""The commands, as a user types them."""

import json
import socket

import pytest

from interfield.loaders.sample import ASKER, TARGET

REQUEST = {"id": "7", "author": ASKER, "target": TARGET, "top": 5}


def flags(options):
    return [f"--{name}={value}" for name, value in options.items()]


def ids(answer):
    return [person["id"] for person in answer["collaborators"]]


def test_load_train_and_recommend(workspace, cli, sample):
    assert "holds 300 papers" in cli("load", sample.file).out
    training = cli("train", *flags(sample.training), "--json")
    assert (training.status, training.json[0]["papers"]) == (0, 300)
    assert "%" in training.err
    assert cli("recommend", ASKER, "--target", TARGET, "--method", "ctl").status == 0


def test_a_bad_line_is_reported_by_file_and_line(cli, tmp_path):
    file = tmp_path / "papers.jsonl"
    file.write_text('{"title": "A", "authors": ["Bo Li"]}\n\n{"title": \n{"authors": ["Al Wu"]}\n')
    outcome = cli("load", file, "--dry-run", "--json")
    counts = {"records": 3, "author_slots": 2, "papers": 1, "authors": 1, "duplicates": 0, "skipped": 2}
    assert outcome.status == 0
    assert outcome.json[0].items() >= counts.items()
    assert f"{file}, line 3: skipped, not valid JSON" in outcome.err
    assert f"{file}, line 4: skipped, no title" in outcome.err


def test_export_gives_back_what_was_loaded(trained, cli, sample):
    def essence(record):
        lists = (sorted(record.get(key, [])) for key in ("domains", "keywords", "references"))
        return [*(record.get(key) for key in ("title", "abstract", "year", "venue", "authors")), *lists]

    loaded = map(json.loads, sample.file.read_text().splitlines())
    assert {r["id"]: essence(r) for r in cli("export", "papers").json} == {
        r["id"]: essence(r) for r in loaded
    }


def test_recommend_prints_people_and_topics(trained, cli):
    expected = trained.recommend(ASKER, target=TARGET, method="ctl", top=3)
    command = ["recommend", ASKER, "--target", TARGET, "--method", "ctl", "--top", 3]
    table = cli(*command, "--reasons").out
    assert all(person.name in table for person in expected.collaborators)
    assert expected.topics[0].label in table
    (answer,) = cli(*command, "--json").json
    assert ids(answer) == [person.id for person in expected.collaborators]


def test_a_mistake_is_one_message_on_standard_error(trained, cli):
    outcome = cli("recommend", ASKER, "--target", "Astrology")
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.count("Error: No domain is called 'Astrology'") == 1


def test_batch_answers_the_same_from_the_database_and_from_files(trained, cli, jsonl, sample, unreachable):
    command = ["batch", jsonl([REQUEST, REQUEST | {"id": 8, "top": 2}]), "--method", "ctl"]
    halves = jsonl(sample.papers[100:]), jsonl(sample.papers[:100])
    stored = cli(*command)
    in_memory = cli(*command, "--corpus", *halves, *flags(sample.training), NEO4J_URI=unreachable.uri)
    assert stored.status == in_memory.status == 0
    assert [(answer["id"], len(ids(answer))) for answer in stored.json] == [("7", 5), (8, 2)]
    assert in_memory.json == stored.json


def test_batch_answers_the_rest_when_a_request_fails(trained, cli, jsonl):
    requests = [REQUEST | {"author": "Nobody Known"}, ["list"], REQUEST | {"tpo": 1}, REQUEST | {"id": "ok"}]
    outcome = cli("batch", jsonl(requests), "--method", "ctl")
    unknown, malformed, misspelt, sound = outcome.json
    assert outcome.status == 1
    assert "3 of 4 requests failed" in outcome.err
    assert (unknown["id"], "No author is called" in unknown["error"]) == ("7", True)
    assert "Line 2: not a JSON object" in malformed["error"]
    assert '"tpo" is not a known key' in misspelt["error"]
    assert (sound["id"], len(ids(sound))) == ("ok", 5)


@pytest.mark.parametrize("option", ["--topics=0", "--iterations=0", "--workers=0", "--seed=-1"])
def test_a_senseless_training_option_is_named(trained, cli, option):
    outcome = cli("train", option)
    assert outcome.status != 0
    assert option[2:].partition("=")[0] in outcome.err


def test_db_status_and_stop_start_nothing(cli, tmp_path):
    (status,) = cli("db", "status", "--json", NEO4J_URI="").json
    assert (status["running"], status["pid"], status["uri"]) == (False, None, None)
    assert "not running" in cli("db", "status", NEO4J_URI="").out
    assert "not running" in cli("db", "stop", NEO4J_URI="").out
    assert not (tmp_path / "home").exists()


def test_db_start_is_refused_when_a_server_is_named(cli):
    outcome = cli("db", "start")
    assert outcome.status == 1
    assert "NEO4J_URI" in outcome.err


def test_serve_needs_a_token_beyond_loopback(cli):
    outcome = cli("serve", "--host", "0.0.0.0", INTERFIELD_TOKEN="")
    assert outcome.status == 1
    assert "INTERFIELD_TOKEN" in outcome.err


def test_serve_names_a_port_that_is_taken(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("serve", "--port", taken.getsockname()[1])
    assert outcome.status == 1
    assert "Choose another port" in outcome.err
