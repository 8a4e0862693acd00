"""Which papers show a need. It is strict, since a wrong "covered" costs an office more than a missed one.

A need is cut into parts at its prepositions, and a paper has to show every part: by its words, or by being
close to it in meaning and closer than to any piece of it. So "health technologies" is no "health economics".
"""

import re
from dataclasses import dataclass

import numpy as np

from interfield.corpus.arrays import Floats, Mask
from interfield.corpus.corpus import Corpus
from interfield.models.encoder.encoder import Encoder, unit
from interfield.models.encoder.space import Space
from interfield.search.expertise import phrases
from interfield.text.tokens import is_symbol, searched

_JOINT = re.compile(
    r"\s(?:for|in|on|with|among|using|under|through|via|from|during|against|applied to|to)\s", re.I
)
_LOOSE_JOINT = re.compile(r"\s(?:of|and|&)\s", re.IGNORECASE)
"""These also stand within terms, such as "internet of things"."""
_WHOLE_PHRASE = 3
_MOST_ENCODED = 8
_CLOSE = 1.1
_CLOSE_AS_A_PART = 0.8
_MARGIN = 0.1
_IN_PASSING = 0.5
"""A paper that only mentions a phrase in its abstract counts half if it is no closer to it than this."""
_BY_MEANING = 0.75


@dataclass(frozen=True)
class Shown:
    """How well each paper shows a need, from 0 to 1, and each of its parts if it has several."""

    whole: Floats
    parts: dict[str, Floats]
    joint: bool
    """Whether the parts must meet in one paper. In "statistics and ecology" they need not."""


@dataclass(frozen=True)
class Finder:
    """With no ``encoder`` it goes by words alone."""

    corpus: Corpus
    space: Space
    encoder: Encoder | None

    def shown(self, need: str) -> Shown:
        """Commas part alternatives. The parts are those of the first."""
        first, *others = map(self._alternative, phrases(need) or [need])
        return Shown(np.max([one.whole for one in (first, *others)], axis=0), first.parts, first.joint)

    def by_words(self, phrase: str) -> Floats:
        """A paper must hold every word of a short phrase, and two of them side by side."""
        concordance, words = self.corpus.concordance, searched(phrase)
        if not all(map(concordance.knows, words)):
            return np.zeros(len(self.corpus.paper_ids))
        if _is_quoted(phrase):
            return concordance.quoting(phrase)
        found = concordance.showing(phrase, whole=len(words) <= _WHOLE_PHRASE, scattered=False)
        return np.sqrt(found) if len(words) > 1 else found

    def _alternative(self, phrase: str) -> Shown:
        parts = self._parts(phrase)
        if len(parts) < 2:
            return Shown(self._part(phrase)[0], {}, True)
        found, closeness = zip(*map(self._part, parts), strict=True)
        near = self._closeness(phrase) >= _CLOSE
        helped = [
            np.maximum(one, _BY_MEANING * near * (close >= _CLOSE_AS_A_PART))
            for one, close in zip(found, closeness, strict=True)
        ]
        return Shown(
            np.min(helped, axis=0),
            dict(zip(parts, found, strict=True)),
            bool(_JOINT.search(phrase)) or " of " in phrase,
        )

    def _parts(self, phrase: str) -> list[str]:
        def cut(piece: str) -> list[str]:
            is_term = np.count_nonzero(self.corpus.concordance.quoting(piece)) > 1
            return [piece] if is_term else _LOOSE_JOINT.split(piece)

        pieces = [] if _is_quoted(phrase) else [part for piece in _JOINT.split(phrase) for part in cut(piece)]
        return list(dict.fromkeys(piece.strip() for piece in pieces if searched(piece)))

    def _part(self, phrase: str) -> tuple[Floats, Floats]:
        """Return how well each paper shows a phrase, and its closeness to it."""
        found, closeness = self.by_words(phrase), self._closeness(phrase)
        if not closeness.any():
            return found, closeness
        passing, usual = (found < 1) & (closeness < _IN_PASSING), np.median([*closeness[found > 0], 0])
        if usual >= _CLOSE:  # It is a subject, not a method. A paper far from it only has it as a keyword.
            passing |= closeness < usual / 2
        found = np.where(passing & ~self.space.unread, np.minimum(found, 0.5) / 2, found)
        return np.maximum(found, _BY_MEANING * self._meant(phrase, closeness)), closeness

    def _meant(self, phrase: str, closeness: Floats) -> Mask:
        meant, words = closeness >= _CLOSE, searched(phrase)
        if meant.any() and 1 < len(words) <= _MOST_ENCODED:
            papers = np.flatnonzero(meant)
            shorter = [" ".join(words[:at] + words[at + 1 :]) for at in range(len(words))]
            for piece in dict.fromkeys([*words, *shorter]):
                rival = self.space.closeness(self._vector(piece), papers)
                meant[papers] &= closeness[papers] >= rival + _MARGIN * (piece in words)
        return meant

    def _closeness(self, phrase: str) -> Floats:
        """It is 0 where only the very words will do, as for a quotation or for "R-tree"."""
        words = searched(phrase)
        if not (self.encoder and words) or _is_quoted(phrase) or any(map(is_symbol, words)):
            return np.zeros(len(self.corpus.paper_ids))
        return self.space.closeness(self._vector(phrase))

    def _vector(self, text: str) -> Floats:
        assert self.encoder
        return unit(self.encoder.encode([text]))[0]


def _is_quoted(phrase: str) -> bool:
    return phrase[0] in '"“„«' and phrase[-1] in '"”“»'
