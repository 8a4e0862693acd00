"""Parsing of institutions' names, and their comparison: abbreviations, acronyms, cut-off names and typos."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Self

from interfield.text.folding import folded_words
from interfield.text.places import in_english

_LISTS = tomllib.loads(Path(__file__).with_name("institution_words.toml").read_text(encoding="utf-8"))
_SMALL = frozenset(_LISTS["small"].split())
_KEYS = {start: key for key, starts in _LISTS["keys"].items() for start in starts.split()}
_KINDS = frozenset([*_LISTS["kinds"].split(), *_LISTS["keys"]])
UNITS = frozenset(_LISTS["units"].split())
OWN_KINDS = frozenset(_LISTS["own_kinds"].split())
_NATIONAL = frozenset(_LISTS["national"].split())
_COMMONPLACE = frozenset(_LISTS["commonplace"].split())
_JOINT = re.compile(
    r" [-–—] |[()/:>]|\b(?:at|of the|and the|et)\b(?=(?: the)? (?:\w+ ){0,3}Univ)|(?<=\w{6})\. "
)
"""Where one name ends within a text, and another begins."""
_ACRONYM = re.compile(r"[A-Z]{3,}[A-Za-z]{0,3}")
_STREET = re.compile(
    r"^(?:no\.? ?)?[\d\W]+$|^(?:via|viale|corso|piazza|piazzale|rue|rua|calle|avenida|pob|p\.? ?o\.? box) "
    r"|\b(?:road|rd|street|avenue|ave|blvd|boulevard)\.?(?: \d+)?$",
    re.IGNORECASE,
)
_ELISION = re.compile(r"\b[Dd]ell(?=[A-Z])")
CUT_OFF = range(48, 51)
"""Web of Science keeps 50 characters of a name, and then trims it."""
_LONG_WORD = 9
LONGEST_NAME = 25
"""In words. Anything longer is a sentence, and is compared with nothing."""


class Likeness(IntEnum):
    NONE = 0
    POSSIBLE = 1
    """They are one if the same people work at both."""
    LIKELY = 2
    """The words differ only by abbreviation or order. They are one if they are in one place."""
    PART = 3
    """The first lacks some words of the second, and has enough of them to mean it."""
    SAME = 4
    EQUAL = 5


@dataclass(frozen=True)
class InstitutionName:
    words: tuple[str, ...]
    """Abbreviated, and without the acronym that stands beside them."""
    acronym: str
    cut_off: bool

    @classmethod
    def of(cls, text: str) -> Self:
        """Parse a name.

        >>> InstitutionName.of("International Livestock Research Institute (ILRI)")
        InstitutionName(words=('int', 'livestock', 'res', 'inst'), acronym='ilri', cut_off=False)
        """
        written, cut_off = re.findall(r"[^\W_]+", text), len(text) in CUT_OFF
        words = institution_words(text)
        if len(written) == 1 and _ACRONYM.fullmatch(written[0]):
            return cls(words, written[0].lower(), False)
        for end, rest in ((-1, words[:-1]), (0, words[1:])) if len(words) > 2 else ():
            is_short = spells(words[end], rest, 1) or _holds(words[end], rest)
            # The acronym at the end may be that of the name in another language.
            is_added = end == -1 and len(rest) > 2 and not text.isupper() and written[end].strip("IVX")
            if (
                _ACRONYM.fullmatch(written[end])
                and words[end] == written[end].lower()
                and (is_short or is_added)
            ):
                return cls(rest, words[end], False)
        return cls(words, "", cut_off)

    @cached_property
    def telling(self) -> tuple[str, ...]:
        """The words that say which body it is."""
        return tuple(filter(_tells, self.words))

    @cached_property
    def starts(self) -> frozenset[str]:
        """The first four letters of each telling word, by which like names are looked up."""
        return frozenset(word[:4] for word in self.telling if len(self.words) <= LONGEST_NAME)

    @cached_property
    def key(self) -> str:
        """The words run together, since ``Jiao Tong`` is also written ``Jiaotong``."""
        return "".join(self.words)

    @cached_property
    def is_university(self) -> bool:
        return "univ" in self.words or "insttechnol" in self.key

    @property
    def needs_city(self) -> bool:
        """Whether each city may have a body of this name, as with ``University Hospital``."""
        if self.words in _chains():
            return True
        if "hosp" in self.words and self.words[0] == "st" and len(self.words) == 3:
            return True
        return _COMMONPLACE.issuperset(self.telling) and _NATIONAL.isdisjoint(self.words)

    def in_city(self, city: str) -> Self:
        return replace(self, words=self.words + institution_words(city), cut_off=False)

    @property
    def is_acronym(self) -> bool:
        return self.words == (self.acronym,)

    @property
    def initials(self) -> str:
        return "".join(word[0] for word in self.words)

    def likeness(self, other: "InstitutionName") -> Likeness:
        """Judge whether this name means the same body as a better known one.

        Sister institutes differ in one word, so every word has to be accounted for.
        """
        if self.key == other.key:
            return Likeness.EQUAL
        ours, theirs = _expanded(self.words, other), _expanded(other.words, self)
        pairs = _pairs(ours, theirs, self.cut_off, other.cut_off)
        extra = _unpaired(ours, set(pairs), other.cut_off and len(theirs) - 1 in pairs.values())
        lacking = _unpaired(theirs, set(pairs.values()), self.cut_off and len(ours) - 1 in pairs)
        words = [
            (ours[one], theirs[two])
            for one, two in pairs.items()
            if _tells(theirs[two]) and min(len(ours[one]), len(theirs[two])) > 2
        ]
        sure = sum(one == two or (_is_typo(one, two) and len(two) >= _LONG_WORD) for one, two in words)
        in_order = len(pairs) > 3 or list(pairs.values()) == sorted(pairs.values())
        if not (extra or lacking):
            safe = in_order and words and (sure >= 2 or sure == len(words))
            return Likeness.SAME if safe else Likeness.LIKELY
        if any(map(_tells, extra)) and any(map(_tells, lacking)):
            return Likeness.NONE
        only_shorter = not extra and all(map(_tells, lacking))
        if len(words) >= 3:
            return Likeness.PART if only_shorter and sure >= 2 and 0 in pairs.values() else Likeness.POSSIBLE
        return Likeness.POSSIBLE if only_shorter and len(words) == 2 else Likeness.NONE


@lru_cache(1 << 16)
def institution_words(name: str) -> tuple[str, ...]:
    """Return an institution's words, abbreviated so that ``University of Oslo`` matches ``Univ Oslo``."""
    words = (word for word in folded_words(_ELISION.sub("", name)) if word not in _SMALL)
    return tuple(short for word in words for short in _abbreviated(word).split())


