"""Varying a list: who mostly writes with whom, and who is like the people that the asker has kept."""

import numpy as np

from interfield.corpus.arrays import Floats, Indices, row, up_to_one
from interfield.corpus.corpus import Corpus
from interfield.search.engine import Search
from interfield.search.people import strengths

_MOSTLY = 0.5
"""Two people are of one lab if they share more than this of the papers of either."""


def groups(corpus: Corpus, ranked: Indices) -> Indices:
    """Return each person's group, as its first member.

    They join the first group with whose head they share over half of the papers of either.
    """
    works = corpus.works[ranked]
    joint, papers = (works @ works.T).toarray(), np.diff(works.indptr)
    close, heads = joint > _MOSTLY * np.minimum.outer(papers, papers), np.arange(len(ranked))
    for place in np.flatnonzero(np.tril(close, -1).any(axis=1)):
        heads[place] = np.argmax(close[place] & (heads == np.arange(len(ranked))))
    return ranked[heads]


def likeness_to(search: Search, kept: Indices) -> Floats:
    """Score every author, up to 1, by their papers' similarity to the work of any of these people."""
    corpus, best = search.corpus, np.zeros(len(search.corpus.author_ids))
    for author in kept.tolist():
        papers = row(corpus.portfolios, author)
        votes = up_to_one(search.similarity.to(search.similarity.of_papers(papers))) ** 6
        votes[papers] /= 10  # Or their co-authors would be all that is found.
        best = np.maximum(best, up_to_one(strengths(corpus, votes, 0.5)))
    return best
