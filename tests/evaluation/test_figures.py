"""``figures``: its tables agree with ``evaluate`` and with each other."""

import csv
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array

from interfield import Paper, Person, Workspace
from interfield.corpus.corpus import Corpus
from interfield.evaluation.experiments import topic_pairs
from interfield.evaluation.tasks import DomainPair
from interfield.loaders.sample import TARGET, sample_papers
from interfield.resolution.bibliography import merge

pytestmark = pytest.mark.slow

NAMES = {"trend", "topic-pairs", "sensitivity", "convergence", "all-collaborations", "new-collaborations"}
ODD_NAME = r"=$\odd$"
QUICK = {"targets": [ODD_NAME], "split": 2020, "topics": 5, "iterations": 10}


@pytest.fixture(scope="module")
def file(jsonl):
    """Enough papers for fields to have met by the split. One field's name is a formula to a spreadsheet."""
    return jsonl(
        replace(p, domains=tuple(ODD_NAME if name == TARGET else name for name in p.domains))
        for p in sample_papers(600)
    )


@pytest.fixture(scope="module")
def folder(file, tmp_path_factory):
    out = tmp_path_factory.mktemp("figures") / "not yet there"
    Workspace(out.parent).figures(file, out=out, **QUICK)
    return out


def table(folder, name, **wanted):
    with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return [row for row in csv.DictReader(sheet) if wanted.items() <= row.items()]


def test_each_table_has_its_plot(folder):
    assert {path.name for path in folder.iterdir()} == {
        f"{n}.{end}" for n in NAMES for end in ("csv", "png", "svg")
    }
    assert all(path.read_bytes().startswith(b"\x89PNG") for path in folder.glob("*.png"))


def test_a_domains_name_is_no_formula(folder):
    assert {row["target"] for row in table(folder, "trend")} == {f"'{ODD_NAME}"}


@pytest.mark.parametrize("task", ["all", "new"])
def test_the_methods_score_as_in_evaluate(folder, file, task):
    report = Workspace(folder.parent).evaluate(file, tasks=[task], methods=["hybrid", "ctl"], **QUICK)
    for score in (score for score in report.scores if score.target is None):
        (row,) = table(folder, f"{task}-collaborations", method=score.method, target="")
        assert {name: float(row[name]) for name in score.metrics} == score.metrics


def test_each_sweep_passes_through_ctl_as_it_is(folder):
    (ctl,) = table(folder, "all-collaborations", method="ctl", target="")
    for setting, value in [("topics", "5"), ("topic_prior", "0.1"), ("restart_probability", "0.15")]:
        swept = {row["value"]: row["MAP"] for row in table(folder, "sensitivity", setting=setting, target="")}
        assert swept[value] == ctl["MAP"]
        assert len(set(swept.values())) > 1
    first, *_, last = (float(row["MAP"]) for row in table(folder, "convergence", method="ctl"))
    assert first != last == pytest.approx(float(ctl["MAP"]), abs=0.3)


def test_a_folder_that_cannot_be_made_is_named_before_training(cli, sample):
    outcome = cli("figures", sample.file, "--out", sample.file)
    assert outcome.status == 1
    assert "cannot be written" in outcome.err
    assert "Training" not in outcome.err


def test_topic_pairs_join_the_main_home_topics_of_coauthors():
    teams = {"Art": ["a", "a", "b", "b", "ax", "ay", "bx"], "Math": ["x", "x", "x", "y", "y"]}
    papers = [
        Paper("Title", tuple(Person(name, name) for name in team), f"{domain}{n}", domains=(domain,))
        for domain in teams
        for n, team in enumerate(teams[domain])
    ]
    # a and b both have the first topic of Art, though a is keener on one of Math. x and y differ.
    interests = csr_array([[0.3, 0.1, 0.6, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    model = SimpleNamespace(interests=interests, domains=np.array([0, 0, 1, 1]))
    (found,) = topic_pairs(Corpus.of(merge(papers)), model, 2, [DomainPair("Art", "Math")], seed=0)
    assert (found.coauthor_pairs, found.topic_pairs, found.percent) == (3, 4, 50)
