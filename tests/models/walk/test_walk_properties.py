"""What holds of a walk on any undirected graph: loops, lone nodes and weights of any size."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from interfield.models.walk.random_walk import AT_ONCE, TOLERANCE, Walker, transitions, walk

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
probabilities = st.floats(0.02, 0.98)


@st.composite
def graphs(draw):
    size = draw(st.integers(1, 14))
    node, graph = st.integers(0, size - 1), np.zeros((size, size))
    for one, other, power in draw(st.lists(st.tuples(node, node, st.floats(-4, 4)), max_size=30)):
        graph[one, other] = graph[other, one] = 10**power
    return graph


@st.composite
def cases(draw, walks=2):
    """A graph, and restarts on a few of its nodes, with a sum of 1 in each column."""
    graph = draw(graphs())
    restarts = np.zeros((len(graph), walks))
    for column in restarts.T:
        np.add.at(column, draw(st.lists(st.integers(0, len(graph) - 1), min_size=1, max_size=3)), 1)
    return graph, restarts / restarts.sum(axis=0)


def walked(graph, restarts, probability, steps=None):
    return walk(transitions(csr_array(graph)), restarts, probability, steps)


def exact(graph, restarts, probability):
    """With steps enough that only rounding is left."""
    return walked(graph, restarts, probability, steps=200)


@seeded
@given(cases(), probabilities)
def test_it_equals_a_direct_solve(case, probability):
    graph, restarts = case
    degrees = np.where(graph.any(axis=0), graph.sum(axis=0), 1)
    solved = np.linalg.solve(np.eye(len(graph)) - (1 - probability) * graph / degrees, probability * restarts)

    assert exact(graph, restarts, probability) == pytest.approx(solved, abs=1e-10)
    # The tolerance holds in the norm that weighs each node by 1 / degree, in which the moves are symmetric.
    error, size = (
        np.linalg.norm(scores / np.sqrt(degrees)[:, None], axis=0)
        for scores in (walked(graph, restarts, probability) - solved, solved)
    )
    assert (error <= TOLERANCE * size).all()


@seeded
@given(cases(), probabilities)
def test_no_mass_is_lost_but_at_lone_nodes_and_none_leaves_its_component(case, probability):
    graph, restarts = case
    scores, (count, components) = walked(graph, restarts, probability), connected_components(csr_array(graph))
    kept = restarts * np.where(graph.any(axis=0), 1, probability)[:, None]

    assert (scores >= 0).all()
    for inside in components == np.arange(count)[:, None]:
        assert scores[inside].sum(axis=0) == pytest.approx(kept[inside].sum(axis=0), rel=1e-3, abs=0)


@seeded
@given(cases(), probabilities, st.floats(0, 1))
def test_it_is_linear_in_the_restarts(case, probability, share):
    graph, restarts = case
    mixture = np.array([[share], [1 - share]])

    mixed = exact(graph, restarts @ mixture, probability)

    assert mixed == pytest.approx(exact(graph, restarts, probability) @ mixture, abs=1e-10)


@seeded
@given(graphs(), probabilities)
def test_it_is_reversible(graph, probability):
    """A walk from u scores v as one from v scores u, but for their degrees."""
    flows = exact(graph, np.eye(len(graph)), probability) * graph.sum(axis=0)

    assert flows == pytest.approx(flows.T, rel=1e-6, abs=1e-9)


@seeded
@given(cases(), probabilities, st.floats(1e-3, 1e3), st.data())
def test_neither_the_nodes_order_nor_the_weights_unit_matters(case, probability, unit, data):
    graph, restarts = case
    order = data.draw(st.permutations(range(len(graph))))

    relabelled = walked(unit * graph[np.ix_(order, order)], restarts[order], probability)

    assert relabelled == pytest.approx(walked(graph, restarts, probability)[order], abs=1e-10)


@seeded
@given(st.integers(1, AT_ONCE + 5).flatmap(cases), probabilities)
def test_a_batch_equals_its_single_walks_and_the_plain_twin(case, probability):
    graph, restarts = case
    walker = Walker(lambda: csr_array(graph))

    together = walker(restarts, probability)

    alone = np.hstack([walker(column[:, None], probability) for column in restarts.T])
    assert together == pytest.approx(alone, rel=1e-6, abs=1e-12)
    assert together == pytest.approx(walked(graph, restarts, probability), abs=2e-5)
