"""The Neo4j that the tests share, and the ways to use it.

It is never the one in ``NEO4J_URI``: tests delete what they find. A test takes ``workspace`` for an empty
database or ``trained`` for one that answers, and never both, since there is only one database.
"""

import gc
import json
import logging
import os
import secrets
import shutil
import signal
import socket
import sys
import warnings
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import flask
import jinja2
import neo4j
import pytest

from interfield import Address, Paper, Workspace
from interfield.cli import main
from interfield.exports.jsonl import paper_record
from interfield.graph.local import LocalServer, configuration, jars
from interfield.loaders.sample import sample_papers
from interfield.models.encoder.encoder import Encoder
from interfield.workspace.processes import collect_seldom
from tests.graph_copy import EMPTY, GraphCopy

USERS_SETTINGS = ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE", "INTERFIELD_HOME")
OWN_SERVERS = {
    "test_killed_database",
    "test_workspace_folder",
    "test_stored",
    "test_neo4j_browser",
    "test_local_server",
    "test_demo",
}
SLOW_FIXTURES = {"server", "shared", "local", "server_of", "chromium", "dask"}

# The tests fill and empty the graph every second, and planning each query anew would be half of Neo4j's work.
# A server that another process starts, as the demo's does, keeps the settings that users get.
PLAN_ONCE = {"dbms.cypher.min_replan_interval": "1h", "internal.cypher.use_parameter_size": "false"}
# It is a tenth of a start, and the tests of Neo4j Browser turn it on or start their server elsewhere.
NO_BROWSER = {"server.http.enabled": "false"}
# Neo4j's usual parser is slow until it has warmed up, and a test's own server is gone by then.
# The shared server keeps it, so the queries are still tested on the parser that users have.
PARSER = "internal.cypher.parser.antlr_enabled"
SETTINGS = PLAN_ONCE | NO_BROWSER | {PARSER: "false"}

# The simplest collector does the least work, and nobody here minds its pauses.
JAVA_OPTIONS = "-XX:-UseG1GC -XX:-UseParallelGC -XX:+UseSerialGC -Xmn128m"

FINGERPRINT = """
MATCH (state:Interfield {role: 'state'})-[:ANSWERS_WITH]->(model:Model)
RETURN properties(state), model.id, COUNT { () }, COUNT { ()-->() }
"""


def pytest_configure(config):
    real, test = os.environ.get("NEO4J_URI"), os.environ.get("NEO4J_TEST_URI")
    if real and test and endpoint(real) == endpoint(test):
        raise pytest.UsageError(
            "NEO4J_TEST_URI names the server in NEO4J_URI, and the tests would empty it. Name another."
        )
    # A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    environment = pytest.MonkeyPatch()
    config.add_cleanup(environment.undo)
    for name in USERS_SETTINGS:
        environment.delenv(name, raising=False)
    environment.setenv("_JAVA_OPTIONS", JAVA_OPTIONS)  # This variable overrides the command line.
    environment.setenv("INTERFIELD_NEO4J_GDS", "off")  # It is half of a start. The shared server has it.
    environment.setattr(configuration, "SETTINGS", configuration.SETTINGS | SETTINGS)
    # Many tests encode the same papers. The real encoder does each batch once.
    encode = cache(Encoder.encode)
    environment.setattr(Encoder, "encode", lambda encoder, texts: encode(encoder, tuple(texts)).copy())
    collect_seldom()
    # Two workers fill the cores, so further threads would only spin while they wait for each other.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        environment.setenv(name, "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # The longest files go first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: item.path.stem not in OWN_SERVERS)
    for item in items:
        if not (SLOW_FIXTURES & set(item.fixturenames) or item.get_closest_marker("slow")):
            item.add_marker("quick")


def pytest_xdist_auto_num_workers():
    """Each worker has a server of its own, so a given one can serve only one."""
    return 0 if os.environ.get("NEO4J_TEST_URI") else 2


def endpoint(uri):
    """Host and port, the same for the usual ways to spell one server."""
    parts = urlsplit(uri)
    return "localhost" if parts.hostname in ("127.0.0.1", "::1") else parts.hostname, parts.port or 7687


def docker_answers():
    import docker

    # The client leaves its socket open when it cannot connect, which would fail whichever test runs next.
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        with suppress(docker.errors.DockerException, OSError), closing(docker.from_env(timeout=5)) as client:
            return client.ping()
        gc.collect()
    return False


