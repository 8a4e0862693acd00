import random
from dataclasses import replace

import numpy as np
import pytest

from interfield.errors import InterfieldError
from interfield.models.links.cues import cues
from interfield.models.links.model import Grades, pool
from interfield.models.links.page_topics import PageTopics, divergences
from interfield.models.links.training import train
from interfield.schema.links import LinkMethod
from interfield.schema.records import Link, Page
from tests.models.links.planted import SUBJECTS, planted_links


def link(context, section=""):
    return Link("c", Page(), Page(), context, section)


def share_right(labels, links, key):
    return np.mean([getattr(a, key) == getattr(b, key) for a, b in zip(labels, links, strict=True)])


@pytest.mark.parametrize("method", LinkMethod)
def test_every_method_recovers_planted_categories_and_grades(method):
    hidden = planted_links(60, seed=1)
    labels = train(planted_links(120), method).label(hidden)
    assert share_right(labels, hidden, "category") > 0.9
    assert share_right(labels, hidden, "grade") > 0.9
    assert [sum(label.probabilities.values()) for label in labels] == pytest.approx([1] * 60, abs=1e-5)


@pytest.mark.parametrize("method", ["hprbm", "svm-lda"])
def test_five_links_each_of_two_categories_with_no_pages_or_grades_are_enough(method):
    links = [
        replace(x, source=Page(), target=Page())
        for x in planted_links(15, graded=False)
        if x.category != "other"
    ]
    labels = train(links, method).label(links)
    assert share_right(labels, links, "category") == 1
    assert {(label.influence, label.grade, label.divergence) for label in labels} == {(None, None, None)}


@pytest.mark.parametrize("method", ["hprbm", "svm-lda", "svm-rbm"])
def test_a_category_that_only_the_target_page_shows_is_learned(method):
    chance = random.Random(0)
    links = [
        Link(
            str(n),
            Page(str(n)),
            Page("", " ".join(chance.sample(SUBJECTS[n % 2], 4))),
            "See [[link]].",
            "",
            "ab"[n % 2],
        )
        for n in range(400)
    ]
    assert share_right(train(links[:300], method).label(links[300:]), links[300:], "category") > 0.95


def test_the_seed_decides_the_model_and_the_order_of_links_does_not():
    links = planted_links(30)
    assert train(links).id == train(links[::-1]).id != train(links, seed=1).id


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ([link("We use [[link]].")], "No link has both.*2 categories.*5 links"),
        (planted_links(30)[::3], 'Every link has the category "other".*2 categories'),
        (planted_links(14), 'at least 5 links, but "similar" has 4'),
    ],
)
def test_too_little_to_learn_from_says_how_much_is_needed(links, message):
    with pytest.raises(InterfieldError, match=message):
        train(links)


def test_citation_styles_give_the_same_wording():
    styles = [
        "[[link]] and not [3]",
        "([[link]]) and not (Smith et al., 2007)",
        "[[[link]], [2]] and not Li (2001)",
    ]
    wordings = [
        {c for c in cues(link(f"We use a parser {s}.")) if not c.startswith("shape:")} for s in styles
    ]
    assert wordings[0] == wordings[1] == wordings[2]
    assert {"we use", "near:parser", "class:we use"} <= wordings[0]


def test_only_the_links_own_sentence_and_the_kind_of_section_count():
    found = cues(link("Unlike most, it rains. We use [[link]]. Cats purr.", "2.1 Materials and methods"))
    assert "section:method" in found
    assert {"unlik", "cat"}.isdisjoint(found)


def test_one_pointed_mention_outweighs_many_passing_ones():
    passing, pointed = [0.7, 0.05, 0.25], [0.1, 0.8, 0.1]
    assert pool(np.array([passing])) == pytest.approx(passing)
    assert pool(np.array([passing] * 20)) == pytest.approx(passing)
    assert pool(np.array([*[passing] * 6, pointed])).argmax() == 1


def test_the_nearest_mean_gives_the_grade():
    grades = Grades.fit(
        np.array([0.1, 0.3, 0.5, 0.9, np.nan, 7]), ["weak", "weak", "middle", "strong", "weak", ""]
    )
    assert [grades.of(value) for value in (-1, 0.34, 0.36, 0.71)] == ["weak", "weak", "middle", "strong"]


def test_planted_subjects_become_topics_and_lie_apart():
    chance = random.Random(0)
    topics = PageTopics.fit([" ".join(chance.sample(SUBJECTS[n % 3], 4)) for n in range(90)])
    leading = [set(words[:3]) for words in topics.words]
    assert all(any(words and words <= set(subject) for words in leading) for subject in SUBJECTS)
    sources = topics.of(["protein enzymes cell"] * 3)
    near, far, unknown = divergences(
        sources, topics.of(["gene membrane tissue", "star orbit comet", "the zebra"])
    )
    assert near < far / 2
    assert np.isnan(unknown)


@pytest.mark.parametrize(
    "texts", [[], ["", "the"], ["graph"], ["graph", "graph"], ["graph cuts", "protein folds"]]
)
def test_very_few_pages_still_give_topics(texts):
    topics = PageTopics.fit(texts)
    rows = topics.of(["graph", ""])
    assert rows.shape == (2, len(topics.words))
    assert rows.any(axis=1).tolist() == [any("graph" in text for text in texts), False]


def test_divergence_is_eq_11():
    found = divergences(np.array([[0.4, 0.4]]), np.array([[0.1, 0.3]]))
    assert found == pytest.approx([0.5 * np.log(2) + 0.5 * np.log(2 / 3)], abs=1e-3)
