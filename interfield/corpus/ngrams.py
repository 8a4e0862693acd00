"""Finding the recurring phrases of titles and keywords that can stand alone as terms.

"Support vector machine" can. "Support vector" cannot, since it is only ever a part of that.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, Mask
from interfield.corpus.concordance import Concordance
from interfield.text.tokens import BREAK, is_ideograph, is_symbol, joined
from interfield.text.words import is_filler

_LONGEST = 4
"""The most words in a term."""
_FRAGMENT_SHARE = 0.7
"""An n-gram is a fragment if one longer n-gram makes up this share of its uses."""
_LEAST_ENDING_SHARE = 0.2
"""A term must end a phrase in this share of its uses. "Wild" and "efficient query" rarely do."""
_LEAST_ALONE_SHARE = 0.15
"""A one-word term must be a whole phrase in this share of its uses. "Virus" rarely is."""
_CATEGORY_USES = 8
"""A phrase that is used this often, and only ever as a whole keyword, is taken for a database's category."""
_NO_BEGINNING = re.compile(r"(?:effects?|impacts?|role|responses?)$")
_NO_END = re.compile(
    r"[^e]ed$|...ly$|..[ai]ble$|ous$|^(?:l|sp|spp|subsp|var|improves|enhances|increases|reduces)$"
)
_GENRES = ["case", "cases", "experience", "lessons", "note", "part", "short communication"]
"""Phrases that name a kind of article, and not a subject."""


class _Uses(NamedTuple):
    """The uses of all common n-grams of one length."""

    starts: Indices
    """Their positions in the text, in order."""
    grams: Indices
    """The number of the n-gram at each."""
    counts: Indices
    """How often each n-gram is used."""


class _WordKinds(NamedTuple):
    """Masks over the vocabulary, which say what part each word can play in a term."""

    content: Mask
    first: Mask
    """The words that may begin a term."""
    last: Mask
    """The words that may end a term."""
    plain: Mask
    """The words that are more than a single letter or a number."""
    ideograph: Mask
    punctuation: Mask
    of_: Mask
    and_: Mask

    @classmethod
    def of(cls, concordance: Concordance) -> Self:
        def those(test: Callable[[str], object]) -> Mask:
            return np.array([bool(test(word)) for word in concordance.words], bool)

        punctuation = those(BREAK.__eq__)
        content = ~concordance.stops & ~punctuation
        telling = content & ~those(is_filler)
        plain = those(lambda word: not is_symbol(word) or word[-1] in "+#")
        first, last = telling & ~those(_NO_BEGINNING.match), telling & ~those(_NO_END.search)
        return cls(
            content,
            first,
            last,
            plain,
            those(is_ideograph),
            punctuation,
            those("of".__eq__),
            those("and".__eq__),
        )


def recurring(concordance: Concordance) -> tuple[list[str], csr_array]:
    """Return the terms of up to four words in their commonest spellings, and a matrix of terms by papers."""
    text, words, size = concordance.text.stems, concordance.words, len(concordance.head_lengths)
    fewest = 3 if size > 1_000 else 2

    levels = _common(concordance, kinds := _WordKinds.of(concordance), fewest)
    phrases, rows, columns = list[str](), list[Indices](), list[Indices]()
    for length, (starts, grams, _) in enumerate(levels, 1):
        whole = _stand_alone(levels, length, kinds, text)
        found, numbers = np.unique(grams[whole], return_inverse=True)
        rows.append(numbers + len(phrases))
        columns.append(concordance.owners(starts[whole]))
        spans = _commonest(numbers, text[starts[whole, None] + np.arange(length)], len(found))
        phrases += [joined([words[word] for word in span]) for span in spans]
    cells = (np.concatenate(rows), np.concatenate(columns))
    uses = csr_array((np.ones(len(cells[0]), np.float32), cells), shape=(len(phrases), size)).sign()
    enough = np.flatnonzero((np.diff(uses.indptr) >= fewest) & ~np.isin(phrases, _GENRES))
    return [phrases[gram] for gram in enough], uses[enough]


def _common(concordance: Concordance, kinds: _WordKinds, fewest: int) -> list[_Uses]:
    """Return the uses of common n-grams, by length. As in Apriori, only common ones are extended."""
    text, starts = concordance.text.stems, concordance.heads()
    starts, further = starts[kinds.content[text[starts]]], kinds.content | kinds.of_ | kinds.and_
    grams: Indices = np.zeros(len(starts), np.int64)
    levels = []
    for offset in range(_LONGEST):
        last = text[starts + offset]
        keys = grams * len(concordance.forms) + concordance.form_of[last]
        _, grams, counts = np.unique(keys, return_inverse=True, return_counts=True)
        common = further[last] & (counts[grams] >= fewest)
        starts, grams = starts[common], grams[common]
        levels.append(_Uses(starts, grams, counts))
    return levels


def _stand_alone(levels: list[_Uses], length: int, kinds: _WordKinds, text: Indices) -> Mask:
    """For each use of an n-gram of this length, say whether the n-gram can stand alone as a term."""
    starts, grams, counts = levels[length - 1]
    before, first, last, after = (text[starts + offset] for offset in (-1, 0, length - 1, length))

    def share(uses: Mask) -> Floats:
        return np.bincount(grams, uses, len(counts))[grams] / counts[grams]

    whole = (
        kinds.first[first]
        & kinds.last[last]
        & ~np.isin(grams, _fragments(levels, length, kinds.content, text))
    )
    if length > 1:
        whole &= (share(kinds.punctuation[before] & kinds.punctuation[after]) < 0.95) | (
            counts[grams] < _CATEGORY_USES
        )
        # A phrase with "and" is one term only if its first word is rarely used without it.
        # So "foot and mouth disease" is one term, and "maize and beans" is not.
        words = levels[0]
        set_phrase = (
            counts[grams]
            >= _FRAGMENT_SHARE * words.counts[words.grams[np.searchsorted(words.starts, starts)]]
        )
        whole &= set_phrase | ~kinds.and_[text[starts[:, None] + np.arange(length)]].any(axis=1)
    else:
        whole &= share(~kinds.content[before] & ~kinds.content[after]) >= _LEAST_ALONE_SHARE
    ends = (share(~kinds.content[after]) >= _LEAST_ENDING_SHARE) & (kinds.plain[first] | kinds.plain[last])
    return whole & (ends | (kinds.ideograph[last] & (length > 1)))


def _fragments(levels: list[_Uses], length: int, content: Mask, text: Indices) -> Indices:
    """Return the n-grams of this length that are mostly used inside one longer n-gram."""
    short, found = levels[length - 1], [np.zeros(0, int)]
    for longer, long in enumerate(levels[length:], length + 1):
        complete = content[text[long.starts + longer - 1]]
        for offset in range(longer - length + 1):
            inside = np.isin(long.starts + offset, short.starts) & complete
            within = short.grams[np.searchsorted(short.starts, long.starts[inside] + offset)]
            found.append(within[long.counts[long.grams[inside]] >= _FRAGMENT_SHARE * short.counts[within]])
    return np.concatenate(found)


def _commonest(groups: Indices, rows: Indices, count: int) -> list[list[int]]:
    """Return the commonest row of each group. The groups are numbered from 0, and none is empty."""
    distinct, times = np.unique(np.column_stack([groups, rows]), axis=0, return_counts=True)
    distinct = distinct[np.lexsort((-times, distinct[:, 0]))]
    return distinct[np.searchsorted(distinct[:, 0], np.arange(count)), 1:].tolist()
