"""Parsing of personal names in each format's order, and their comparison."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from nicknames import NickNamer

from interfield import limits
from interfield.schema.records import Person, is_own
from interfield.text.folding import folded_words, is_group

_SUFFIX = re.compile(r"(?:[JS]r|JR|SR|II|III|IV|2nd|3rd|4th)\.?")
_PARTICLES = frozenset(
    "al bin da dal das de degli dei del della den der di do dos du el la le ten ter van vander von zu".split()  # noqa: SIM905
)
_TRANSCRIBED = re.compile(r"(?<![xyj])ue|[ao]e|aa")
"""How ü, ä, ö, ø and å are written without accents. In Pinyin ``xue``, ``yue`` and ``jue`` are syllables."""
_IBERIAN = frozenset(Path(__file__).with_name("given_names.txt").read_text(encoding="utf-8").split())
"""Common Spanish and Portuguese given names, model-written."""
_NO_NAME = re.compile(r"\[?(?:anon|anonymous|unknown|[a-z])\.?\]?", re.IGNORECASE)
_SHORTEST_CAPITALISED_NAME = 4
_EXTRAS = re.compile(
    r"[(<\[]?(?<![\w.+'-])([\w.+'-]+@[\w-]+(?:\.[\w-]+)+)[)>\]]?"
    r"|(?<![^\s,])(?:eds?\.?|\([Ee]d(?:itor)?s?\.?\)|null|Ph\.?D\.?|DPhil|FRS)(?![^\s,])"
    r"|(?<![^\s,])(?:(?:Prof|Dr|Mr|Mrs|Assoc|Asst|Dipl)\.(?:-?[Ii]ng\.| ?(?:med|rer\. nat|habil)\.)?"
    r"|(?:Professor|Prof|Dr|Mrs?|Ms\.?|Sir)(?= \w))"
)
_HAN = r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
_DOUBLE_FAMILIES = (
    "欧阳",
    "歐陽",
    "司马",
    "司馬",
    "上官",
    "诸葛",
    "諸葛",
    "司徒",
    "东方",
    "皇甫",
    "夏侯",
    "尉迟",
    "令狐",
    "慕容",
)


def without_extras(text: str) -> tuple[str, str]:
    """Take titles, editors' marks and an e-mail address off a name. Return the name, and the address.

    >>> without_extras("Prof. Dr. Uma Dravid (ud@example.org)")
    ('Uma Dravid', 'ud@example.org')
    """
    if len(text) > limits.LONGEST_ID or not (found := _EXTRAS.findall(text)):
        return text, ""
    return " ".join(_EXTRAS.sub(" ", text).split()).strip(", ") or text, next(filter(None, found), "")


def are_whole_in_han(names: Sequence[str]) -> bool:
    """Whether these are whole Chinese names, and not a family name and a given one."""
    if not all(re.fullmatch(f"{_HAN}{{2,4}}", name) for name in names):
        return False
    return len(names) > 2 or (names[0] not in _DOUBLE_FAMILIES and max(map(len, names)) > 2)


def are_given_names(text: str) -> bool:
    """Whether each word is a common English or Iberian given name. Those cultures double their names most."""
    return all(word in _IBERIAN or _nicknamer().nicknames_of(word) for word in folded_words(text))


def names_a_person(person: Person) -> bool:
    """A group is no author, nor is a stray letter, unless the user's own records give it an id."""
    is_nobody = is_group(person.name) or _NO_NAME.fullmatch(person.name)
    return not is_nobody or bool(person.id and is_own(person.id))


def reader_of(names: Sequence[str]) -> Callable[[str], Person]:
    """``Skene NG`` alone may be anybody's surname, but beside ``Byrne EM`` it ends in initials."""
    ends = [words[-1] for words in map(str.split, names) if len(words) > 1 and words[-1].isupper()]
    plain = [end for end in ends if _are_initials(end) and (end == "NG" or not _reads_as_a_word(end, False))]
    shouted = any(name.isupper() for name in names)
    return family_first if plain and 2 * len(ends) > len(names) and not shouted else any_order


