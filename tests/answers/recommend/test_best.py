"""The learned ranker: its fitting, its check on itself, and what it may know of the hidden years."""

from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from interfield import Query
from interfield.corpus.corpus import Corpus
from interfield.loaders.sample import sample_papers
from interfield.models.encoder.space import Space
from interfield.models.ranker.examples import TrainingExample, first_hidden_year
from interfield.models.ranker.rankers import Ranker, Rankers
from interfield.models.ranker.training import (
    EXPERTS,
    FEWEST_QUERIES,
    Objective,
    checked_ranker,
    fit,
    metrics,
    train_rankers,
)
from interfield.models.topics.model import TopicSettings
from interfield.models.training import train_topics
from interfield.progress import silent
from tests.answers.recommend.planted import corpus_of, ids, paper, recommender_of, two_fields

NAMES = ["signal", "noise", "constant"]


def examples(count, plain="noise", seed=0):
    """The candidate with the most ``signal`` is the answer."""
    random = np.random.default_rng(seed)
    made = []
    for asker in range(count):
        features = {
            "signal": random.normal(size=30),
            "noise": random.normal(size=30),
            "constant": np.ones(30),
        }
        made.append(
            TrainingExample(
                asker, features, features[plain], features["signal"] == features["signal"].max(), 1
            )
        )
    return made


def test_the_gradient_is_that_of_the_loss():
    random = np.random.default_rng(0)
    objective = Objective(examples(20), NAMES, random)
    point = random.normal(0, 0.5, (EXPERTS + 1) * len(NAMES) + EXPERTS)
    assert objective(point)[1] == pytest.approx(approx_fprime(point, lambda p: objective(p)[0]), abs=1e-4)


def test_a_planted_signal_is_learned_and_a_constant_gets_no_weight():
    weights = fit(examples(200), NAMES, np.random.default_rng(0))
    precisions = [metrics(new, Ranker(weights).shares(new.features))[0] for new in examples(50, seed=1)]
    assert np.mean(precisions) > 0.95
    assert weights["constant"] == [0] * EXPERTS


@pytest.mark.parametrize(("plain", "used"), [("noise", True), ("signal", False)])
def test_the_ranker_answers_only_if_it_beats_the_plain_score(plain, used):
    ranker = checked_ranker(examples(FEWEST_QUERIES, plain), 2020, np.random.default_rng(0))
    assert ranker.check.used == bool(ranker.weights) == used
    assert (ranker.check.learned_map > ranker.check.plain_map) == used
    assert (ranker.check.hidden_from, ranker.check.queries) == (2020, FEWEST_QUERIES)


def test_a_small_corpus_is_answered_by_the_walk():
    recommender = recommender_of(two_fields())
    assert recommender.context.rankers == Rankers()
    assert ids(recommender.answer(Query(author="ann", target="Computing")))[0] == "sam"


def test_marks_count_the_answers_that_were_no_candidates():
    example = TrainingExample(0, {}, np.zeros(3), np.array([False, True, True]), answers=4)
    precision, recall, _ = metrics(example, np.array([2.0, 3.0, 1.0]))
    assert (precision, recall) == pytest.approx(((1 + 2 / 3) / 4, 2 / 4))


@pytest.mark.slow
def test_rankers_learn_from_topics_of_the_past_alone_and_the_seed_decides_them():
    corpus, seen = corpus_of(sample_papers(2500)), []

    def topics_of(past):
        seen.append(past.years.max())
        return train_topics(past, TopicSettings(4, iterations=10), seed=0)

    first, again = (train_rankers(corpus, Space(), topics_of, 0, silent) for _ in range(2))
    assert seen == [first_hidden_year(corpus) - 1] * 2
    assert first.people.check.queries >= FEWEST_QUERIES
    assert first == again


@pytest.mark.parametrize(("years", "hidden"), [(range(2000, 2021), 2018), ([2018, 2019, 2019, 2020], 2020)])
def test_three_years_are_hidden_unless_they_are_half_of_the_corpus(years, hidden):
    assert (
        first_hidden_year(corpus_of([paper("a", year=y, id=f"p{n}") for n, y in enumerate(years)])) == hidden
    )


def test_the_past_of_a_corpus_is_the_corpus_of_its_early_papers():
    early = [
        paper("cat ann", "Heart rhythm", 2000, "Medicine", "p1"),
        replace(paper("dan cat", "Rhythm signals", 2001, "Medicine", "p3"), references=("p1", "p2")),
    ]
    past, places = corpus_of([*early, paper("bob ann", "Heart signals", 2002, "Medicine", "p2")]).before(2002)
    assert places.tolist() == [0, 2, 3]
    for field in fields(Corpus):
        ours, theirs = (getattr(corpus, field.name) for corpus in (past, corpus_of(early)))
        np.testing.assert_equal(*(plain(value) for value in (ours, theirs)), err_msg=field.name)


def plain(value):
    if is_dataclass(value):
        return [plain(part) for part in vars(value).values()]
    return value.toarray() if hasattr(value, "toarray") else value


def test_words_side_by_side_show_a_phrase_better_than_words_apart():
    recommender = recommender_of(
        [paper("abe", "Rendering a large medical volume"), paper("zoe", "Large medical volume rendering")]
    )
    assert ids(recommender.answer(Query(keywords="volume rendering"))) == ["zoe", "abe"]
