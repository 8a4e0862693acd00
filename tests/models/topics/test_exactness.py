"""The samplers' long-run frequencies against posteriors enumerated from the models' joint distributions.

The joints are written from the generative stories, in Gamma functions, and share no code with the kernels.
"""

from collections import Counter
from itertools import combinations, product
from math import lgamma, log

import numpy as np
import pytest
from scipy.sparse import csr_array

from interfield.models.simd import LANES
from interfield.models.topics import act, collaboration
from interfield.models.topics.model import TopicSettings
from interfield.models.topics.sampling import log_likelihood
from tests.models.topics.corpora import Paper, documents_of

SWEEPS = 50_000
TOLERANCE = 0.015
"""On the probability of any one event. The noisiest are those that wait for two topics to swap names."""


def polya(draws, priors):
    """The log-probability of a sequence of draws from a multinomial with a Dirichlet prior."""
    mass = sum(priors.values())
    cells = sum(lgamma(priors[kind] + count) - lgamma(priors[kind]) for kind, count in Counter(draws).items())
    return cells + lgamma(mass) - lgamma(mass + len(draws))


def polyas(draws, priors_of):
    """The same for (urn, outcome) draws from several independent urns."""
    urns = {urn for urn, _ in draws}
    return sum(polya([kind for source, kind in draws if source == urn], priors_of(urn)) for urn in urns)


def tokens_of(papers):
    return [(number, word) for number, paper in enumerate(papers) for word in sorted(paper.words)]


def posterior(choices, log_joint):
    states = list(product(*choices))
    weights = np.exp([log_joint(state) for state in states])
    return dict(zip(states, weights / weights.sum(), strict=True))


def events(distribution):
    """The probability of each word's source, topic and both, and of what any two words have in common."""
    found = Counter()
    for state, probability in distribution.items():
        for token, (source, topic) in enumerate(state):
            found["source", token, source] += probability
            found["topic", token, topic] += probability
            found["both", token, source, topic] += probability
        for (i, one), (j, other) in combinations(enumerate(state), 2):
            found["agree", i, j, one[0] == other[0], one[1] == other[1]] += probability
            found["coins", i, j, len(one[0]), len(other[0])] += probability
    return found


def assert_follows(states, exact):
    seen = {state: count / len(states) for state, count in Counter(states).items()}
    assert seen.keys() <= exact.keys()
    sampled, expected = events(seen), events(exact)
    assert {event: sampled[event] for event in expected} == pytest.approx(expected, abs=TOLERANCE)


ACT_PAPERS = {
    "venues": [Paper([0], [0], 4), Paper([0, 1], [0, 1], 4), Paper([0, 1, 2], [1, 2], 9)],
    "no venues": [Paper([0], [0, 0]), Paper([0, 1], [1]), Paper([0, 1, 2], [0, 2])],
    "some venues": [Paper([2], [0, 0], 0), Paper([1], [1], 1), Paper([1, 2], [1]), Paper([0, 1, 2], [2], 1)],
}


@pytest.mark.parametrize(
    ("case", "venue_weight"),
    [("venues", 1.0), ("no venues", 1.0), ("some venues", 1.0), ("some venues", 0.4)],
)
def test_act_samples_its_posterior(case, venue_weight):
    papers, topics = ACT_PAPERS[case], range(2)
    settings = TopicSettings(topic_prior=0.4, word_prior=0.6, venue_prior=0.8, venue_weight=venue_weight)
    tokens, venues = tokens_of(papers), {paper.venue for paper in papers} - {-1}

    def log_joint(state):
        words = [(topic, word) for (_, word), (_, topic) in zip(tokens, state, strict=True)]
        places = [(topic, papers[paper].venue) for (paper, _), (_, topic) in zip(tokens, state, strict=True)]
        places = [(topic, venue) for topic, venue in places if venue in venues]
        return (
            polyas(state, lambda _: dict.fromkeys(topics, settings.topic_prior))
            + polyas(words, lambda _: dict.fromkeys(range(3), settings.word_prior))
            + polyas(places, lambda _: dict.fromkeys(venues, settings.venue_prior)) * venue_weight
        )

    choices = [[((a,), z) for a in papers[paper].authors for z in topics] for paper, _ in tokens]
    setup = act.ActSetup(documents_of(papers, [0, 0, 0]), len(topics), settings, np.random.SeedSequence(1))
    (chain,) = act.start(setup)
    states = []
    for _ in range(SWEEPS):
        chain.sweep(0, len(papers))
        states.append(tuple(zip(zip(chain.authors.tolist()), chain.topics.tolist(), strict=True)))

    assert_follows(states, posterior(choices, log_joint))


