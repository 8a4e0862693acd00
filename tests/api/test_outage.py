"""A server whose database goes away and comes back."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from urllib.parse import urlsplit

from interfield import Workspace
from interfield.api import create_app
from interfield.loaders.sample import ASKER, TARGET

PATHS = ["/healthz", f"/api/v1/recommendations?author={ASKER}&target={TARGET}", f"/results?author={ASKER}"]


@contextmanager
def relay(port, database):
    """The database answers on this port too. Afterwards the connections are cut, and new ones refused."""
    target, over = urlsplit(database.uri), threading.Event()

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(ConnectionError), socket.create_connection((target.hostname, target.port)) as far:
                opposite = {self.request: far, far: self.request}
                while not over.is_set():
                    for end in select.select(list(opposite), [], [], 0.01)[0]:
                        if not (data := end.recv(1 << 16)):
                            return
                        opposite[end].sendall(data)

    class Server(socketserver.ThreadingTCPServer):
        allow_reuse_address = True

    with Server(("127.0.0.1", port), Forward) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield
        finally:
            over.set()
            server.shutdown()


def test_an_outage_is_status_503_and_ends_by_itself(trained, server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Workspace(tmp_path, address=replace(server, uri=f"bolt://127.0.0.1:{port}")) as workspace:
        client = create_app(workspace).test_client()
        expected = [create_app(trained).test_client().get(path).text for path in PATHS]
        for _ in ("down from the start", "down after it has answered"):
            health, api, page = responses = [client.get(path) for path in PATHS]
            assert [response.status_code for response in responses] == [503] * 3
            assert "does not answer" in api.json["error"] == health.json["error"]
            assert "The database is not answering" in page.text
            with relay(port, server):
                assert [client.get(path).text for path in PATHS] == expected
