"""The API against its own OpenAPI description."""

import subprocess
import sys
from urllib.parse import quote

import jsonschema_rs
import pytest

from interfield import Workspace
from interfield.api import create_app
from interfield.loaders.sample import ASKER, TARGET


@pytest.fixture
def client(trained):
    return create_app(trained).test_client()


def test_schemathesis_finds_no_server_error(serve, trained, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = f"--checks {checks} --phases fuzzing --max-examples 25 --seed 0 --suppress-health-check all"
    options += " --exclude-tag Writing_Api"  # Without the token they only refuse.
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{serve(trained)}/openapi.json",
        *options.split(),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "passed" in done.stdout


def test_each_routes_answer_is_as_described(client, trained):
    career = trained.career(ASKER)
    requests = {
        "/api/v1/recommendations": {"query_string": {"author": ASKER, "target": TARGET}},
        "/api/v1/together": {"query_string": {"author": ASKER, "partner": career.coauthors[0].id}},
        "/api/v1/calls": {
            "method": "POST",
            "json": {"calls": [{"title": "Wild bees", "deadline": "2090-01-02"}]},
        },
        "/api/v1/calls/needs": {"method": "POST", "json": {"text": "We fund work on wild bees."}},
        "/api/v1/papers": {"query_string": {"text": "wild bees"}},
        "/api/v1/teams": {"method": "POST", "json": {"needs": ["atrial fibrillation", "time series"]}},
        "/api/v1/reviewers": {
            "method": "POST",
            "json": {"proposals": [{"text": "bees", "applicants": [ASKER]}]},
        },
        "/api/v1/authors/{id}": {"id": career.id},
        "/api/v1/topics/{id}": {"id": career.interests[0].id},
        "/api/v1/papers/{id}": {"id": career.works[0].id},
        "/api/v1/links": {"query_string": {"source": career.works[0].id}},
        "/api/v1/links/label": {"method": "POST", "json": {"context": "We use the parser of [[link]]."}},
    }
    spec = client.get("/openapi.json").json
    assert requests.keys() < spec["paths"].keys()
    for path, operations in spec["paths"].items():
        if any("security" in operation for operation in operations.values()):
            continue  # test_jobs.py has those for writers.
        if path == "/api/v1/institutions/{id}":
            continue  # The sample has no institutions. test_office_pages.py asks it.
        request = requests.get(path, {})
        response = client.open(path.format(id=quote(request.pop("id", ""))), **request)
        described = operations[request.get("method", "get").lower()]["responses"]["200"]
        assert response.status_code == 200, response.json
        schema = described["content"]["application/json"]["schema"] | {"components": spec["components"]}
        jsonschema_rs.validate(schema, response.json)


@pytest.mark.parametrize("kind", ["authors", "topics"])
def test_pages_of_a_list_add_up_to_the_whole(client, kind):
    whole, found, offset = client.get(f"/api/v1/{kind}?limit=1000").json, [], 0
    while offset is not None:
        page = client.get(f"/api/v1/{kind}?limit=7&offset={offset}").json
        found, offset = found + page[kind], page["next_offset"]
    assert len(found) > 7
    assert found == whole[kind]


def test_a_running_server_picks_up_a_new_model(client, trained, sample, server, tmp_path):
    before = client.get("/api/v1/overview").json["model"]["id"]
    with Workspace(tmp_path, address=server) as other:
        new = other.train(**sample.training | {"topics": 3}).model
    assert client.get("/api/v1/overview").json["model"]["id"] == new != before
    assert len(client.get("/api/v1/topics", query_string={"domain": TARGET}).json["topics"]) == 3


def test_with_a_token_the_pages_need_it_too(trained):
    client = create_app(trained, token="secret").test_client()
    assert client.get("/").status_code == 401
    response = client.get("/", auth=("anyone", "secret"))
    assert response.status_code == 200
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
