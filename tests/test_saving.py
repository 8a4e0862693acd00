"""Windows' denials of a file that is in use, imitated on this system."""

from pathlib import Path

import pytest

from interfield.io import saving
from interfield.schema.jobs import JobStatus, Order
from interfield.workspace.jobs.queue import Queue


def deny(monkeypatch, method, times):
    real, denials = getattr(Path, method), [PermissionError(13, "Access is denied")] * times

    def denying(*arguments):
        if denials:
            raise denials.pop()
        return real(*arguments)

    monkeypatch.setattr(saving, "_PAUSE_SECONDS", 0)
    monkeypatch.setattr(Path, method, denying)


@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_a_jobs_status_waits_until_its_file_is_free(tmp_path, monkeypatch, method):
    monkeypatch.setattr("interfield.workspace.jobs.queue.RUNNER", "this")
    queue = Queue(tmp_path)
    id = queue.submit(lambda _: Order("train", {}))
    deny(monkeypatch, method, 3)
    queue.report(id, JobStatus(state="done"))
    assert queue.job(id).status.state == "done"


def test_a_lasting_denial_is_raised_and_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    (path := tmp_path / "status.json").write_bytes(b"old")
    deny(monkeypatch, "replace", 1000)
    with pytest.raises(PermissionError), saving.whole_file(path) as stream:
        stream.write(b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
