"""How well each paper holds the very words of a need."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from interfield.corpus.arrays import Floats, Mask
from interfield.corpus.concordance import Concordance
from interfield.corpus.corpus import Corpus
from interfield.schema.records import Paper
from interfield.search import settings
from interfield.text.tokens import is_symbol, searched

_QUOTED = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')
_BETWEEN_COMMAS = re.compile(r'(?:["“„«][^"“”„«»\n]*["”“»]|[^,;\n，；、])+')
IN_THE_ABSTRACT = 0.5
"""The phrase match of one mention in the abstract. A lower one is not in the authors' own words."""


def phrases(keywords: str) -> list[str]:
    """Cut keywords at the commas that are not within quotation marks."""
    return [phrase.strip() for phrase in _BETWEEN_COMMAS.findall(keywords) if phrase.strip()]


def is_quoted(phrase: str) -> bool:
    return bool(_QUOTED.fullmatch(phrase))


@dataclass(frozen=True)
class PhraseMatch:
    in_text: Floats
    """For each paper: 1 in the title or the authors' keywords, 0.5 for one mention in the abstract, and less
    in a database's index terms or with the words apart."""
    is_whole: Mask
    """The papers that have all the words, side by side."""
    in_venue: Mask
    """The papers whose journal has the phrase in its name."""
    is_literal: bool = False
    """Whether only these very words will do, as for a quotation or for "R-tree"."""
    is_discipline: bool = False
    """Whether journals are named after it, while those who publish there seldom write it themselves."""

    @cached_property
    def scores(self) -> Floats:
        return np.maximum(self.in_text, settings.IN_A_VENUE * self.in_venue)

    @cached_property
    def holders(self) -> Mask:
        return self.is_whole | self.in_venue

    @cached_property
    def users(self) -> int:
        """How many papers show that the field has this very term. A discipline's name is no such term."""
        return 0 if self.is_discipline else int(np.count_nonzero(self.holders))

    @property
    def in_own_words(self) -> Mask:
        """The papers whose authors wrote the phrase, or whose journal is named after it."""
        return (self.is_whole & (self.in_text >= IN_THE_ABSTRACT)) | self.in_venue

    @property
    def only_indexed(self) -> Mask:
        """The papers that have the whole phrase, but not in their authors' own words."""
        return self.is_whole & (self.in_text < IN_THE_ABSTRACT)

    def joined(self, other: "PhraseMatch") -> "PhraseMatch":
        in_text = np.maximum(self.in_text, other.in_text)
        return PhraseMatch(in_text, self.is_whole | other.is_whole, self.in_venue | other.in_venue)


class Phrases:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._concordance = corpus, corpus.concordance

    def match(self, need: str) -> PhraseMatch:
        words, quoted, none = searched(need), _QUOTED.findall(need), np.zeros(len(self._corpus.titles), bool)
        rest = searched(_QUOTED.sub(" ", need))
        if quoted and max(len(quoted), len(rest)) <= settings.LONGEST_PHRASE:
            scores = np.min([self._concordance.quoting(phrase) for phrase in quoted], axis=0)
            return PhraseMatch(scores, scores > 0, none, is_literal=bool(scores.any()) or not rest)
        if not 0 < len(words) <= settings.LONGEST_PHRASE:
            return PhraseMatch(none * 0.0, none, none)
        scores = self._concordance.showing(need)
        if len(words) > 1:  # The concordance squares the score of a phrase, but not that of a word.
            scores = np.sqrt(scores)
        is_whole = (
            self._concordance.showing(need, whole=True, scattered=False) > 0
            if len(words) > 1 and scores.any()
            else scores > 0
        )
        venues = self._venues.holders(need) if self._corpus.venue_names else np.zeros(0, int)
        in_venue = np.isin(self._corpus.venues, venues)
        written = np.count_nonzero(scores >= IN_THE_ABSTRACT)
        is_discipline = len(venues) > 1 and bool(np.count_nonzero(in_venue) > written)
        is_literal = bool(is_whole.any()) and any(map(is_symbol, words))
        return PhraseMatch(scores, is_whole, in_venue, is_literal, is_discipline)

    @cached_property
    def _venues(self) -> Concordance:
        return Concordance.of(Paper(name, ()) for name in self._corpus.venue_names)
