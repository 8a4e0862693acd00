"""Keep a sample of today's formats, for every later version to open: python -m tests.promises.store NAME"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from interfield import Address, Workspace
from interfield.workspace.store.connection import local_server
from tests.promises.everything import fill, labels_by, said_by, train_link_model

assert not Address.from_environment(), "Unset NEO4J_URI."
(folder := Path(__file__).with_name("stored") / sys.argv[1]).mkdir(parents=True)
with tempfile.TemporaryDirectory() as home, Workspace(home) as workspace:
    try:
        fill(workspace, Path(home))
        said = said_by(workspace)
        workspace.backup(folder / "workspace.backup")
    finally:
        local_server(Path(home)).stop()
train_link_model(folder)
said["labels"] = {model.name: labels_by(model) for model in sorted(folder.glob("*.npz"))}
(folder / "said.json.gz").write_bytes(gzip.compress(json.dumps(said).encode(), mtime=0))
