"""Normalisation of words, names and titles for comparison: without case, accents or punctuation."""

import hashlib
import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_GROUP = re.compile(
    r"\b(?:collaborat(?:ion|ive|ors)|consortium|investigators|committee|commission|association|society"
    r"|organi[sz]ation|institute|university|foundation|council|initiative|alliance|task force|network"
    r"|project|group|team|cent(?:er|re)s? for|inc|ltd)\b",
    re.IGNORECASE,
)
_SMALL_WORDS = frozenset(["the", "of", "at", "for", "and", "de", "di", "du", "des", "der", "zu"])
_ABBREVIATIONS = {
    "univ": "univ",
    "inst": "inst",
    "tech": "technol",
    "nat": "natl",
    "lab": "lab",
    "hosp": "hosp",
    "coll": "coll",
    "acad": "acad",
    "sci": "sci",
    "med": "med",
    "res": "res",
    "calif": "calif",
    "cent": "ctr",
    "sch": "sch",
}
"""Web of Science's abbreviations, by the beginning of the words that they stand for."""


def is_group(name: str) -> bool:
    """Whether an author's name is that of a body, such as ``CMS Collaboration``."""
    return bool(_GROUP.search(name))


def fold(text: str) -> str:
    """Lower-case the text and drop its accents: ``Giménez`` becomes ``gimenez``."""
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)


def folded_words(text: str) -> list[str]:
    """The runs of letters and digits in the folded text."""
    return _WORD.findall(fold(text))


def name_key(name: str) -> str:
    """Return a name's folded words in sorted order, so that ``Han, Jiawei`` matches ``JIAWEI HAN``."""
    return " ".join(sorted(folded_words(name)))


def title_key(title: str) -> str:
    """The letters and digits of a title, which databases punctuate and space in their own ways."""
    return "".join(folded_words(title)) or title


def short_digest(*values: object, length: int = 16) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:length]


def institution_words(name: str) -> list[str]:
    """Return an institution's words, abbreviated so that ``University of Oslo`` matches ``Univ Oslo``."""
    words = (word for word in folded_words(name) if word not in _SMALL_WORDS)
    return [
        next((short for start, short in _ABBREVIATIONS.items() if word.startswith(start)), word)
        for word in words
    ]
