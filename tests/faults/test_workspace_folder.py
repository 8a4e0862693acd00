"""A workspace is copied, moved, deleted, stopped or backed up while it is in use."""

import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from interfield import UnavailableError, Workspace
from interfield.graph.database import Database
from interfield.graph.local import process
from interfield.progress import silent
from interfield.workspace.store import connection
from tests.faults.story import Step, paused

BACKUP = Path(__file__).parents[1] / "promises" / "stored" / "format-1" / "workspace.backup"

HOLD = """
import pathlib, sys
from interfield.workspace.store.connection import Connection
connection = Connection(pathlib.Path(sys.argv[1]), None, None)
with connection.busy(), connection.busy():
    print("busy", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def server_of():
    """Get a home's server, which is stopped at the end."""
    homes = set()

    def server(home):
        homes.add(home)
        return connection.local_server(home)

    yield server
    for home in list(homes):
        server(home).stop()


@pytest.fixture(scope="module")
def loaded_home(sample, tmp_path_factory):
    """The first load on a server that has just started is slow, so the tests copy this one."""
    with Workspace(home := tmp_path_factory.mktemp("loaded")) as workspace:
        server = connection.local_server(home)
        try:
            workspace.load(sample.file)
            yield home, workspace.files(), (server.start(), server.home.ports())
        finally:
            server.stop()


@pytest.fixture
def private(cli):
    return lambda home, *arguments: cli(*arguments, NEO4J_URI="", INTERFIELD_HOME=home)


@contextmanager
def running(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, *arguments], text=True, **pipes) as run:
        try:
            yield run
        finally:
            run.kill()


def files(home):
    with Workspace(home) as workspace:
        return workspace.files()


def assert_apart(copy, original):
    """``original`` is the address and the ports of another server."""
    address, ports = original
    assert not set(copy.home.ports()) & set(ports)
    with (
        closing(Database(replace(copy.start(), password=address.password))) as database,
        pytest.raises(UnavailableError, match="refused the login"),
    ):
        database.read("read/state")


def test_a_copy_is_a_workspace_of_its_own_and_a_moved_one_keeps_its_data(
    server_of, loaded_home, sample, tmp_path
):
    (a, loaded, original), b, moved = loaded_home, tmp_path / "b", tmp_path / "moved"
    with Workspace(a) as client:
        assert client.files() == loaded
        shutil.copytree(a, b)
        assert (server_of(b).status().running, server_of(b).stop()) == (False, False)
        assert client.files() == loaded

        server_of(a).stop()
        server_of(b).home.place_file.unlink()  # as in a folder of the first release
        assert files(b) == loaded
        assert_apart(server_of(b), original)
        with pytest.raises(UnavailableError, match="it has stopped"):
            client.unload(sample.file)

    original, old = (server_of(b).start(), server_of(b).home.ports()), server_of(b).status().pid
    b.rename(moved)
    assert server_of(moved).status().pid == server_of(b).status().pid == old
    assert files(moved) == loaded
    assert_apart(server_of(moved), original)
    assert not b.exists()
    assert not server_of(b).status().running

    # Another folder takes the place of a deleted one, and even has its process id.
    orphan = psutil.Process(server_of(moved).status().pid)
    shutil.copytree(moved, b)
    shutil.rmtree(moved)
    assert server_of(moved).status().pid == orphan.pid
    b.rename(moved)
    assert server_of(moved).address_if_up() is None
    assert server_of(moved).stop()
    assert not process.is_alive(orphan)


def test_a_restored_copy_has_its_own_login_and_can_go_back(server_of, loaded_home, tmp_path):
    (a, loaded, original), b = loaded_home, tmp_path / "b"
    server_of(a).stop()
    shutil.copytree(a, b)
    (own := b / "neo4j" / "scratch" / "notes").parent.mkdir()
    own.touch()
    with Workspace(b) as workspace:
        former = workspace.restore(BACKUP)
        assert workspace.files() != loaded
        assert_apart(server_of(b), original)
        assert own.exists()

        with server_of(b).halted():
            shutil.rmtree(server_of(b).home.data)
            former.rename(server_of(b).home.data)
        server_of(b).start()
        assert workspace.files() == loaded


