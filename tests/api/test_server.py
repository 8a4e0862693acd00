"""Who may read a running ``serve``, and what it prints and opens. None of this reaches a database."""

import queue
import re
import webbrowser
from types import SimpleNamespace

import pytest

from interfield import Workspace
from interfield.api import server

READING, WRITING = "/openapi.json", "/api/v1/jobs/unknown"


@pytest.fixture
def apps(monkeypatch):
    """The applications that would have been served."""
    made = []

    def create_server(app, **_):
        made.append(app)
        return SimpleNamespace(run=lambda: None)

    monkeypatch.setattr(server, "create_server", create_server)
    monkeypatch.setattr(Workspace, "status", lambda _: {})
    for name in ("INTERFIELD_TOKEN", "INTERFIELD_ADMIN_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    return made


def rights(client):
    return client.get(READING).status_code == 200, client.get(WRITING).status_code == 404


@pytest.mark.parametrize(
    ("flags", "variables", "anyone_reads", "printed_writes"),
    [
        ([], {}, False, True),
        ([], {"INTERFIELD_TOKEN": ""}, False, True),
        ([], {"INTERFIELD_TOKEN": "chosen"}, False, True),
        ([], {"INTERFIELD_ADMIN_TOKEN": "chosen"}, False, False),
        (["--no-token"], {}, True, True),
    ],
)
def test_reading_takes_the_printed_token(cli, apps, flags, variables, anyone_reads, printed_writes):
    printed = cli("serve", "--port", 0, *flags, **variables).err
    assert "chosen" not in printed
    client = apps[0].test_client()
    assert rights(client) == (anyone_reads, False)
    client.get(re.search(r"http://127.0.0.1:\d+(/\?token=\S+)", printed)[1])
    assert rights(client) == (True, printed_writes)


def test_every_route_but_three_refuses_a_stranger(cli, apps):
    cli("serve", "--port", 0)
    client, answered = apps[0].test_client(), set()
    for rule in apps[0].url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            if client.open(re.sub("<.*>", "x", rule.rule), method=method).status_code != 401:
                answered.add(rule.rule)
    assert answered == {"/healthz", "/sign-in", "/static/<path:filename>"}


def test_a_pages_script_is_refused_without_the_browsers_password_dialog(cli, apps):
    cli("serve", "--port", 0)
    client = apps[0].test_client()
    assert "WWW-Authenticate" in client.get(WRITING).headers
    assert "WWW-Authenticate" not in client.get(WRITING, headers={"Sec-Fetch-Site": "same-origin"}).headers


def test_the_address_that_a_browser_is_started_with_works_once_and_holds_no_text(
    apps, monkeypatch, tmp_path, unreachable
):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    with Workspace(tmp_path, address=unreachable) as workspace:
        server.run(workspace, "127.0.0.1", 0, open_at="/results?text=Zanzibar")
        address = opened.get(timeout=30)
        assert "Zanzibar" not in address
        for expected in [(True, True), (False, False)]:
            client = apps[0].test_client()
            assert client.get("/" + address.split("/", 3)[3]).location.startswith("/results?pasted=")
            assert rights(client) == expected


@pytest.mark.parametrize(
    ("flags", "variables"), [(["--host", "0.0.0.0"], {}), ([], {"INTERFIELD_TOKEN": "chosen"})]
)
def test_no_token_is_refused_where_a_token_is_needed_or_set(cli, apps, flags, variables):
    outcome = cli("serve", "--port", 0, "--no-token", *flags, **variables)
    assert (outcome.status, apps) == (1, [])
    assert "--no-token" in outcome.err
