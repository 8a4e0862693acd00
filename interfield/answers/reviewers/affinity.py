"""How well each person knows a proposal's subject.

similarity(paper) = (cosine by meaning + cosine by TF-IDF) / 2
affinity(person)  = the mean similarity of their three nearest papers

Nothing is scaled within a proposal, so affinities compare across proposals.
"""

import math
import textwrap
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, largest, row
from interfield.corpus.corpus import Corpus
from interfield.corpus.tfidf import Tfidf
from interfield.corpus.versions import once_each
from interfield.models.encoder.encoder import unit
from interfield.models.encoder.meaning import Meaning

NEAREST = 3
_SUMMARY = 2_500
"""The opening of an abstract says what it is about. A text of more characters is read in passages."""
_PASSAGE = 600
_PASSAGES = 12


class Reading(NamedTuple):
    words: csr_array
    vector: Floats | None


class Affinities:
    """Of the people in ``pool``, which is sorted."""

    def __init__(self, corpus: Corpus, tfidf: Tfidf, meaning: Meaning, pool: Indices) -> None:
        self._corpus, self._tfidf, self._meaning, self.pool = corpus, tfidf, meaning, pool
        self._works = corpus.works[pool]
        self._papers = np.unique(self._works.indices)
        self._owners = np.repeat(np.arange(len(pool)), np.diff(self._works.indptr))

    def read(self, text: str) -> Reading:
        """A text is encoded alone, since an encoder of eight bits rounds by the whole batch."""
        words = self._tfidf.vector(self._tfidf.read(text)[0])
        if self._meaning.encoder is None:
            return Reading(words, None)
        passages = textwrap.wrap(text, _PASSAGE) if len(text) > _SUMMARY else [text]
        spread = passages[:: math.ceil(len(passages) / _PASSAGES)]
        return Reading(words, unit(self._meaning.encoder.encode(spread)).mean(axis=0))

    def similarities(self, reading: Reading) -> Floats:
        """Return each paper's. Another version of a paper has none."""
        found, vector = self._tfidf.similarity(reading.words), reading.vector
        if vector is not None:
            found[self._papers] += np.maximum(self._meaning.space.cosines(vector, self._papers), 0)
            found /= 2
        return found * ~self._corpus.repeats

    def of(self, similarities: Floats) -> Floats:
        """Return the affinity of each of the pool. A paper that someone lacks counts as 0."""
        own, total = similarities[self._works.indices], np.zeros(len(self.pool))
        for _ in range(NEAREST):
            best = np.maximum.reduceat(own, self._works.indptr[:-1])
            total += best
            places = np.flatnonzero((own == best[self._owners]) & (own > 0))
            own[places[np.diff(self._owners[places], prepend=-1) > 0]] = 0
        return np.round(total / NEAREST, 6)

    def nearest(self, similarities: Floats, person: int) -> Indices:
        """Return the papers behind an affinity, without those that are far weaker than the best."""
        papers = row(self._corpus.works, person)
        own = similarities[papers]
        best = papers[largest(own * (2 * own >= own.max()), NEAREST)]
        return np.array(once_each(self._corpus.titles, best), np.intp)
