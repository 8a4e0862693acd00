"""One sampler shared among threads. Calls are made tiny, so that a small corpus counts as large."""

import numpy as np
import pytest

from interfield.models.parallel import Parallel
from interfield.models.topics import act, sampling
from interfield.models.topics.ctl import fit_ctl
from interfield.models.topics.model import TopicSettings
from tests.models.topics.corpora import THEMES, documents_of, planted, topic_of, words_of

SETTINGS = TopicSettings(topics=THEMES, iterations=60)
DOCUMENTS = documents_of(*planted(2, [(0, 4)]))


@pytest.fixture(autouse=True)
def tiny_calls(monkeypatch):
    monkeypatch.setattr(sampling, "WORDS_PER_CALL", 50)


def test_the_chains_agree_after_a_run_and_count_what_they_drew():
    chains = act.start(act.ActSetup(DOCUMENTS, 5, SETTINGS, np.random.SeedSequence(0), threads=3))
    list(sampling.run(chains, 5, TopicSettings(iterations=3), sampling.no_report))

    first = chains[0]
    words = sampling.tally(first.tokens.words, first.topics, first.word_topic.shape).toarray()
    authors = sampling.tally(first.authors, first.topics, first.author_topic.shape).toarray()
    for chain in chains:
        assert np.array_equal(chain.word_topic, words)
        assert np.array_equal(chain.author_topic, authors)
        assert chain.scale == pytest.approx(first.scale)
        assert np.array_equal(chain.venue_factor, first.venue_factor)


def test_threads_recover_the_planted_topics_and_their_bridge():
    model = fit_ctl(DOCUMENTS, SETTINGS, parallel=Parallel(4))

    assert model.words.sum(axis=0).tolist() == DOCUMENTS.words.sum(axis=0).tolist()
    for theme in range(2 * THEMES):
        words = model.words[[topic_of(model, theme)]].toarray()[0]
        assert words[words_of(theme)].sum() > 0.97 * words.sum()
    assert set(np.flatnonzero(model.collaborative)) == {topic_of(model, 0), topic_of(model, 4)}


def test_a_seed_and_a_number_of_threads_give_one_model():
    def interests(threads):
        brief = TopicSettings(topics=THEMES, iterations=4)
        return fit_ctl(DOCUMENTS, brief, parallel=Parallel(threads)).interests.toarray().tolist()

    assert interests(4) == interests(4) != interests(1)
