"""Text as the models see it: English stems, without the words that any paper might hold."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import Stemmer
from scipy.sparse import csr_array

from interfield.models.arrays import ones
from interfield.models.corpus.word_counts import Wording
from interfield.text.folding import folded_words

_STOP_WORDS = frozenset(Path(__file__).with_name("stop_words.txt").read_text(encoding="utf-8").split())
_LONGEST_WORD = 40


class WordCounts(NamedTuple):
    counts: csr_array
    """Texts by stems."""
    stems: list[str]
    """In sorted order."""
    spellings: list[str]
    """The commonest word of each stem, to show to people."""
    wording: Wording


def is_content(word: str) -> bool:
    """Whether a folded word says something about a subject."""
    return 1 < len(word) <= _LONGEST_WORD and word not in _STOP_WORDS and not word.isdigit()


def content_words(text: str) -> list[str]:
    return [word for word in folded_words(text) if is_content(word)]


def stem(words: list[str]) -> list[str]:
    # A stemmer is cheap to make, and may not be shared between threads.
    stems: list[str] = Stemmer.Stemmer("english", 0).stemWords(words)
    return stems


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
