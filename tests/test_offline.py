"""Nothing leaves the machine: no dependency reports to its makers, and filled caches are not checked."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from interfield.graph.local import jars
from interfield.models.encoder import hub
from tests.search import subjects

ISOLATED = ["unshare", "--map-root-user", "--net"]


def users_environment():
    """Return this process's, without what would turn a report off or send it through loopback."""
    hiding = re.compile("TELEMETRY|DO_NOT_TRACK|OFFLINE|PROXY|HF_ENDPOINT|^CI$", re.IGNORECASE)
    return {name: value for name, value in os.environ.items() if not hiding.search(name)}


@pytest.mark.slow
def test_a_load_a_training_and_an_answer_try_no_connection_beyond_loopback(jsonl, tmp_path):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("needs a network namespace")
    hub.find(hub.DEFAULT.name)
    libraries = jars.fetch(jars.locked("server"), "Downloading Neo4j")
    caches = {"HF_HUB_CACHE": HF_HUB_CACHE, "INTERFIELD_CACHE": str(libraries.parents[1])}
    (user := tmp_path / "user").mkdir()
    run = subprocess.run(
        [*ISOLATED, sys.executable, "-m", "tests.offline", tmp_path / "home", jsonl(subjects.papers())],
        cwd=Path(__file__).parents[1],
        env=users_environment() | caches | {"HOME": str(user), "XDG_CACHE_HOME": str(user)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == {"found": "Flo", "status": 200, "attempts": 0}
    # onnxruntime writes a device's id at once, and may send its reports only later.
    assert [file for file in user.rglob("*") if file.is_file()] == []


def test_the_hubs_client_adds_no_report_to_a_download():
    script = "import interfield, huggingface_hub.constants as hub; assert hub.HF_HUB_DISABLE_TELEMETRY"
    subprocess.run([sys.executable, "-c", script], env=users_environment(), check=True)
