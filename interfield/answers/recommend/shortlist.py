"""Varying a list: who mostly writes with whom, and who is like the people that the asker has kept."""

import numpy as np

from interfield.corpus.arrays import Floats, Indices, incidence, up_to_one
from interfield.corpus.corpus import Corpus
from interfield.models.ranker.context import Context
from interfield.models.ranker.features import both
from interfield.search.expertise import expertise

_MOSTLY = 0.5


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


def likeness_to(context: Context, kept: Indices) -> Floats:
    """Score every author, up to 1, by their papers' likeness to the work of any of these people."""
    corpus, best = context.corpus, np.zeros(len(context.corpus.author_ids))
    for author in kept.tolist():
        papers = corpus.works[[author]].indices
        alike = context.tfidf.similarity(context.tfidf.pooled(incidence([papers], len(corpus.paper_ids))))
        if space := context.space:
            alike = both(alike, space.closeness((space.units(papers) - space.centre / 2).sum(axis=0)))
        votes = up_to_one(alike) ** 6
        votes[papers] /= 10  # Or their co-authors would be all that is found.
        scores = expertise(corpus, votes, 0.5)
        best = np.maximum(best, up_to_one(scores))
    return best
