"""The routes, their errors, and who may call them."""

from urllib.parse import quote

import pytest

from interfield import Workspace, limits
from interfield.api import create_app
from interfield.loaders.sample import ASKER, PROBLEM, TARGET

RECOMMENDATIONS = "/api/v1/recommendations"
REQUEST = {"author": ASKER, "target": TARGET, "method": "ctl", "top": 3}


@pytest.fixture
def client(trained):
    return create_app(trained).test_client()


def test_get_and_post_answer_as_the_workspace_does(client, trained):
    got = client.get(RECOMMENDATIONS, query_string=REQUEST).json
    posted = client.post(RECOMMENDATIONS, json=REQUEST | {"id": "7"}).json
    expected = [person.id for person in trained.recommend(**REQUEST).collaborators]
    assert [person["id"] for person in got["collaborators"]] == expected
    assert posted == got | {"id": "7"}


def test_papers_are_the_same_by_get_post_and_command(client, trained, cli):
    got = client.get("/api/v1/papers", query_string={"text": "wild bees", "top": 3}).json
    assert got == client.post("/api/v1/papers", json={"text": "wild bees", "top": 3}).json
    assert [got] == cli("papers", "wild bees", "--top", 3, "--json").json
    first = trained.paper(got["papers"][0]["id"])
    assert (got["match"], len(got["papers"])) == ("strong", 3)
    assert [one["id"] for one in got["papers"][0]["authors"]] == [one.id for one in first.authors]
    assert first.title in cli("papers", "wild bees").out


def test_a_query_in_words_takes_a_roster_and_has_reasons(client, trained):
    names = [person.name for person in trained.recommend(text=PROBLEM).collaborators[3:5]]
    request = {"text": PROBLEM, "among": [*names, "No One"], "active_since": 2000}
    answer = client.get(RECOMMENDATIONS, query_string=request).json
    assert answer == client.post(RECOMMENDATIONS, json=request).json
    assert {person["name"] for person in answer["collaborators"]} == set(names)
    assert all(person["reasons"] for person in answer["collaborators"])
    assert answer["unmatched"] == ["No One"]


@pytest.mark.parametrize("key", ["among", "text_file"])
def test_no_request_makes_the_server_read_a_file(client, trained, tmp_path, key):
    (file := tmp_path / "private.txt").write_text(trained.recommend(**REQUEST).collaborators[0].name)
    request = REQUEST | {key: str(file)}
    for response in (
        client.get(RECOMMENDATIONS, query_string=request),
        client.post(RECOMMENDATIONS, json=request),
    ):
        assert response.status_code == 422
        assert file.read_text() not in response.json["error"]


def test_a_null_means_the_default_as_in_batch(client):
    answer = client.post(RECOMMENDATIONS, json=REQUEST | {"top": None, "members": None}).json
    assert len(answer["collaborators"]) == 10


def test_authors_are_found_by_the_start_of_a_name_and_by_id(client):
    found = client.get("/api/v1/authors", query_string={"q": ASKER[:-3].lower()}).json["authors"]
    assert found[0]["name"] == ASKER
    assert client.get(f"/api/v1/authors/{found[0]['id']}").json.items() >= found[0].items()
    assert len(client.get("/api/v1/authors?limit=2").json["authors"]) == 2


def test_domains_have_their_sizes(client, sample):
    sizes = {domain["name"]: domain["papers"] for domain in client.get("/api/v1/domains").json["domains"]}
    assert sizes[TARGET] == sum(TARGET in paper.domains for paper in sample.papers)


def test_health_and_openapi(client):
    assert client.get("/healthz").json.items() >= {"status": "ok", "loaded": True, "trained": True}.items()
    assert {RECOMMENDATIONS, "/api/v1/authors", "/healthz"} <= client.get("/openapi.json").json[
        "paths"
    ].keys()


