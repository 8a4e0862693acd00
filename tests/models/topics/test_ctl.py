import subprocess
import sys
import threading
import tracemalloc
from dataclasses import fields, replace
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import issparse

from interfield.errors import InterfieldError
from interfield.limits import LARGEST_TEAM
from interfield.models.parallel import Parallel
from interfield.models.topics import ctl, sampling
from interfield.models.topics.ctl import fit_ctl
from interfield.models.topics.model import TopicSettings
from interfield.models.topics.pairs import cross_home_pairs
from tests.models.topics.corpora import THEMES, Paper, authors_of, documents_of, planted, topic_of, words_of

SETTINGS = TopicSettings(topics=THEMES, iterations=100)
BRIEF = replace(SETTINGS, iterations=6)
BRIDGES = [(0, 4), (5, 7)]
"""Domain 1 works with domains 0 and 2, which never meet. Domain 3 works with nobody."""


@pytest.fixture(scope="module")
def documents():
    return documents_of(*planted(4, BRIDGES))


@pytest.fixture(scope="module")
def model(documents):
    return fit_ctl(documents, SETTINGS)


def contents(model):
    values = {field.name: getattr(model, field.name) for field in fields(model)}
    return {name: (value.toarray() if issparse(value) else value).tolist() for name, value in values.items()}


def test_planted_topics_are_recovered_each_in_its_domain(model):
    words = model.words.toarray()
    for theme in range(4 * THEMES):
        topic = topic_of(model, theme)
        found = words[topic, words_of(theme)].sum()
        assert found > 0.97 * words[topic].sum()
        assert found > 0.97 * words[:, words_of(theme)].sum()
        assert model.domains[topic] == theme // THEMES
        assert model.home_interests.toarray()[authors_of(theme), topic].min() > 0.95


def test_every_word_is_counted_once(documents, model):
    assert model.words.sum(axis=0).tolist() == documents.words.sum(axis=0).tolist()


def test_a_paper_is_about_the_themes_of_its_words(documents, model):
    words, about = documents.words.toarray(), model.about.toarray()
    for theme in range(4 * THEMES):
        shares = words[:, words_of(theme)].sum(axis=1) / words.sum(axis=1)
        assert about[:, topic_of(model, theme)] == pytest.approx(shares, abs=0.1)


def test_planted_collaboration_topics_are_recovered(model):
    assert set(np.flatnonzero(model.collaborative)) == {topic_of(model, theme) for theme in np.ravel(BRIDGES)}


@pytest.mark.parametrize(("joint", "people", "met"), [(9, 4, False), (30, 2, False), (10, 3, True)])
def test_topics_are_aligned_only_where_enough_papers_and_people_join_the_domains(joint, people, met):
    papers, homes = planted(3, [(0, 4)])
    words = [*words_of(5), *words_of(7)]
    papers += [Paper([authors_of(5)[n % 4], authors_of(7)[n % people]], words) for n in range(joint)]
    model = fit_ctl(documents_of(papers, homes), SETTINGS)

    aligned = {tuple(model.domains[list(pair)]) for pair in zip(*model.alignment.nonzero(), strict=True)}
    assert aligned == ({(0, 1), (1, 2)} if met else {(0, 1)})
    assert model.collaborative[model.domains == 2].any() == met


def test_only_the_topics_of_a_bridge_are_aligned(model):
    expected = {(topic_of(model, one), topic_of(model, other)) for one, other in BRIDGES}
    assert set(zip(*model.alignment.nonzero(), strict=True)) == expected


def test_smoothing_gives_authors_the_topic_of_their_partners(model):
    partners_topic = topic_of(model, 4)
    assert model.interests.toarray()[authors_of(0), partners_topic].min() > 0.05
    assert not model.interests.toarray()[authors_of(1), partners_topic].any()
    assert not model.home_interests.toarray()[authors_of(0), partners_topic].any()


def test_reach_counts_each_coauthor_from_another_home_once(documents, model):
    met = (documents.authors.T @ documents.authors).toarray() > 0
    abroad = met & (documents.homes[:, None] != documents.homes)
    expected = model.home_interests.toarray().T @ abroad @ np.eye(4)[documents.homes]
    assert expected.any()
    assert model.reach.toarray() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_on_a_small_corpus_a_seed_gives_one_model_whatever_the_workers(documents, workers):
    expected = contents(fit_ctl(documents, BRIEF, seed=5))
    assert contents(fit_ctl(documents, BRIEF, seed=5, parallel=Parallel(workers))) == expected


