"""Which of a corpus's terms can stand in a subject, and what part each plays there.

Many terms cannot: places ("South Tyrol"), words that any field could use ("conceptual framework"), and pieces
of longer names ("disease virus"). The way in which authors write a term shows this, with some lists of words.
"""

import re
import tomllib
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from interfield.corpus.arrays import Indices, row
from interfield.corpus.corpus import Corpus
from interfield.models.terms import Terms
from interfield.text.places import country_code, country_of_region
from interfield.text.tokens import BREAK, form, pieces, token, tokens
from interfield.text.words import is_filler, is_stop_word

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_GENERAL, _BROAD, _PLACES, _METHODS = (
    frozenset(map(form, _LISTS[name].split())) for name in ("general", "broad", "places", "methods")
)
_METHOD_ENDINGS = ("graphy", "metry", "omics", "scopy")
_BEFORE_A_METHOD = ("using", "via")
_BEFORE_A_SETTING = ("in", "among", "from", "under")
_SENTENCE_CASE = re.compile(r" [a-z]{8}")
_PAPERS_READ, _TITLES_READ = 12, 36
"""How many of a term's papers are read to see how it is written, and how many titles to see its part."""
_OFTEN, _SELDOM = 0.3, 0.1
"""The shares of a term's uses from which a way of using it is usual, and below which it is an accident."""

Words = tuple[str, ...]


@dataclass(frozen=True)
class Phrase:
    """One part of a subject."""

    text: str
    papers: Indices = field(compare=False)
    """The papers that use it."""
    is_method: bool
    is_setting: bool
    """Things are studied *in* it, as they are in "dairy herds" or in "social networks"."""

    @property
    def words(self) -> Words:
        return words_of(self.text)

    def is_in(self, title: str) -> bool:
        return bool(_uses(self.words, title))

    def repeats(self, other: "Phrase") -> bool:
        """Whether one of the two has all the words of the other."""
        mine, theirs = ({word[:6] for word in one.words if not _is_link(word)} for one in (self, other))
        return bool(mine & theirs) and (mine <= theirs or theirs <= mine)


class Vocabulary:
    def __init__(self, corpus: Corpus, terms: Terms) -> None:
        self._corpus, self._terms = corpus, terms
        self._phrases: dict[int, Phrase | None] = {}

    def of_term(self, term: int) -> Phrase | None:
        """Return a term as its authors write it, or None if it cannot stand in a subject."""
        if term not in self._phrases:
            self._phrases[term] = self._read(term)
        return self._phrases[term]

    def of_text(self, text: str) -> Phrase:
        """Return a user's own words, with the part that they play in the loaded titles."""
        is_plain = BREAK not in words_of(text)
        return self._phrase(text, self._corpus.concordance.holders(text) if is_plain else np.zeros(0, int))

    def _read(self, term: int) -> Phrase | None:
        corpus, plain = self._corpus, self._terms.phrases[term]
        if not names_a_subject(plain):
            return None
        users, words = row(self._terms.users, term), words_of(plain)
        if len(words) == 1 and len(users) < _OFTEN * len(corpus.concordance.holders(plain)):
            return None  # It is mostly said in passing, in abstracts.
        papers = _spread(users, _PAPERS_READ)
        titles = [corpus.titles[paper] for paper in papers]
        headings = [*titles, *(corpus.keywords[paper] for paper in papers)]
        whole = [whole for heading in headings for _, whole in _uses(words, heading)]
        prose = [*(corpus.abstracts[paper] for paper in papers), *filter(_SENTENCE_CASE.search, titles)]
        in_prose = [use for text in prose for use in _in_prose(plain, text)]
        if sum(whole) < (_SELDOM if len(words) > 1 else _OFTEN) * len(whole) or _is_proper_place(in_prose):
            return None
        spellings = [spelling for _, spelling in in_prose] or [self._terms.spelled(term, corpus.titles)]
        phrase = self._phrase(min(spellings, key=lambda text: sum(map(str.isupper, text))), users)
        return None if phrase.is_setting and len(words) == 1 and phrase.text.istitle() else phrase

    def _phrase(self, text: str, papers: Indices) -> Phrase:
        words, titles = words_of(text), self._corpus.titles
        before = [word for paper in _spread(papers, _TITLES_READ) for word, _ in _uses(words, titles[paper])]

        def often_after(cues: Words) -> bool:
            return sum(word in cues for word in before) > _OFTEN * len(before)

        is_method = words[-1] in _METHODS or words[-1].endswith(_METHOD_ENDINGS)
        return Phrase(
            text, papers, is_method or often_after(_BEFORE_A_METHOD), often_after(_BEFORE_A_SETTING)
        )


