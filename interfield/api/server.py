"""The application behind waitress."""

import logging
import socket
import threading
import webbrowser

from waitress.server import create_server

from interfield import limits
from interfield.api.app import create_app
from interfield.api.guard import LOOPBACK
from interfield.errors import InterfieldError, UnavailableError
from interfield.workspace import Workspace

log = logging.getLogger("interfield")


def run(workspace: Workspace, host: str, port: int, token: str | None, open_at: str | None = None) -> None:
    """Serve until interrupted. ``open_at`` is a path to show in the user's browser."""
    if host not in LOOPBACK and not token:
        raise InterfieldError(
            f"Others could reach {host}. Set INTERFIELD_TOKEN to a secret that they must send."
        )
    host = "127.0.0.1" if host == "localhost" else host
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, ValueError) as error:
        raise InterfieldError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another port or host."
        ) from error
    with listener:
        try:
            workspace.status()
        except UnavailableError as error:
            log.warning("%s Until it answers, requests get status 503.", error)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            create_app(workspace, token),
            sockets=[listener],
            max_request_body_size=2 * limits.LARGEST_DOCUMENT,
        )
        shown = f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{listener.getsockname()[1]}"
        log.info("Serving at %s/ until Ctrl-C.", address)
        if open_at:
            # A browser in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[address + open_at], daemon=True).start()
        server.run()
