"""Institutions' names as a person would write them, from the forms that databases abbreviate and cut off."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from interfield.text.institution_names import CUT_OFF, LONGEST_NAME, InstitutionName, institution_words

_LANGUAGES = tomllib.loads(Path(__file__).with_name("institution_spelling.toml").read_text(encoding="utf-8"))
_FULL = {
    language: dict(entry.split("=") for entry in table["words"].split())
    for language, table in _LANGUAGES.items()
}
_HEADS = frozenset(_LANGUAGES["en"]["heads"].split())
"""The words after which Web of Science leaves out ``of``."""
_ALSO_WORDS = frozenset(
    ["Lab", "Labs", "Tech", "Corp", "Author", "Organ", "Super", "Atom", "Protect", "Vet", "Med"]
)
_SHORT = frozenset(word for words in _FULL.values() for word in words) - _ALSO_WORDS
_SPOKEN = re.compile(r"(?:[^AEIOU]{1,2}[AEIOUY]{1,2}){1,2}[^AEIOU]{0,3}|EAST|IOWA|OHIO|UTAH|OSLO")
_NATURAL = re.compile(r"\bNat(?= (?:Hist|Sci|Resources))")
_WRITE_CENTER = ("US", "CN", "JP", "KR", "TW")
_STUB = re.compile(r"(?: \S{1,2})+$")
_LONGEST_STUB = 7
"""What follows a whole spelling within so many characters is the start of something that was cut off."""
_LINKS = ("of", "for", "and", "the", "at", "de", "di")


def is_abbreviated(name: str) -> bool:
    """Whether a name has a database's abbreviations, or is all in capitals."""
    words = [word.rstrip(".,") for word in name.split()]
    return not _SHORT.isdisjoint(words) or (name.isupper() and len(words) > 1)


def completed(name: str, spellings: Sequence[str]) -> str:
    """Finish a name that was cut off, from the first other spelling that goes on from its last word."""
    if len(name) not in CUT_OFF or not is_abbreviated(name):
        return name
    *start, last = name.split()
    for words in (other.split() for other in spellings if len(other) not in CUT_OFF):
        for at in range(1, len(words)):
            if words[at].startswith(last) and words[at - 1] == start[-1] and words[at:] != [last]:
                return " ".join(start + words[at:])
    whole = [
        other
        for other in spellings
        if name.startswith(f"{other} ") and len(name) - len(other) < _LONGEST_STUB
    ]
    return max(whole, key=len, default=_STUB.sub("", name))


def spelt_out(name: str, country: str = "") -> str:
    """Spell out a name's abbreviations. A name that has none is returned as it is.

    >>> spelt_out("CHINESE ACAD AGR SCI"), spelt_out("Univ Fed Vicosa UFV", "BR")
    ('Chinese Academy of Agricultural Sciences', 'Universidade Federal Vicosa (UFV)')
    """
    if not is_abbreviated(name) or len(name.split()) > LONGEST_NAME:
        return name
    name = _NATURAL.sub("Natural", name.replace("Nat. ", "Natl "))
    words = [word.rstrip(".") if word.rstrip(".").title() in _FULL["en"] else word for word in name.split()]
    if name.isupper():
        words = list(map(_in_title_case, words))
    acronym = InstitutionName.of(" ".join(words)).acronym
    ending = [f"({words.pop()})"] if acronym and words[-1].lower() == acronym else []
    language = _language(words, country)
    if language == "en":
        text = " ".join(_in_english(words) + ending)
        if "Ctr" in words:
            text = text.replace("Centre of", "Centre for")
        return text.replace("Centre", "Center") if "Ctr" in words and country in _WRITE_CENTER else text
    full = _FULL[language] | {"&": _LANGUAGES[language]["and"]}
    return " ".join([full.get(word, word) for word in words] + ending)


def _in_title_case(word: str) -> str:
    """A short word may be an acronym, so it stays in capitals unless it is known or can be spoken."""
    if word.lower() in _LINKS:
        return word.lower()
    return (
        word.title()
        if word.title() in _SHORT | _ALSO_WORDS or len(word) > 5 or _SPOKEN.fullmatch(word)
        else word
    )


def _language(words: list[str], country: str) -> str:
    """A name is in a language if it has a mark of it, and no abbreviation that only English has."""
    for language, table in _LANGUAGES.items():
        if language == "en" or country not in ("", *table["countries"].split()):
            continue
        marks = set(table["marks"].split()) & set(words)
        english = _FULL["en"].keys() & set(words) - _FULL[language].keys()
        if (marks - _FULL["en"].keys()) or ((marks or words[0] == "Inst") and country and not english):
            return language
    return "en"


def _in_english(words: list[str]) -> list[str]:
    forms = [_FULL["en"].get(word, "and" if word == "&" else word).split("/") for word in words]
    nouns = [form[0] for form in forms]
    has_links = any(word in _LINKS for word in words)
    written: list[str] = []
    for at, noun in enumerate(nouns):
        following = nouns[at + 1] if at + 1 < len(nouns) else ""
        is_subject = bool(following) and (words[at + 1] in _FULL["en"] or _is_kind(following))
        head_follows = not _HEADS.isdisjoint(nouns[at + 1 :])
        # Compare Academy of Agricultural Sciences with University of Agriculture Faisalabad.
        is_adjective = following not in ("", *_LINKS) and (is_subject or head_follows or "of" not in written)
        is_adjective |= following == "and" and head_follows and "of" not in written
        written.append(forms[at][-1] if is_adjective or (noun, following) == ("Sciences", "and") else noun)
        is_head = noun in _HEADS and following not in ("", "and", "Hospital", *_HEADS) and not has_links
        if (
            is_head
            and "of" not in written
            and (is_subject or at > 0 or noun == "University")
            and not _is_acronym(following)
        ):
            written.append("of")
    return written


def _is_kind(word: str) -> bool:
    return not InstitutionName(institution_words(word), "", False).telling


def _is_acronym(word: str) -> bool:
    return word.isupper()