def names_a_subject(text: str) -> bool:
    """Whether some words are neither empty nor a place, as far as the words alone can tell.

    >>> [names_a_subject(text) for text in ("West Nile virus", "virus", "risk factors", "northern Italy")]
    [True, False, False, False]
    """
    words = words_of(text)
    is_too_broad = len(words) == 1 and (words[0] in _BROAD or len(words[0]) < 3)
    return not (all(map(_is_empty, words)) or is_too_broad or is_place(text))


def is_place(text: str) -> bool:
    """Whether some words end in a country, a state, or a word such as "valley"."""
    words = tokens(text)
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return any(form(end) in _PLACES or country_code(end) or country_of_region(end) for end in endings)


@lru_cache(1 << 14)
def words_of(text: str) -> Words:
    """Return the words of a text in the form in which they are compared. Stop words stay as they are."""
    return tuple(map(_compared, pieces(text))) or (BREAK,)


@lru_cache(1 << 16)
def _compared(piece: str) -> str:
    return word if is_stop_word(word := token(piece)) else form(word)


def _spread(papers: Indices, count: int) -> list[int]:
    return list(papers[:: max(len(papers) // count, 1)][:count])


def _is_link(word: str) -> bool:
    return word == BREAK or is_stop_word(word)


def _is_empty(word: str) -> bool:
    return _is_link(word) or word in _GENERAL or word.isdigit() or is_filler(word)


def _uses(words: Words, heading: str) -> list[tuple[str, bool]]:
    """Return for each use of some words the word before it, and whether it is no part of a longer name.

    Several words may have a general word after them, as in "avian influenza outbreaks". One word may not.
    """

    def is_whole(before: str, after: str) -> bool:
        if len(words) == 1:
            return _is_link(before) and _is_link(after)
        begins = (_is_link(before) or is_filler(before)) and before != "and"  # "foot and mouth disease"
        return begins and (_is_empty(after) or after in _BROAD)

    padded = (BREAK, *words_of(heading), BREAK)
    return [
        (padded[at - 1], is_whole(padded[at - 1], padded[at + len(words)]))
        for at in range(1, len(padded) - len(words))
        if padded[at] == words[0] and padded[at : at + len(words)] == words
    ]


def _in_prose(phrase: str, abstract: str) -> list[tuple[str, str]]:
    """Return the first use of a phrase within a sentence, if any: the text before it, and its spelling."""
    at = abstract.lower().replace("-", " ").replace("(", " ").find(f" {phrase}") + 1
    before, spelling = abstract[:at], abstract[at : at + len(phrase)]
    return (
        [(before, spelling)]
        if at and not before.endswith(". ") and tokens(spelling) == tokens(phrase)
        else []
    )


def _is_proper_place(in_prose: list[tuple[str, str]]) -> bool:
    """Whether a term ends in a capitalised word and mostly follows "in", as "Tigray" does."""
    places = [
        before.endswith((" in ", " in the ", " from ")) and spelling.split()[-1].istitle()
        for before, spelling in in_prose
    ]
    return sum(places) > _OFTEN * len(places)
