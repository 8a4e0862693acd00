"""The noun phrases of an English sentence, found with a dictionary of the parts of speech of each word."""

import re
from collections.abc import Iterator
from functools import lru_cache

from interfield.text.words import is_stop_word

_TOKEN = re.compile(r"(?:https?://|www\.|@)\S*|[^\W_]+(?:-[^\W_]+)*(?:['’]s\b)?|\S")
_WORD = re.compile(r"(?=.*[^\W\d])[\w-]{2,}|[A-Z][a-z]+['’]s")
_BEFORE_A_VERB = {"to", "should", "must", "shall", "will", "may", "can", "could", "would", "might"}
_BEFORE_A_VERB |= {"also", "that", "which", "not"}
_BEFORE_AN_OBJECT = {"the", "a", "an", "their", "its", "this", "these", "those", "all", "how", "both"}
_BEFORE_A_CLAUSE = {"", "by", "while", "when", "thus", "thereby", ":", ";", "("}


def noun_phrases(sentence: str) -> Iterator[list[str]]:
    """Yield each run of adjectives and nouns, as its words are written.

    >>> [" ".join(words) for words in noun_phrases("We will support plant breeding that uses wild bees.")]
    ['plant breeding', 'wild bees']
    """
    words, run = _TOKEN.findall(sentence), list[str]()
    before, after_a_verb = "", False
    for word, after in zip([*words, "."], [*words[1:], ".", "."], strict=False):
        lower = word.lower()
        opens = before in _BEFORE_A_VERB or (after_a_verb and before in ("and", "or", ","))
        opens |= not before and word == lower and sentence.endswith((";", "."))  # As in "test drugs;".
        is_verb = _is_verb(lower, before, after.lower(), opens)
        belongs = not is_verb and _is_nominal(word)
        run += [word] * belongs
        if run and (not belongs or _is_plural(lower)):  # In a compound, only the last noun is a plural.
            yield run
            run = []
        if lower not in ("and", "or", ","):
            after_a_verb = is_verb
        if not lower.endswith("ly") or belongs:
            before = lower


def can_end_a_phrase(word: str) -> bool:
    """Whether a word may be a noun. One that the dictionary lacks is judged by its ending."""
    last = word.lower().rpartition("-")[2]
    if parts := _parts_of_speech(last):
        is_adjective = "ADJ" in parts and last.endswith(("al", "ic", "ive", "ble", "ar", "ent", "tant", "an"))
        return last.endswith("ing") or ("NOUN" in parts and not is_adjective)
    return not (last.endswith(("ed", "al", "ic", "ive", "ble", "ous", "ly")) or is_stop_word(last))


def is_in_the_dictionary(word: str) -> bool:
    return bool(_parts_of_speech(word))


def is_participle(word: str) -> bool:
    return word.endswith("ed") and "VERB" in _parts_of_speech(word.lower())


def _is_plural(word: str) -> bool:
    return (
        word.endswith("s") and word not in _parts_of_speech(word).get("NOUN", [word]) and word[-3:] != "ics"
    )


def _is_nominal(word: str) -> bool:
    """Whether it can be an adjective or a noun. A number, a code with a year and a web address cannot."""
    lower = word.lower()
    if not _WORD.fullmatch(word) or re.search(r"\d{4}", word) or is_stop_word(lower):
        return False
    return _parts_of_speech(lower).keys() != {"ADV"}


def _is_verb(word: str, before: str, after: str, expected: bool) -> bool:
    """Many words are both a noun and a verb, so the neighbours decide."""
    parts = _parts_of_speech(word)
    if "VERB" not in parts:
        return expected and not parts and word.endswith(("ise", "ize", "ate"))
    if after in _BEFORE_AN_OBJECT:
        return True
    has_an_object = after[0].isalnum() and not is_stop_word(after)
    if word.endswith("ing"):
        return has_an_object and ("NOUN" not in parts or before in _BEFORE_A_CLAUSE)
    if word.endswith("ed"):
        return not has_an_object
    return not {"NOUN", "ADJ"} & parts.keys() or (expected and word in parts["VERB"])


@lru_cache(1 << 16)
def _parts_of_speech(word: str) -> dict[str, tuple[str, ...]]:
    """Return the word's lemmas as each part of speech that it can be."""
    from lemminflect import getAllLemmas

    lemmas: dict[str, tuple[str, ...]] = getAllLemmas(word)
    return lemmas
