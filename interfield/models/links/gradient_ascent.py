"""Stochastic gradient ascent for one PRBM, with dropout and early stopping."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from types import EllipsisType
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.sparse import csc_array, csr_array
from scipy.special import expit

from interfield.corpus.arrays import Floats, Indices
from interfield.models.links.inputs import Examples, Inputs
from interfield.models.links.prbm import Prbm
from interfield.models.links.rbm import Rbm, draw, draw_words, log_odds


class Gradient(NamedTuple):
    """A term of one parameter's gradient. For a matrix with a row for each word, only the batch's rows are
    given.
    """

    parameter: str
    values: Floats
    rows: Indices | EllipsisType = ...


class VisibleUnits(NamedTuple):
    """The visible units of a batch of links."""

    cues: csr_array
    topics: Floats
    categories: Indices


def discriminative(machine: Prbm, batch: Examples) -> list[Gradient]:
    """The exact gradient of Σ weight · log p(c | x)."""
    topics = machine.topics(batch.inputs)
    chances, hidden = machine.exact(machine.hidden_input(batch.inputs, topics))
    errors = -chances
    errors[np.arange(len(batch)), batch.categories] += 1
    errors *= batch.weights[:, None]
    upstream = errors[:, :, None] * hidden
    hidden_input = upstream.sum(axis=1)
    return [
        Gradient("category_bias", errors.sum(axis=0)),
        Gradient("category_weights", upstream.sum(axis=0)),
        *_hidden_gradients(batch.inputs.cues, topics, hidden_input),
        *_page_gradients(machine, batch.inputs, topics, hidden_input),
    ]


def generative(machine: Prbm, batch: Examples, random: Generator) -> list[Gradient]:
    """Contrastive divergence for Σ weight · log p(x, c), by one step of the Gibbs chain."""
    seen = VisibleUnits(batch.inputs.cues, machine.topics(batch.inputs), batch.categories)
    sample = reconstruct(machine, seen, random)
    return [
        *free_energy_gradient(machine, seen, batch.weights),
        *free_energy_gradient(machine, sample, -batch.weights),
    ]


def reconstruct(machine: Prbm, state: VisibleUnits, random: Generator) -> VisibleUnits:
    """Sample the visible units anew, by one Gibbs step through the hidden units."""
    hidden = draw(_hidden(machine, state), random)
    categories = hidden @ machine.category_weights.T + machine.category_bias
    topics = draw(expit(hidden @ machine.topic_weights.T + machine.topic_bias), random)
    return VisibleUnits(
        draw_words(hidden, machine.cue_weights, machine.cue_bias, random),
        topics * (state.topics > 0),  # A page with no text is not modelled.
        (categories + random.gumbel(size=categories.shape)).argmax(axis=1),
    )


def free_energy_gradient(machine: Prbm, state: VisibleUnits, weights: Floats) -> list[Gradient]:
    """Return the gradient of the negative free energy, Σ weight · log Σ_h exp(-E)."""
    hidden = _hidden(machine, state) * weights[:, None]
    categories = np.eye(len(machine.category_bias), dtype=hidden.dtype)[state.categories]
    return [
        Gradient("category_bias", weights @ categories),
        Gradient("category_weights", categories.T @ hidden),
        Gradient("topic_bias", weights @ state.topics),
        _word_gradient("cue_bias", state.cues, weights),
        *_hidden_gradients(state.cues, state.topics, hidden),
    ]


def _hidden(machine: Prbm, state: VisibleUnits) -> Floats:
    hidden_input = (
        state.cues @ machine.cue_weights + state.topics @ machine.topic_weights + machine.hidden_bias
    )
    return expit(hidden_input + machine.category_weights[state.categories])


def _hidden_gradients(cues: csr_array, topics: Floats, hidden_input: Floats) -> Iterator[Gradient]:
    """Yield the gradients of the weights into the hidden units, from the gradient of those units' input."""
    yield Gradient("hidden_bias", hidden_input.sum(axis=0))
    yield Gradient("topic_weights", topics.T @ hidden_input)
    yield _word_gradient("cue_weights", cues, hidden_input)


def _page_gradients(
    machine: Prbm, inputs: Inputs, topics: Floats, hidden_input: Floats
) -> Iterator[Gradient]:
    """Yield the gradients of the first layer's weights, by back-propagation through the pages' topics."""
    sources, targets = np.hsplit(hidden_input @ machine.topic_weights.T * topics * (1 - topics), 2)
    yield _word_gradient("source_words", inputs.sources, sources)
    yield _word_gradient("target_words", inputs.targets, targets)


def _word_gradient(parameter: str, words: csr_array, upstream: Floats) -> Gradient:
    """Return the gradient ``words.T @ upstream``, for only the words that occur in the batch."""
    present = np.zeros(words.shape[1], bool)
    present[words.indices] = True
    rows = np.flatnonzero(present)
    places = np.empty(len(present), np.int32)
    places[rows] = np.arange(len(rows))
    packed = csc_array((words.data, places[words.indices], words.indptr), shape=(len(rows), len(upstream)))
    return Gradient(parameter, packed @ upstream, rows)