def hosts(text: str) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Yield the words of each university that a name may be part of, the longest first, and those after it.

    What stands before it must name a unit. The caller judges what follows.

    >>> next(hosts("Perelman School of Medicine at the University of Pennsylvania"))
    (('univ', 'pennsylvania'), ())
    """
    found = []
    for piece in _JOINT.split(text):
        words = institution_words(piece)[:LONGEST_NAME]
        for start in range(len(words)):
            if start and (UNITS.isdisjoint(words[:start]) or words[start - 1] in OWN_KINDS):
                continue
            for end in range(start + 2, len(words) + 1):
                host = InstitutionName(words[start:end], "", False)
                if host.is_university and not host.needs_city:
                    found.append((host.words, words[end:]))
    return iter(sorted(found, key=lambda pair: -len(pair[0])))


def names_a_unit(host: tuple[str, ...], words: tuple[str, ...]) -> bool:
    """Whether these words, after a university's name, make a part of it rather than another university."""
    is_unmistakable = sum(map(_tells, host)) > 2 and _tells(words[0])
    if "univ" in words or (UNITS.isdisjoint(words) and not is_unmistakable):
        return False
    return words[0] in UNITS or words[0] in ("med", "hlth", "vet") or words[0] not in _KINDS | OWN_KINDS


