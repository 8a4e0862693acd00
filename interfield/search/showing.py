"""Which papers show a need. It is strict, since a wrong "met" costs more than a missed one.

A need that is named is cut into parts at its prepositions, and a paper has to be relevant to every part. One
that is described in plain words is judged whole, by its meaning.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

import numpy as np

from interfield.corpus.arrays import Floats, Indices, Mask, largest
from interfield.models.encoder.encoder import unit
from interfield.search import settings
from interfield.search.engine import Search
from interfield.search.hits import Hits, sample_size
from interfield.search.needs import alternatives, is_name
from interfield.search.phrases import is_quoted
from interfield.text.tokens import searched

_JOINT = re.compile(
    r"\s(?:for|in|on|with|among|using|under|through|via|from|during|against|applied to|to)\s", re.I
)
_LOOSE_JOINT = re.compile(r"\s(?:of|and|&)\s", re.IGNORECASE)
"""These also stand within terms, such as "internet of things"."""


@dataclass(frozen=True)
class Showing:
    need: str
    searches: list[Hits]
    """One for each of the need's alternatives."""
    papers: Floats
    """The relevance of each paper that shows the need, and 0 for the others."""
    parts: list["Showing"] = field(default_factory=list)
    """Those of the first alternative's parts, if it has several."""
    joint: bool = True
    """Whether the parts must meet in one paper. In "statistics and ecology" they need not."""
    weights: Floats | float = 1
    """What is left of each paper's vote, if some subjects are not wanted."""

    @property
    def hits(self) -> Hits:
        return self.searches[0]

    @cached_property
    def votes(self) -> Floats:
        return np.sum([hits.votes for hits in self.searches], axis=0) * self.weights

    @cached_property
    def relevance(self) -> Floats:
        return np.max([hits.relevance for hits in self.searches], axis=0) * self.weights

    @property
    def nearness(self) -> Floats:
        """How near each paper comes to the need in meaning, up to 1, even if it does not bear on it."""
        known = [hits.closeness for hits in self.searches if hits.closeness is not None]
        if not known:
            return self.relevance
        closeness = np.minimum(np.max(known, axis=0), settings.AS_NEAR_AS_CAN_BE)
        nearness = np.exp((closeness - settings.AS_NEAR_AS_CAN_BE) / settings.NEARNESS_STEP)
        return nearness * (closeness >= settings.NEAR) * self.weights

    def weighted(self, weights: Floats) -> "Showing":
        return replace(self, papers=self.papers * weights * (weights >= settings.FREE), weights=weights)


def showing(
    search: Search,
    need: str,
    among: Mask | None = None,
    *,
    beside: Floats | None = None,
    listed: Sequence[str] = (),
) -> Showing:
    """Find the papers that show a need, or any of its alternatives, if they are ``listed`` or joined by "or".

    ``among`` and ``beside`` are those of ``Search.find``. Past the first twenty, alternatives go by words and
    count as one, so that a pasted list costs little.
    """
    listed = list(dict.fromkeys(listed or alternatives(need)))
    found = [_alternative(search, phrase, among, beside) for phrase in listed[: settings.BY_MEANING]]
    if rest := listed[settings.BY_MEANING :]:
        hits = reduce(Hits.joined, (search.by_words.find(phrase, among) for phrase in rest))
        found.append(_named(search, hits))
    papers = np.max([one.papers for one in found], axis=0)
    return Showing(need, [one.hits for one in found], papers, found[0].parts, found[0].joint)


def _alternative(search: Search, phrase: str, among: Mask | None, beside: Floats | None) -> Showing:
    if not is_name(phrase):
        return described(search, search.find(phrase, among, is_text=True, beside=beside))
    whole = _named(search, search.find(phrase, among, beside=beside))
    if len(texts := _parts(search, phrase)) < 2:
        return whole
    parts = [_named(search, search.find(text, among)) for text in texts]
    bears_on_all = np.all([part.hits.relevance for part in parts], axis=0)
    papers = np.maximum(np.min([part.papers for part in parts], axis=0), whole.papers * bears_on_all)
    if sum(not part.hits.phrase.holders.any() for part in parts) > 1:  # They are plain words, and no names.
        papers = np.maximum(papers, described(search, whole.hits).papers)
    return replace(whole, papers=papers, parts=parts, joint=bool(_JOINT.search(phrase)) or " of " in phrase)


