"""Jobs over HTTP, each in its real process."""

import io
import json
import time
from concurrent.futures import ThreadPoolExecutor

import jsonschema_rs
import psutil
import pytest

from interfield.api import create_app
from interfield.loaders.sample import ASKER, sample_papers


class Writer:
    def __init__(self, workspace, home):
        self.workspace, self.home = workspace, home
        self.restart()

    def restart(self):
        self.client = create_app(self.workspace, admin_token="secret").test_client()
        self.client.get("/sign-in?token=secret")

    def start(self, path, **sent):
        response = self.client.post(f"/api/v1/{path}", **sent)
        assert response.status_code == 202, response.json
        return response.json["job"]

    def upload(self, **files):
        return self.start(
            "sources", data={"file": [(io.BytesIO(data), name) for name, data in files.items()]}
        )

    def report(self, job):
        return self.client.get(f"/api/v1/jobs/{job}").json

    def end(self, job):
        while (report := self.report(job))["state"] in ("queued", "running"):
            time.sleep(0.05)
        return report

    def freeze(self, job, step):
        """Stop the job's process as soon as it reports a step."""
        folder = self.home / "jobs" / job
        process = psutil.Process(int((folder / "process.json").read_text()))
        while not (
            (file := folder / "status.json").exists() and json.loads(file.read_text())["step"] == step
        ):
            assert process.is_running()
            time.sleep(0.005)
        process.suspend()
        return process


@pytest.fixture
def writer(trained, tmp_path_factory):
    return Writer(trained, tmp_path_factory.getbasetemp() / "trained")


@pytest.fixture
def more(jsonl):
    return jsonl(sample_papers(360)[300:]).read_bytes()


def test_jobs_queue_and_eight_readers_get_no_error(writer, trained, more):
    before, paths = (
        trained.overview(),
        ["/api/v1/overview", f"/results?name={ASKER}&top=1", "/data", "/fields"],
    )
    # Not in the readers' threads: routes are compiled with ``ast``, which can fail there in Python 3.11.
    clients = [create_app(trained).test_client() for _ in paths * 2]
    load, training = (
        writer.upload(**{"../../more.jsonl": more, "notes.txt": b"Dear all"}),
        writer.start("training"),
    )
    assert writer.report(training)["state"] == "queued"

    def read(client, path):
        seen = set()
        while writer.home.joinpath("jobs", training, "files").exists():
            response = client.get(path)
            assert response.status_code == 200, response.text
            seen |= {(response.json["papers"], response.json["citations"])} if response.is_json else set()
            time.sleep(0.5)
        return seen

    with ThreadPoolExecutor(8) as readers:
        totals = set().union(*readers.map(read, clients, paths * 2))
    after, report = trained.overview(), writer.end(load)
    assert totals <= {(before.papers, before.citations), (after.papers, after.citations)}
    assert (writer.end(training)["state"], report["progress"], after.model.current) == ("done", 1, True)
    assert after.papers > before.papers
    assert report["notices"][-1].startswith("Not loaded: notes.txt: this is no bibliography")
    assert {file.name: file.notes[0] for file in after.files}["more.jsonl"] == "Read as jsonl."

    spec = writer.client.get("/openapi.json").json
    described = spec["paths"]["/api/v1/jobs/{id}"]["get"]["responses"]["200"]["content"]["application/json"]
    jsonschema_rs.validate(described["schema"] | {"components": spec["components"]}, report)


def test_a_job_that_is_cancelled_killed_or_fails_loses_nothing(writer, trained, more):
    def answers():
        return trained.recommend(ASKER).collaborators, trained.overview()

    before, load = answers(), writer.upload(**{"more.jsonl": more})
    writer.freeze(load, "Writing the graph")
    assert "Under way" in writer.client.get("/data").text
    writer.start(f"jobs/{load}/cancellation")
    assert writer.end(load)["state"] == "cancelled"
    failed = writer.end(writer.upload(**{"empty.ris": b""}))  # It waits for the repair.
    assert (failed["state"], failed["error"]) == (
        "failed",
        "empty.ris: the file is empty. Export or download it again.",
    )
    page = writer.client.get(f"/job?id={failed['id']}").text
    assert ("Choose another file" in page, "Try it again" in page) == (True, False)
    assert (answers(), trained.notices()) == (before, [])

    writer.freeze(load := writer.start(f"jobs/{load}/retry"), "Writing the graph").kill()
    writer.restart()
    assert "cut short" in writer.end(load)["error"]
    assert answers() == before
    assert "Put them back as they were" in writer.client.get("/").text
    assert writer.end(writer.start(f"jobs/{load}/retry"))["state"] == "done"

    before = answers()
    for step in ("Learning each domain's topics", "Writing the model"):
        writer.freeze(training := writer.start("training"), step).kill()
        assert writer.end(training)["state"] == "failed"
        assert answers() == before
    assert "Train it again" in writer.client.get("/team").text