def check_second_stage(papers, homes, topic_starts, author_counts, word_counts):
    settings = TopicSettings(topic_prior=0.3, word_prior=0.4, single_prior=0.6, pair_prior=1.1)
    tokens = tokens_of(papers)

    def topics_of(source):
        return [z for v in source for z in range(topic_starts[homes[v]], topic_starts[homes[v] + 1])]

    def sources_of(paper):
        """By the coin: the pairs, then the authors alone."""
        team = papers[paper].authors
        return [(v, u) for v, u in combinations(team, 2) if homes[v] != homes[u]], [(v,) for v in team]

    def topic_priors(source):
        return {z: settings.topic_prior + sum(author_counts[v][z] for v in source) for z in topics_of(source)}

    def word_priors(topic):
        return {word: settings.word_prior + row[topic] for word, row in enumerate(word_counts)}

    def log_joint(state):
        coins = [(paper, 2 - len(source)) for (paper, _), (source, _) in zip(tokens, state, strict=True)]
        words = [(topic, word) for (_, word), (_, topic) in zip(tokens, state, strict=True)]
        return (
            polyas(coins, lambda _: {0: settings.pair_prior, 1: settings.single_prior})
            - sum(log(len(sources_of(paper)[coin])) for paper, coin in coins)
            + polyas(state, topic_priors)
            + polyas(words, word_priors)
        )

    choices = [
        [(source, z) for sources in sources_of(paper) for source in sources for z in topics_of(source)]
        for paper, _ in tokens
    ]
    frozen = collaboration.StageOneCounts(
        np.array(topic_starts), csr_array(word_counts), csr_array(author_counts)
    )
    chain = collaboration.start(
        documents_of(papers, homes, vocabulary=len(word_counts)), frozen, settings, np.random.default_rng(2)
    )
    source_of = [tuple(pair) for pair in chain.pairs.authors.tolist() for _ in pair]
    source_of += [(author,) for author in range(len(homes))]
    states = []
    for _ in range(SWEEPS):
        chain.sweep(0, len(papers))
        sources = [source_of[voice] for voice in chain.voices.tolist()]
        states.append(tuple(zip(sources, chain.all_topics().tolist(), strict=True)))

    assert_follows(states, posterior(choices, log_joint))


def test_the_second_stage_samples_its_posterior():
    """The pair (0, 2) wrote both papers, and author 1 has no counts from stage one."""
    check_second_stage(
        papers=[Paper([0, 2], [0, 1]), Paper([0, 1, 2], [0, 2])],
        homes=[0, 0, 1],
        topic_starts=[0, 2, 3],
        author_counts=[[1.5, 0.5, 0], [0, 0, 0], [0, 0, 1]],
        word_counts=[[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    )


def test_the_second_stage_samples_its_posterior_across_three_homes():
    """Domain 1 is nobody's home."""
    check_second_stage(
        papers=[Paper([0, 1, 2], [0, 0, 1])],
        homes=[3, 0, 2],
        topic_starts=[0, 2, 2, 3, 5],
        author_counts=[[0, 0, 0, 0, 2], [1, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
        word_counts=[[1, 0, 0, 0, 0], [0, 0, 0, 0, 2]],
    )


def test_the_second_stage_keeps_apart_the_pairs_that_borrow_one_row():
    """Each pair has one paper, and author 0 alone has both."""
    check_second_stage(
        papers=[Paper([0, 1], [0, 0]), Paper([0, 2], [0, 1])],
        homes=[0, 1, 1],
        topic_starts=[0, 2, 3],
        author_counts=[[0.2, 0, 0], [0, 0, 0], [0, 0, 1]],
        word_counts=[[1, 0, 0], [0, 1, 0]],
    )


def test_a_draw_among_many_topics_is_exact_at_the_edges_of_its_vectors():
    size = 2 * LANES + 3
    counts = np.zeros((2, size + 1))
    counts[0, [0, LANES - 1, LANES, 2 * LANES - 1, 2 * LANES, size - 1]] = [9, 20, 5, 14, 30, 11]
    check_second_stage([Paper([0, 1], [0])], [0, 1], [0, size, size + 1], counts, np.ones((2, size + 1)))


def test_the_log_likelihood_is_that_of_the_words_given_their_topics():
    draws = [(0, 0), (0, 0), (0, 2), (1, 1), (1, 2)]
    word_topic = np.array([[2, 0, 0], [0, 1, 0], [1, 1, 0]], np.float32)

    expected = polyas(draws, lambda _: dict.fromkeys(range(3), 0.2)) / len(draws)
    assert log_likelihood(word_topic, 0.2) == pytest.approx(expected)
