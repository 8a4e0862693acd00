"""What a search finds: each paper's relevance, and what follows from it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from interfield.corpus.arrays import Floats, Indices, largest, up_to_one
from interfield.search import settings
from interfield.search.phrases import PhraseMatch


def sample_size(scores: Floats) -> int:
    """How many of the best papers speak for a match, given a score for each paper of the corpus."""
    return round(settings.STRONG_SAMPLE * math.sqrt(len(scores))) + 1


@dataclass(frozen=True)
class Hits:
    need: str
    stems: Indices
    """Those of the need's words that the corpus has."""
    relevance: Floats
    """For each paper, the chance that it is about the need. It is 0 for one that does not bear on it."""
    phrase: PhraseMatch
    """Which papers have the need's very words."""
    vector: Floats | None = None
    """The need's meaning, or None if the search went by words alone."""
    closeness: Floats | None = None
    """Each paper's closeness to that vector."""
    fit: float = 0
    """The mean relevance of the best few papers to the need as it was asked.

    Moving a need toward the corpus's terms finds better papers, but makes even an unrelated one seem to fit.
    """
    feedback: Floats | float = 0
    """For a need in plain words: how far each paper has the words that the most relevant ones share."""

    @property
    def is_strong(self) -> bool:
        least = settings.STRONG_BY_WORDS if self.vector is None else settings.STRONG
        return bool(self.relevance[self.phrase.holders].any()) or self.fit >= least

    @cached_property
    def votes(self) -> Floats:
        """What each paper counts for when people are ranked, up to 1.

        Only the most relevant count, by how far they lead the rest. Otherwise a prolific author's many
        doubtful papers would outweigh an expert's few sure ones. For the same reason, the more papers use the
        need's very words, the less the others count.
        """
        voters = round(settings.VOTERS * len(self.relevance) ** 0.5)
        raised = self.relevance * np.exp(settings.FEEDBACK * self.feedback)
        chance = raised / (1 - self.relevance + raised)
        best = largest(chance, voters + 1)
        floor = chance[best[-1]] if len(best) > voters else 0
        others = np.maximum(chance - floor, 0) / (1 + self.phrase.users)
        return up_to_one(np.where(self.phrase.holders, chance, others))

    def joined(self, other: "Hits") -> "Hits":
        """The papers on either of two needs, under the words of the first that has any."""
        need = (self if self.relevance.any() else other).need
        stems, relevance = np.union1d(self.stems, other.stems), np.maximum(self.relevance, other.relevance)
        return Hits(need, stems, relevance, self.phrase.joined(other.phrase), fit=max(self.fit, other.fit))
