"""The application behind waitress."""

import logging
import os
import secrets
import socket
import threading
import webbrowser

from waitress.server import create_server

from interfield import limits
from interfield.api.app import create_app
from interfield.api.guard import LOOPBACK, tokens
from interfield.api.pages.addresses import here_but
from interfield.errors import InterfieldError, UnavailableError
from interfield.workspace import Workspace
from interfield.workspace.answerers import answering_in_processes

log = logging.getLogger("interfield")

_THREADS = 32
_LONGEST_ADDRESS = 2 << 20
"""As long as Chromium sends. An address to share holds a whole question."""


def run(
    workspace: Workspace, host: str, port: int, *, open_at: str | None = None, guarded: bool = True
) -> None:
    """Serve until interrupted. ``open_at`` is a page's address to show in the user's browser.

    Reading takes a token unless ``guarded`` is false. On loopback, a token that the environment does not set
    is generated, and the address that holds it is printed. One that the user set is never printed.
    """
    token = os.environ.get("INTERFIELD_TOKEN") if guarded else None
    admin_token = os.environ.get("INTERFIELD_ADMIN_TOKEN")
    if host not in LOOPBACK and not token:
        raise InterfieldError(
            f"Others could reach {host}. Set INTERFIELD_TOKEN to a secret that they must send."
        )
    generated_token = secrets.token_urlsafe() if guarded and not token else None
    generated_admin_token = secrets.token_urlsafe() if host in LOOPBACK and not admin_token else None
    app = create_app(workspace, token or generated_token, admin_token := admin_token or generated_admin_token)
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
        port = listener.getsockname()[1]
        app.config["SESSION_COOKIE_NAME"] += f"-{port}"  # A browser sends one host's cookies to every port.
        server = create_server(
            app,
            sockets=[listener],
            threads=_THREADS,
            # Past twice the limit, waitress cuts the connection before the application can explain.
            max_request_body_size=2 * (limits.LARGEST_UPLOAD if admin_token else limits.LARGEST_DOCUMENT),
            max_request_header_size=_LONGEST_ADDRESS,
        )
        shown = f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{port}"
        if generated_token:
            log.info(
                "Serving at %s/?token=%s until Ctrl-C.", address, generated_admin_token or generated_token
            )
        else:
            log.info("Serving at %s/ until Ctrl-C.", address)
            if generated_admin_token:
                log.info("To make changes too, open %s/?token=%s", address, generated_admin_token)
        if open_at:
            with app.test_request_context(open_at):
                page = address + here_but(token=tokens().ticket())
            # A browser in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        with answering_in_processes(workspace):
            server.run()
