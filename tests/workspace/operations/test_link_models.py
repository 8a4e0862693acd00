import json
import re
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from interfield.cli.links import links as commands
from interfield.cli.links import print_labels
from interfield.errors import InterfieldError
from interfield.evaluation.links import scores, split
from interfield.io.files import File
from interfield.loaders.link_records import link_record, read_links
from interfield.models.links.training import train
from interfield.schema.records import Link, Page
from interfield.workspace.operations.link_models import (
    evaluate_links,
    label_links,
    label_records,
    train_links,
)
from interfield.workspace.store.link_model_files import DEFAULT_MODEL, open_model
from tests.models.links.planted import planted_links

LINKS = planted_links(120)


def write(path, links, encoding="utf-8", end="\n"):
    lines = (json.dumps(link_record(link), ensure_ascii=False) + end for link in links)
    path.write_bytes("".join(lines).encode(encoding))
    return path


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "links.jsonl", LINKS)


@pytest.fixture
def model(tmp_path, file):
    train_links(file, out=tmp_path / "mine", method="svm")
    return tmp_path / "mine"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_links_come_back_as_they_were_written(tmp_path, encoding):
    links = [*LINKS[:3], Link("é", Page("a", "Gödel", "An abstract."), Page("b"), section="Intro")]
    assert read_links(File(write(tmp_path / "links", links, encoding, "\r\n"))) == links


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no links in it"),
        ("id,context\n", "line 1: not valid JSON"),
        ('{"title": "A paper"}\n', "line 1: this is not a link"),
        ('{"context": "a"}\n{"context": ["b"]}\n', 'line 2: "context" should be text'),
        ('{"context": "a", "grade": "high"}\n', 'weak, middle or strong, not "high"'),
    ],
)
def test_a_bad_file_of_links_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(InterfieldError, match=message):
        label_links(tmp_path / "bad")


@pytest.mark.parametrize("method", ["hprbm", "svm-lda"])
def test_a_saved_model_answers_as_it_did(tmp_path, file, method):
    report = train_links(file, out=tmp_path / "new" / "model", method=method)
    trained = train(LINKS, method)
    assert report.model == trained.id == open_model(tmp_path / "new" / "model").id
    assert label_links(file, tmp_path / "new" / "model") == trained.label(LINKS)
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["model"]


def test_records_are_labelled_as_their_file_is(file, model):
    assert label_records(list(map(link_record, LINKS)), model) == label_links(file, model)
    with pytest.raises(InterfieldError, match='Link 2: "context" should be text'):
        label_records([{"context": "a"}, {"context": ["b"]}], model)


def test_a_damaged_model_is_refused_by_name(model):
    whole = model.read_bytes()
    for content in (b"", b"some text", whole[:-40], whole[:900] + bytes(200) + whole[1100:]):
        model.write_bytes(content)
        with pytest.raises(InterfieldError, match=f"{re.escape(str(model))}: .*damaged"):
            open_model(model)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "newer Interfield.*format 99"),
        ({"member0.bias": np.ones(7)}, "damaged"),
        ({"head": [{}]}, "damaged"),
    ],
)
def test_another_version_changed_weights_and_pickles_are_refused(model, change, message):
    with np.load(model) as arrays:
        changed = dict(arrays) | change
    with model.open("wb") as stream:
        np.savez(stream, **changed)
    with pytest.raises(InterfieldError, match=f"mine: .*{message}"):
        open_model(model)


def test_training_refuses_what_it_cannot_do_and_harms_no_file(file, model):
    before = file.read_bytes(), model.read_bytes()
    for options, message in [
        ({"out": file}, "holds the training links"),
        ({"out": file.parent}, "is a folder"),
        ({"out": file / "model", "method": "svm"}, "cannot be written"),
        ({"out": model, "method": "bert"}, "Choose from svm, "),
        ({"out": model, "seed": -1}, "seed must be"),
    ]:
        with pytest.raises(InterfieldError, match=message):
            train_links(file, **options)
    assert (file.read_bytes(), model.read_bytes()) == before


def test_the_default_model_reads_contexts_as_extraction_gives_them():
    def mention(context, section):
        return Link("c", Page(), Page(), context, section)

    used = mention(
        "Cells were fixed [2]. We aligned the reads using the method of [[link]]. It", "2.1 Methods"
    )
    agrees = mention("Our results are consistent with those of [[link]] and Li (2003).", "4 DISCUSSION")
    passing = mention("Malaria is a major cause of death (Smith et al., 2007; [[link]]).", "Introduction")
    default = open_model()
    assert [label.category for label in default.label([used, agrees, passing])] == [
        "drill_down",
        "similar",
        "other",
    ]
    edges = [[passing, passing, used, passing], [passing, mention("", "")]]
    assert [label.category for label in default.label_edges(edges)] == ["drill_down", "other"]
    assert DEFAULT_MODEL.stat().st_size < 5e6


def test_a_link_with_no_context_gets_only_its_divergence(tmp_path, model, capsys):
    print_labels(
        write(tmp_path / "two", [LINKS[0], replace(LINKS[1], context=" [[link]] ")]), model, json=True
    )
    printed = capsys.readouterr()
    full, bare = map(json.loads, printed.out.splitlines())
    assert list(full) == [
        "id",
        "category",
        "probabilities",
        "influence",
        "grade",
        "divergence",
        "learned_influence",
    ]
    assert list(bare) == ["id", "divergence"]
    assert "weak evidence" in printed.err


def test_folds_hide_each_link_once_and_keep_a_source_on_one_side():
    splits = list(split(LINKS))
    assert sorted(link.id for _, hidden in splits for link in hidden) == sorted(link.id for link in LINKS)
    for seen, hidden in splits:
        assert {link.source.id for link in seen}.isdisjoint(link.source.id for link in hidden)


def test_scores_by_hand():
    found = scores("m", ["a", "a", "a", "b", ""], ["a", "a", "b", "b", "a"])
    assert (found.macro_f1, found.accuracy) == (73.33, 75)
    assert (found.classes["b"].precision, found.classes["b"].recall) == (50, 100)


def test_evaluation_says_what_it_lacks(tmp_path):
    with pytest.raises(InterfieldError, match=r"at least 5 are needed.*come from 3"):
        evaluate_links(write(tmp_path / "few", LINKS[:18]))
    with pytest.raises(InterfieldError, match='"rare" has 0 links left, and 5 are needed'):
        evaluate_links(write(tmp_path / "rare", LINKS + [replace(LINKS[0], category="rare")] * 5))


def test_the_commands_train_and_evaluate(tmp_path, file):
    def run(*arguments):
        return (
            CliRunner()
            .invoke(commands, [*map(str, arguments), "--method", "svm"], catch_exceptions=False)
            .stdout
        )

    assert "Trained svm on 120 links" in run("train", file, "--out", tmp_path / "model")
    report = json.loads(run("evaluate", file, "--json"))
    assert report["categories"][0]["macro_f1"] > 90
    assert [row["method"] for row in report["grades"]] == ["svm", "divergence", "cosine"]
    assert re.search(r"drill_down +100 +100 +100", run("evaluate", file))
