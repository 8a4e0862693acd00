"""The needs of a call: the phrases that it dwells on, that are near its subject, and that differ.

    worth = √(prominence) · (cosine with the call's subject - 0.6 · cosine with stock words + 0.1)

The subject is the mean of the title and of all the phrases. Without an encoder, prominence alone decides.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from interfield import limits
from interfield.answers.calls.candidates import IN_THE_TITLE, Candidate, candidates
from interfield.answers.calls.scope import STOCK_WORDS, Scope
from interfield.corpus.arrays import Floats
from interfield.errors import InterfieldError
from interfield.models.encoder.encoder import Encoder, unit
from interfield.text.noun_phrases import is_in_the_dictionary
from interfield.text.words import is_stop_word

_FEWEST, _PROPOSED, _FURTHER, _WEIGHED = 3, 6, 8, 30
_LEAST_WORTH = 0.15
"""A phrase that is worth less is only offered as a further one, unless there would be too few."""
_REPEATED = 0.3
"""What is left of a word's worth each time that an earlier need has it."""
_CAPACITY = re.compile(
    r"\b(?:(?:post-?|pre-?)?doctoral|graduate|faculty|mentored|(?:fellow|scholar|student)ships?|careers?"
    r"|staff exchanges|prizes?|chairs|cofund|twinning|teaming|grants?(?=[\d\s]*$)|non-thematic"
    r"|capacity[ -]building|building capacity)\b",
    re.IGNORECASE,
)
"""In a title, these say that the money is for people or institutions."""
_NO_SCIENCE = (
    "This call funds people or capacity, and names no science. Say which subjects you would apply with."
)
_NOT_ENGLISH = "This call does not seem to be in English, which is all that is read. Give a translation."
NO_SUBJECT = "No phrase of the call names a subject. Give the part that states its scope."


@dataclass(frozen=True)
class CallReading:
    scope: Scope
    needs: list[Candidate]
    others: list[Candidate]
    notices: list[str]


def read_call(text: str, encoder: Encoder | None, title: str = "") -> CallReading:
    if len(text) > limits.LONGEST_TEXT:
        raise InterfieldError(f"The call is longer than {limits.LONGEST_TEXT:,} characters. Give its scope.")
    scope = Scope.of(text, title)
    if _is_foreign(text):
        return CallReading(scope, [], [], [_NOT_ENGLISH])
    if _names_no_science(scope):
        return CallReading(scope, [], [], [_NO_SCIENCE])
    ranked = _ranked(candidates(scope), scope.title, encoder)
    required = sum(one.required for one, _ in ranked)
    worthy = sum(one.required or worth >= _LEAST_WORTH for one, worth in ranked)
    worthy = max(worthy, sum(worth >= _LEAST_WORTH / 3 for _, worth in ranked[:_FEWEST]))
    count = min(worthy, max(_PROPOSED, required + 2), limits.MOST_NEEDS)
    phrases = [one for one, _ in ranked]
    phrases[:count] = sorted(phrases[:count], key=lambda one: not (one.required or one.in_title))
    return CallReading(
        scope, phrases[:count], phrases[count : count + _FURTHER], [] if count else [NO_SUBJECT]
    )


def _is_foreign(text: str) -> bool:
    """Whether a text of some length has few words that English has."""
    words = re.findall(r"\b[^\W\d]{3,}\b", text[:5_000].lower())
    return len(words) > 20 and sum(is_stop_word(w) or is_in_the_dictionary(w) for w in words) < len(words) / 3


def _names_no_science(scope: Scope) -> bool:
    """The title speaks of capacity, and otherwise only of the scheme and its funder."""
    rest, cues = _CAPACITY.subn(",", scope.title)
    if not cues:
        return False
    # The words before "Prize" or "Grants" are the scheme's name, unless the scope dwells on them too.
    least = 2 * IN_THE_TITLE * bool(re.search(r"(?:prize|grant)s?[\d\s]*$", scope.title, re.IGNORECASE))
    named = (one for one in candidates(replace(scope, title=rest)) if one.sentence == rest)
    return not any(one.text.islower() and one.mentions > least for one in named)


def _ranked(found: list[Candidate], title: str, encoder: Encoder | None) -> list[tuple[Candidate, float]]:
    """Order the phrases, each with its worth beside those before it. None has all the words of another."""
    words = Counter[str]()
    for one in found:
        words.update(dict.fromkeys(one.subject, one.mentions))

    def prominence(one: Candidate) -> float:
        of_words = math.fsum(math.log1p(words[word]) for word in one.subject) / len(one.subject) ** 0.7
        return math.log1p(one.mentions) * of_words * (1 if " " in one.text else 0.8 if one.in_title else 0.5)

    found = sorted(found, key=lambda one: (one.required, prominence(one)), reverse=True)[:_WEIGHED]
    prominences = np.array([prominence(one) for one in found])
    fits = _fits([one.text for one in found], prominences, title, encoder) if encoder and found else 0.4
    left, used, ranked = dict(zip(found, prominences**0.5 * fits, strict=True)), Counter[str](), []

    def worth(one: Candidate) -> float:
        return float(
            left[one] * math.fsum(_REPEATED ** used[word] for word in one.subject) / len(one.subject)
        )

    while left:
        best = max(left, key=lambda one: (one.required, worth(one)))
        ranked.append((best, worth(best)))
        used.update(best.subject)
        left = {one: left[one] for one in left if not (one.stems <= best.stems or best.stems <= one.stems)}
    return ranked


def _fits(phrases: list[str], prominences: Floats, title: str, encoder: Encoder) -> Floats:
    vectors = unit(encoder.encode(phrases))
    subject = unit(prominences @ vectors)
    if title:
        subject = unit(subject + unit(encoder.encode([title]))[0])
    return np.maximum(vectors @ (subject - 0.6 * _stock_vector(encoder)) + 0.1, 0)


@lru_cache(maxsize=2)
def _stock_vector(encoder: Encoder) -> Floats:
    """The meaning that vague words share. A sample of them is enough."""
    return unit(unit(encoder.encode(STOCK_WORDS[::6])).mean(axis=0))
