"""How the papers match one phrase or text, by its words and by its meaning.

A need in plain words shares few words with the papers on it. So its vector is first moved toward the
corpus's nearest terms, and then the papers that are closest vote. Papers that hold the very phrase outweigh
them, and the more so the more there are: the asker then knows the field's term.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from interfield.corpus.arrays import Floats, Indices, Mask, largest, up_to_one
from interfield.corpus.concordance import SIDE_BY_SIDE
from interfield.models.encoder.encoder import Encoder, unit
from interfield.models.ranker.context import Context
from interfield.text.tokens import is_symbol, searched

_QUOTED = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')
_LONGEST_PHRASE = 8
_VOTERS = 3
"""Times the square root of the number of papers."""
_FEW_VOTERS = 100
"""In a small corpus even the voters stray far from the question, so their votes are squared."""
_RESCORED = 5
"""Times the number of voters: how many of the closest papers are compared with the moved vector."""
_BEARING = 0.65
"""The least closeness at which a paper bears on a text."""
_BEARING_BESIDE_WORDS = 0.9
_CLOSEST_GUESS = 2.5
"""A paper that was loaded after training has no vector, so its closeness is guessed from its words."""
_ALIKE = 0.1
"""The least TF-IDF cosine at which a paper bears on a text, if there is no encoder."""
_VERY_ALIKE = 0.3
_STRONG = 0.85
_WITNESSES = 1 / 6
"""Times the square root of the number of papers: how many of the closest papers give the fit."""
_MEANING_BESIDE_WORDS = 0.3


@dataclass(frozen=True)
class Match:
    text: str
    stems: Indices
    verbatim: Floats
    """How well each paper holds the phrase itself. All 0 for a long text."""
    votes: Floats
    """What each paper counts for, up to 1."""
    bearing: Mask
    """The papers that may be cited for it. All that vote are among them."""
    strong: bool
    closeness: Floats | None = None
    """Each paper's to the text, or None if it was matched by its words alone."""
    fit: float = 0
    """The mean closeness of the closest few."""


@dataclass(frozen=True)
class Matcher:
    """Matches texts with the ``offered`` papers. With no ``encoder`` it goes by their words alone."""

    context: Context
    encoder: Encoder | None
    offered: Mask

    def phrase(self, phrase: str) -> Match:
        """Match a keyword. Without meaning, a paper has to hold its words."""
        by_words, literal = self._by_phrase(phrase)
        return by_words if literal or not self.encoder else self._with_meaning(by_words)

    def text(self, text: str) -> Match:
        """Match a problem. Without meaning, a paper has to share some words with it."""
        by_phrase, literal = self._by_phrase(text)
        if literal:
            return by_phrase
        return self._with_meaning(by_phrase) if self.encoder else self._with_similar(by_phrase)

    def _by_phrase(self, text: str) -> tuple[Match, bool]:
        """Also say whether only these very words will do, as for a quotation or for "R-tree"."""
        concordance, words = self.context.corpus.concordance, searched(text)
        shown: Floats = np.zeros(len(self.offered))
        quoted = _QUOTED.findall(text)
        rest = searched(_QUOTED.sub(" ", text))
        if quoted and max(len(quoted), len(rest)) <= _LONGEST_PHRASE:
            shown = np.prod([concordance.quoting(phrase) for phrase in quoted], axis=0) * self.offered
            if shown.any() and rest:
                about = self.text(" ".join(_QUOTED.split(text)).replace('"', " ")).votes
                shown = shown * (_MEANING_BESIDE_WORDS + about)
            literal, verbatim = shown.any() or not rest, shown
        else:
            if len(words) <= _LONGEST_PHRASE:
                shown = concordance.showing(text) * self.offered
            verbatim = shown * (shown >= SIDE_BY_SIDE)
            literal = verbatim.any() and any(map(is_symbol, words))
        stems = self.context.tfidf.read(text)[0]
        return Match(text, stems, verbatim, up_to_one(shown), shown > 0, bool(verbatim.any())), bool(literal)

    def _similarity(self, match: Match) -> Floats:
        return self.context.tfidf.similarity(self.context.tfidf.vector(match.stems))

    def _open_to(self, match: Match) -> Mask:
        """A lone word does not match papers that share only its stem, as "relational" does "relativity"."""
        if len(words := searched(match.text)) != 1:
            return self.offered
        holding = self.context.corpus.concordance.holding(words[0])
        return self.offered & (holding | (self._similarity(match) == 0))

    def _with_similar(self, match: Match) -> Match:
        tfidf = self.context.tfidf
        vector, similarity = tfidf.vector(match.stems), self._similarity(match) * self._open_to(match)
        # One word in common is chance, unless the text has hardly more.
        shared = np.bincount(tfidf.index[vector.indices].indices, minlength=len(similarity))
        words = vector.nnz + len(tfidf.read(match.text)[1])
        alike = (similarity >= _ALIKE) & (shared >= min(2, (words + 2) // 3))
        strong = (similarity * (2 * shared > min(words, _LONGEST_PHRASE))).max() >= _VERY_ALIKE
        votes = np.maximum(match.verbatim, _MEANING_BESIDE_WORDS * up_to_one(similarity * alike) ** 3)
        return replace(match, votes=up_to_one(votes), bearing=votes > 0, strong=match.strong or bool(strong))

    def beside(self, text: str, subject: Floats) -> Match:
        """Match what a text says beside a subject, which is a unit vector."""
        return self._with_meaning(self._by_phrase(text)[0], subject)

    def _with_meaning(self, match: Match, subject: Floats | None = None) -> Match:
        assert self.encoder
        space, size = self.context.space, len(self.offered) ** 0.5
        vector = unit(self.encoder.encode([match.text]))[0]
        if subject is not None:
            vector = unit(vector - (vector @ subject) * subject)
        closeness, holders = space.closeness(vector), np.count_nonzero(match.verbatim)
        if space.unread.any():
            guessed = np.minimum(self._similarity(match) / _VERY_ALIKE, _CLOSEST_GUESS)
            closeness = np.where(space.unread, guessed, closeness)
        offered, voters = closeness * self._open_to(match), round(_VOTERS * size)
        near = largest(offered, _RESCORED * voters)
        moved = space.closeness(vector + self.context.terms.pull(vector), near)
        moved = np.where(space.unread[near], closeness[near], moved)
        order = largest(moved, voters + 1)
        votes: Floats = np.zeros(len(offered))
        votes[near[order]] = moved[order] - (moved[order[voters]] if len(order) > voters else 0)
        votes **= 1 if voters > _FEW_VOTERS else 2
        bearing = (offered >= (_BEARING_BESIDE_WORDS if holders else _BEARING)) | (match.verbatim > 0)
        share = _MEANING_BESIDE_WORDS / (1 + holders)
        votes = up_to_one(match.verbatim + share * up_to_one(votes * bearing))
        fit = float(offered[near[: round(_WITNESSES * size) + 1]].mean()) if len(near) else 0
        strong = match.strong or fit >= _STRONG
        return Match(match.text, match.stems, match.verbatim, votes, bearing, strong, closeness, fit)


def either(one: Match, other: Match) -> Match:
    """Join two matches by words. The result goes by the text of the first that matches anything."""
    votes, stems = np.maximum(one.votes, other.votes), np.union1d(one.stems, other.stems)
    text, verbatim = (one if one.votes.any() else other).text, np.maximum(one.verbatim, other.verbatim)
    return Match(text, stems, verbatim, votes, votes > 0, one.strong or other.strong)
