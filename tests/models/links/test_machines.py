"""The machines against their definitions: enumerated states and finite differences."""

from copy import deepcopy
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import logsumexp, softmax

from interfield.models.links.ensemble import rebalance, with_influence
from interfield.models.links.gradient_ascent import (
    VisibleUnits,
    discriminative,
    free_energy_gradient,
    reconstruct,
)
from interfield.models.links.inputs import Examples, Inputs
from interfield.models.links.prbm import Prbm
from interfield.models.links.rbm import Rbm


def states(size):
    return np.array(list(product([0.0, 1.0], repeat=size)))


def tiny_rbm():
    random = np.random.default_rng(0)
    return Rbm(*(random.normal(size=shape) for shape in [(4, 3), 4, 3]))


def tiny_prbm(categories=3):
    random = np.random.default_rng(1)
    shapes = [(5, 1), (5, 1), 1, (2, 3), 2, (4, 3), 4, (categories, 3), categories, 3, 3, 1]
    return Prbm(*(random.normal(size=shape) for shape in shapes))


def examples(count=8):
    random = np.random.default_rng(2)
    cues, sources, targets = (random.integers(2, size=(count, width)).astype(float) for width in (4, 5, 5))
    sources[0] = 0
    inputs = Inputs(*map(csr_array, (cues, sources, targets)))
    return Examples(
        inputs, np.arange(count) % 3, cues[:, 0], random.random(count), np.ones(4), np.ones(4, bool)
    )


def log_joint(rbm):
    """log p(v, h) for every v and h, with the partition function enumerated."""
    v, h = states(4), states(3)
    harmonies = v @ rbm.weights @ h.T + (v @ rbm.word_bias)[:, None] + h @ rbm.topic_bias
    return harmonies - logsumexp(harmonies)


def harmonies(machine, cues, topics):
    """-E of Eq. 3, as links by categories by states of h."""
    h = states(3)
    to_hidden = (cues @ machine.cue_weights + topics @ machine.topic_weights + machine.hidden_bias) @ h.T
    own = cues @ machine.cue_bias + topics @ machine.topic_bias
    return (
        (to_hidden + own[:, None])[:, None] + machine.category_weights @ h.T + machine.category_bias[:, None]
    )


def finite_differences(objective, machine, name):
    slope = np.zeros_like(getattr(machine, name))
    for place in np.ndindex(slope.shape):
        up, down = deepcopy(machine), deepcopy(machine)
        getattr(up, name)[place] += 1e-6
        getattr(down, name)[place] -= 1e-6
        slope[place] = (objective(up) - objective(down)) / 2e-6
    return slope


def assert_is_gradient(gradients, objective, machine, names):
    for name in names:
        total = np.zeros_like(getattr(machine, name))
        for slope in gradients:
            if slope.parameter == name:
                total[slope.rows] += slope.values
        assert total == pytest.approx(finite_differences(objective, machine, name), abs=1e-6), name


def test_topics_match_the_enumerated_distribution():
    rbm, pages = tiny_rbm(), csr_array(states(4))
    joint = np.exp(log_joint(rbm))
    expected = joint @ states(3) / joint.sum(axis=1, keepdims=True)
    assert rbm.topics(pages)[1:] == pytest.approx(expected[1:])
    assert not rbm.topics(pages)[0].any()


def test_a_long_chain_has_the_enumerated_distribution_and_gives_the_likelihoods_gradient():
    rbm, random = tiny_rbm(), np.random.default_rng(3)
    seen = np.array([3, 5, 9, 14])
    dreams = pages = csr_array(states(4)[np.tile(seen, 10_000)])
    for _ in range(20):
        dreams = rbm.reconstruct(dreams, random)
    frequencies = np.bincount((dreams @ [8, 4, 2, 1]).astype(int), minlength=16) / 40_000
    assert frequencies == pytest.approx(np.exp(log_joint(rbm)).sum(axis=1), abs=0.01)
    for name, slope in vars(rbm.contrast(pages, dreams)).items():
        exact = finite_differences(lambda r: logsumexp(log_joint(r), axis=1)[seen].mean(), rbm, name)
        assert slope / 40_000 == pytest.approx(exact, abs=0.01)