def test_another_seed_gives_another_model(documents):
    assert contents(fit_ctl(documents, BRIEF, seed=5)) != contents(fit_ctl(documents, BRIEF, seed=6))


def test_cutting_a_sweep_into_calls_changes_nothing(documents, monkeypatch):
    expected = contents(fit_ctl(documents, BRIEF))
    monkeypatch.setattr(sampling, "WORDS_PER_CALL", 5)
    assert contents(fit_ctl(documents, BRIEF)) == expected


def test_an_author_whose_papers_are_all_collaborated_gets_interests():
    papers, homes = planted(2)
    newcomer = len(homes)
    papers += [Paper([authors_of(4)[0], newcomer], [*words_of(1), *words_of(4)])] * 3
    model = fit_ctl(documents_of(papers, [*homes, 0]), SETTINGS)

    assert model.home_interests[[newcomer]].nnz == 0
    assert set(model.interests[[newcomer]].indices) == {topic_of(model, 1), topic_of(model, 4)}


def test_a_domain_whose_papers_are_all_collaborated_learns_its_topics_in_stage_two():
    papers, homes = planted(1)
    papers += [Paper([n % 3, len(homes) + n % 3], [*words_of(0), *words_of(3)]) for n in range(10)]
    model = fit_ctl(documents_of(papers, [*homes, 1, 1, 1]), SETTINGS)

    assert model.domains[topic_of(model, 3)] == 1
    assert model.collaborative[topic_of(model, 3)]


def test_a_corpus_may_hold_collaborated_papers_only():
    model = fit_ctl(documents_of([Paper([0, 1], [0, 1, 1])] * 2, [0, 1]), BRIEF)

    assert model.words.sum(axis=0).tolist() == [2, 4]
    assert model.home_interests.nnz == 0
    assert model.interests.sum(axis=1) == pytest.approx([1, 1], abs=0.1)


@pytest.mark.parametrize("domains", [1, 2])
def test_without_collaborated_papers_there_are_topics_and_no_collaboration(domains):
    model = fit_ctl(documents_of(*planted(domains)), SETTINGS)

    assert len({topic_of(model, theme) for theme in range(domains * THEMES)}) == domains * THEMES
    assert not model.collaborative.any()
    assert model.alignment.shape == (domains * THEMES, domains * THEMES)
    assert model.alignment.nnz == model.reach.nnz == 0
    assert (model.interests != model.home_interests).nnz == 0


def test_a_domain_that_is_nobodys_home_has_no_topics():
    papers, homes = planted(2, [(0, 4)])
    model = fit_ctl(documents_of(papers, [2 * home + 1 for home in homes], domains=5), SETTINGS)

    assert model.domains.tolist() == [1] * THEMES + [3] * THEMES
    assert model.reach.shape == (2 * THEMES, 5)
    assert model.alignment[topic_of(model, 0), topic_of(model, 4)] > 0


def test_papers_with_no_words_or_no_authors_are_about_nothing():
    papers, homes = planted(2, [(0, 4)])
    silent = len(homes)
    papers = [Paper([silent], [], 0), Paper([0, silent], []), Paper([], [0, 1]), *papers, Paper([0, 12], [])]
    model = fit_ctl(documents_of(papers, [*homes, 1]), BRIEF)

    assert np.flatnonzero(model.about.sum(axis=1) == 0).tolist() == [0, 1, 2, len(papers) - 1]
    assert np.flatnonzero(model.interests.sum(axis=1) == 0).tolist() == [silent]


@pytest.mark.parametrize("vocabulary", [0, 3])
def test_a_corpus_with_no_words_gives_an_empty_model(vocabulary):
    documents = documents_of([Paper([0], []), Paper([0, 1], [])], [0, 1], vocabulary=vocabulary)
    model = fit_ctl(documents, TopicSettings())

    assert model.words.shape == (2, vocabulary)
    assert model.words.nnz == model.interests.nnz == model.about.nnz == model.alignment.nnz == 0


