"""Workspaces that last for one benchmark, used through the command line."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from interfield.workspace.store.connection import local_server

_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
"""A benchmark never touches the user's own database."""


@contextmanager
def temporary_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield Path(folder)
        finally:
            local_server(Path(folder)).stop()


def launch(home: Path, *arguments: object, **options: object) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "interfield", "--home", home, *arguments]
    return subprocess.Popen(list(map(str, command)), env=_ENVIRONMENT, **options)


def interfield(home: Path, *arguments: object) -> None:
    process = launch(home, *arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    _, complaint = process.communicate()
    if process.returncode:
        raise SystemExit(complaint.decode())


@contextmanager
def served(home: Path) -> Iterator[str]:
    """The address of ``interfield serve``, once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with launch(
        home, "serve", "--port", port, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False) as patient:
                patient.get(f"http://127.0.0.1:{port}/healthz").raise_for_status()
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
