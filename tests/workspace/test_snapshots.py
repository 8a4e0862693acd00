"""Readers do not wait for each other, and a writer never costs them their answer."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from interfield import Query, Workspace
from interfield.loaders.sample import ASKER, TARGET

PATIENCE = 60


def test_a_slow_reader_holds_up_no_other(trained):
    entered, release = threading.Event(), threading.Event()

    def slow(now):
        entered.set()
        return release.wait(PATIENCE) and now.corpus

    with ThreadPoolExecutor(2) as pool:
        held = pool.submit(trained._snapshots.read, slow)
        assert entered.wait(PATIENCE)
        assert trained.recommend(ASKER, target=TARGET).collaborators
        assert not held.done()
        release.set()
        assert held.result()


def test_a_reader_with_an_old_state_does_not_put_back_an_old_snapshot(trained, sample, monkeypatch):
    snapshots, read_state = trained._snapshots, trained._connection.state
    newer = []

    def overtaken():
        monkeypatch.undo()
        old = read_state()
        trained.train(**sample.training | {"seed": 2})
        newer.append(snapshots.read(lambda now: now))
        return old

    monkeypatch.setattr(trained._connection, "state", overtaken)
    assert [snapshots.read(lambda now: now)] == newer


@pytest.mark.parametrize("engine", ["python", "cypher"])
def test_a_batch_ends_with_the_model_that_it_began_with(engine, trained, sample):
    query = Query(author=ASKER, target=TARGET, method="ctl", engine=engine)
    (before,) = trained.recommend_all([query])
    answers = trained.recommend_all([query])
    trained.train(**sample.training | {"seed": 2, "topics": 3})
    trained.recommend(**vars(query))  # The server forgets the old model's projection.
    (after,) = answers
    assert [p.id for p in after.collaborators] == [p.id for p in before.collaborators]


def test_readers_get_whole_answers_while_models_are_swapped(trained, sample, server, tmp_path):
    done = threading.Event()

    def read(engine):
        sizes = set()
        while not done.is_set():
            assert trained.recommend(ASKER, target=TARGET, engine=engine).collaborators
            assert trained.career(ASKER).interests
            sizes.add(len(trained.topics(TARGET)))
        return sizes

    with ThreadPoolExecutor(2) as pool, Workspace(tmp_path, address=server) as writer:
        readers = [pool.submit(read, engine) for engine in ("python", "cypher")]
        try:
            for topics in (3, 4, 5):
                writer.train(**sample.training | {"topics": topics})
        finally:
            done.set()
        seen = set().union(*(reader.result() for reader in readers))
    assert {5} < seen <= {3, 4, 5}


def test_a_models_settings_are_enough_to_train_it_again(trained, cypher):
    model = trained.train(topics=4, iterations=20, seed=7, workers=3, as_published=True, encoder="none").model
    (row,) = cypher("MATCH (model:Model {id: $id}) RETURN model.settings AS settings", id=model)
    settings = json.loads(row["settings"])
    options = {
        name: settings[name]
        for name in ("topics", "iterations", "seed", "workers", "as_published", "encoder")
    }
    assert options["workers"] == 3
    assert trained.train(**options).model == model


def test_answering_imports_no_training_code_and_no_loaders():
    slow = {"numba", "sklearn", "interfield.loaders", "interfield.resolution", "interfield.models.training"}
    code = f"import sys, interfield.cli; sys.exit(bool({slow} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
