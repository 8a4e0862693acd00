"""A paper's authors as exports list them: names in one cell, and addresses, e-mails and ids apart."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import islice

from interfield import limits
from interfield.loaders.parsing.values import listed
from interfield.schema.records import Institution, Person
from interfield.text.folding import folded_words, is_group
from interfield.text.names import are_given_names, are_whole_in_han, name_of, reader_of

SEPARATOR = r"[;|\n]"

_AND = re.compile(r",?(?<!\s)\s+(?:and|AND|&)\s+")
_OTHERS = re.compile(r",?(?<!\s)\s+et al\.?$|,?(?<!\s)\s*(?:\.\.\.|…)$")
_SUFFIX = re.compile(r"(?:[JS]r|II|III|IV|2nd|3rd)\.?")
_INITIALS = re.compile(r"(?:[^\W\da-z][a-z]?\.[- ]*|[A-Z]-)*[^\W\da-z](?:[a-z]?\.)?|[A-Z]{2,3}")
_ACRONYM = re.compile(r"(?!Ma?c|D[aeiu]|L[aeo]|Van|Fitz)[A-Z][a-z]*[A-Z][A-Za-z\d-]+")
"""Among names such as ``Lee, Ann``, a lone ``DIAGRAM`` or ``FinnGen`` is a consortium."""
_PRINTED_LIST = re.compile(r"""\[\s*['"](.*)['"]\s*\]""", re.DOTALL)


def people_in(text: str, read: Callable[[str], Person], commas_part: bool = True) -> list[Person]:
    """The people in a cell. ``commas_part`` is whether ``Garcia Lopez, Ana Maria`` is two of them."""
    if printed := _PRINTED_LIST.fullmatch(text):
        text = re.sub(r"""['"],\s*['"]""", ";", printed[1]) + ";"
    if re.search("[;|]", text) or any(len(line.split()) < 2 for line in listed(text, "\n")):
        text = " ".join(text.split())  # The line breaks wrap the list, and do not part it.
    text = _OTHERS.sub("", text)
    if re.search(SEPARATOR, text):
        names = [re.sub(r"^(?:and|&) ", "", name) for name in listed(text, SEPARATOR)]
    else:
        names = [name for piece in _AND.split(text) for name in _between_commas(piece, commas_part)]
    return [read(name) for name in names]


def people_in_tags(values: Iterable[str]) -> list[Person]:
    """The people of a tag that is meant to hold one name. Some exports list them all in one."""
    names: list[str] = []
    for value in values:
        # A further line is a further author if each line has its comma, and else the rest of a wrapped name.
        between = r"[;；\n]" if all("," in line for line in value.split("\n")) else "[;；]"
        for several in listed(value, between):
            for piece in [several] if is_group(several) else _AND.split(several):
                parts = listed(piece, "[,，、]")
                whole = all(len(part.split()) > 1 and not _is_half(part) for part in parts)
                # ``Garcia Lopez, Ana Maria`` is one person, unless an initial shows the first to be whole.
                many = whole and (len(parts) > 2 or re.match(r"(?:\w+ )?\w\. \w\w", piece))
                names += parts if many or are_whole_in_han(parts or [""]) else [piece.replace("，", ",")]
    if any("," in name and not name.isupper() for name in names):
        names = [name for name in names if not _ACRONYM.fullmatch(name)]
    return list(map(reader_of(names), names))


def _between_commas(text: str, commas_part: bool) -> list[str]:
    parts = list(listed(re.sub(r"(?<= [A-Z]{2})\.$", "", text), ","))
    pieces: list[list[str]] = []
    for part in parts:
        if pieces and (_SUFFIX.fullmatch(part) or _INITIALS.fullmatch(part)):
            pieces[-1].append(part)
        else:
            pieces.append([part])
    names = [", ".join(piece) for piece in pieces]
    if len(names) % 2 or (names and are_whole_in_han(names)) or any(map(_has_initials_last, names[::2])):
        return names
    halves = any(map(_is_half, names)) or (len(names) == 2 and (not commas_part or _is_turned(*names)))
    return [", ".join(pair) for pair in zip(names[::2], names[1::2], strict=True)] if halves else names


def _is_turned(first: str, second: str) -> bool:
    """``Garcia Lopez, Ana Maria`` ends in given names, and does not begin with one."""
    return are_given_names(second) and not are_given_names(first.split()[0])


def _has_initials_last(name: str) -> bool:
    *rest, last = name.split()
    return bool(rest and _INITIALS.fullmatch(last))


def _is_half(name: str) -> bool:
    """``Han`` and ``van Eck`` are no whole names."""
    words = name.partition(",")[0].split()
    return len(words) == 1 or (words[0].islower() and not name.islower())


_SHORTEST_TELLING_NAME = 4
_LONGEST_MAILBOX = 64


class FamilyNames:
    """The folded family names of a paper's authors, to be looked for in e-mails."""

    def __init__(self, names: Iterable[str]) -> None:
        self.positions: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(names):
            self.positions[name].append(position)
        self._lengths = set(map(len, self.positions)) - {0}

    def within(self, letters: str) -> set[str]:
        letters = letters[:_LONGEST_MAILBOX]
        parts = {letters[at : at + n] for n in self._lengths for at in range(len(letters) - n + 1)}
        return parts & self.positions.keys()


class Byline:
    """A paper's authors, to whom addresses, e-mails and ids are assigned. An ambiguous one goes to nobody."""

    def __init__(self, people: Iterable[Person]) -> None:
        # One too many is enough to have the record skipped.
        self.people = list(islice(people, limits.MOST_AUTHORS + 1))
        self._names = [name_of(person) for person in self.people]
        self._blocks: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(self._names):
            self._blocks[name.block].append(position)

    def find(self, person: Person) -> int | None:
        """The position of the one author who goes by this name."""
        name = name_of(person)
        if len(self._blocks[name.block]) > limits.MOST_NAMESAKES:
            return None
        fitting = [at for at in self._blocks[name.block] if self._names[at].fits(name)]
        return _only(fitting if len(fitting) < 2 else [at for at in fitting if self._names[at] == name])

    def owner(self, email: str) -> int | None:
        """The position of the one author whose family name is in the e-mail."""
        words = folded_words(email.partition("@")[0])
        spelt = self._families.within("".join(words))
        telling = [name for name in spelt if len(name) >= _SHORTEST_TELLING_NAME or name in words]
        return _only(self._families.positions[telling[0]]) if len(telling) == 1 else None

    def give(
        self,
        position: int | None,
        institutions: tuple[Institution, ...] = (),
        email: str = "",
        orcid: str = "",
        aliases: tuple[str, ...] = (),
    ) -> None:
        if position is not None:
            person = self.people[position]
            self.people[position] = replace(
                person,
                institutions=person.institutions + institutions,
                email=person.email or email,
                orcid=person.orcid or orcid,
                aliases=person.aliases + aliases,
            )

    def share(self, addresses: list[tuple[Institution, ...]]) -> None:
        """Give addresses that name nobody to all authors, if there is one author or one organisation."""
        if len(set(addresses)) == 1 or len(self.people) == 1:
            places = tuple(dict.fromkeys(place for address in addresses for place in address))
            for position in range(len(self.people)):
                self.give(position, places)

    @cached_property
    def _families(self) -> FamilyNames:
        return FamilyNames(name.family[-1] for name in self._names)


def _only(positions: list[int]) -> int | None:
    return positions[0] if len(positions) == 1 else None
