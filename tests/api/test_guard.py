"""Who may write. None of this reaches a database."""

import io

import pytest

from interfield import InterfieldError, Workspace, limits
from interfield.api import create_app

ADMIN = {"Authorization": "Bearer writes"}
JOB = "/api/v1/jobs/unknown"
"""A writer gets 404 here."""
READING_POSTS = {
    "/api/v1/" + path
    for path in (
        "recommendations",
        "papers",
        "together",
        "calls",
        "calls/needs",
        "teams",
        "reviewers",
        "links/label",
    )
}


@pytest.fixture
def client_with(tmp_path, unreachable):
    with Workspace(tmp_path, address=unreachable) as workspace:
        yield lambda *tokens: create_app(workspace, *tokens).test_client()


@pytest.mark.parametrize("tokens", [("reads", "writes"), (None, "writes"), ("reads", None), (None, None)])
def test_each_writing_route_is_described_and_refuses_a_reader(client_with, tokens, tmp_path):
    client, reader = client_with(*tokens), {"Authorization": "Bearer reads"}
    described = client.get("/openapi.json", headers=reader).json["paths"]
    posts = [rule.rule for rule in client.application.url_map.iter_rules() if "POST" in rule.methods]
    writing = (
        set(posts)
        - READING_POSTS
        - {"/results", "/together", "/calls", "/team", "/reviewers", "/sign-in", "/sign-out"}
    )
    assert len(writing) > 20
    for verb, path in [*(("post", path) for path in writing), ("get", "/api/v1/backups/<id>")]:
        assert described[path.replace("<id>", "{id}")][verb]["security"] == [{"admin_token": []}]
        assert client.open(path, method=verb, headers=reader).status_code == 403
        assert client.open(path, method=verb).status_code == (401 if tokens[0] else 403)
    assert not (tmp_path / "jobs").exists()


def test_a_token_comes_as_bearer_basic_address_or_sign_in(client_with):
    client = client_with("reads", "writes")
    assert client.get(JOB, headers=ADMIN).status_code == 404
    assert client.get(JOB, auth=("anyone", "writes")).status_code == 404
    opened = client.get("/results?text=bees&token=writes")
    assert opened.location == "/results?text=bees"
    assert "HttpOnly" in opened.headers["Set-Cookie"]
    assert client.get(JOB).status_code == 404
    client.post("/sign-out")
    assert client.post("/sign-in", data={"token": "wrong"}).status_code == client.get(JOB).status_code == 401
    assert client.post("/sign-in", data={"token": "reads", "next": "/data"}).location == "/data"
    assert client.get(JOB).status_code == 403


@pytest.mark.parametrize(
    "next", ["https://example.org/", "//example.org", "/\\example.org", "/\t/example.org"]
)
def test_signing_in_leads_to_no_other_site(client_with, next):
    assert (
        client_with(None, "writes").post("/sign-in", data={"token": "writes", "next": next}).location == "/"
    )


def test_a_session_outlives_a_restart_but_not_its_token(client_with):
    first = client_with("reads", "writes")
    first.get("/?token=writes")
    for token, status in [("writes", 404), ("another", 401)]:
        later = client_with("reads", token)
        later.set_cookie("interfield", first.get_cookie("interfield").value)
        assert later.get(JOB).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 404),
        ({"Origin": "http://localhost"}, 404),
    ],
)
def test_another_site_cannot_write_through_a_session(client_with, headers, status):
    client = client_with(None, "writes")
    client.get("/?token=writes")
    assert client.post(f"{JOB}/retry", headers=headers).status_code == status


def test_a_bad_request_starts_no_job(client_with, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UPLOAD", 1000)
    client = client_with(None, "writes")
    for path, sent, status in [
        ("sources", {"data": {"file": (io.BytesIO(b"x" * 1001), "large.csv")}}, 413),
        ("sources", {"json": {"file": ["/some/path"]}}, 422),
        ("sources", {"data": {"domain": "Physics"}}, 422),
        ("people/merge", {"json": ["a", "b"]}, 422),
    ]:
        assert client.post(f"/api/v1/{path}", headers=ADMIN, **sent).status_code == status
    assert list(tmp_path.glob("jobs/*")) == []


def test_one_token_cannot_be_both(client_with):
    with pytest.raises(InterfieldError, match="Choose two"):
        client_with("same", "same")