def from_parts(family: str, given: str = "", suffix: str = "") -> Person:
    """Build a person with the given name first.

    >>> from_parts("Costa", "PT", "Jr.").name
    'P. T. Costa Jr.'
    """
    if re.fullmatch(f"{_HAN}+ {_HAN}+", f"{family.strip()} {given.strip()}"):
        return Person(family.strip() + given.strip())
    shouted = family.isupper() and len(family) > 1 and given == given.upper()
    words = [_spelt_out(word, shouted) for word in given.split()]
    family = family.strip().title() if shouted else family.strip()
    return Person(" ".join(filter(None, [*words, family, suffix.strip()])), family=family)


@lru_cache(1 << 16)
def family_first(text: str) -> Person:
    """Read ``Smith, Sidney C., Jr.``, ``Costa, Jr., P. T.``, ``Phillips J.C.`` or ``STAHL G``."""
    if len(text) > limits.LONGEST_ID:  # Its record is skipped.
        return Person(text)
    if (bare := without_extras(text))[0] != text:
        return replace(family_first(bare[0]), email=bare[1])
    words = re.findall(r"[^\s,]+|,", text)
    # Alone after a family name, II and IV are initials.
    suffixes = [word for word in words[1:] if _SUFFIX.fullmatch(word)]
    if len(suffixes) == len(words) - words.count(",") - 1 and all(word.isupper() for word in suffixes):
        suffixes = []
    head, _, tail = " ".join(word for word in words if word not in suffixes).partition(",")
    family, given = head.split(), tail.replace(",", " ").split()
    if not given:
        while (
            len(family) > 1
            and _are_initials(family[-1])
            and (not given or len(family[-1].rstrip(".")) == 1 or "." in family[-1])
        ):
            given.insert(0, family.pop())
    if not given:
        return Person(" ".join(family + suffixes))
    return from_parts(" ".join(family), " ".join(given), " ".join(suffixes))


def any_order(text: str) -> Person:
    """Read a name that a person typed: the family name comes first before a comma or initials, else last."""
    if (bare := without_extras(text))[0] != text:
        return replace(any_order(bare[0]), email=bare[1])
    words = text.replace(",", " ").split()
    while len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        words.pop()
    head, comma, tail = text.partition(",")
    if comma and not (len(head.split()) > 1 and _SUFFIX.fullmatch(tail.strip())):
        return family_first(text)
    if len(words) > 1 and _are_initials(words[-1]) and not _may_be_family(words):
        return family_first(text)
    return Person(" ".join(text.replace(",", " ").split()))


def initials_first(text: str) -> Person:
    """Read ``KC McGoogan``, as Google Scholar writes it."""
    first, _, rest = text.partition(" ")
    return from_parts(rest, first) if rest and first.isupper() and not rest.isupper() else any_order(text)


def as_displayed(text: str) -> Person:
    """Read a name that has the given name first, unless a comma reverses it."""
    return any_order(text) if "," in text else Person(text)


