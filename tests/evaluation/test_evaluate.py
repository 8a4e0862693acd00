"""``evaluate`` as a user runs it."""

import gzip
import json
import shlex
import subprocess
import sys
from dataclasses import fields, is_dataclass, replace
from statistics import fmean
from typing import get_args

import numpy as np
import pytest
from scipy.sparse import issparse

from interfield import Person, Workspace
from interfield.loaders.sample import sample_papers
from interfield.schema.queries import MethodName
from interfield.workspace.operations import evaluation

pytestmark = pytest.mark.slow

SPLIT = 2020
QUICK = {"split": SPLIT, "topics": 4, "iterations": 10, "encoder": "none"}
FLAGS = [f"--{name}={value}" for name, value in QUICK.items()]


def plain(value):
    """Nested lists, which compare with ==."""
    if is_dataclass(value):
        return [plain(getattr(value, field.name)) for field in fields(value)]
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    value = value.toarray() if issparse(value) else value
    return (value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value


def test_nothing_from_the_hidden_years_reaches_training(sample, jsonl, monkeypatch, tmp_path):
    trained, train = [], evaluation.train

    def watched(corpus, *arguments, **options):
        model = train(corpus, *arguments, **options)
        trained.append(plain([corpus, model]))
        return model

    def evaluate(change, hidden):
        papers = [change(paper) if (paper.year >= SPLIT) == hidden else paper for paper in sample.papers]
        return Workspace(tmp_path).evaluate(jsonl(papers), tasks=["all"], methods=["best"], **QUICK)

    def rewrite(paper):
        first = sample.papers[0]
        return replace(
            paper,
            title=f"Zebras {first.title}",
            abstract="Unheard words",
            authors=(*paper.authors[1:], first.authors[0], Person("Nova Stranger", "a0")),
            venue="Another venue",
            domains=(*paper.domains, "Astrology"),
            references=(first.id,),
        )

    monkeypatch.setattr(evaluation, "train", watched)
    assert evaluate(lambda paper: paper, hidden=True) != evaluate(rewrite, hidden=True)
    evaluate(rewrite, hidden=False)
    untouched, future_altered, past_altered = trained
    assert future_altered == untouched
    assert past_altered != untouched


def test_with_no_options_it_chooses_and_says_what(cli, sample):
    outcome = cli("evaluate", sample.file, "--iterations=10", "--queries=10", "--encoder=none", "--json")
    (report,) = outcome.json
    assert f"Chose to hide the years {report['split']} to 2024" in outcome.err
    assert "For the task new, chose the pairs" in outcome.err
    assert report["training_papers"] + report["hidden_papers"] == len(sample.papers)
    assert {score["task"] for score in report["scores"]} == {"all", "new", "text"}
    assert {score["method"] for score in report["scores"]} == set(get_args(MethodName))


def test_the_mean_is_over_pairs_and_the_gain_over_author_matching(sample, tmp_path):
    scores = Workspace(tmp_path).evaluate(sample.file, tasks=["text"], methods=["content"], **QUICK).scores
    *pairs, mean = (score for score in scores if score.method == "content")
    assert mean.target is None
    assert mean.queries == sum(score.queries for score in pairs)
    assert mean.metrics["MAP"] == pytest.approx(fmean(score.metrics["MAP"] for score in pairs), abs=0.01)
    assert scores[-1].method == "author-matching"
    assert mean.gain == pytest.approx(mean.metrics["MAP"] - scores[-1].metrics["MAP"], abs=0.02)
    assert mean.gain_interval[0] < mean.gain < mean.gain_interval[1]


def test_a_text_with_no_known_word_is_an_empty_answer(sample, jsonl, tmp_path):
    papers = [replace(p, title="Zebras", abstract="") if p.year >= SPLIT else p for p in sample.papers]
    mean = Workspace(tmp_path).evaluate(jsonl(papers), tasks=["text"], methods=["ctl"], **QUICK).scores[-1]
    assert mean.queries > 0
    assert set(mean.metrics.values()) == {0}


def test_the_table_shows_each_metric(cli, sample):
    outcome = cli("evaluate", sample.file, "--task=text", "--method=katz", *FLAGS)
    assert outcome.status == 0
    for shown in ("P@10", "ARHR-20", "95% interval", "katz", "mean of the", "queries)"):
        assert shown in outcome.out


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--task=old", "There is no task 'old'"),
        ("--method=magic", "There is no method 'magic'"),
        ("--queries=0", "queries is 0"),
        ("--workers=0", "workers is 0"),
        ("--end=2019", "before the split"),
    ],
)
def test_a_senseless_option_is_named(cli, sample, option, cause):
    outcome = cli("evaluate", sample.file, *FLAGS, option)
    assert (outcome.status, outcome.out) == (1, "")
    assert cause in outcome.err


def test_the_graph_evaluates_as_its_files_do(trained, sample):
    options = {"methods": ["ctl"], "queries": 20, **QUICK}
    assert trained.evaluate(**options) == trained.evaluate(sample.file, **options)


def test_an_empty_graph_is_named(workspace, cli):
    assert "The database is empty" in cli("evaluate").err


@pytest.mark.parametrize("task", ["all", "new", "text"])
def test_the_outside_scorer_gives_the_same_figures(shared, cli, jsonl, tmp_path, task):
    """The method is Katz, which needs no topics and so lets training be cut short."""
    (file := tmp_path / "papers.jsonl.gz").write_bytes(gzip.compress(jsonl(sample_papers()).read_bytes()))
    pairs = [["Cardiology", "Machine Learning"], ["Machine Learning", "Cardiology"]]
    benchmark = {"file": str(file), "split": 2019, "end": 2024, "pairs": pairs}
    (benchmarks := tmp_path / "benchmarks.json").write_text(json.dumps({"sample": benchmark}))
    options = ["--method=katz", "--topics=1", "--iterations=1", "--encoder=none"]
    batch = (
        shlex.join([sys.executable, "-m", "interfield", "batch", *options]) + " {requests} --corpus {train}"
    )
    scorer = [sys.executable, shared / "tools/score.py", "collaborators", f"--benchmarks={benchmarks}"]
    theirs = subprocess.check_output([*scorer, "sample", task, batch], text=True)

    options += [f"--{name}={benchmark[name]}" for name in ("split", "end")]
    options += [word for source, target in pairs for word in ("--source", source, "--target", target)]
    (report,) = cli("evaluate", file, "--task", task, "--json", *options).json
    ours = next(s for s in report["scores"] if s["target"] is None and s["method"] == "katz")
    assert ours["metrics"] == json.loads(theirs.splitlines()[-1])
    assert ours["metrics"]["MAP"] > 0