def test_a_paper_of_a_thousand_authors_stays_cheap():
    papers, homes = planted(2)
    crowd = np.arange(len(homes), len(homes) + 1_000)
    documents = documents_of([*papers, Paper(crowd, words_of(0))], [*homes, *crowd % 2])
    fit_ctl(documents_of(*planted(2, [(0, 4)])), BRIEF)  # Compiles, which must not be counted.

    tracemalloc.start()
    try:
        model = fit_ctl(documents, SETTINGS)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < 250_000 * 4, "its pairs must not cost even one number each"
    assert model.about[len(papers), topic_of(model, 0)] > 0.8
    assert model.interests[crowd].sum(axis=1).min() > 0.8


def test_pairs_join_different_homes_in_teams_up_to_the_largest():
    teams = [[0, 1, 2], [0, 2], range(LARGEST_TEAM + 1), [1, 2], range(LARGEST_TEAM)]
    homes = [0, 1] + [0] * (LARGEST_TEAM - 1)
    pairs = cross_home_pairs(documents_of([Paper(team, [0]) for team in teams], homes))

    found = [pairs.authors[pairs.of_papers[first:last]].tolist() for first, last in pairwise(pairs.starts)]
    assert found[:4] == [[[0, 1], [1, 2]], [], [], [[1, 2]]]
    assert len(found[4]) == len(pairs.authors) == LARGEST_TEAM - 1


def test_a_larger_domain_gets_more_topics_unless_told():
    documents = documents_of([Paper([0], [0])] * 100 + [Paper([1], [1])] * 4, [0, 1])
    assert np.bincount(fit_ctl(documents, replace(BRIEF, topics=None)).domains).tolist() == [6, 1]


@pytest.mark.parametrize("workers", [1, 2])
def test_progress_counts_every_sweep_and_shows_a_rising_log_likelihood(documents, workers):
    tasks = {}

    def progress(task, done, total, note=""):
        assert threading.current_thread() is threading.main_thread()
        tasks.setdefault(task, []).append((done, total, float(note.split()[1])))

    fit_ctl(documents, SETTINGS, parallel=Parallel(workers), progress=progress)

    assert list(tasks) == ["Learning each domain's topics", "Learning collaboration topics"]
    for reports in tasks.values():
        assert [report[:2] for report in reports] == [(done, 100) for done in range(101)]
    likelihoods = np.array([report[2] for report in tasks["Learning each domain's topics"]])
    assert likelihoods[-1] > likelihoods[1] + 1
    assert np.diff(likelihoods).min() > -0.05
    assert likelihoods[-1] == pytest.approx(-np.log(len(words_of(0))), abs=0.4)


def test_an_interruption_stops_every_worker(documents):
    def interrupt(task, done, total, note=""):
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        fit_ctl(documents, replace(SETTINGS, iterations=1_000_000), parallel=Parallel(2), progress=interrupt)
    assert threading.active_count() == before


def test_a_workers_error_reaches_the_caller(documents, monkeypatch):
    def fail(setup, report):
        raise MemoryError

    monkeypatch.setattr(ctl, "fit_act", fail)
    with pytest.raises(MemoryError):
        fit_ctl(documents, BRIEF, parallel=Parallel(2))


def test_a_bad_seed_or_number_of_workers_is_refused(documents):
    with pytest.raises(InterfieldError, match="seed is -1"):
        fit_ctl(documents, BRIEF, seed=-1)
    with pytest.raises(InterfieldError, match="workers is 0"):
        Parallel(0)


def test_a_corpus_with_no_authors_is_refused():
    with pytest.raises(InterfieldError, match="No paper has an author"):
        fit_ctl(documents_of([Paper([], [0])], [], domains=1), BRIEF)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("topics", 0),
        ("topics", 2.5),
        ("iterations", True),
        ("topic_prior", 0),
        ("word_prior", float("nan")),
        ("venue_weight", 1.5),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value):
    with pytest.raises(InterfieldError, match=f"{name} is {value}. Give a"):
        TopicSettings(**{name: value})


def test_the_papers_preset():
    settings = TopicSettings.paper(100)
    assert (settings.topics, settings.topic_prior, settings.venue_weight) == (100, 0.5, 1)
    with pytest.raises(InterfieldError, match="topics is 0"):
        TopicSettings.paper(0)


def test_reading_a_model_does_not_import_numba():
    code = "import sys, interfield.models.topics.model; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