class FoldedName(NamedTuple):
    """A name folded for comparison. A given name of one letter is an initial."""

    given: tuple[str, ...]
    family: tuple[str, ...]
    suffix: str

    @property
    def slug(self) -> str:
        return "-".join(filter(None, (*self.given, *self.family, self.suffix)))

    @property
    def block(self) -> str:
        """The blocking key that all spellings of a name share: the first initial and the last word."""
        return f"{self.given[0][0] if self.given else ''} {self.family[-1]}"

    @property
    def initials_only(self) -> bool:
        return all(len(word) == 1 for word in self.given)

    @property
    def whole_words(self) -> list[str]:
        return [word for word in (*self.given, *self.family) if len(word) > 1 and word not in _PARTICLES]

    @property
    def parts(self) -> frozenset[str]:
        """What ``Li Xiao-Ming`` and ``Xiaoming Li`` share: the given and the family name, in no order."""
        return frozenset(["".join(self.given), "".join(self.family)])

    def fits(self, other: "FoldedName") -> bool:
        """Whether one person could go by both, as ``J. Han`` and ``Jiawei Han``."""
        if self.block != other.block or (self.suffix and other.suffix and self.suffix != other.suffix):
            return False
        ours, theirs = (self.given + self.family[:-1]), (other.given + other.family[:-1])
        if "".join(ours) == "".join(theirs):
            return True
        if not (self._may_bear(other) and other._may_bear(self)):
            return False
        return all(a == b or a == b[0] or b == a[0] for a, b in zip(ours, theirs, strict=False))

    def is_shortened(self, other: "FoldedName") -> bool:
        """Whether this goes by another of the other's given names, or by a short form of the first."""
        if self.family != other.family or not self.given:
            return False
        is_short_form = len(self.given[0]) > 2 and len(self.given) == len(other.given)
        candidates = other.given if len(self.given) < len(other.given) else other.given[:is_short_form]
        return any(len(self.given[0]) != 2 and word.startswith(self.given[0]) for word in candidates)

    def resembles(self, other: "FoldedName", with_a_typo: bool = True) -> bool:
        """Whether they could be two spellings of one name.

        The words may be reordered or fewer, and each may be a variant, such as ``Mueller`` or ``Tony``.
        """
        if self.parts == other.parts:
            return True
        fewer, more = sorted(
            ([w for w in (*n.given, *n.family) if not w.isdigit()] for n in (self, other)), key=len
        )
        same_length, whole, typos, given = len(fewer) == len(more), 0, 0, {*self.given, *other.given}
        for word in sorted(fewer, key=len, reverse=True):
            same = [w for w in more if plain_spelling(w) == plain_spelling(word)]
            same = same or [w for w in more if {w, word} <= given and w in _nicknames(word)]
            found = same or [w for w in more if _is_slip(word, w)]
            whole += bool(found) and len(word) > 1
            typos += bool(found) and not same
            if not (found := found or [w for w in more if w == word[0] or word == w[0]]):
                return False
            more.remove(found[0])
        ours, theirs = self.family[-1], other.family[-1]
        is_respelt = ours != theirs and (
            plain_spelling(ours) == plain_spelling(theirs) or _is_slip(ours, theirs)
        )
        return typos <= with_a_typo and whole >= 2 - (same_length and is_respelt)

    def has_a_part_of(self, other: "FoldedName") -> bool:
        """Whether the two have a word in common, as after a marriage, or an initial that stands alone."""
        ours, theirs = ({*name.whole_words, name.family[-1]} for name in (self, other))
        if any(plain_spelling(a) == plain_spelling(b) or _is_slip(a, b) for a in ours for b in theirs):
            return True
        return (self.initials_only or other.initials_only) and self.block[0] == other.block[0]

    def contradicts(self, other: "FoldedName") -> bool:
        """Whether the given names have nothing in common, as Jun and Jia, or J. and Wei."""
        if not (self.given and other.given) or self.fits(other):
            return False
        return not any(_may_stand_for(ours, theirs) for ours in self.given for theirs in other.given)

    def _may_bear(self, other: "FoldedName") -> bool:
        """Alex Smith is no Russell-Smith: each part of a double family name needs at least an initial."""
        own = (*self.given[1:], *self.family)
        return all(part in _PARTICLES or part in own or part[0] in own for part in other.family[:-1])


def name_of(person: Person) -> FoldedName:
    return _parsed(person.name, person.family)


