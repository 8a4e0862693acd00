import numpy as np
from scipy.sparse import csr_array

from interfield.models.topics import weights


def test_a_paper_keeps_its_few_largest_shares_rounded(monkeypatch):
    monkeypatch.setattr(weights, "ROWS_AT_ONCE", 2)
    counts = np.zeros((5, 50))
    counts[0, :2] = [1, 2]
    counts[1, :2] = [98, 2]
    counts[2, :10] = 1
    counts[4] = 1

    kept = weights.paper_topics(csr_array(counts)).tolil()

    assert kept.rows.tolist() == [[0, 1], [0], [0, 1, 2, 3, 4], [], [0]]
    assert kept.data.tolist() == [[0.3333, 0.6667], [0.98], [0.1] * 5, [], [0.02]]


def test_an_author_who_was_dealt_no_word_takes_the_topics_of_their_papers():
    counts = csr_array([[4.0, 0], [0, 0]])
    teams = csr_array([[1, 1], [0, 1]])
    about = csr_array([[0.5, 0.5], [0, 1]])

    assert weights.author_topics(counts, teams, about).toarray().tolist() == [[1, 0], [0.25, 0.75]]


def test_collaboration_topics_are_chosen_for_each_pair_of_domains():
    """Five words are few among the thousand of domains 0 and 1, and many among the ten of 0 and 2."""
    domains = np.array([0, 0, 1, 2])
    shared = csr_array([[0, 5.0, 5], [0, 15, 0], [980, 0, 0], [5, 0, 0]])

    chosen = weights.collaboration_topics(shared, domains, 0.02)

    assert np.argwhere(chosen.toarray()).tolist() == [[0, 2], [2, 0], [3, 0]]


def test_alignment_multiplies_the_home_interests_of_a_pair_on_chosen_topics():
    interests = csr_array([[0.6, 0.2, 0.2, 0], [0.5, 0, 0.1, 0.4]])
    chosen = csr_array([[False, True], [False, True], [False, False], [True, False]])

    aligned = weights.alignment(
        interests, np.array([0, 1]), np.array([[0, 1]]), np.array([0, 0, 1, 1]), chosen
    )

    assert dict(aligned.todok()) == {(0, 3): 0.6, (1, 3): 0.2}


def test_a_large_domain_does_not_crowd_out_the_alignment_of_two_small_ones(monkeypatch):
    monkeypatch.setattr(weights, "PARTNERS_PER_TOPIC", 1)
    homes, domains = np.array([0, 1, 2, 2]), np.array([0, 1, 2])
    pairs = np.array([[0, 1], [0, 2], [0, 3], [1, 2], [1, 3]])

    aligned = weights.alignment(csr_array(np.eye(3)[homes]), homes, pairs, domains, csr_array(np.eye(3) == 0))

    assert dict(aligned.todok()) == {(0, 1): 1, (0, 2): 2, (1, 2): 2}


def test_an_alignment_that_is_among_the_strongest_of_neither_topic_is_dropped(monkeypatch):
    monkeypatch.setattr(weights, "PARTNERS_PER_TOPIC", 1)
    interests, domains = csr_array([[0.8, 0.2, 0, 0], [0, 0, 0.7, 0.3]]), np.array([0, 0, 1, 1])
    chosen = csr_array(np.eye(2)[domains] == 0)

    aligned = weights.alignment(interests, np.array([0, 1]), np.array([[0, 1]]), domains, chosen)

    assert dict(aligned.todok()) == {(0, 2): 0.56, (0, 3): 0.24, (1, 2): 0.14}
