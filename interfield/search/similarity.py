"""How alike two pieces of work are: a proposal, a paper, or all of a person's papers.

    similarity = (cosine by meaning + cosine by TF-IDF) / 2

A need is short and asks for a subject, so it has a relevance. Two works are peers, so they have a similarity.
"""

import math
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, cells, incidence
from interfield.corpus.corpus import Corpus
from interfield.corpus.tfidf import Tfidf
from interfield.models.encoder.encoder import Encoder, unit
from interfield.models.encoder.space import Space
from interfield.search import settings


class Representation(NamedTuple):
    words: csr_array
    """The TF-IDF vector."""
    meaning: Floats | None


@dataclass(frozen=True)
class Similarity:
    corpus: Corpus
    tfidf: Tfidf
    space: Space
    encoder: Callable[[], Encoder | None]

    def of_text(self, text: str) -> Representation:
        """Each text is encoded alone, since an encoder of eight bits rounds by the whole batch."""
        words = self.tfidf.vector(self.tfidf.read(text)[0])
        if (encoder := self.encoder()) is None:
            return Representation(words, None)
        passages = textwrap.wrap(text, settings.PASSAGE) if len(text) > settings.SUMMARY else [text]
        spread = passages[:: math.ceil(len(passages) / settings.PASSAGES)]
        return Representation(words, unit(encoder.encode(spread)).mean(axis=0))

    def of_papers(self, papers: Indices) -> Representation:
        """Half of what all papers share is taken off, or a long career would be like everything."""
        words = self.tfidf.pooled(incidence([papers], len(self.corpus.paper_ids)))
        space = self.space
        return Representation(words, (space.units(papers) - space.centre / 2).sum(axis=0) if space else None)

    def to(self, work: Representation, papers: Indices | None = None) -> Floats:
        """Return every paper's similarity to a work. Only that of ``papers``, if given, is complete.

        An erratum or a preprint of a paper has none.
        """
        found = self.tfidf.similarity(work.words)
        if work.meaning is not None:
            found[slice(None) if papers is None else papers] += np.maximum(
                self.space.cosines(work.meaning, papers), 0
            )
            found /= 2
        return found * ~self.corpus.repeats

    def between(self, ours: Indices, theirs: Indices) -> Floats:
        """Return the cosine of each of some papers with each of some others, by meaning if that is known."""
        if self.space:
            return self.space.units(ours) @ self.space.units(theirs).T
        places, stems, weights = cells(self.tfidf.papers, np.concatenate([ours, theirs]))
        distinct, columns = np.unique(stems, return_inverse=True)
        vectors = np.zeros((len(ours) + len(theirs), len(distinct)))
        vectors[places, columns] = weights
        return vectors[: len(ours)] @ vectors[len(ours) :].T