def test_contrastive_divergence_raises_the_exact_likelihood():
    rbm, random, seen = tiny_rbm(), np.random.default_rng(4), [3, 12]
    before = logsumexp(log_joint(rbm), axis=1)[seen].mean()
    for _ in range(20):
        rbm.epoch(csr_array(states(4)[seen * 640]), 0.5, random)
    assert before < -2.5 < -1.2 < logsumexp(log_joint(rbm), axis=1)[seen].mean()


def test_the_closed_form_sums_h_out():
    machine, inputs = tiny_prbm(), examples().inputs
    posterior = softmax(harmonies(machine, inputs.cues, machine.topics(inputs)), axis=(1, 2))
    chances, hidden = machine.infer(inputs)
    assert chances == pytest.approx(posterior.sum(axis=2))
    assert hidden == pytest.approx(posterior.sum(axis=1) @ states(3))


def test_the_discriminative_gradient_reaches_both_copies_of_the_first_layer():
    machine, batch = tiny_prbm(), examples()

    def objective(machine):
        return batch.weights @ np.log(machine.infer(batch.inputs)[0][np.arange(8), batch.categories])

    assert_is_gradient(
        discriminative(machine, batch), objective, machine, vars(machine).keys() - {"page_bias"}
    )


def test_each_phase_of_generative_learning_is_the_gradient_of_the_free_energy():
    machine, batch = tiny_prbm(), examples()
    state = VisibleUnits(batch.inputs.cues, machine.topics(batch.inputs), batch.categories)

    def objective(machine):
        summed = logsumexp(harmonies(machine, state.cues, state.topics), axis=2)
        return batch.weights @ summed[np.arange(8), batch.categories]

    assert_is_gradient(free_energy_gradient(machine, state, batch.weights), objective, machine, vars(machine))


def test_the_second_layers_chain_has_the_enumerated_distribution():
    machine, random, count = tiny_prbm(), np.random.default_rng(5), 20_000
    state = VisibleUnits(csr_array((count, 4)), np.ones((count, 2)), np.zeros(count, int))
    for _ in range(20):  # Exactly 0 would mean that a page has no text.
        state = reconstruct(machine, state._replace(topics=state.topics + 1e-9), random)
    visible = np.column_stack([state.cues.toarray(), state.topics]) @ 2 ** np.arange(6)[::-1]
    frequencies = np.bincount(3 * visible.astype(int) + state.categories, minlength=192) / count
    exact = softmax(harmonies(machine, states(6)[:, :4], states(6)[:, 4:])).sum(axis=2)
    assert frequencies == pytest.approx(exact.ravel(), abs=0.01)


def test_mean_field_nears_the_closed_form_as_the_coupling_weakens():
    machine, inputs = tiny_prbm(), examples(200).inputs
    hidden_input, errors = machine.hidden_input(inputs, machine.topics(inputs)), []
    for coupling in (1, 0.3, 0.1):
        weaker = replace(machine, category_weights=coupling * machine.category_weights)
        errors.append(np.abs(weaker.mean_field(hidden_input)[0] - weaker.exact(hidden_input)[0]).max())
    assert errors[0] > errors[1] > errors[2]
    assert errors[2] < 0.005


def test_many_categories_are_inferred_by_mean_field_which_ends_at_a_fixed_point():
    machine = tiny_prbm(categories=40)
    chances, hidden = machine.infer(examples().inputs)
    again = softmax(hidden @ machine.category_weights.T + machine.category_bias, axis=1)
    assert 0 < np.abs(chances - again).mean() < 1e-3


def test_the_unit_for_influence_leaves_the_categories_alone():
    machine, batch = tiny_prbm(), examples(400)
    chances, influences = with_influence(machine, batch).predict(batch.inputs)
    assert chances == pytest.approx(machine.infer(batch.inputs)[0])
    assert influences == pytest.approx(batch.influences, abs=0.1)


def test_rebalancing_chooses_each_category_as_often_as_it_is_right():
    chances = softmax(np.random.default_rng(6).normal(size=(1000, 3)), axis=1)
    shift = rebalance(chances, np.repeat([0, 1, 2], [700, 200, 100]))
    assert np.bincount((np.log(chances) + shift).argmax(axis=1)) == pytest.approx([700, 200, 100], abs=5)
