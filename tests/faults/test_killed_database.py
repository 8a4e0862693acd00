"""A server of its own dies under each command, and runs out of disk."""

import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from interfield import Workspace
from interfield.graph.local import LocalServer, process
from tests.faults.story import content, paused, seen


@pytest.fixture
def local(tmp_path):
    server = LocalServer(tmp_path / "Zoë's données" / "neo4j", algorithms=False)
    yield server
    server.stop()


@contextmanager
def killed(server):
    (found := psutil.Process(server.status().pid)).kill()
    process.end(found)
    yield "does not answer"


@contextmanager
def full(server):
    """The log has room for only a part of the next transaction. Afterwards room is made."""
    found = psutil.Process(server.status().pid)
    [log] = Path(server.status().password_file).parent.glob("data/transactions/neo4j/neostore.*")
    before = found.rlimit(psutil.RLIMIT_FSIZE)
    found.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + 2_000, before[1]))
    yield "If its disk is full"
    found.rlimit(psutil.RLIMIT_FSIZE, before)
    server.stop()


def test_the_database_fails_under_each_command(story, undisturbed, local, tmp_path, caplog):
    """Each fault costs a server's start, so there is one of each kind, in a different command."""
    faults = {
        "load": (0, full if sys.platform == "linux" else killed),
        "train": (1, killed),  # between its transactions, while several write side by side
        "links label": (-1, killed),  # inside its last
    }
    for name, step in story.items():
        if name in faults:
            point, fault, before = step.points[faults[name][0]], faults[name][1], seen(local.start())
            with paused(step, point, local.start(), tmp_path) as command, fault(local) as cause:
                _, complaint = command.communicate("\n")
            assert command.returncode == 1
            assert cause in complaint
            assert "Traceback" not in complaint
            assert seen(local.start()) == before, f"{fault.__name__} in {name}, at {point}"
        with Workspace(tmp_path, address=local.start()) as workspace:
            step.call(workspace)
        assert content(local.start()) == undisturbed[name], name
    assert caplog.text.count("log ended in damage") == (sys.platform == "linux")
    if sys.platform == "linux":
        [cut] = local.home.earlier_data()
        assert str(cut) in caplog.text
        with zipfile.ZipFile(cut) as archive:
            assert any(archive.read("neostore.transaction.db.0"))
