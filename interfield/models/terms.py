"""The terms that a corpus uses, each with a vector: the mean of its papers', less half the mean of all.

A term is an n-gram that recurs in titles and keywords, and whose papers are alike. So "case study", whose
papers are about anything, is none.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, Mask, largest, row
from interfield.corpus.concordance import Concordance
from interfield.corpus.ngrams import recurring
from interfield.corpus.packing import indexed
from interfield.models.encoder.encoder import Encoder, quantised, unit
from interfield.models.encoder.space import Space
from interfield.schema.records import Paper
from interfield.text.tokens import form, searched

_FEW_TERMS, _MOST_TERMS = 1_000, 25_000
"""Between these, there are no more terms than papers."""
_COHERENT = 0.09
"""The least mean cosine between two papers of a term, after taking off what all papers share."""
_PHRASES_READ = 40
_TITLES_READ = 7
_SYNONYMS = 0.93
"""The cosine from which two terms mean the same."""
_ROWS_AT_ONCE = 20_000
_CAPITALISED = re.compile(r"\b(?:[A-Z][a-z]+|[A-Z]{6,})\b")


@dataclass(frozen=True)
class Terms:
    phrases: list[str] = field(default_factory=list)
    uses: csr_array = field(default_factory=lambda: csr_array((0, 0)))
    """Papers by terms: 1 where a title or a keyword has the term. The commonest term is first."""
    coherence: Floats = field(default_factory=lambda: np.zeros(0))
    space: Space = field(default_factory=Space)
    """A row for each term."""

    @classmethod
    def of(cls, concordance: Concordance, space: Space) -> Self:
        """With an empty ``space`` nothing tells how alike papers are. A single word then has to be rare."""
        phrases, uses = recurring(concordance)
        papers, size = np.diff(uses.indptr), len(concordance.head_lengths)
        if space:
            means = _means(uses, space)
            spread = max(1 - space.centre @ space.centre, 1e-6)
            coherence = (papers * ((means - space.centre) ** 2).sum(axis=1) / spread - 1) / (papers - 1)
        else:
            coherence = 2 * _COHERENT * (~_lone(phrases) | (papers <= size / 50 + 3))
        kept = largest(papers * (coherence >= _COHERENT), min(max(size, _FEW_TERMS), _MOST_TERMS))
        if space:
            space = replace(space, vectors=quantised(means[kept] - space.centre / 2))
        return cls([phrases[term] for term in kept], uses[kept].T.tocsr(), coherence[kept], space)

    def pull(self, vector: Floats, count: int) -> Floats:
        """Return the mean of the terms that are nearest to a vector, preferring common ones of several words.

        A single word that is near is mostly one of the text's own, and teaches nothing.
        """
        if not self.phrases:
            return 0 * vector
        nearest = largest(self.space.closeness(vector) + self._prior, count)
        return self.space.units(nearest).mean(axis=0) if len(nearest) else 0 * vector

    def spelled(self, term: int, titles: Sequence[str]) -> str:
        """Return a term with the hyphens and acronyms that most of its titles give it."""
        if term not in self._spellings:
            self._spellings[term] = self._spelling(term, titles)
        return self._spellings[term]

    @cached_property
    def _spellings(self) -> dict[int, str]:
        return {}

    def _spelling(self, term: int, titles: Sequence[str]) -> str:
        phrase, spellings = self.phrases[term], Counter[str]()
        for title in (titles[paper] for paper in row(self.users, term)[:_TITLES_READ]):
            if not title.isupper() and (at := f" {title.lower()}".replace("-", " ").find(f" {phrase}")) >= 0:
                spellings[_CAPITALISED.sub(lambda word: word[0].lower(), title[at : at + len(phrase)])] += 1
        return max(spellings, key=spellings.__getitem__, default=phrase)

    def synonymous(self, terms: Indices) -> Mask:
        """Say for each pair of these terms whether their papers have nearly the same meaning."""
        if not self.space:
            return np.eye(len(terms), dtype=bool)
        units = self.space.units(terms)
        return units @ units.T >= _SYNONYMS

    def words(self, term: int) -> frozenset[str]:
        return _roots(self.phrases[term])

    @indexed
    def users(self) -> csr_array:
        """Terms by papers."""
        return self.uses.T.tocsr()

    @cached_property
    def worth(self) -> Floats:
        """How well each term names a subject: best if it is rare, coherent and of several words."""
        idf = np.log(1 + self.uses.shape[0] / self.papers)
        return (
            idf**0.3
            * np.minimum(self.coherence, 0.3) ** np.where(self.lone, 1, 0.5)
            * np.where(self.lone, 0.9, 1)
        )

    @indexed
    def papers(self) -> Indices:
        return np.bincount(self.uses.indices, minlength=len(self.phrases))

    @indexed
    def lone(self) -> Mask:
        return _lone(self.phrases)

    @cached_property
    def _prior(self) -> Floats:
        return 0.1 * np.log(np.minimum(self.papers, self.papers[0] / 25 + 5)) - 0.5 * self.lone


def taught_by(titles: Iterable[str], needs: list[str], encoder: Encoder, count: int) -> list[str]:
    """Return the phrases that recur in some titles and mean what one of the needs does, in other words."""
    phrases, uses = recurring(Concordance.of(Paper(title, ()) for title in titles))
    new = [" " in phrase and not any(overlap(phrase, need) for need in needs) for phrase in phrases]
    papers = np.diff(uses.indptr) * np.array(new, float)
    if not len(common := largest(papers, _PHRASES_READ)):
        return []
    space = Space(scale=encoder.scale, vectors=encoder.encode([phrases[phrase] for phrase in common]))
    closeness = np.max([space.closeness(need) for need in unit(encoder.encode(needs))], axis=0)
    scores = closeness * (closeness >= 1) * np.log(papers[common])
    return [phrases[phrase] for phrase in common[largest(scores, count)]]


def overlap(phrase: str, other: str) -> bool:
    """Whether one phrase has all the words of the other, in any form."""
    return _roots(phrase) <= _roots(other) or _roots(other) <= _roots(phrase)


def distinct(phrases: Iterable[str]) -> Iterator[str]:
    """Yield the phrases that overlap none before them."""
    seen: list[str] = []
    for phrase in phrases:
        if not any(overlap(phrase, other) for other in seen):
            seen.append(phrase)
            yield phrase


@lru_cache(maxsize=_MOST_TERMS)
def _roots(phrase: str) -> frozenset[str]:
    return frozenset(form(word)[:6] for word in searched(phrase.lower()))


def _lone(phrases: list[str]) -> Mask:
    return np.array([" " not in phrase and phrase.isascii() for phrase in phrases], bool)


def _means(uses: csr_array, space: Space) -> Floats:
    sums, by_paper = np.zeros((uses.shape[0], len(space.centre)), np.float32), uses.tocsc()
    for first in range(0, len(space.vectors), _ROWS_AT_ONCE):
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, len(space.vectors)))
        sums += by_paper[:, first : first + _ROWS_AT_ONCE] @ space.units(rows)
    return sums / np.diff(uses.indptr)[:, None].astype(np.float32)
