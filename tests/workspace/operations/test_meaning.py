"""The encoder of a training, and its vectors in the graph."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from interfield import NotFoundError, Query, Workspace, train_on_files
from interfield.models.encoder import encoding, hub
from interfield.schema.records import Mention, Reference
from tests.answers.recommend.planted import ids, paper
from tests.faults.story import environment
from tests.search.subjects import papers

QUICK = {"topics": 2, "iterations": 3}
BYTES = "MATCH (:Interfield)-[:HAS_PART]->(part {name: 'vectors'}) RETURN sum(size(part.bytes)) AS bytes"
RECORD = 8 + 384


class Counting(ThreadPoolExecutor):
    """Lists the texts that it encodes, and fails once it has had ``most``."""

    def __init__(self, most=None):
        super().__init__(1)
        self.texts, self._most = [], most

    def submit(self, function, *arguments):
        if getattr(function, "func", None) is encoding.encode:
            if len(self.texts) == self._most:
                return super().submit(sys.exit)
            self.texts += arguments[0]
        return super().submit(function, *arguments)


@pytest.fixture
def loaded(workspace, jsonl):
    workspace.load(jsonl(papers()))
    return workspace


def encoded_by(workspace, **options):
    with Counting() as executor:
        workspace.train(**QUICK, **options, executor=executor)
    return executor.texts


def test_only_new_texts_are_encoded_and_those_that_left_are_erased(loaded, jsonl, cypher):
    assert len(encoded_by(loaded)) == len(papers())
    loaded.load(later := jsonl([paper("nia", "Usutu virus in blackbirds", id="new")]))
    assert ids(loaded.recommend(text="Usutu virus in thrushes"))[0] == "nia"
    assert encoded_by(loaded) == ["Usutu virus in blackbirds"]
    assert encoded_by(loaded, encoder="none") == encoded_by(loaded) == []

    loaded.unload(later)
    assert encoded_by(loaded) == []
    assert cypher(BYTES) == [{"bytes": len(papers()) * RECORD}]
    loaded.forget_author("quy")
    assert cypher(BYTES) == [{"bytes": (len(papers()) - 2) * RECORD}]


def test_a_citations_influence_goes_by_the_vectors_that_training_then_finds(workspace, jsonl):
    said = (Mention("See also [[link]]."),)
    citing = paper("nia", "Bird flu in chickens", id="citing")
    cited = [
        paper("al", "Avian influenza in poultry", id="near"),
        paper("bo", "Medieval tax rolls", id="far"),
    ]
    works = tuple(Reference(one.id, mentions=said) for one in cited)
    workspace.load(jsonl([replace(citing, works_cited=works), *cited, paper("cy", "Tides", id="apart")]))

    influence = {link.target: link.influence for link in workspace.links("citing")}
    assert influence["near"] > influence["far"] + 0.2
    assert encoded_by(workspace) == ["Tides"]


def test_a_run_that_dies_resumes_and_the_graph_answers_as_the_files_do(
    loaded, address, jsonl, tmp_path, monkeypatch
):
    monkeypatch.setattr(encoding, "_MOST_TEXTS", 10)
    with Counting(most=20) as dying, pytest.raises(SystemExit):
        loaded.train(**QUICK, executor=dying)
    assert len(encoded_by(loaded)) == len(papers()) - 20
    queries = [Query(text="bird flu"), Query(author="pia", keywords="choosing between options")]
    with Workspace(tmp_path / "uncached", address=address) as other:
        assert list(other.recommend_all(queries)) == list(train_on_files(jsonl(papers()), **QUICK)(queries))


def test_a_folder_is_kept_as_the_encoder_and_its_loss_leaves_the_words(loaded, address, tmp_path):
    shutil.copytree(hub.folder_of(hub.DEFAULT), folder := tmp_path / "encoder")
    assert loaded.train(**QUICK, encoder=str(folder)).encoder == loaded.train(**QUICK).encoder == str(folder)
    shutil.rmtree(folder)
    asked = run(address, tmp_path, "recommend", "--text", "influenza in poultry")
    assert ("Flo" in asked.stdout, "goes by words alone" in asked.stderr) == (True, True)
    with pytest.raises(NotFoundError, match="is no sentence encoder"):
        loaded.train(encoder=str(tmp_path))


def test_offline_with_nothing_cached_it_trains_by_words_and_says_so(loaded, address, unreachable, tmp_path):
    hub_address = unreachable.uri.replace("bolt", "http")
    offline = {"HF_ENDPOINT": hub_address, "HF_HUB_CACHE": str(tmp_path / "empty"), "NO_PROXY": "127.0.0.1"}
    trained = run(address, tmp_path, "train", "--iterations=2", **offline)
    assert ("cannot be fetched" in trained.stderr, "by their words alone" in trained.stdout) == (True, True)
    assert ids(loaded.recommend(keywords="avian influenza")) == ["flo"]


def test_weakness_terms_and_parts_are_in_the_terminal_and_the_sheet(loaded, cli, tmp_path):
    loaded.train(**QUICK)
    assert "\nWeak match" in cli("recommend", "--text", "The spread of coral bleaching").out
    assert (
        "avian influenza (3 papers)" in cli("recommend", "--text=bird flu", "--csv", tmp_path / "a.csv").out
    )
    assert ",strong,avian influenza" in (tmp_path / "a.csv").read_text(encoding="utf-8")


def run(address, home, *arguments, **variables):
    command = [sys.executable, "-m", "interfield", *arguments]
    settings = environment(address, home / "other") | variables | {"COLUMNS": "500"}
    return subprocess.run(command, env=settings, capture_output=True, text=True, check=True)