@pytest.mark.parametrize(
    ("path", "options", "status", "words"),
    [
        (RECOMMENDATIONS, {"query_string": REQUEST | {"author": "Nobody Known"}}, 404, "No author"),
        (RECOMMENDATIONS, {"query_string": REQUEST | {"target": "Astrology"}}, 404, "No domain"),
        (RECOMMENDATIONS, {"query_string": REQUEST | {"top": "many"}}, 422, "top"),
        (RECOMMENDATIONS, {"query_string": REQUEST | {"top": 0}}, 422, "top"),
        (RECOMMENDATIONS, {"query_string": REQUEST | {"tpo": 1}}, 422, "tpo"),
        (RECOMMENDATIONS, {}, 422, "author"),
        (RECOMMENDATIONS, {"query_string": {"text": "zebra"}}, 422, "No paper holds any word"),
        (RECOMMENDATIONS, {"query_string": REQUEST | {"among": ""}}, 422, "is empty"),
        (RECOMMENDATIONS, {"method": "POST", "json": REQUEST | {"method": "magic"}}, 422, "method"),
        (RECOMMENDATIONS, {"method": "POST", "json": [REQUEST]}, 422, "dictionary"),
        (RECOMMENDATIONS, {"method": "POST", "data": "{", "content_type": "application/json"}, 400, "JSON"),
        (RECOMMENDATIONS, {"method": "POST", "data": REQUEST}, 400, "application/json"),
        (RECOMMENDATIONS, {"method": "POST", "json": "x" * limits.LARGEST_REQUEST}, 413, "Send less"),
        (RECOMMENDATIONS, {"method": "DELETE"}, 405, "Not Allowed"),
        ("/api/v1/authors/a0000", {}, 404, "No author"),
        ("/api/v1/authors?name=ma", {}, 422, "name"),
        ("/api/v1/topics?field=Cardiology", {}, 422, "field"),
        ("/api/v1/links?source=p1&category=similar", {}, 422, "category"),
        ("/api/v1/links/label", {"method": "POST", "json": {"context": "A", "links": []}}, 422, "beside"),
        ("/api/v1/teams", {"method": "POST", "data": "[" * 100_000}, 400, "JSON"),
        ("/api/v1/nothing", {}, 404, "Not Found"),
    ],
)
def test_every_error_has_one_shape(client, path, options, status, words):
    response = client.open(path, **options)
    assert (response.status_code, list(response.json)) == (status, ["error"])
    assert words in response.json["error"]


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("127.0.0.1", 200), ("[::1]:8000", 200), ("localhost.example.org", 400)],
)
def test_with_no_token_only_loopback_names_are_answered(client, host, status):
    assert client.get("/api/v1/domains", headers={"Host": host}).status_code == status


def test_a_token_guards_all_but_the_health_check(trained):
    client = create_app(trained, token="secret").test_client()

    def status(path="/api/v1/domains", **headers):
        return client.get(path, headers={"Host": "example.org", **headers}).status_code

    assert status() == status(Authorization="Bearer wrong") == status("/openapi.json") == 401
    assert status(Authorization="Bearer secret") == status("/healthz") == 200
    assert client.get("/api/v1/domains", auth=("anyone", "secret")).status_code == 200


def test_a_running_app_sees_a_load_and_odd_ids(workspace, jsonl):
    client = create_app(workspace).test_client()
    assert client.get("/api/v1/domains").status_code == 409
    ids = ["https://example.org/a 1", "a?b#c%"]
    workspace.load(jsonl([{"title": "A", "authors": [{"id": id, "name": "Wei Wang"} for id in ids]}]))
    assert [client.get(f"/api/v1/authors/{quote(id)}").json["id"] for id in ids] == ids
    assert client.get("/api/v1/authors/Wei Wang").status_code == 409


def test_a_database_that_is_down_is_status_503(unreachable, tmp_path):
    with Workspace(tmp_path, address=unreachable) as workspace:
        response = create_app(workspace).test_client().get("/healthz")
    assert response.status_code == 503
    assert "does not answer" in response.json["error"]


def test_a_list_in_the_address_is_its_repeated_parameter(client):
    asked = {"needs": ["wild bees", "pollen"], "without": ["stroke", "solar"], "countries": ["KE", "NO"]}
    answer = client.get(RECOMMENDATIONS, query_string=asked).json
    assert {key: answer["reading"][key] for key in asked} == asked
    assert answer == client.post(RECOMMENDATIONS, json=asked).json
