"""Which papers show the expertise that some keywords name, and who wrote them."""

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
    """For each paper, how well it shows a phrase, or 0 if it does not.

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
    """For each author, how much of their work shows it. Old papers and large teams count less."""
    return corpus.works @ (shown * corpus.freshness(_MEMORY) / np.maximum(corpus.team_sizes, 1) ** 0.5)