def test_a_stop_is_named_and_a_backup_does_not_claim_to_leave_a_server(
    server_of, loaded_home, private, tmp_path
):
    home = loaded_home[0]
    server_of(home).start()
    with paused(Step(["train"], None, []), ("write/lock", 1), None, home) as command:
        server_of(home).stop()
        assert "Neo4j was stopped" in command.communicate("\n")[1]

    outcome = private(home, "db", "backup", tmp_path / "backup")
    assert (outcome.status, "keeps running" in outcome.err) == (0, False)
    assert not server_of(home).status().running


@pytest.mark.slow
def test_a_backup_holds_nothing_of_a_forgotten_person(server_of, loaded_home, jsonl, tmp_path):
    """Neo4j packs short strings into its records, where no search finds them. So these are long."""
    home, file, elsewhere = tmp_path / "home", tmp_path / "backup", tmp_path / "elsewhere"
    server_of(loaded_home[0]).stop()
    shutil.copytree(loaded_home[0], home)
    people = [
        {"id": name, "name": f"Ángela {name}", "email": f"{name}@a-department.of-a-university.example.org"}
        for name in ("Quillfeather", "Zubiagabeitia")
    ]

    def named_in(home):
        content = b"".join(path.read_bytes() for path in home.glob("neo4j/data/**/*") if path.is_file())
        return [one["id"] for one in people if one["id"].lower().encode() in content.lower()]

    with Workspace(home) as workspace:
        server_of(home)
        workspace.load(jsonl([{"title": "A joint paper", "authors": people}]))
        workspace.forget_author("Quillfeather")
        workspace.backup(file)
    assert named_in(home) == ["Quillfeather", "Zubiagabeitia"]
    with Workspace(elsewhere) as workspace:
        workspace.restore(file)  # This unpacks the dump, and starts no server.
    assert named_in(elsewhere) == ["Zubiagabeitia"]


@pytest.mark.slow
def test_a_killed_restore_leaves_no_copy(server_of, tmp_path):
    scratch = server_of(tmp_path).home.scratch_folder
    with zipfile.ZipFile(BACKUP) as archive:
        start_of_dump = archive.read("neo4j.dump")[:1_000]
    with running("-m", "interfield", "db", "restore", BACKUP, "--home", tmp_path) as restore:
        while not (tools := psutil.Process(restore.pid).children()) or not (scratch / "logs").exists():
            assert restore.poll() is None
            time.sleep(0.02)
        restore.kill()
    while any(map(process.is_alive, tools)):
        time.sleep(0.05)
    assert not any(
        path.read_bytes().startswith(start_of_dump) for path in scratch.rglob("*") if path.is_file()
    )
    server_of(tmp_path).stop()
    assert not scratch.exists()


@pytest.mark.slow
def test_a_restore_waits_for_every_holder_but_not_for_the_dead(tmp_path):
    with running("-c", HOLD, tmp_path) as one, running("-c", HOLD, tmp_path) as other:
        assert one.stdout.readline() == other.stdout.readline() == "busy\n"
        one.communicate()
        with running("-m", "interfield", "db", "restore", BACKUP, "--home", tmp_path) as restore:
            assert "Waiting for another change" in restore.stderr.readline()
            assert not (tmp_path / "neo4j" / "data").exists()
            other.kill()
            assert restore.wait() == 0


def test_busy_leaves_the_home_of_another_server_alone(unreachable, tmp_path):
    with connection.Connection(tmp_path, unreachable, silent).busy():
        assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("own", ["scratch/notes", "conf/neo4j.conf", "data/databases/system/neostore", "pid"])
def test_a_users_own_neo4j_folder_is_refused_untouched(private, tmp_path, own):
    (file := tmp_path / "neo4j" / own).parent.mkdir(parents=True)
    file.write_text("mine")
    before = set(tmp_path.rglob("*"))
    for command in (["start"], ["stop"], ["restore", BACKUP], ["backup", tmp_path / "backup"]):
        outcome = private(tmp_path, "db", *command)
        assert (outcome.status, "not Interfield's" in outcome.err) == (1, True)
    assert (set(tmp_path.rglob("*")), file.read_text()) == (before, "mine")
