"""The terms that a corpus uses, each with a vector: the mean of its papers', less half the mean of all.

A term is an n-gram that recurs in titles and keywords, and whose papers are alike. So "case study", whose
papers are about anything, is none.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from interfield.models.arrays import Floats, Indices, Mask, largest
from interfield.models.corpus.concordance import Concordance
from interfield.models.corpus.ngrams import recurring
from interfield.models.meaning.encoder import Encoder, quantised, unit
from interfield.models.meaning.space import Space
from interfield.schema.records import Paper
from interfield.text.tokens import form, searched

_MOST_TERMS = 12_000
_COHERENT = 0.09
"""The least mean cosine between two papers of a term, after taking off what all papers share."""
_TYPICAL = 0.1
_PHRASES_READ = 40
_PULLING = 12
_ROWS_AT_ONCE = 20_000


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
        if not space:
            return cls()
        phrases, uses = recurring(concordance)
        papers, size = np.diff(uses.indptr), len(space.vectors)
        sums, centre = np.zeros((len(phrases), len(space.centre)), np.float32), space.centre
        by_paper = uses.tocsc()
        for first in range(0, size, _ROWS_AT_ONCE):
            units = space.units(np.arange(first, min(first + _ROWS_AT_ONCE, size)))
            sums += by_paper[:, first : first + _ROWS_AT_ONCE] @ units
        means, spread = sums / papers[:, None], max(1 - centre @ centre, 1e-6)
        coherence = (papers * ((means - centre) ** 2).sum(axis=1) / spread - 1) / (papers - 1)
        kept = largest(papers * (coherence >= _COHERENT), min(size, _MOST_TERMS))
        vectors = quantised(means[kept] - centre / 2)
        return cls(
            [phrases[term] for term in kept],
            uses[kept].T.tocsr(),
            coherence[kept],
            replace(space, vectors=vectors),
        )

    def pull(self, vector: Floats) -> Floats:
        """Return the mean of the terms that are nearest to a vector, preferring common ones of several words.

        A single word that is near is mostly one of the text's own, and teaches nothing.
        """
        if not self.phrases:
            return 0 * vector
        nearest = largest(self.space.closeness(vector) + self._prior, _PULLING)
        return self.space.units(nearest).mean(axis=0) if len(nearest) else 0 * vector

    def used_by(self, votes: Floats, count: int) -> list[str]:
        """Return the terms that the voting papers use most and other papers least, best first."""
        if not self.phrases:
            return []
        papers = np.flatnonzero(votes)
        uses = self.uses[papers]
        mass = (
            votes[papers] ** 2
            @ uses
            * (uses.sum(axis=0) > np.maximum(1, _TYPICAL * np.minimum(self._papers, len(papers))))
        )
        scores = (
            mass**1.5 / self._papers**0.5 * np.minimum(self.coherence, 0.3) * np.where(self._lone, 0.25, 1)
        )
        return [self.phrases[term] for term in largest(scores * (scores > 0.03 * scores.max()), count)]

    @cached_property
    def _papers(self) -> Indices:
        return np.bincount(self.uses.indices, minlength=len(self.phrases))

    @cached_property
    def _lone(self) -> Mask:
        return np.array([" " not in phrase and phrase.isascii() for phrase in self.phrases])

    @cached_property
    def _prior(self) -> Floats:
        return 0.1 * np.log(np.minimum(self._papers, self._papers[0] / 25 + 5)) - 0.5 * self._lone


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
    ours, theirs = ({form(word)[:6] for word in searched(text)} for text in (phrase, other))
    return ours <= theirs or theirs <= ours


def as_written(phrase: str, titles: Iterable[str]) -> str:
    """Return a term with the hyphens and acronyms that most of these titles give it."""
    pattern = re.compile(r"\b" + r"[\s-]".join(map(re.escape, phrase.split())), re.IGNORECASE)
    found = (match[0] for title in titles if not title.isupper() and (match := pattern.search(title)))
    plain = (re.sub(r"\b[A-Z](?=[a-z]+\b)", lambda capital: capital[0].lower(), text) for text in found)
    return next((text for text, _ in Counter(plain).most_common(1)), phrase)