@lru_cache(1 << 20)
def _parsed(text: str, family: str) -> FoldedName:
    if not family:
        read = any_order(text)
        text, family = read.name, read.family
    spoken = text.split()
    suffix = spoken.pop() if len(spoken) > 2 and _SUFFIX.fullmatch(spoken[-1]) else ""
    double = spoken[-1] if len(spoken) > 1 and "-" in spoken[-1] else ""
    if not family and not text.isupper():
        spoken[:-1] = [_spelt_out(word, shouted=False) for word in spoken[:-1]]
    words = folded_words(re.sub("['’]", "", " ".join(spoken))) or [text]
    start = max(len(words) - max(len(folded_words(re.sub("['’]", "", family or double))), 1), 0)
    while start > 1 and words[start - 1] in _PARTICLES:
        start -= 1
    return FoldedName(tuple(words[:start]), tuple(words[start:]), "".join(folded_words(suffix)))


def plain_spelling(word: str) -> str:
    """Spell a folded word so that ``Müller`` and ``Mueller`` agree. A short one, such as ``Yue``, is left.

    >>> plain_spelling("mueller"), plain_spelling("kjaergaard"), plain_spelling("xue")
    ('muller', 'kjargard', 'xue')
    """
    return _TRANSCRIBED.sub(lambda found: found[0][0], word) if len(word) > 4 else word


def _may_stand_for(given: str, other: str) -> bool:
    """Whether one given name is the other, its beginning, its nickname or a slip for it."""
    shorter, longer = sorted((given, other), key=len)
    is_spelt_alike = plain_spelling(given) == plain_spelling(other) or _is_slip(given, other)
    return longer.startswith(shorter) or is_spelt_alike or other in _nicknames(given)


@lru_cache(1 << 14)
def _nicknames(given: str) -> frozenset[str]:
    """The short forms of an English given name, and the names that it is short for."""
    return frozenset(_nicknamer().nicknames_of(given) | _nicknamer().canonicals_of(given))


_nicknamer = cache(NickNamer)


def _is_slip(word: str, other: str) -> bool:
    """One letter differs, and it is not the one that tells Maria from Mario."""
    from rapidfuzz.distance import OSA

    gendered = word[:-1] == other[:-1] and {word[-1], other[-1]} <= set("aeo")
    is_doubled = max(len(word), len(other)) >= 5 and _undoubled(word) == _undoubled(other)
    return (is_doubled or min(len(word), len(other)) >= 5) and not gendered and OSA.distance(word, other) == 1


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _are_initials(word: str) -> bool:
    letters = word.replace(".", "").replace("-", "")
    if "." in word:
        return letters.isalpha() and word[0].isupper() and all(len(p) <= 2 for p in re.split(r"[.-]", word))
    return letters.isalpha() and letters.isupper() and len(letters) < _SHORTEST_CAPITALISED_NAME


def _may_be_family(words: list[str]) -> bool:
    """``WEI LI``, ``J. LI`` and ``ANN VAN ECK`` end in a name, ``Smith JA`` and ``STAHL GK`` in initials."""
    if len(words) > 2 and words[-2].lower() in _PARTICLES and re.fullmatch("[AEIOU][A-Z]{2}", words[-1]):
        return True
    return (_are_initials(words[0]) and "." in words[0]) or _reads_as_a_word(words[-1], words[0].isupper())


def _reads_as_a_word(capitals: str, among_capitals: bool) -> bool:
    if len(capitals) == 2 and not among_capitals:
        return capitals in ("LI", "WU", "XU", "HU", "YU", "LU", "NG")
    return capitals.isalpha() and bool(re.search("[AEIOU]", capitals[1:]))


def _spelt_out(word: str, shouted: bool) -> str:
    """``JC`` and ``J.C.`` become ``J. C.``, and ``GERRY`` becomes ``Gerry``."""
    short_name = shouted and len(word) == 3 and _reads_as_a_word(word, among_capitals=True)
    if _are_initials(word) and word.isupper() and not short_name:
        parts = word.replace(".", "").split("-")
        return "-".join(" ".join(f"{letter}." for letter in part) for part in parts)
    return word.title() if shouted else word