@dataclass(frozen=True)
class LearningSettings:
    """The objective is ``discriminative`` · log p(c | x) + ``generative`` · log p(x, c): Eq. 9."""

    discriminative: float = 1.0
    generative: float = 0.005
    hidden: int = 32
    """The number of hidden units."""
    rate: float = 0.2
    dropout: float = 0.1
    """The share of a link's cues that each step hides."""
    decay: float = 0.15
    """The share of their weights that cues and topics lose in an epoch: a Gaussian prior."""
    spread: float = 0.8
    """The standard deviation of the categories' initial weights."""
    batch: int = 64
    epochs: int = 40
    patience: int = 4
    """Training stops after this many epochs without a lower held-out loss."""


def learn(
    examples: Examples, held_out: Examples, pages: Rbm, settings: LearningSettings, random: Generator
) -> Prbm:
    """Train one PRBM, and return its averaged weights from the epoch with the least held-out loss."""
    machine, step_scales = _initial(examples, pages, settings, random), _step_scales(examples)
    average, best, least, waited = deepcopy(machine), machine, np.inf, 0
    for _ in range(settings.epochs):
        _epoch(machine, examples[random.permutation(len(examples))], step_scales, settings, random)
        machine.cue_weights *= 1 - settings.decay
        machine.topic_weights *= 1 - settings.decay
        for name, values in vars(average).items():
            values += 0.5 * (getattr(machine, name) - values)
        if (loss := _loss(average, held_out)) < least - 1e-3:
            best, least, waited = deepcopy(average), loss, 0
        elif (waited := waited + 1) == settings.patience:
            break
    return best


def _step_scales(examples: Examples) -> Floats:
    """Return a factor on each cue's learning rate. It is small for a cue that all categories use equally."""
    categories = np.eye(examples.categories.max() + 1)[examples.categories] * examples.weights[:, None]
    unevenness = np.log(examples.inputs.cues.T @ categories + 3).std(axis=1)
    return (2 * unevenness * examples.prior_variances).astype(np.float32)


def _epoch(
    machine: Prbm, examples: Examples, step_scales: Floats, settings: LearningSettings, random: Generator
) -> None:
    rate = settings.rate / settings.batch
    if settings.discriminative:
        thinned = replace(examples.inputs, cues=_with_dropout(examples.inputs.cues, settings.dropout, random))
        noisy = replace(examples, inputs=thinned)
    # Reconstruction is slow, so the hybrid objective does it for every tenth batch, at ten times the rate.
    stride = 10 if settings.discriminative else 1
    for step, start in enumerate(range(0, len(examples), settings.batch)):
        rows = slice(start, start + settings.batch)
        if settings.discriminative:
            _ascend(
                machine, discriminative(machine, noisy[rows]), step_scales, rate * settings.discriminative
            )
        if settings.generative and step % stride == 0:
            gradients = generative(machine, examples[rows], random)
            _ascend(machine, gradients, step_scales, rate * settings.generative * stride)


def _ascend(machine: Prbm, gradients: list[Gradient], step_scales: Floats, rate: float) -> None:
    for parameter, values, rows in gradients:
        steps = rate * step_scales[rows][:, None] if parameter == "cue_weights" else rate
        getattr(machine, parameter)[rows] += steps * values


def _with_dropout(cues: csr_array, dropout: float, random: Generator) -> csr_array:
    thinned = cues.copy()
    thinned.data *= (random.random(cues.nnz) >= dropout) / (1 - dropout)
    thinned.eliminate_zeros()
    return thinned


def _loss(machine: Prbm, examples: Examples) -> float:
    chances, _ = machine.infer(examples.inputs)
    right = chances[np.arange(len(examples)), examples.categories]
    return -np.average(np.log(right + 1e-9), weights=examples.weights)


def _initial(examples: Examples, pages: Rbm, settings: LearningSettings, random: Generator) -> Prbm:
    def noise(rows: int, spread: float) -> Floats:
        return spread * random.standard_normal((rows, settings.hidden), np.float32)

    cues, topics, categories = examples.inputs.cues, 2 * len(pages.topic_bias), examples.categories.max() + 1
    category_weights = noise(categories, settings.spread)
    category_weights -= category_weights.mean(axis=0)
    return Prbm(
        source_words=pages.weights.copy(),
        target_words=pages.weights.copy(),
        page_bias=pages.topic_bias.copy(),
        topic_weights=noise(topics, 0.01),
        topic_bias=np.full(topics, -np.log(max(topics / 2, 1)), np.float32),
        cue_weights=noise(cues.shape[1], 0.01),
        cue_bias=log_odds(cues),
        category_weights=category_weights,
        category_bias=-np.logaddexp(0, category_weights).sum(axis=1),
        hidden_bias=np.zeros(settings.hidden, np.float32),
        influence_weights=np.zeros(settings.hidden, np.float32),
        influence_bias=np.zeros(1, np.float32),
    )
