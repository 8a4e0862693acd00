"""Relevance: the chance, from 0 to 1, that a paper is about a need.

    relevance = 1 / (1 + exp(-Σ weight · feature))

The weights were fitted on a real corpus that labelled itself. A term was hidden from the papers that hold
it, and those papers had to be found again.
"""

from collections.abc import Mapping

import numpy as np

from interfield.corpus.arrays import Floats

MOVED = "meaning in the field's terms"

Features = dict[str, Floats]
"""A value for each of some papers, under these names:

``phrase``
    How well the paper holds the need's very words.
``lacks the term``
    If it does not, the logarithm of the number of papers that do. If the field has a term, a
    paper without it is seldom on the subject. If the need is in plain words, their absence says nothing.
``words``
    The TF-IDF cosine of the paper and the need.
``words of a term``
    The same if some papers hold the need's very words, and else 0. Plain words that a paper shares mislead.
``meaning``
    Their closeness by the sentence encoder.
``meaning in the field's terms``
    The same, after the need has been moved toward the corpus's nearest terms.
"""


def relevance(features: Features, weights: Mapping[str, float]) -> Floats:
    """
    >>> relevance({"phrase": np.array([0.0, 1.0])}, {"bias": -2, "phrase": 4}).round(2).tolist()
    [0.12, 0.88]
    """
    odds = weights["bias"] + sum(
        weight * features[name] for name, weight in weights.items() if name != "bias"
    )
    return 1 / (1 + np.exp(-odds))