def _parts(search: Search, phrase: str) -> list[str]:
    def cut(piece: str) -> list[str]:
        is_term = np.count_nonzero(search.corpus.concordance.quoting(piece)) > 1
        return [piece] if is_term else _LOOSE_JOINT.split(piece)

    pieces = [] if is_quoted(phrase) else [part for piece in _JOINT.split(phrase) for part in cut(piece)]
    return list(dict.fromkeys(piece.strip() for piece in pieces if searched(piece)))


def _named(search: Search, hits: Hits) -> Showing:
    papers = hits.relevance * (hits.relevance >= settings.SHOWS)
    papers[_near_misses(search, hits, np.flatnonzero(papers * ~hits.phrase.in_own_words))] = 0
    return Showing(hits.need, [hits], papers)


def _near_misses(search: Search, hits: Hits, papers: Indices) -> Indices:
    """Return those of some papers that are only near a need in meaning, or about only a part of it.

    A paper on "health technologies" is close to "health economics", but closer still to "health".
    """
    if hits.closeness is None:
        return papers
    usual = hits.closeness[hits.phrase.in_own_words & (hits.phrase.users > 0)]
    least = max(settings.CLOSE, float(np.median(usual))) if len(usual) else settings.CLOSE
    partial, words = hits.closeness[papers] < least, searched(hits.need)
    if not partial.all() and len(words) > 1:
        pieces = list(dict.fromkeys([*words, *_each_less_one(words)]))
        margins = np.array([[settings.BEYOND_A_WORD * (piece in words)] for piece in pieces])
        partial |= hits.closeness[papers] < (search.closeness_of(pieces, papers) + margins).max(axis=0)
    return papers[partial]


def described(search: Search, hits: Hits) -> Showing:
    """Return the papers that show a need in plain words, or that are about the same as an abstract."""
    if hits.closeness is None:
        shows = hits.relevance >= settings.STRONG_BY_WORDS
    else:
        shows = (hits.closeness >= settings.CLOSE_TO_PLAIN_WORDS) & (
            hits.relevance >= settings.SHOWS_PLAIN_WORDS
        )
        if shows.any() and len(searched(hits.need)) <= settings.LONGEST_DESCRIPTION:
            shows &= _agree(search, hits) and _have_every_word(search, hits.need, hits.closeness)
    return Showing(hits.need, [hits], hits.relevance * (shows | hits.phrase.in_own_words))


def _agree(search: Search, hits: Hits) -> bool:
    """Whether the best papers are about one subject. If the words were misread, each fits in its own way."""
    space = search.meaning.space
    best = largest(hits.votes, min(2 * sample_size(hits.votes), settings.AGREEING))
    centre = unit(space.units(best) - space.centre).mean(axis=0)
    return bool(centre @ centre >= settings.AGREEMENT)


def _have_every_word(search: Search, need: str, closeness: Floats) -> bool:
    """Whether the nearest papers are close to all of a description, and not much closer without one word.

    The papers that are nearest to "drones that count sheep" are nearer still to "that count sheep", if they
    have no drones.
    """
    nearest, words = largest(closeness, sample_size(closeness)), need.split()
    shorter = [text for text, word in zip(_each_less_one(words), words, strict=True) if searched(word)]
    if (whole := closeness[nearest].mean()) < settings.CLOSE_TO_PLAIN_WORDS:
        return False
    return (
        not shorter
        or search.closeness_of(shorter, nearest).mean(axis=1).max() <= whole + settings.WITHOUT_A_WORD
    )


def _each_less_one(words: list[str]) -> list[str]:
    return [" ".join(words[:at] + words[at + 1 :]) for at in range(len(words))]