@contextmanager
def container():
    from testcontainers.community.neo4j import Neo4jContainer

    version = next(jar.version for jar in jars.locked("server") if jar.name == "neo4j")
    neo4j_container = (
        Neo4jContainer(f"neo4j:{version}-community", username="neo4j", password=secrets.token_hex(16))
        .with_env("NEO4J_PLUGINS", '["graph-data-science"]')
        .with_env("NEO4J_dbms_usage__report_enabled", "false")
    )
    with neo4j_container as running:
        yield Address(running.get_connection_url(), running.username, running.password)


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory):
    """Each test of the pages makes an application of its own."""
    compiled = jinja2.FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(flask.Flask.jinja_options, "bytecode_cache", compiled)
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of a Neo4j with GDS: the one in ``NEO4J_TEST_URI``, else a container, else a local one."""
    if given := Address.from_environment("NEO4J_TEST"):
        yield given
    elif docker_answers():
        with container() as address:
            yield address
    else:
        local = LocalServer(tmp_path_factory.mktemp("neo4j"))
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.delitem(configuration.SETTINGS, PARSER)
                address = local.start()
            yield address
        finally:
            local.stop()


@pytest.fixture(scope="session")
def cypher(server):
    """Run a statement on the shared server, and get its rows as dictionaries."""
    with neo4j.GraphDatabase.driver(
        server.uri, auth=(server.username, server.password), notifications_min_severity="OFF"
    ) as driver:

        def run(statement, **parameters):
            with driver.session(database=server.database) as session:
                return session.run(statement, parameters).data()

        yield run


@pytest.fixture
def address(server, cypher):
    """The shared server, with no nodes. Constraints and indexes stay."""
    cypher(EMPTY)
    return server


@pytest.fixture
def unreachable():
    """An address on loopback whose port is held, so that nothing listens there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield Address(f"bolt://127.0.0.1:{held.getsockname()[1]}")


@pytest.fixture
def workspace(address, tmp_path):
    """A workspace on the emptied database."""
    with Workspace(tmp_path / "home", address=address) as empty:
        yield empty


@pytest.fixture(scope="session")
def jsonl(tmp_path_factory):
    """Write papers or dictionaries to a new JSON Lines file, and get its path."""

    def write(records):
        path = tmp_path_factory.mktemp("jsonl") / "records.jsonl"
        lines = (json.dumps(paper_record(r) if isinstance(r, Paper) else r) + "\n" for r in records)
        path.write_text("".join(lines), encoding="utf-8")
        return path

    return write


@dataclass(frozen=True)
class Sample:
    papers: list[Paper]
    file: Path
    training: dict[str, int | str]
    """Options of ``train``. The encoder is slow, and is left to the tests of meaning."""


@pytest.fixture(scope="session")
def sample(jsonl):
    """What ``trained`` is made from. ``ASKER`` and ``TARGET`` of ``loaders.sample`` are in it."""
    papers = sample_papers(300)
    return Sample(
        papers, jsonl(papers), {"topics": 5, "iterations": 30, "seed": 1, "workers": 1, "encoder": "none"}
    )


@pytest.fixture(scope="session")
def _as_trained(server, cypher, sample, tmp_path_factory):
    """The graph with ``sample`` loaded and trained, its fingerprint, and the folder of its cached arrays."""
    cypher(EMPTY)
    with Workspace(home := tmp_path_factory.mktemp("first"), address=server) as first:
        first.load(sample.file)
        first.train(**sample.training)
    return GraphCopy(cypher), cypher(FINGERPRINT), home / "cache"


@pytest.fixture
def trained(server, cypher, tmp_path_factory, _as_trained):
    """A workspace with ``sample`` loaded and trained. The graph is put back if a test has changed it."""
    (graph, fingerprint, arrays), home = _as_trained, tmp_path_factory.getbasetemp() / "trained"
    if cypher(FINGERPRINT) != fingerprint or not home.exists():
        graph.put_back()
        shutil.rmtree(home / "cache", ignore_errors=True)
        shutil.copytree(arrays, home / "cache")
    with Workspace(home, address=server) as ready:
        yield ready


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        """The objects on standard output, one a line."""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(request, monkeypatch, capsys, tmp_path):
    """Run ``interfield`` in this process, and get an ``Outcome``. Keywords are environment variables.

    Its database is that of the test's ``workspace`` or ``trained``. With neither, no database answers.
    """
    address = request.getfixturevalue("server" if "server" in request.fixturenames else "unreachable")
    settings = {f"NEO4J_{name.upper()}": value for name, value in asdict(address).items()}
    settings["INTERFIELD_HOME"] = tmp_path / "home"

    def run(*arguments, **environment):
        capsys.readouterr()
        log = logging.getLogger("interfield")
        with monkeypatch.context() as patch:
            for name, value in (settings | environment).items():
                patch.setenv(name, str(value))
            for name in ("handlers", "propagate"):  # The command sets them, which would blind ``caplog``.
                patch.setattr(log, name, getattr(log, name))
            patch.setattr(sys, "argv", ["interfield", *map(str, arguments)])
            with pytest.raises(SystemExit) as exit:
                main()
        log.setLevel(logging.NOTSET)
        return Outcome(exit.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the folder ../shared beside the checkout")
    return folder
