"""Which papers show a need, and who has written enough of them to cover it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from interfield.models.arrays import Floats, Indices, Mask, rounded
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.expertise import expertise, phrases
from interfield.models.corpus.introductions import listing
from interfield.models.corpus.tfidf import Tfidf
from interfield.text.tokens import searched

ENOUGH_PAPERS = 2
_LEAST_STRENGTH = 25
_WHOLE_PHRASE = 3


@dataclass(frozen=True)
class Need:
    text: str
    shown: Floats
    """How well each paper shows it."""
    papers: Indices
    """How many of each author's papers do."""
    shares: Indices
    """The expertise of each author on offer, as a percentage of the best of those with enough papers."""
    strengths: Indices
    """The same, but 0 for those who do not cover the need."""
    notice: str

    @classmethod
    def of(cls, corpus: Corpus, tfidf: Tfidf, text: str, on_offer: Mask) -> Self:
        """Score a need. Cover takes two papers, unless nobody has two, and a quarter of the top score."""
        shown = np.zeros(len(corpus.paper_ids))
        for phrase in phrases(text):
            if (found := papers_showing(corpus, phrase)).any():
                shown = np.maximum(shown, found / found.max())
        papers = np.bincount(corpus.teams[np.flatnonzero(shown)].indices, minlength=len(on_offer))
        most = int(papers[on_offer].max(initial=0))
        weights, enough = rounded(expertise(corpus, shown)) * on_offer, papers >= min(most, ENOUGH_PAPERS)
        shares = np.ceil(100 * np.minimum(weights / (weights[enough].max() or 1), 1)).astype(np.int32)
        strengths = shares * (enough & (shares >= _LEAST_STRENGTH))
        return cls(text, shown, papers, shares, strengths, _notice(tfidf, text, bool(shown.any()), most))


def papers_showing(corpus: Corpus, phrase: str) -> Floats:
    """Score each paper's match with a phrase, strictly: "graph neural networks" is not "neural networks".

    A paper must hold every word of a short phrase, and two of them side by side.
    """
    words = searched(phrase)
    if not all(map(corpus.concordance.knows, words)):
        return np.zeros(len(corpus.paper_ids))
    return corpus.concordance.showing(phrase, whole=len(words) <= _WHOLE_PHRASE, scattered=False)


def _notice(tfidf: Tfidf, text: str, shown: bool, most_papers: int) -> str:
    stems, unknown = tfidf.read(text)
    if not shown and not len(stems) and not unknown:
        return f"No word of “{text}” says what it is about. Name a subject or a method."
    if not shown:
        cause = f"none holds {listing(unknown)}" if unknown else "none has its words together"
        return f"No paper shows “{text}”: {cause}. Try fewer or other words, or load papers on it."
    if not most_papers:
        return f"Only people who are left out have papers on “{text}”. Loosen the filters to find a partner."
    if most_papers < ENOUGH_PAPERS:
        return f"Nobody on offer has more than one paper on “{text}”. Read it before you count on them."
    return ""
