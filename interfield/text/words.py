"""Tokenising for the models: English stems, without stop words and numbers."""

from pathlib import Path

import Stemmer

from interfield.text.folding import folded_words

_STOP_WORDS = frozenset(Path(__file__).with_name("stop_words.txt").read_text(encoding="utf-8").split())
_FILLER = frozenset(Path(__file__).with_name("filler.txt").read_text(encoding="utf-8").split())
_LONGEST_WORD = 40


def is_stop_word(word: str) -> bool:
    return word in _STOP_WORDS


def is_filler(word: str) -> bool:
    """Whether a folded word tells a paper's kind or merit, as "panel" and "novel" do, and not its subject."""
    return word in _FILLER


def is_content(word: str) -> bool:
    """Whether a folded word says something about a subject."""
    return 1 < len(word) <= _LONGEST_WORD and word not in _STOP_WORDS and not word.isdigit()


def content_words(text: str) -> list[str]:
    return [word for word in folded_words(text) if is_content(word)]


def stem(words: list[str]) -> list[str]:
    # A stemmer is cheap to make, and may not be shared between threads.
    stems: list[str] = Stemmer.Stemmer("english", 0).stemWords(words)
    return stems