@cache
def _chains() -> frozenset[tuple[str, ...]]:
    return frozenset(map(institution_words, _LISTS["chains"]))


def spells(acronym: str, words: tuple[str, ...], skips: int = 0) -> bool:
    """Whether an acronym is made of the first one or two letters of the words. It may skip so many."""

    def rest(letters: str, at: int, skips: int) -> bool:
        if at == len(words):
            return not letters
        starts = (n for n in (1, 2) if len(letters) >= n and words[at].startswith(letters[:n]))
        skipped = at > 0 and skips > 0 and rest(letters, at + 1, skips - 1)
        return skipped or any(rest(letters[n:], at + 1, skips) for n in starts)

    return 2 < len(words) <= len(acronym) + 1 <= 10 and rest(acronym, 0, skips)


def _holds(acronym: str, words: tuple[str, ...]) -> bool:
    """Whether an acronym begins as the words do, and has all their initials in order."""
    letters = iter(acronym)
    return len(words) > 2 and acronym[0] == words[0][0] and all(word[0] in letters for word in words)


@lru_cache(1 << 16)
def _abbreviated(word: str) -> str:
    starts = (word[:length] for length in range(min(len(word), 8), 2, -1))
    keys = (_KEYS[start] for start in starts if start in _KEYS)
    return _LISTS["whole"].get(word) or next(keys, in_english(word))


def _tells(word: str) -> bool:
    return word not in _KINDS


def _expanded(words: tuple[str, ...], other: InstitutionName) -> tuple[str, ...]:
    """Spell out a first word that is the initials of the other name's first words."""
    size = len(words[0]) if words else 0
    stands_for = 2 < size < len(other.words) and other.initials.startswith(words[0])
    return other.words[:size] + words[1:] if stands_for else words


def _pairs(ours: tuple[str, ...], theirs: tuple[str, ...], our_cut: bool, their_cut: bool) -> dict[int, int]:
    """Pair the places of equal words, and then of words that one may write for the other."""

    def near(one: int, two: int) -> bool:
        a, b = ours[one], theirs[two]
        ends = (our_cut and one == len(ours) - 1 and b.startswith(a)) or (
            their_cut and two == len(theirs) - 1 and a.startswith(b)
        )
        if ends and (min(len(a), len(b)) > 2 or pairs.get(one - 1) == two - 1):
            return True
        shorter, longer = sorted((a, b), key=len)
        abbreviated = len(shorter) >= 4 and longer.startswith(shorter)
        return _tells(a) and _tells(b) and (abbreviated or _is_typo(a, b))

    pairs: dict[int, int] = {}
    for fits in (lambda one, two: ours[one] == theirs[two], near):
        for one in (place for place in range(len(ours)) if place not in pairs):
            free = (two for two in range(len(theirs)) if two not in pairs.values() and fits(one, two))
            if (two := next(free, None)) is not None:
                pairs[one] = two
    return dict(sorted(pairs.items()))


def _unpaired(words: tuple[str, ...], paired: set[int], other_is_cut: bool) -> list[str]:
    """What lies beyond the point where the other name was cut off does not count."""
    end = max(paired, default=0) + 1 if other_is_cut else len(words)
    return [word for place, word in enumerate(words[:end]) if place not in paired]


@lru_cache(1 << 16)
def is_street(text: str) -> bool:
    """Whether a part of an address is a house number, a street or a postbox, and so names no body.

    >>> [is_street(text) for text in ("259", "11A Datun Rd", "Via Bianchi 9", "3M", "Science Park Institute")]
    [True, True, True, False, False]
    """
    if not _STREET.search(text):
        return False
    words = institution_words(text)
    return text[0].isdigit() or len(words) < 4 or UNITS.union(["univ"]).isdisjoint(words)


def _is_typo(one: str, other: str) -> bool:
    from rapidfuzz.distance import OSA

    longest = max(len(one), len(other))
    most = 0 if longest < 6 else 1 if longest < 11 else longest // 3
    return OSA.distance(one, other, score_cutoff=most) <= most and (most < 2 or one[:6] == other[:6])
