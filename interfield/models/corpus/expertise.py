"""Expertise in keywords: how well each paper matches a phrase, summed over each author's papers."""

import re

import numpy as np

from interfield.models.arrays import Floats, Indices
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.tfidf import Tfidf

_SHORT_PHRASE = 2
_ENOUGH = 0.6
_SCATTERED = 0.05
_MEMORY = 5


def phrases(keywords: str) -> list[str]:
    return [phrase.strip() for phrase in re.split(r"[,;\n]", keywords) if phrase.strip()]


def showing(corpus: Corpus, tfidf: Tfidf, phrase: Indices) -> Floats:
    """Score each paper's match with a phrase's stems, with 0 for no match.

    It must hold both of two words. Of more, it must hold three fifths, in which rare words weigh more.
    A paper in which they never stand side by side counts for little.
    """
    vector = tfidf.vector(phrase)
    idf = tfidf.idf[vector.indices]
    held = idf @ tfidf.index[vector.indices].sign() / idf.sum()
    needed = 1 if vector.nnz <= _SHORT_PHRASE else _ENOUGH
    shown = tfidf.similarity(vector) * (held >= needed - 1e-9) * held**2
    papers = np.flatnonzero(shown)
    shown[papers] *= _SCATTERED + corpus.wording.take(papers).pairs_shared(phrase, np.ones(len(tfidf.idf)))
    return shown


def expertise(corpus: Corpus, shown: Floats) -> Floats:
    """Sum the papers' scores for each author, each times exp(-age / 5 years) / √(team size)."""
    return corpus.works @ (shown * corpus.freshness(_MEMORY) / np.maximum(corpus.team_sizes, 1) ** 0.5)
