"""An ensemble of five PRBMs. Each holds out a different fold for early stopping, so all links are used."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from interfield.corpus.arrays import Floats, Indices
from interfield.models.links.gradient_ascent import LearningSettings, learn
from interfield.models.links.inputs import Examples
from interfield.models.links.prbm import Prbm
from interfield.models.links.rbm import Rbm
from interfield.progress import Progress

MEMBERS = 5
_RIDGE = 100.0
_TASK = "Learning the categories"


def assign_folds(sources: Sequence[str], categories: Indices, seed: int) -> Indices:
    """Assign each link a fold by its source page, or link by link if a fold would lack a category."""
    _, pages = np.unique(sources, return_inverse=True)
    folds = np.random.default_rng(seed).permutation(pages.max() + 1)[pages] % MEMBERS
    if len(set(zip(folds, categories, strict=True))) < MEMBERS * (categories.max() + 1):
        folds[np.argsort(categories, kind="stable")] = np.arange(len(folds)) % MEMBERS
    return folds


def train_ensemble(
    examples: Examples, folds: Indices, pages: Rbm, settings: LearningSettings, seed: int, progress: Progress
) -> tuple[list[Prbm], float]:
    """Train one PRBM for each fold. Also return the temperature that calibrates them on held-out links."""
    machines, wider, shared = [], examples.with_cues_per_set(), slice(len(examples.prior_variances))
    unseen = np.empty((len(examples), examples.categories.max() + 1))
    for fold in range(MEMBERS):
        progress(_TASK, fold, MEMBERS)
        seen, held_out = (np.flatnonzero(rows) for rows in (folds != fold, folds == fold))
        one = learn(wider[seen], wider[held_out], pages, settings, np.random.default_rng([seed, fold]))
        machines.append(replace(one, cue_weights=one.cue_weights[shared], cue_bias=one.cue_bias[shared]))
        unseen[held_out], _ = machines[-1].infer(examples[held_out].inputs)
    progress(_TASK, MEMBERS, MEMBERS)
    shift = rebalance(unseen, examples.categories)
    shifted = [replace(machine, category_bias=machine.category_bias + shift) for machine in machines]
    temperature = fit_temperature(np.log(unseen + 1e-9) + shift, examples.categories, examples.sets)
    return [with_influence(machine, examples) for machine in shifted], temperature


def fit_temperature(scores: Floats, categories: Indices, sets: Indices | None) -> float:
    """Fit the temperature that calibrates the probabilities (Guo et al., ICML 2017).

    It changes no link's category. Each labelled set has the same weight, whatever its size.
    """
    weights = None if sets is None else 1 / np.bincount(sets)[sets]

    def loss(temperature: float) -> float:
        right = log_softmax(scores / temperature, axis=1)[np.arange(len(scores)), categories]
        return -np.average(right, weights=weights)

    return round(float(minimize_scalar(loss, bounds=(0.5, 5)).x), 2)


def rebalance(chances: Floats, categories: Indices) -> Floats:
    """Return the shift of the categories' biases at which each is predicted as often as it really occurs.

    Training gives all categories the same weight, so without this the rare ones would be predicted too often.
    """
    scores, wanted = np.log(chances + 1e-9), np.bincount(categories) + 1
    shift, step = np.zeros(len(wanted)), 0.1 * min(scores.std(), 1)
    for _ in range(200):
        shift += step * np.log(
            wanted / (np.bincount((scores + shift).argmax(axis=1), minlength=len(wanted)) + 1)
        )
    return shift.astype(np.float32)


def with_influence(machine: Prbm, examples: Examples) -> Prbm:
    """Fit a PRBM's prediction of influence: the mean in Eq. 12, by ridge regression on E[h].

    The hidden units were trained on categories and say little about grades. So one unit is added whose input
    is the regression on the shape cues. It is not connected to the categories, whose probabilities do not
    change.
    """
    graded = examples[np.flatnonzero(~np.isnan(examples.influences))]
    if not len(graded):
        return machine
    weights, bias = shape_regression(graded)
    machine = replace(  # The logistic function has a slope of 1/4 where it is 1/2.
        machine,
        cue_weights=np.column_stack([machine.cue_weights, 4 * weights]),
        hidden_bias=np.append(machine.hidden_bias, 4 * (bias - 0.5)),
        topic_weights=np.pad(machine.topic_weights, ((0, 0), (0, 1))),
        category_weights=np.pad(machine.category_weights, ((0, 0), (0, 1))),
    )
    _, hidden = machine.infer(graded.inputs)
    penalties = np.append(np.full(hidden.shape[1] - 1, _RIDGE), 0.1)
    weights, bias = _ridge(hidden, graded.influences, penalties)
    return replace(machine, influence_weights=weights, influence_bias=np.array([bias]))


def shape_regression(graded: Examples) -> tuple[Floats, float]:
    """Fit influence as a linear function of the shape cues (see ``cues.is_shape``). Other cues weigh 0."""
    columns = np.flatnonzero(graded.shapes)
    weights = np.zeros(len(graded.shapes))
    weights[columns], bias = _ridge(
        graded.inputs.cues[:, columns].toarray(), graded.influences, np.full(len(columns), _RIDGE)
    )
    return weights, bias


def _ridge(features: Floats, values: Floats, penalties: Floats) -> tuple[Floats, float]:
    centred = features - features.mean(axis=0, dtype=float)
    weights = np.linalg.solve(centred.T @ centred + np.diag(penalties), centred.T @ values)
    return weights, float(np.mean(values - features @ weights))
