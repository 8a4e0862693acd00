"""Workspaces that last for one benchmark, used through the command line of this checkout or of a commit."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from interfield.workspace.store.connection import local_server

GB = 1e9
_CHECKOUT = Path(__file__).resolve().parents[1]
_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
"""A benchmark never touches the user's own database."""
_ENVIRONMENT["INTERFIELD_TOKEN"] = secrets.token_urlsafe()


class Cost(NamedTuple):
    seconds: float
    gigabytes: float = 0
    """The peak of the command's own process."""
    in_all: float = 0
    """The peak of that and all the processes that it starts, such as Neo4j's importer."""

    def beside(self, earlier: "Cost | None") -> str:
        """Give each figure, and how many times the earlier one it is."""
        figures = zip(self, earlier or Cost(0), ("s", "GB", "GB in all"), strict=True)
        return ", ".join(
            f"{ours:,.2f} {unit}" + (f" ({ours / theirs:.1f} times)" if theirs else "")
            for ours, theirs, unit in figures
            if ours
        )


@dataclass(frozen=True)
class Sandbox:
    """A home, and the folder of the Interfield that is run on it."""

    home: Path
    source: Path = _CHECKOUT

    def launch(self, *arguments: object, **options: object) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "interfield", "--home", self.home, *arguments]
        environment = _ENVIRONMENT | {"PYTHONPATH": str(self.source)}
        return subprocess.Popen(list(map(str, command)), env=environment, **options)

    def run(self, *arguments: object) -> None:
        process = self.launch(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        _, complaint = process.communicate()
        if process.returncode:
            raise SystemExit(complaint.decode())

    def measure(self, *arguments: object) -> Cost:
        """Run a command, and look at its memory five times a second. Its progress goes to standard error."""
        start, own, in_all = time.perf_counter(), 0, 0
        with self.launch(*arguments, stdout=subprocess.DEVNULL) as command:
            process = psutil.Process(command.pid)
            while command.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    sizes = [one.memory_info().rss for one in (process, *process.children(recursive=True))]
                    own, in_all = max(own, sizes[0]), max(in_all, sum(sizes))
                with suppress(subprocess.TimeoutExpired):
                    command.wait(0.2)
        if command.returncode:
            raise SystemExit(f"`interfield {arguments[0]}` failed.")
        return Cost(time.perf_counter() - start, own / GB, in_all / GB)

    def memory_of_server(self) -> float:
        """The gigabytes that ``served`` has now."""
        (server,) = (child for child in psutil.Process().children() if "serve" in child.cmdline())
        return server.memory_info().rss / GB

    @contextmanager
    def served(self) -> Iterator[httpx.Client]:
        """A client of ``interfield serve``, once it answers."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        address, patient = f"http://127.0.0.1:{port}", httpx.HTTPTransport(retries=8)
        login = ("", _ENVIRONMENT["INTERFIELD_TOKEN"])
        with (
            self.launch(
                "serve", "--port", port, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            ) as server,
            httpx.Client(
                base_url=address, auth=login, transport=patient, timeout=600, trust_env=False
            ) as client,
        ):
            try:
                client.get("/healthz").raise_for_status()
                yield client
            finally:
                server.terminate()


def answer(client: httpx.Client, author: str) -> bytes:
    return client.get("/api/v1/recommendations", params={"author": author}).raise_for_status().content


@contextmanager
def sandbox(commit: str | None = None) -> Iterator[Sandbox]:
    """With a commit, its source is run in place of the checkout's. Either is compiled first."""
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder), Path(folder, "source") if commit else _CHECKOUT)
        if commit:
            tree = subprocess.check_output(
                ["git", "archive", "--prefix=source/", commit, "interfield"], cwd=_CHECKOUT
            )
            subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", box.source / "interfield"], check=True)
        try:
            yield box
        finally:
            local_server(box.home).stop()
