"""Normalisation of words, names and titles for comparison: without case, accents or punctuation."""

import hashlib
import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_ASCII_FOLDED = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256)).lower()
_ACCENT = re.compile(r"[\u0300-\u036f]")
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_GROUP = re.compile(
    r"\b(?:collaborat(?:ion|ive|ors)|consortium|investigators|committee|commission|association|society"
    r"|organi[sz]ation|institute|university|foundation|council|initiative|alliance|task force|network"
    r"|project|group|groupe|grupo|gruppo|\w*gruppe|team|cent(?:er|re)s? for|inc|ltd|on behalf of|for the"
    r"|study|studies|cohort|trials?|trialists|biobank|programm?e?|registry|survey|working party|taskforce"
    r"|agency|authority|ministry|department|laboratory|hospital|\w{3,}(?:ation|ology|omics))\b",
    re.IGNORECASE,
)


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
    if text.isascii():  # This is faster, and loading spends much of its time here.
        return text.encode().translate(_ASCII_FOLDED).decode().split()
    return _WORD.findall(fold(text))


def name_key(name: str) -> str:
    """Return a name's folded words in sorted order, so that ``Han, Jiawei`` matches ``JIAWEI HAN``."""
    return " ".join(sorted(folded_words(name)))


def title_key(title: str) -> str:
    """The letters and digits of a title, which databases punctuate and space in their own ways."""
    return "".join(folded_words(title)) or title


def short_digest(*values: object, length: int = 16) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:length]
