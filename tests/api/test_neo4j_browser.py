"""From a page to Neo4j Browser. Only a private server has the style, so this test starts one."""

import json

import pytest
from playwright.sync_api import expect

from interfield import Workspace
from interfield.api import create_app
from interfield.cypher import FOLDER
from interfield.graph.local import LocalServer, configuration

STYLE = json.loads((FOLDER / "browser_style.json").read_bytes())
HOSTILE = "\\'] RETURN 1; //&#<img src=x onerror=alert(1)>"
PATIENCE = 60_000


@pytest.fixture
def private(tmp_path, monkeypatch):
    monkeypatch.delitem(configuration.SETTINGS, "server.http.enabled")
    server = LocalServer(tmp_path / "neo4j", algorithms=False)
    try:
        with Workspace(tmp_path, address=(address := server.start())) as workspace:
            yield workspace, address.password
    finally:
        server.stop()


def test_a_pages_link_draws_its_nodes_in_our_style(chromium, serve, private, jsonl):
    workspace, password = private
    citing = {"id": HOSTILE, "title": "<img src=x>", "authors": ["Ada"], "references": ["p0"]}
    workspace.load(jsonl([citing, {"id": "p0", "title": "Waves", "authors": ["Bo"]}]))
    workspace.set_link(HOSTILE, "p0", category="other")
    remote = create_app(workspace, "secret").test_client()
    seen = remote.get("/paper?id=p0", headers={"Host": "example.org"}, auth=("", "secret")).text
    assert "Waves" in seen
    assert "Neo4j Browser" not in seen, "it listens on loopback only"
    with chromium.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(f"{serve(workspace)}/person?id=Ada")
        page.get_by_role("link", name=citing["title"]).click()
        page.get_by_role("link", name="Open in Neo4j Browser").click()
        page.get_by_test_id("password").fill(password)
        page.get_by_test_id("connect").click()
        page.get_by_text("node.Author {").wait_for()  # The style is applied a moment after the login.
        page.get_by_test_id("editor-Run").click()

        expect(page.locator("g.node")).to_have_count(3, timeout=PATIENCE)
        for caption, label in [("Ada", "Author"), ("Waves", "Paper"), ("<img", "Paper")]:
            circle = page.locator("g.node", has_text=caption).locator("circle.b-outline")
            expect(circle).to_have_attribute("fill", STYLE[f"node.{label}"]["color"])
        expect(page.locator("g.relationship", has_text="other")).to_have_count(1, timeout=PATIENCE)
        expect(page.locator("img[src=x]")).to_have_count(0)
