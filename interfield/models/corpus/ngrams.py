"""The n-grams that recur in titles and keywords and could stand alone, as "support vector" could not."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from interfield.models.arrays import Indices, Mask
from interfield.models.corpus.concordance import Concordance
from interfield.text.tokens import BREAK, is_ideograph, is_symbol, joined
from interfield.text.words import is_filler

_LONGEST = 4
_FRAGMENT = 0.7
"""An n-gram is a fragment if one longer n-gram makes up this share of its uses."""
_ENDING = 0.2
"""The least share of its uses in which it must end a phrase, as "wild" and "efficient query" hardly do."""
_NO_NOUN = re.compile(r"[^e]ed$|...ly$|..[ai]ble$|ous$")
_GENRES = [
    "case",
    "cases",
    "effect",
    "effects",
    "experience",
    "lessons",
    "note",
    "part",
    "short communication",
]


class _Uses(NamedTuple):
    """The uses of all common n-grams of one length."""

    starts: Indices
    """Their positions in the text, in order."""
    grams: Indices
    """The number of the n-gram at each."""
    counts: Indices
    """How often each n-gram is used."""


def recurring(concordance: Concordance) -> tuple[list[str], csr_array]:
    """Return the n-grams of up to four words in their commonest forms, and a matrix of them by the papers."""
    text, words, size = concordance.text.stems, concordance.words, len(concordance.head_lengths)
    fewest = 3 if size > 1_000 else 2

    def those(test: Callable[[str], object]) -> Mask:
        return np.array([bool(test(word)) for word in words], bool)

    content = ~concordance.stops & those(BREAK.__ne__)
    nouns, ideographs = content & ~those(_NO_NOUN.search), those(is_ideograph)
    lone = those(lambda word: not is_symbol(word) or word[-1] in "+#")
    filler = those(is_filler)
    levels = _common(concordance, content, content | those("of".__eq__), fewest)

    phrases, rows, columns = list[str](), list[Indices](), list[Indices]()
    for length, (starts, grams, counts) in enumerate(levels, 1):
        last = text[starts + length - 1]
        ending = np.bincount(grams, ~content[text[starts + length]], len(counts)) >= _ENDING * counts
        whole = nouns[last] & (ending[grams] | ideographs[last])
        whole &= lone[last] | lone[text[starts]] | (ideographs[last] & (length > 1))
        whole &= ~filler[text[starts]] & ~filler[last]
        whole &= ~np.isin(grams, _fragments(levels, length, content, text))
        found, numbers = np.unique(grams[whole], return_inverse=True)
        rows.append(numbers + len(phrases))
        columns.append(concordance.owners(starts[whole]))
        spans = _commonest(numbers, text[starts[whole, None] + np.arange(length)], len(found))
        phrases += [joined([words[word] for word in span]) for span in spans]
    cells = (np.concatenate(rows), np.concatenate(columns))
    uses = csr_array((np.ones(len(cells[0]), np.float32), cells), shape=(len(phrases), size)).sign()
    enough = np.flatnonzero((np.diff(uses.indptr) >= fewest) & ~np.isin(phrases, _GENRES))
    return [phrases[gram] for gram in enough], uses[enough]


def _common(concordance: Concordance, first: Mask, further: Mask, fewest: int) -> list[_Uses]:
    """As in Apriori, only an n-gram that is common is extended. The masks say which words may be in one."""
    text, starts = concordance.text.stems, concordance.heads()
    starts = starts[first[text[starts]]]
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


def _fragments(levels: list[_Uses], length: int, content: Mask, text: Indices) -> Indices:
    short, found = levels[length - 1], [np.zeros(0, int)]
    for longer, long in enumerate(levels[length:], length + 1):
        complete = content[text[long.starts + longer - 1]]
        for offset in range(longer - length + 1):
            inside = np.isin(long.starts + offset, short.starts) & complete
            within = short.grams[np.searchsorted(short.starts, long.starts[inside] + offset)]
            found.append(within[long.counts[long.grams[inside]] >= _FRAGMENT * short.counts[within]])
    return np.concatenate(found)


def _commonest(groups: Indices, rows: Indices, count: int) -> list[list[int]]:
    """Return the commonest row of each group. The groups are numbered from 0, and none is empty."""
    distinct, times = np.unique(np.column_stack([groups, rows]), axis=0, return_counts=True)
    distinct = distinct[np.lexsort((-times, distinct[:, 0]))]
    return distinct[np.searchsorted(distinct[:, 0], np.arange(count)), 1:].tolist()
