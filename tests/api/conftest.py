"""A real server, and a real browser."""

import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from interfield.api import create_app

BROWSERS = ("chromium-headless-shell", "chromium", "google-chrome")
"""The first is Chromium without its windows and services, and does the same in less time."""


@pytest.fixture
def serve():
    """Serve a workspace on a free port, and get its address."""
    running = []

    def start(workspace, **tokens):
        server = make_server("127.0.0.1", 0, create_app(workspace, **tokens), threaded=True)
        running.append((server, threading.Thread(target=server.serve_forever, args=[0.01])))
        running[-1][1].start()
        return f"http://127.0.0.1:{server.port}"

    yield start
    for server, thread in running:
        server.shutdown()
        thread.join()
        server.server_close()


@pytest.fixture(scope="module")
def chromium():
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        pytest.skip("needs Chromium on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(chromium):
    """A tab. A script that fails or is blocked, or a request to another host, fails the test."""
    faults = []
    with chromium.new_context() as context:
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("dialog", faults.append)
        tab.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        tab.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield tab
    assert faults == []
