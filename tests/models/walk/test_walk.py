import numpy as np
import pytest
from scipy.linalg import block_diag
from scipy.sparse import csr_array, random_array

from interfield.models.walk.random_walk import Walker, steps_for, transitions, walk


def uneven_graph(seed):
    """Two weighted components with a hub, a path (on which a walk alternates sides), and a lone node."""
    rng = np.random.default_rng(seed)
    first = random_array((40, 40), density=0.05, rng=rng).toarray()
    first[0] += rng.random(40) * 20
    second = random_array((15, 15), density=0.3, rng=rng).toarray() * 1e-3
    halves = block_diag(first, second, np.eye(6, k=1), np.zeros((1, 1)))
    np.fill_diagonal(halves, 0)
    return halves + halves.T


def solved(graph, restarts, restart_probability):
    degrees = graph.sum(axis=0)
    moves = graph / np.where(degrees > 0, degrees, 1)
    system = np.eye(len(graph)) - (1 - restart_probability) * moves
    return np.linalg.solve(system, restart_probability * restarts)


@pytest.mark.parametrize("restart_probability", [0.05, 0.15, 0.9])
@pytest.mark.parametrize("seed", range(3))
def test_walks_from_every_node_equal_a_direct_solve(seed, restart_probability):
    graph = uneven_graph(seed)
    restarts = np.eye(len(graph))

    scores = walk(transitions(csr_array(graph)), restarts, restart_probability)

    assert scores == pytest.approx(solved(graph, restarts, restart_probability), abs=1e-5)


def test_a_walk_never_leaves_its_component():
    graph = uneven_graph(0)
    scores = walk(transitions(csr_array(graph)), np.eye(len(graph))[:, [0, -1]])

    assert np.flatnonzero(scores[:, 0]).tolist() == list(range(40))
    assert np.flatnonzero(scores[:, 1]).tolist() == [len(graph) - 1]


def test_the_steps_for_a_tolerance_reach_it():
    graph = uneven_graph(1)
    restart = np.eye(len(graph))[:, [57]]

    scores = walk(transitions(csr_array(graph)), restart, steps=steps_for(1e-3, 0.15))

    assert 1e-6 < np.abs(scores - solved(graph, restart, 0.15)).max() < 1e-3


@pytest.mark.parametrize("walks", [1, 3, 4, 16, 37])
def test_a_walk_is_the_same_alone_and_among_others(walks):
    graph = uneven_graph(2)
    restarts = np.eye(len(graph))[:, -walks:] / 2
    restarts[5] += 0.5
    walker = Walker(lambda: csr_array(graph))

    together = walker(restarts)

    assert together == pytest.approx(solved(graph, restarts, 0.15), abs=1e-5)
    alone = np.hstack([walker(restarts[:, [column]]) for column in range(walks)])
    assert together == pytest.approx(alone, rel=1e-6, abs=1e-12)
