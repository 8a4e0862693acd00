"""What any released version stored still opens whole. The samples in ``stored`` are never made again."""

import gzip
import json
import zipfile
from pathlib import Path

import pytest

from interfield import InterfieldError, Workspace
from interfield.workspace.store.connection import local_server
from tests.promises.everything import labels_by, said_by

SAMPLES = sorted(Path(__file__).with_name("stored").iterdir())
BACKUP = SAMPLES[0] / "workspace.backup"


def expected(sample):
    return json.loads(gzip.decompress((sample / "said.json.gz").read_bytes()))


def within(later, earlier):
    """``later`` without the keys that have been added since."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return {key: within(later[key], value) for key, value in earlier.items() if key in later}
    if isinstance(earlier, list) and isinstance(later, list) and len(earlier) == len(later):
        return list(map(within, later, earlier))
    return pytest.approx(later, abs=1e-3) if isinstance(later, float) else later


@pytest.fixture
def private(cli, tmp_path):
    """A home whose server is stopped afterwards, and the command line on it."""
    home = tmp_path / "Zoë's données"
    yield home, lambda *arguments: cli(*arguments, NEO4J_URI="", INTERFIELD_HOME=home)
    local_server(home).stop()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
@pytest.mark.slow
def test_a_stored_graph_answers_takes_changes_and_is_backed_up_again(sample, private, tmp_path):
    (home, cli), said, again = private, expected(sample), tmp_path / "a copy é.backup"
    del said["labels"]
    assert cli("db", "restore", sample / "workspace.backup").status == 0
    with Workspace(home) as workspace:
        assert within(said_by(workspace), said) == said
        workspace.rename_domain("Renamed", "Renamed")  # It merges the stored files and corrections anew.
        assert within(said_by(workspace), said) == said

        if sample != SAMPLES[-1]:  # The rest takes two more starts, and the last sample has the most.
            return
        assert cli("db", "backup", again).status == 0
        assert local_server(home).status().running
        workspace.unload("papers.jsonl")
        former = workspace.restore(again)
        assert (former / "databases" / "neo4j").is_dir()
        assert within(said_by(workspace), said) == said
    password = Path(local_server(home).status().password_file).read_bytes()
    assert password not in again.read_bytes()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_stored_link_models_give_their_labels(sample):
    labels = expected(sample)["labels"]
    assert within({name: labels_by(sample / name) for name in labels}, labels) == labels


def of_a_newer(kind):
    def write(file):
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("interfield.json", json.dumps({"format": 1, "schema": 1, kind: 99}))

    return write


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (of_a_newer("format"), "a newer Interfield wrote this backup"),
        (of_a_newer("schema"), "a newer Interfield wrote this backup"),
        (of_a_newer("dump"), "cut off or damaged"),
        (lambda file: file.write_bytes(BACKUP.read_bytes()[:-50]), "cut off or damaged"),
        (
            lambda file: file.write_bytes(BACKUP.read_bytes().replace(b"abc", b"abd").replace(b"\7", b"\6")),
            "damaged",
        ),
        (lambda file: file.write_text("Title,Authors"), "this is no backup"),
        (lambda file: None, "cannot be read"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_touched(private, tmp_path, write, cause):
    home, cli = private
    write(tmp_path / "given")
    outcome = cli("db", "restore", tmp_path / "given")
    assert (outcome.status, cause in outcome.err, home.exists()) == (1, True, False)


def test_a_backup_overwrites_nothing_else(private, tmp_path):
    (papers := tmp_path / "papers.jsonl").write_text("mine")
    assert "holds something else" in private[1]("db", "backup", papers).err
    assert papers.read_text() == "mine"


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_another_server_is_pointed_to_its_own_tool(cli, tmp_path, command):
    (copy := tmp_path / "copy").write_bytes(BACKUP.read_bytes())
    assert "neo4j-admin" in cli("db", command, copy).err


@pytest.mark.parametrize(
    ("newer", "cause"),
    [
        ("MATCH (n:Interfield {role: 'state'}) SET n.schema = 99", "newer Interfield wrote this graph"),
        ("MATCH (n:Model) SET n.format = 99", "newer Interfield trained this model"),
    ],
)
def test_a_graph_or_model_of_a_newer_version_is_refused(
    workspace, address, cypher, jsonl, tmp_path, newer, cause
):
    workspace.load(
        jsonl([{"title": "Graph mining", "authors": ["Al Wu", "Bo Li"], "domains": [d]} for d in "AB"])
    )
    workspace.train(topics=2, iterations=2)
    cypher(newer)
    with (
        Workspace(tmp_path, address=address) as other,
        pytest.raises(InterfieldError, match=f"{cause}.*Upgrade"),
    ):
        other.recommend("Al Wu")
