"""TF-IDF vectors of texts, papers, authors and topics, at unit length so that products are cosines.

weight(stem) = (1 + ln count) · idf        idf = 1 + ln((1 + papers) / (1 + papers with the stem))
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, occurrences, place_of, unit_rows
from interfield.corpus.corpus import Corpus
from interfield.corpus.packing import indexed
from interfield.text.words import content_words, stem

_PAPERS_AT_ONCE = 10_000


class Tfidf:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    @indexed
    def papers_with(self) -> Indices:
        """For each stem, the number of papers that have it."""
        return occurrences(self._corpus.words.indices, len(self._corpus.stems))

    @cached_property
    def idf(self) -> Floats:
        return np.log((1 + len(self._corpus.paper_ids)) / (1 + self.papers_with)) + 1

    def read(self, text: str) -> tuple[Indices, list[str]]:
        """Return the indices of a text's stems in order, and the words that no paper holds."""
        words = content_words(text)
        places = [place_of(word, self._corpus.stems) for word in stem(words)]
        unknown = dict.fromkeys(word for word, place in zip(words, places, strict=True) if place is None)
        return np.array([place for place in places if place is not None], np.int32), list(unknown)

    def vector(self, stems: Indices) -> csr_array:
        columns, counts = np.unique(stems, return_counts=True)
        weights = self._weights(counts, columns)
        unit = weights / np.linalg.norm(weights)
        return csr_array((unit, columns, [0, len(unit)]), shape=(1, len(self.idf)))

    def vectors(self, counts: csr_array) -> csr_array:
        """Turn rows of stem counts into unit TF-IDF vectors."""
        weights = self._weights(counts.data, counts.indices)
        return unit_rows(csr_array((weights, counts.indices, counts.indptr), shape=counts.shape))

    def _weights(self, counts: Indices, stems: Indices) -> Floats:
        return (1 + np.log(counts)) * self.idf[stems]

    def topic_vectors(self, counts: csr_array) -> csr_array:
        """Turn topics' stem counts into unit vectors, without taking logarithms.

        A topic has a little of nearly every word, and logarithms would make those rare words count too much.
        """
        return unit_rows(counts.multiply(self.idf).tocsr())

    @indexed
    def papers(self) -> csr_array:
        """Papers by stems: each paper's unit vector."""
        words = self._corpus.words
        data = np.empty(words.nnz)
        for first in range(0, words.shape[0], _PAPERS_AT_ONCE):
            block = self.vectors(words[first : first + _PAPERS_AT_ONCE]).data
            data[words.indptr[first] : words.indptr[first] + len(block)] = block
        return csr_array((data, words.indices, words.indptr), shape=words.shape)

    @indexed
    def index(self) -> csr_array:
        """Stems by papers: ``papers`` transposed, so that a query reads only its own words' rows."""
        return self.papers.T.tocsr()

    @cached_property
    def people(self) -> csr_array:
        """Authors by stems: the sum of each author's papers, as a unit vector."""
        return self.pooled(self._corpus.works)

    def pooled(self, papers: csr_array) -> csr_array:
        """For each row of weights over the papers, return the weighted sum of their vectors at length 1."""
        return unit_rows(papers @ self.papers)

    def similarity(self, vector: csr_array) -> Floats:
        """The cosine of each paper with a unit vector."""
        return vector.data @ self.index[vector.indices]


def cosines(vectors: csr_array, vector: csr_array) -> Floats:
    """Return the cosine of each row of unit vectors with one unit vector."""
    result: Floats = vectors @ vector.toarray().ravel()
    return result
