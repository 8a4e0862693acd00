"""Names for groups of papers: a topic, a field, an area of the map, or the papers that match a need.

A good name is a term that many of the group's papers use, and few other papers do:

    score = used · √(used / used anywhere) · worth

``used`` sums the weights of the group's papers that have the term in their title or keywords. ``worth`` is
``Terms.worth``, and is halved for a single word, which is mostly commoner than a phrase and says less.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, largest, rounded
from interfield.models.terms import Terms, distinct

_SINGLE_WORD = 0.5
_LEAST_SHARE = 0.1
"""A term is not typical of a group unless they share this much of the papers of the smaller of the two."""
_LEAST_SCORE = 0.03
"""As a share of the best term's score."""
_CANDIDATES = 20


def naming_terms(terms: Terms, weights: Floats, count: int, titles: Sequence[str]) -> list[str]:
    """Return up to ``count`` terms that name some papers, best first, as their titles spell them.

    ``weights`` and ``titles`` have an entry for each paper of the corpus. A paper outside the group weighs 0.
    """
    papers = np.flatnonzero(weights)
    return [terms.spelled(term, titles) for term in _best_terms(terms, papers, weights[papers], count)]


def group_names(
    terms: Terms, groups: csr_array, length: int, titles: Sequence[str], given: Mapping[int, str] = {}
) -> dict[int, str]:
    """Name each group in up to ``length`` terms, with commas between. No two names begin with the same term.

    ``groups`` has a row of weights over the papers for each group. The larger groups choose first, and those
    in ``given`` keep that name. A group for which no term is left is missing from the result.
    """
    names, taken = dict(given), {name.split(", ")[0].lower() for name in given.values()}
    for group in np.argsort(-rounded(groups.sum(axis=1)), kind="stable").tolist():
        if group in names:
            continue
        members = groups[[group]]
        best = _best_terms(terms, members.indices, members.data, _CANDIDATES)
        ranked = [terms.spelled(term, titles) for term in _synonyms_last(terms, best)]
        if first := next((phrase for phrase in ranked if phrase.lower() not in taken), None):
            taken.add(first.lower())
            names[group] = ", ".join(islice(distinct([first, *ranked]), length))
    return names


def _best_terms(terms: Terms, papers: Indices, weights: Floats, count: int) -> Indices:
    if not terms.phrases:
        return np.zeros(0, int)
    uses = terms.uses[papers]
    is_typical = uses.sum(axis=0) > np.maximum(1, _LEAST_SHARE * np.minimum(terms.papers, len(papers)))
    used = weights @ uses * is_typical
    scores = used * np.sqrt(used / terms.papers) * terms.worth * np.where(terms.lone, _SINGLE_WORD, 1)
    return largest(rounded(scores * (scores > _LEAST_SCORE * scores.max())), count)


def _synonyms_last(terms: Terms, ranked: Indices) -> Iterable[int]:
    """Move each term to the end if a better one means the same, so that a name does not repeat itself."""
    repeats = np.tril(terms.synonymous(ranked), -1).any(axis=1)
    return ranked[np.argsort(repeats, kind="stable")]
