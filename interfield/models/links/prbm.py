"""The Pairwise RBM: Eqs. 3 and 12 of Tang et al., Topic Distributions over Links on Web (ICDM 2009).

The hidden units h join a link's cues, the topics of its two pages and its category c. With x for all but c,
h sums out:

    p(c | x) ∝ exp(s[c]) · Π_k (1 + exp(hidden_input(x)[k] + U[c, k]))

s is ``category_bias``, and U is ``category_weights``.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from interfield.corpus.arrays import Floats
from interfield.models.links.inputs import Inputs
from interfield.models.links.rbm import topics_of

_MOST_EXACT = 32
"""With more categories than this, inference is by mean field and not exact."""
_TOLERANCE = 1e-3
_MOST_ROUNDS = 200


@dataclass
class Prbm:
    source_words: Floats
    """Stems by topics: the first layer's weights, refined for a page that links."""
    target_words: Floats
    """Stems by topics: the first layer's weights, refined for a page that is linked to."""
    page_bias: Floats
    """The first layer's own bias of each topic."""
    topic_weights: Floats
    """U^s stacked on U^t. Here and below, a matrix of weights has a column for each hidden unit."""
    topic_bias: Floats
    cue_weights: Floats
    """U^e, from the cues."""
    cue_bias: Floats
    category_weights: Floats
    """U^c, from the categories."""
    category_bias: Floats
    hidden_bias: Floats
    influence_weights: Floats
    """U^f, from the hidden units to the influence."""
    influence_bias: Floats

    def topics(self, inputs: Inputs) -> Floats:
        """Return the topics of each link's source page, z^s, beside those of its target, z^t."""
        sources = topics_of(inputs.sources, self.source_words, self.page_bias)
        return np.hstack([sources, topics_of(inputs.targets, self.target_words, self.page_bias)])

    def hidden_input(self, inputs: Inputs, topics: Floats) -> Floats:
        """Return each hidden unit's input from the cues, the topics and its bias: all but the category."""
        return inputs.cues @ self.cue_weights + topics @ self.topic_weights + self.hidden_bias

    def exact(self, hidden_input: Floats) -> tuple[Floats, Floats]:
        """p(c | x), and E[h | x, c] as links by categories by units."""
        joint = hidden_input[:, None, :] + self.category_weights
        softplus = np.maximum(joint, 0) + np.log1p(np.exp(-np.abs(joint)))
        return softmax(softplus.sum(axis=2) + self.category_bias, axis=1), expit(joint)

    def mean_field(self, hidden_input: Floats) -> tuple[Floats, Floats]:
        """Return E[c] and E[h] by Algorithm 1. It starts from equal probabilities, so it is deterministic."""
        chances = np.full((len(hidden_input), len(self.category_bias)), 1 / len(self.category_bias))
        moving = np.arange(len(hidden_input))
        for _ in range(_MOST_ROUNDS):
            old = chances[moving]
            hidden = expit(hidden_input[moving] + old @ self.category_weights)
            chances[moving] = softmax(hidden @ self.category_weights.T + self.category_bias, axis=1)
            moving = moving[np.abs(chances[moving] - old).mean(axis=1) >= _TOLERANCE]
            if not len(moving):
                break
        return chances, expit(hidden_input + chances @ self.category_weights)

    def infer(self, inputs: Inputs) -> tuple[Floats, Floats]:
        """E[c] and E[h]: exactly, unless there are many categories."""
        hidden_input = self.hidden_input(inputs, self.topics(inputs))
        if len(self.category_bias) > _MOST_EXACT:
            return self.mean_field(hidden_input)
        chances, hidden = self.exact(hidden_input)
        return chances, np.einsum("nc,nck->nk", chances, hidden)

    def predict(self, inputs: Inputs) -> tuple[Floats, Floats]:
        """Return each link's probability of each category, and its expected influence (Eq. 12)."""
        chances, hidden = self.infer(inputs)
        return chances, hidden @ self.influence_weights + self.influence_bias
