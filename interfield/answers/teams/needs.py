"""Who covers a need, who comes near, and what they lack. None of it depends on who may be in the team."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from interfield.corpus.arrays import Floats, Indices, Mask, rounded, row
from interfield.corpus.corpus import Corpus
from interfield.search.hits import Hits
from interfield.search.people import freshness, strengths
from interfield.search.settings import MEMORY
from interfield.search.showing import Showing

ENOUGH_PAPERS = 2
_ENOUGH_WEIGHT = 0.75
"""The relevance that someone's papers must add up to. An old paper counts for less."""


@dataclass(frozen=True)
class Need:
    text: str
    hits: Hits
    shown: Floats
    """The relevance of each paper that shows it."""
    papers: Indices
    """How many of each author's papers do."""
    shares: Indices
    """Each author's expertise, as a percentage of the best among all who cover the need."""
    covering: Mask
    parts: Sequence["Need"]

    @classmethod
    def of(cls, corpus: Corpus, text: str, found: Showing) -> Self:
        """Cover takes two recent papers, or a stated interest.

        If nobody has two papers, one with the very words in its title will do.
        """
        parts = [cls.of(corpus, part.hits.need, part) for part in found.parts]
        shown = found.papers
        apart = np.zeros(len(corpus.author_ids), bool)
        if parts and not found.joint:
            apart = np.all([part.covering for part in parts], axis=0)
        papers, weights = _tally(corpus, shown)
        covering = ((papers >= ENOUGH_PAPERS) & (weights >= _ENOUGH_WEIGHT)) | apart
        if papers.max() < ENOUGH_PAPERS and not parts:
            covering = (
                _tally(corpus, 1.0 * (shown > 0) * (found.hits.phrase.scores == 1))[1] >= _ENOUGH_WEIGHT
            )
        covering = covering | corpus.writers((shown > 0) & corpus.is_stated)
        scores = strengths(corpus, shown)
        if apart.any():
            shown = np.max([part.shown for part in parts], axis=0)
            papers = np.where(apart, _tally(corpus, shown)[0], papers)
            scores = np.maximum(
                scores, np.min([strengths(corpus, part.shown) for part in parts], axis=0) * apart
            )
        scores = rounded(scores)
        best = scores[covering].max(initial=0) or scores.max() or 1
        return cls(
            text,
            found.hits,
            shown,
            papers,
            np.ceil(100 * np.minimum(scores / best, 1)).astype(np.int32),
            covering,
            parts,
        )

    @property
    def strengths(self) -> Indices:
        """The shares, but 0 for those who do not cover the need."""
        return self.shares * self.covering

    def nearness(self) -> Floats:
        """Order those who fall short. Papers on the whole need count most, and then the rarer parts."""
        near = 1_000.0 * np.minimum(self.papers, ENOUGH_PAPERS) + self.shares
        for part in self.parts:
            near += (part.strengths + 200 * part.covering) * (1 + 1 / np.sqrt(1 + part.covering.sum()))
        return near * ~self.covering

    def lacks(self, corpus: Corpus, person: int) -> list[str]:
        """Say what someone who does not cover the need is missing."""
        papers = row(corpus.works, person)
        if self.papers[person] >= ENOUGH_PAPERS:
            old = corpus.ages[papers[self.shown[papers] > 0]].min() > MEMORY
            return ["recent work" if old else "more than a mention"]
        if self.papers[person]:
            return ["a second paper"]
        absent = [part.text for part in self.parts if not part.shares[person]]
        return absent or [" together with ".join(part.text for part in self.parts) or self.text]


def _tally(corpus: Corpus, shown: Floats) -> tuple[Indices, Floats]:
    papers = np.flatnonzero(shown)
    teams, fading = corpus.teams[papers], np.minimum(math.e * freshness(corpus, papers), 1)
    return np.bincount(teams.indices, minlength=teams.shape[1]), rounded(shown[papers] * fading @ teams)
