"""How much the subjects of two sets of papers speak for, or against, their being one person's.

Papers become short vectors by latent semantic analysis. What a cosine means is learned from the bibliography
itself: from how often two papers of one person are that alike, compared with any two papers.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from interfield.schema.records import Paper
from interfield.text.words import content_words, is_filler, stem

UNRELATED = -4.0
"""The weight of subjects that one person hardly ever has together."""
RELATED = 1.5
"""The most that like subjects can weigh."""

_ENOUGH_PAPERS, _ENOUGH_PAIRS = 200, 100
_DIMENSIONS, _ITERATIONS, _BINS = 16, 7, 10
_MOST_FITTED = 20_000
_OPENING = 400
"""Characters of an abstract that are read. They are enough to tell the field."""
_LINKED_BY_COAUTHORS = 1.5
"""The known pairs mostly share a co-author, and so are more alike than a person's papers are in general."""
_ENOUGH_WORDS, _FEW_SHARED = 200, 0.06
"""In a small bibliography, texts whose lengths multiply to this are unrelated below this share of words."""


@dataclass(slots=True)
class Summary:
    """What some papers are about: the sum of their vectors or, where there are none, their words."""

    vector: np.ndarray
    fields: Set[str] = frozenset()
    words: Set[str] = frozenset()

    def absorb(self, other: Self) -> None:
        self.vector += other.vector
        self.fields |= other.fields
        self.words |= other.words


class SubjectEvidence:
    def __init__(self, papers: Sequence[Paper], known: Iterable[tuple[int, int]]) -> None:
        """``known`` has pairs of papers that are all but surely by one person."""
        self._papers, self._known = papers, known

    def summary(self, places: Iterable[int]) -> Summary:
        if self._calibration:
            return Summary(self._vectors[list(places)].sum(axis=0))
        papers = [self._papers[place] for place in places]
        fields, words = ({one for paper in papers for one in part(paper)} for part in (_fields, _words))
        return Summary(np.zeros(0), fields, words)

    def weight(self, one: Summary, other: Summary) -> float:
        """Without vectors, only different domains or long texts with no words in common say anything."""
        if self._calibration:
            edges, weights = self._calibration
            lengths = float(one.vector @ one.vector * (other.vector @ other.vector)) ** 0.5
            return float(weights[edges.searchsorted(one.vector @ other.vector / lengths)]) if lengths else 0
        if one.fields and other.fields:
            return UNRELATED / 2 * one.fields.isdisjoint(other.fields)
        size = len(one.words) * len(other.words)
        return (
            UNRELATED / 2 * (size >= _ENOUGH_WORDS and len(one.words & other.words) < _FEW_SHARED * size**0.5)
        )

    @cached_property
    def _calibration(self) -> tuple[np.ndarray, np.ndarray] | None:
        """The cosines that part all pairs of papers into equal bins, and each bin's weight."""
        known = np.array(sorted(set(self._known)) if len(self._papers) >= _ENOUGH_PAPERS else [])
        if len(known) < _ENOUGH_PAIRS:
            return None
        chance = np.random.default_rng(0).integers(len(self._papers), size=(_MOST_FITTED, 2))
        same, any_two = (np.einsum("ij,ij->i", *self._vectors[pairs.T]) for pairs in (known, chance))
        edges = np.quantile(any_two, np.arange(1, _BINS) / _BINS)
        counts = [
            np.bincount(edges.searchsorted(cosines), minlength=_BINS) + 0.5 for cosines in (same, any_two)
        ]
        ratio = np.log(counts[0] / counts[0].sum() / (counts[1] / counts[1].sum()))
        against = np.clip(2 * (ratio + _LINKED_BY_COAUTHORS), UNRELATED, 0)
        return edges, np.where(ratio > 0, RELATED * ratio / np.log(_BINS), against).round(1)

    @cached_property
    def _vectors(self) -> np.ndarray:
        """It is written out here, since importing scikit-learn takes longer than all of this."""
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        terms, starts = array("i"), array("q", [0])
        for paper in self._papers:
            terms.extend(
                map(numbers.__getitem__, dict.fromkeys([*_words(paper), paper.venue, *_fields(paper)]))
            )
            starts.append(len(terms))
        papers_with = np.bincount(terms)
        idf = np.log((1 + len(self._papers)) / (1 + papers_with)) + 1
        words = csr_array((idf[terms], terms, starts))[:, papers_with > (papers_with.max() > 1)]
        words = diags_array(1 / np.maximum(np.sqrt(words.power(2).sum(axis=1)), 1e-9)) @ words
        vectors = words @ _main_axes(words[:: len(self._papers) // _MOST_FITTED + 1])
        return (vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)).round(4)


def _main_axes(matrix: csr_array) -> np.ndarray:
    """The first right singular vectors, as columns, by subspace iteration (Halko et al., 2011)."""
    basis = np.random.default_rng(0).normal(size=(matrix.shape[0], 2 * _DIMENSIONS))
    for _ in range(_ITERATIONS):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis))[0]
    return np.linalg.svd(matrix.T @ basis, full_matrices=False)[0][:, :_DIMENSIONS]


def _words(paper: Paper) -> list[str]:
    text = " ".join([paper.title, *paper.keywords, paper.abstract[:_OPENING]])
    return stem([word for word in content_words(text) if not is_filler(word)])


def _fields(paper: Paper) -> Sequence[str]:
    return paper.domains or [subject.name for subject in paper.subjects]
