"""The noun phrases of a call's sentence that could name a subject, found by word lists and endings."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from interfield.text.words import content_words

_LISTS = tomllib.loads(Path(__file__).with_name("call_words.toml").read_text(encoding="utf-8"))
_ADMINISTRATIVE, _VERBS, _FILLER, _VAGUE = (
    set(_LISTS[name].split()) for name in ("administrative", "verbs", "filler", "vague")
)
_DISCIPLINES = tuple(_LISTS["disciplines"].split())
_SET_PHRASES = re.compile(
    "|".join(r"\b" + r"[\s-]+".join(phrase.split()) + r"s?\b" for phrase in _LISTS["phrases"].split(",")),
    re.IGNORECASE,
)
_NOISE = re.compile(r"(?<!\S)(?:contact:?\s+)?(?:\S*(?:://|@)|www\.)\S*|\([A-Z][^\s()]{1,9}\)", re.IGNORECASE)
_TOKEN = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*|\S")
_ITEM_END = re.compile(r"\s*(?:[,;()]|\b(?:as well as|together with|alongside|such as|including|e\.g\.))\s*")
_AND = re.compile(r"(?:^|\s)(?:and/or|and|or)\s")
_LIST_END = re.compile(
    r"(?:to|which|who|so|because|rather|in order|whose|where|that|if|but|able|must|should)\b"
)
_PRACTITIONERS = [
    (re.compile(f"{ending}s?$"), field)
    for ending, field in [
        ("(?<= )scientist", "science"),
        ("(?<=[a-z]{3})scientist", "science"),
        ("economist", "economics"),
        ("physicist", "physics"),
        ("geneticist", "genetics"),
        ("ethicist", "ethics"),
        ("chemist", "chemistry"),
        ("(?<=olog|onom|iatr)ist", "y"),
        ("(?<=[st]ti|ati)cian", "cs"),
        ("(?<= )engineer", "engineering"),
        ("(?<=graph)er", "y"),
        ("surgeon", "surgery"),
        ("historian", "history"),
        ("linguist", "linguistics"),
        ("(?<= )modell?er", "modelling"),
    ]
]
_NEXT_TASK = re.compile(rf"(?:,| and| or)(?: to)? (?=(?:on|into|{'|'.join(sorted(_VERBS))}) )")
_LONGEST = 5


def phrases_in(text: str) -> Iterator[str]:
    """Yield the runs of words that no verb, stock word or punctuation breaks, if they name a subject."""
    run: list[str] = []
    for word in [*_TOKEN.findall(_SET_PHRASES.sub(",", _NOISE.sub(",", text))), "."]:
        if _belongs(word.lower(), run):
            run.append(word if word[1:] != word[1:].lower() and len(word) < 7 else word.lower())
            continue
        while run and run[-1].endswith(("ed", "able", "ly", "ive")) and len(run[-1]) > 5:
            run.pop()
        leads_on = run and word == "of" and _among(run[-1], _VAGUE) and not is_discipline(run[-1])
        vague = all(_among(word, _VAGUE) for word in run) and not (run[1:] and is_discipline(run[-1]))
        if not (leads_on or vague):
            yield " ".join(run[-_LONGEST:])
        run = []


def items_in(listing: str) -> Iterator[str]:
    """Yield the subject of each item of a list within a sentence, until the sentence goes on.

    >>> list(items_in("soil and water science, hydrology and agronomy, so that farmers gain"))
    ['soil and water science', 'hydrology', 'agronomy']
    """
    for piece in filter(None, _ITEM_END.split(_NOISE.sub("", listing))):
        if _LIST_END.match(piece):
            return
        waiting = ""
        for part in filter(None, map(str.strip, _AND.split(piece))):
            if part.split()[0].lower() in _VERBS or not (first := next(phrases_in(part), "")):
                continue
            if waiting and " " in first:
                first = f"{waiting} and {first}"
            elif waiting:
                yield waiting
            waiting = first if first == part.lower() and " " not in first and not is_discipline(first) else ""
            if not waiting:
                yield field_of(first) or first
            if re.search(r"\b(?:to|which|who|that|is|are|will|must|should)\b", part):
                return
        yield from filter(None, [field_of(waiting) or waiting])


def tasks_in(sentence: str) -> list[str]:
    """Cut a sentence before each further verb of research."""
    return _NEXT_TASK.split(sentence)


def field_of(phrase: str) -> str:
    """Return the discipline of "a health economist", or nothing if the phrase names no practitioner."""
    return next((ending.sub(field, phrase) for ending, field in _PRACTITIONERS if ending.search(phrase)), "")


def is_discipline(phrase: str) -> bool:
    return phrase.endswith(_DISCIPLINES)


def is_administrative(sentence: str) -> bool:
    words = content_words(sentence)
    return sum(_among(word, _ADMINISTRATIVE) for word in words) >= max(2, len(words) / 4)


def _belongs(word: str, run: list[str]) -> bool:
    if not content_words(word) or word[0].isdigit() or _among(word, _ADMINISTRATIVE) or _among(word, _FILLER):
        return False
    if word in (
        "use",
        "support",
        "test",
        "study",
    ):  # After a noun they are nouns: land use, decision support.
        return bool(run)
    roots = (word, word[:-1], word[:-2], word[:-3], word[:-3] + "e")[
        : 5 if word.endswith(("ing", "ed")) else 2
    ]
    return _VERBS.isdisjoint(roots) or word in ("applied", "building")


def _among(word: str, listed: set[str]) -> bool:
    return word in listed or word.removesuffix("s") in listed
