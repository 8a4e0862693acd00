"""A real Dask scheduler, with workers that are processes of their own."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace

import distributed
import numpy as np
import psutil
import pytest

from interfield import Cluster, Query, UnavailableError
from interfield.corpus.corpus import Corpus
from interfield.corpus.packing import pack
from interfield.loaders.sample import ASKER, TARGET, sample_papers
from interfield.models.parallel import Parallel
from interfield.models.topics import shards
from interfield.models.topics.model import TopicSettings
from interfield.models.training import train
from interfield.progress import silent
from interfield.resolution.bibliography import merge
from interfield.workspace.operations.loading import corpus_of, read_files
from interfield.workspace.store.snapshot import Snapshot

QUIET = ["--host", "127.0.0.1", "--no-dashboard"]


@dataclass
class Dask:
    address: str
    scheduler: subprocess.Popen
    client: distributed.Client


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """Two workers, of one thread each. The last tests of this file kill one, and then the scheduler."""
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:

        def launch(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *QUIET, "--dashboard-address", "127.0.0.1:0"]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        scheduler = launch("scheduler", "--port", "0", "--scheduler-file", file)
        address = json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]
        for _ in range(2):
            launch("worker", address, "--nthreads", "1", "--no-nanny")
        client = stack.enter_context(distributed.Client(address, timeout=5, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield Dask(address, scheduler, client)


def jobs_done(dask):
    return sum(dask.client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_a_batch_is_answered_as_it_is_locally(dask, cli, sample, jsonl):
    people = sorted({person.id for paper in sample.papers[:100] for person in paper.authors})
    odd = [{"text": "qqqq"}, {"author": "Nobody Known"}]
    requests = jsonl([*({"author": id} for id in people[:40]), *odd])
    command = ["batch", requests, "--corpus", jsonl(sample.papers[:100]), "--iterations=20", "--reasons"]

    before, there, here = jobs_done(dask), cli(*command, "--scheduler", dask.address), cli(*command)

    assert there.json == here.json
    assert [bool(line.get("collaborators")) for line in there.json] == [True] * 40 + [False] * 2
    assert jobs_done(dask) - before >= 6


def test_an_evaluation_scores_as_it_does_locally(dask, cli, sample):
    command = ["evaluate", sample.file, "--iterations=10", "--method=ctl", "--task=all", "--json"]

    before, there = jobs_done(dask), cli(*command, "--scheduler", dask.address)

    assert there.json == cli(*command).json
    assert there.json[0]["scores"]
    assert jobs_done(dask) > before


def test_what_needs_the_database_is_answered_beside_it(dask, trained):
    queries = [Query(author=ASKER, target=TARGET, reasons=False)] * 16
    queries += [Query(author=ASKER, target=TARGET, engine=engine) for engine in ("python", "cypher")]

    with Cluster(dask.address) as cluster:
        assert list(trained.recommend_all(queries, executor=cluster)) == list(trained.recommend_all(queries))


def test_files_are_read_as_they_are_locally(dask, sample, jsonl, tmp_path):
    files = [jsonl(sample.papers[half::2]) for half in (0, 1)]
    (tmp_path / "notes.txt").write_text("No bibliography")
    before = jobs_done(dask)
    with Cluster(dask.address) as cluster:
        readings = read_files([*files, tmp_path], None, executor=cluster)

    assert readings == read_files(files, None)
    assert before + 3 <= jobs_done(dask)


def test_a_load_on_the_cluster_gives_the_local_arrays_and_keeps_the_model(dask, trained, sample, jsonl):
    """More citations of a paper change the graph, and nothing that the model has learned from."""
    cited = jsonl([replace(sample.papers[0], cited_by=1_000)])
    revision = trained._connection.state().revision
    with Cluster(dask.address) as cluster:
        trained.load(cited, executor=cluster)

    state = trained._connection.state()
    there = pack(Snapshot(trained._connection, state).corpus)
    assert state.revision != revision
    assert state.model_is_current
    here = pack(corpus_of([sample.file, cited], silent))
    assert all(np.array_equal(array, here[name]) for name, array in there.items())


def test_the_rankers_examples_and_a_shared_sampler_give_the_local_model(dask, monkeypatch):
    monkeypatch.setattr(shards, "WORDS_PER_SHARD", 100)
    corpus, settings = Corpus.of(merge(sample_papers(1_500))), TopicSettings(topics=4, iterations=7)
    with Cluster(dask.address) as cluster:
        there = train(corpus, settings, parallel=Parallel(40, cluster))
        sent = {getattr(task, "func", task).__name__ for task in cluster._sent}

    here = pack(train(corpus, settings, parallel=Parallel(40)))
    assert all(np.array_equal(array, here[name]) for name, array in pack(there).items())
    assert {"_draw", "_listed"} <= sent


def test_an_address_with_no_scheduler_is_refused(cli):
    outcome = cli("train", "--scheduler", "nonsense://127.0.0.1")

    assert outcome.status == 1
    assert "No Dask scheduler answers at nonsense://127.0.0.1" in outcome.err


def test_training_outlives_a_worker_that_is_killed_in_the_middle_of_a_job(dask, trained, sample):
    def busy():
        def pid_if_fitting(dask_worker):
            running = [str(task.key) for task in dask_worker.state.executing]
            return any("_call" in key for key in running) and psutil.Process().pid

        return next(filter(None, dask.client.run(pid_if_fitting).values()), None)

    options = sample.training | {"iterations": 3_000}
    with Cluster(dask.address) as cluster, ThreadPoolExecutor(1) as background:
        training = background.submit(trained.train, **options, executor=cluster)
        psutil.Process(wait_for(busy)).kill()
        model = training.result().model

    assert len(dask.client.nthreads()) == 1
    assert model == trained.train(**options).model


def test_a_scheduler_that_dies_is_reported(dask):
    def lose_a_job():
        with Cluster(dask.address) as cluster:
            task = cluster.submit(time.sleep, 60)
            dask.scheduler.kill()
            task.result(timeout=60)

    with pytest.raises(UnavailableError, match="lost a task"):
        lose_a_job()
