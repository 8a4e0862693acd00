"""The command's own disk is full, or what it keeps there is damaged."""

import os
import random
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from interfield import InterfieldError, Workspace
from interfield.io.saving import whole_file, writing_to
from interfield.loaders.sample import ASKER
from tests.faults.story import environment


@contextmanager
def full_disk():
    """No file may grow past a few bytes. An import meanwhile would leave its bytecode cut off."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        with mock.patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_file_that_does_not_fit_leaves_the_earlier_one(tmp_path):
    (file := tmp_path / "model").write_bytes(b"earlier")
    with (
        pytest.raises(InterfieldError, match=r"model: cannot be written.*make room"),
        full_disk(),
        writing_to(file),
        whole_file(file) as stream,
    ):
        stream.write(bytes(1_000))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_with_no_room_for_a_cache_it_still_answers(trained, server, tmp_path, caplog):
    expected = trained.recommend(ASKER)
    with Workspace(tmp_path, address=server) as cramped, full_disk():
        answer = cramped.recommend(ASKER)
    assert answer == expected
    assert "Nothing can be cached" in caplog.text
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["files", "--json"], ["export", "papers"]])
def test_output_that_does_not_fit_is_an_error(trained, server, tmp_path, arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "interfield", *arguments],
            env=environment(server, tmp_path),
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "Error: Writing the output: No space left on device. Check the free space and the permissions."
    ]


def test_a_damaged_cache_changes_no_answer(trained, server, tmp_path):
    dice, expected = random.Random(0), trained.recommend(ASKER)
    for _ in range(12):
        for file in tmp_path.rglob("*.npz"):
            content = bytearray(file.read_bytes())
            start = dice.choice([dice.randrange(200), dice.randrange(len(content)), len(content) - 300])
            content[start : dice.choice([start + 8, len(content)])] = dice.randbytes(8)
            file.write_bytes(content)
        with Workspace(tmp_path, address=server) as workspace:
            assert workspace.recommend(ASKER) == expected
    assert len(list(tmp_path.rglob("*.npz"))) == 3


def test_the_draft_of_a_killed_command_is_cleared_away(trained, server, tmp_path):
    with Workspace(tmp_path, address=server) as workspace:
        workspace.domains()
        [folder] = (tmp_path / "cache").iterdir()
        abandoned, growing = (folder / f".model.npz.{digit * 8}.draft" for digit in "01")
        for draft in (abandoned, growing, own := folder / "notes.draft"):
            draft.touch()
        for old in (abandoned, own):
            os.utime(old, (0, 0))
        workspace.recommend(ASKER)
    assert set(folder.glob("*.draft")) == {growing, own}
