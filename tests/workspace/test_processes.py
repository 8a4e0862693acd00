"""Large files are read in further processes."""

import subprocess
import sys
import zipfile

import pytest

from interfield.loaders.sample import sample_papers, with_sentences
from interfield.workspace.operations import loading

pytestmark = pytest.mark.slow

UNGUARDED_SCRIPT = """
import sys
from interfield import Workspace
from interfield.workspace.operations import loading
loading._WORTH_PROCESSES = 0
print(Workspace(sys.argv[1]).load(*sys.argv[2:], dry_run=True).papers)
"""


@pytest.fixture
def files(jsonl):
    papers = with_sentences(sample_papers(60))
    return [jsonl(papers[:30]), jsonl(papers[30:])]


def test_they_read_files_and_archives_and_name_faults_as_this_one_does(files, tmp_path, monkeypatch):
    with zipfile.ZipFile(packed := tmp_path / "more.zip", "w") as archive:
        archive.write(files[1], "later.jsonl")
    (bad := tmp_path / "bad.bib").write_text("@article{cut,\n title = {Bees")

    def read():
        faults = []
        readings = loading.read_files([files[0], bad, packed], None, faults=faults)
        return readings, [(type(fault), str(fault), fault.cure) for fault in faults]

    here, pools, pool = read(), [], loading.local_processes
    monkeypatch.setattr(loading, "_WORTH_PROCESSES", 0)
    monkeypatch.setattr(loading, "local_processes", lambda most: pools.append(most) or pool(most))
    assert (read(), pools) == (here, [3])
    assert list(map(len, here)) == [2, 1]


def test_a_users_script_is_not_run_again(files, tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    run = subprocess.run(
        [sys.executable, script, tmp_path, *files], capture_output=True, text=True, check=True
    )
    assert (run.stdout, run.stderr) == ("60\n", "")
