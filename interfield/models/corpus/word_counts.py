"""Each paper's stems: their counts, and their order, by which phrases are matched."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from interfield.models.arrays import Floats, Indices, ones, ranges
from interfield.text.folding import folded_words
from interfield.text.words import is_content, stem


@dataclass(frozen=True)
class Wording:
    """The stems of all papers in reading order. Paper i's begin at ``starts[i]``."""

    stems: Indices
    """Every paper's stems, as they follow each other."""
    starts: Indices

    def of(self, paper: int) -> Indices:
        return self.stems[self.starts[paper] : self.starts[paper + 1]]

    def take(self, papers: Indices) -> Self:
        lengths = self.starts[papers + 1] - self.starts[papers]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        return type(self)(self.stems[ranges(self.starts[papers], lengths)], starts)

    def pairs_shared(self, text: Indices, weights: Floats) -> Floats:
        """For each paper, how many of a text's neighbouring stems are neighbours in it too, in either order.

        A pair counts once, with the mean of the ``weights`` of its stems.
        """
        papers, width = len(self.starts) - 1, len(weights)
        owners = np.repeat(np.arange(papers), np.diff(self.starts))
        pairs = _pairs(self.stems, width)
        hit = (owners[1:] == owners[:-1]) & np.isin(pairs, _pairs(text, width))
        owner, pair = np.unique([owners[1:][hit], pairs[hit]], axis=1)
        return np.bincount(owner, (weights[pair // width] + weights[pair % width]) / 2, papers).astype(float)

    def share_of_pairs(self, text: Indices) -> float:
        """The share of a text's neighbouring stems that are neighbours in any of these papers."""
        pairs = _pairs(text, 2**31)
        return float(np.isin(pairs, _pairs(self.stems, 2**31)).sum() / max(len(pairs), 1))


def _pairs(stems: Indices, width: int) -> Indices:
    return np.minimum(stems[1:], stems[:-1]).astype(np.int64) * width + np.maximum(stems[1:], stems[:-1])


class WordCounts(NamedTuple):
    counts: csr_array
    """Texts by stems."""
    stems: list[str]
    """In sorted order."""
    spellings: list[str]
    """The commonest word of each stem, to show to people."""
    wording: Wording


def count_words(texts: Iterable[str]) -> WordCounts:
    """Count the stems in each text. Each distinct word is judged and stemmed once."""
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    tokens, starts = array("i"), array("q", [0])
    for text in texts:
        tokens.extend(map(numbers.__getitem__, folded_words(text)))
        starts.append(len(tokens))
    every = np.asarray(tokens)

    frequency = np.bincount(every, minlength=len(numbers)).tolist()
    words = sorted(filter(is_content, numbers), key=lambda word: (frequency[numbers[word]], word))
    stem_of = stem(words)
    spelling = dict(zip(stem_of, words, strict=True))
    stems = sorted(spelling)
    place = {stem: column for column, stem in enumerate(stems)}
    columns = np.full(len(numbers), -1, np.int32)
    columns[[numbers[word] for word in words]] = [place[stem] for stem in stem_of]
    kept = np.flatnonzero((columns >= 0)[every])
    wording = Wording(columns[every[kept]], np.searchsorted(kept, starts))
    counts = ones(wording.stems, wording.starts, len(stems))
    counts.sum_duplicates()
    return WordCounts(counts, stems, [spelling[stem] for stem in stems], wording)
