"""A positional index of every paper's words, for finding phrases and exact quotations."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, Mask, numbered, ones, place_of, ranges, row
from interfield.corpus.packing import indexed
from interfield.corpus.word_counts import Tokenised, Wording
from interfield.schema.records import Paper
from interfield.text.tokens import BREAK, form, inflections, is_symbol, pieces, searched, token, tokens
from interfield.text.words import is_stop_word

SCATTERED = 0.05
"""The highest score of a paper that has a phrase's words, but never next to each other."""

SIDE_BY_SIDE = 0.25
"""The score of a paper whose abstract has the whole phrase once."""

_SHORT_PHRASE = 2
"""A paper must have every word of a phrase of up to this many words."""
_LEAST_SHARE_OF_PHRASE = 0.6
"""The share of a longer phrase's words, weighted by rarity, that a paper must have."""
_ABSTRACT_MENTION = 0.25
"""What a mention in the abstract counts for, where one in the title or the authors' keywords counts 1."""
_INDEX_TERM = 0.1
"""What a mention among a database's index terms counts for."""


@dataclass(frozen=True)
class Concordance:
    """All papers' words as one long text. A *position* is an index into that text.

    Punctuation and the end of each field are marked by a *break*, which no phrase crosses.
    """

    words: Sequence[str]
    """The distinct tokens, sorted."""
    forms: Sequence[str]
    """The distinct words after plurals and British spellings are normalised, sorted."""
    form_of: Indices
    """For each of ``words``, its index in ``forms``."""
    stops: Mask
    """Which words are stop words."""
    text: Wording
    """Each paper's words: its title, its own keywords, its index terms and then its abstract."""
    head_lengths: Indices
    """How many of them are in the paper's head: its title, keywords and index terms."""
    index_lengths: Indices
    """How many words at the end of the head are index terms. Like the head's length, it counts breaks."""

    @classmethod
    def of(cls, papers: Iterable[Paper]) -> Self:
        heads, indexes = array("i"), array("i")

        def written(paper: Paper) -> list[str]:
            terms = _with_breaks(paper.index_terms)
            head = _with_breaks((paper.title, *paper.own_keywords)) + terms
            heads.append(len(head))
            indexes.append(len(terms))
            return [*head, *pieces(paper.abstract), BREAK] if paper.abstract else head

        return cls.over(Tokenised.of(map(written, papers), token), np.asarray(heads), np.asarray(indexes))

    @classmethod
    def over(cls, tokenised: Tokenised, head_lengths: Indices, index_lengths: Indices) -> Self:
        """Build a concordance from texts that are already tokenised."""
        forms, form_of = numbered(map(form, words := tokenised.words))
        stops = np.array([is_stop_word(word) for word in words], bool)
        return cls(words, forms, form_of, stops, tokenised.text, head_lengths, index_lengths)

    def take(self, papers: Indices) -> Self:
        heads, indexes = self.head_lengths[papers], self.index_lengths[papers]
        return replace(self, text=self.text.take(papers), head_lengths=heads, index_lengths=indexes)

    def knows(self, word: str) -> bool:
        """Whether any paper has this word, in any inflection."""
        return any(place_of(one, self.forms) is not None for one in inflections(word))

    def quoting(self, phrase: str) -> Floats:
        """Score each paper for an exact quotation, from 0 to 1. Only case and accents may differ."""
        places = [place_of(word, self.words) for word in tokens(phrase) if word != BREAK]
        if not places or None in places:
            return np.zeros(len(self.head_lengths))
        return self._mentions(self._runs([np.array([place]) for place in places]))

    def showing(self, phrase: str, *, whole: bool = False, scattered: bool = True) -> Floats:
        """Score each paper's match with a phrase, from 0 to 1.

        A paper must have both words of a two-word phrase. Of a longer phrase it must have three fifths, with
        rare words weighing more, or every word if ``whole`` is set. The score rises with each pair of
        neighbouring words that are also neighbours in the paper. With ``scattered`` off, at least one pair
        must be. A single letter, a number or a symbol must always stand next to its neighbour, as in "vitamin
        D".
        """
        words = searched(phrase)
        units, scores = _units(words), np.zeros(len(self.head_lengths))
        runs = [self._runs([self._spellings(word, len(words) > 1) for word in unit]) for unit in units]
        if len(units) < 2:
            return self._mentions(runs[0]) if units else scores
        holders = list(map(self._papers_at, runs))
        idf = np.log((1 + len(scores)) / (1 + np.array(list(map(len, holders))))) + 1
        weights = np.repeat(idf / idf.sum(), list(map(len, holders)))
        held = np.bincount(np.concatenate(holders), weights, len(scores))
        held = held[papers := np.flatnonzero(held)]
        enough = held >= (1 if whole or len(units) <= _SHORT_PHRASE else _LEAST_SHARE_OF_PHRASE) - 1e-9
        for unit, found in zip(units, holders, strict=True):
            enough &= len(unit) == 1 or np.isin(papers, found)
        if not len(papers := papers[enough]):
            return scores
        runs = [starts[np.isin(self.owners(starts), papers)] for starts in runs]
        pairs = [
            np.concatenate([self._before(one + len(first), other), self._before(other + len(second), one)])
            for (one, first), (other, second) in pairwise(zip(runs, units, strict=True))
        ]
        together, apart = (
            np.mean([self._mentions(at, papers) for at in found], axis=0) for found in (pairs, runs)
        )
        least = SCATTERED * np.where(together > 0, 1.2, scattered * apart)
        scores[papers] = held[enough] ** 2 * np.maximum(together**2, least)
        return scores

    def holding(self, word: str) -> Mask:
        """Which papers hold a word in any inflection."""
        return self._mentions(self._runs([self._spellings(word, True)])) > 0

    def holders(self, phrase: str) -> Indices:
        """Return the papers that hold a phrase word for word, in the singular or the plural."""
        return self._papers_at(self._runs([self._spellings(word, False) for word in tokens(phrase)]))

    def owners(self, positions: Indices) -> Indices:
        """Return the paper in which each position of the text lies."""
        return np.searchsorted(self.text.starts, positions, side="right") - 1

    def heads(self) -> Indices:
        """Return the positions of all words in titles and keywords."""
        return ranges(self.text.starts[:-1], self.head_lengths)

    def in_head(self, positions: Indices, owners: Indices) -> Mask:
        """Which positions lie in a title, a keyword or an index term. ``owners`` are their papers."""
        return positions - self.text.starts[owners] < self.head_lengths[owners]

    def in_index_terms(self, positions: Indices, owners: Indices) -> Mask:
        """Which positions lie in an index term. ``owners`` are their papers."""
        to_end_of_head = self.text.starts[owners] + self.head_lengths[owners] - positions
        return (to_end_of_head > 0) & (to_end_of_head <= self.index_lengths[owners])

    @indexed
    def _positions(self) -> csr_array:
        """The inverted index: for each word, the positions at which it stands."""
        words = self.text.stems
        cells = np.ones(len(words), bool), words, np.arange(len(words) + 1, dtype=np.int32)
        return csr_array(cells, shape=(len(words), len(self.words))).T.tocsr()

    @indexed
    def _words_of(self) -> csr_array:
        """For each normalised form, the words that have it."""
        return ones(self.form_of, np.arange(len(self.words) + 1), len(self.forms)).T.tocsr()

    def _papers_at(self, positions: Indices) -> Indices:
        """Return the papers that have any of these positions, in order."""
        return np.flatnonzero(np.bincount(self.owners(positions)))

    def _spellings(self, word: str, inflected: bool) -> Indices:
        """Return the indices of the words that count as this one: its plurals, or all its inflections.

        A word that is searched alone is not inflected, since "marketing" is not "market". In a phrase, the
        other words settle the sense.
        """
        places = (place_of(one, self.forms) for one in (inflections(word) if inflected else [form(word)]))
        found = [row(self._words_of, place) for place in places if place is not None]
        return np.concatenate([self.form_of[:0], *found])

    def _runs(self, words: Sequence[Indices]) -> Indices:
        """Return the positions at which a phrase starts. Each word is given as its allowed spellings."""
        places = [[row(self._positions, word) for word in allowed] for allowed in words]
        rarest = int(np.argmin([sum(map(len, found)) for found in places]))
        starts = np.concatenate(places[rarest] or [np.zeros(0, int)]) - rarest
        starts = starts[starts >= 0]
        for offset, allowed in enumerate(words):
            if offset != rarest:  # The text ends with a break, which no run passes.
                starts = starts[np.isin(self.text.stems[starts + offset], allowed)]
        return starts

    def _before(self, ends: Indices, others: Indices) -> Indices:
        """Return those of ``others`` that lie at one of ``ends``, or up to two stop words later."""
        for _ in range(2):
            ends = np.concatenate([ends, ends[self.stops[self.text.stems[ends]]] + 1])
        return others[np.isin(others, ends)]

    def _mentions(self, positions: Indices, papers: Indices | None = None) -> Floats:
        """Score papers from 0 to 1 by the mentions at these positions, weighted by the field of each.

        All papers are scored, unless ``papers`` is given. It must be sorted, and include every paper
        mentioned.
        """
        owners = self.owners(positions)
        is_indexed = self.in_index_terms(positions, owners)
        weights = np.select(
            [is_indexed, self.in_head(positions, owners)], [_INDEX_TERM, 1], _ABSTRACT_MENTION
        )
        if papers is None:
            totals = np.bincount(owners, weights, len(self.head_lengths))
        else:
            totals = np.bincount(np.searchsorted(papers, owners), weights, len(papers))
        return np.sqrt(np.minimum(totals, 1), dtype=float)


def _with_breaks(parts: Iterable[str]) -> list[str]:
    """Return the words of several texts with a break after each text, so that no phrase spans two."""
    return [piece for part in parts for piece in (*pieces(part), BREAK)]


def _units(words: list[str]) -> list[list[str]]:
    """Group a phrase's words so that each symbol is with a neighbour: the one before it, if there is one."""
    units: list[list[str]] = []
    for word in words:
        if units and (is_symbol(word) or all(map(is_symbol, units[-1]))):
            units[-1].append(word)
        else:
            units.append([word])
    return units
