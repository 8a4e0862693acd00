"""Each paper's stems: their counts, and their order, by which phrases are matched."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, numbered, occurrences, ones, ranges
from interfield.text.folding import folded_words
from interfield.text.words import is_content, stem

_PAPERS_AT_ONCE = 10_000
"""Papers are processed in blocks of this many, since indexing all their words at once takes much memory."""


@dataclass(frozen=True)
class Wording:
    """The stems of all papers in reading order. Paper i's begin at ``starts[i]``."""

    stems: Indices
    """All papers' stems, one paper after another."""
    starts: Indices

    def of(self, paper: int) -> Indices:
        return self.stems[self.starts[paper] : self.starts[paper + 1]]

    def take(self, papers: Indices) -> Self:
        lengths = self.starts[papers + 1] - self.starts[papers]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        blocks = (slice(first, first + _PAPERS_AT_ONCE) for first in range(0, len(papers), _PAPERS_AT_ONCE))
        taken = (self.stems[ranges(self.starts[papers[block]], lengths[block])] for block in blocks)
        return type(self)(np.concatenate([self.stems[:0], *taken]), starts)

    def pairs_shared(self, text: Indices, weights: Floats) -> Floats:
        """Score each paper by the pairs of adjacent stems in ``text`` that are adjacent in the paper too.

        The order within a pair does not matter. Each pair counts once, with the mean ``weights`` of its two
        stems.
        """
        papers, width = len(self.starts) - 1, len(weights)
        in_text = (occurrences(text, width) > 0)[self.stems]
        first = np.flatnonzero(in_text[:-1] & in_text[1:])
        owners = np.searchsorted(self.starts, first, side="right") - 1
        pairs = _coded(self.stems[first], self.stems[first + 1], width)
        hit = (first + 1 < self.starts[owners + 1]) & np.isin(pairs, _pairs(text, width))
        owner, pair = np.divmod(np.unique(owners[hit] * width**2 + pairs[hit]), width**2)
        return np.bincount(owner, (weights[pair // width] + weights[pair % width]) / 2, papers).astype(float)

    def share_of_pairs(self, text: Indices) -> float:
        """Return the share of the adjacent pairs in ``text`` that are adjacent in any of these papers."""
        pairs = _pairs(text, 2**31)
        return float(np.isin(pairs, _pairs(self.stems, 2**31)).sum() / max(len(pairs), 1))


def _pairs(stems: Indices, width: int) -> Indices:
    return _coded(stems[:-1], stems[1:], width)


def _coded(ones: Indices, others: Indices, width: int) -> Indices:
    """Encode each pair of stems as one integer, whichever comes first."""
    return np.minimum(ones, others).astype(np.int64) * width + np.maximum(ones, others)


@dataclass(frozen=True)
class Tokenised:
    """Texts as indices into their distinct ``words``, which are sorted."""

    words: Sequence[str]
    text: Wording

    @classmethod
    def of(cls, texts: Iterable[Iterable[str]], word_for: Callable[[str], str | None]) -> Self:
        """Tokenise texts that are given as lists of pieces.

        ``word_for`` turns a piece into its word, or into None to drop it. It is called once for each distinct
        piece.
        """
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        pieces, starts = array("i"), array("q", [0])
        for text in texts:
            pieces.extend(map(numbers.__getitem__, text))
            starts.append(len(pieces))
        words, word_of = numbered(map(word_for, numbers))
        tokens, kept, ends = np.asarray(pieces), 0, np.zeros(len(starts), np.int64)
        for first in range(0, len(starts) - 1, _PAPERS_AT_ONCE):  # In place, to save memory.
            bounds = np.asarray(starts[first : first + _PAPERS_AT_ONCE + 1])
            block = word_of[tokens[bounds[0] : bounds[-1]]]
            places = np.flatnonzero(block >= 0)
            tokens[kept : kept + len(places)] = block[places]
            ends[first : first + len(bounds)] = kept + np.searchsorted(places, bounds - bounds[0])
            kept += len(places)
        return cls(words, Wording(tokens[:kept], ends))

    def take(self, papers: Indices) -> Self:
        return type(self)(self.words, self.text.take(papers))


def content_of(texts: Iterable[str]) -> Tokenised:
    """Keep the words of each text that say something about a subject."""
    return Tokenised.of(map(folded_words, texts), lambda word: word if is_content(word) else None)


class WordCounts(NamedTuple):
    counts: csr_array
    """Texts by stems."""
    stems: list[str]
    """In sorted order."""
    spellings: list[str]
    """The commonest word of each stem, to show to people."""
    wording: Wording


def count_words(content: Tokenised) -> WordCounts:
    """Count the stems in each text."""
    words = list(content.words)
    stems, stem_of = numbered(stem(words))
    rarest_first = np.argsort(occurrences(content.text.stems, len(words)), kind="stable").tolist()
    commonest = dict(zip(stem_of[rarest_first].tolist(), rarest_first, strict=True))
    wording = Wording(stem_of[content.text.stems], content.text.starts)
    counts = ones(wording.stems, wording.starts, len(stems))
    counts.sum_duplicates()
    return WordCounts(counts, stems, [words[commonest[one]] for one in range(len(stems))], wording)
