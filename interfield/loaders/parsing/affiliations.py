"""Who works where, from a cell or an address that names all of a paper's authors at once."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from interfield.loaders.parsing.addresses import EMAIL, institutions_in
from interfield.loaders.parsing.bylines import Byline
from interfield.loaders.parsing.values import listed
from interfield.schema.records import Institution, Person
from interfield.text.folding import folded_words
from interfield.text.names import family_first
from interfield.text.places import country_name, country_of_region, known_country

_BRACKETS = r"\(((?:[^()]|\([^()]*\))*+)\)"
_ONE = r"[^\W\d_a-z][\w.-]{0,12}\.(?: \w+)?|[^\W\d_a-z]\. \w+"
_INITIALS = re.compile(rf" ?\(((?:{_ONE})(?:, ?(?:and )?(?:{_ONE}))*+)\)")
_UNDER_A_NAME = re.compile(r"([^,:]+, [^,:]+)[,:] ?(.*)")
_JOINING = re.compile(r"^(?:[\s,;.]|(?:[Ff]rom|and|the)\b)*")


def in_order(byline: Byline, cell: str) -> None:
    """An address for each author in turn, as IEEE has them."""
    parts = cell.split(";")
    if len(parts) > len(byline.people):  # A remark in small letters is nobody's address.
        parts = [part for part in parts if not part.islower()] or parts
    addresses = [() if part.strip() == "NA" else institutions_in(part) for part in parts]
    if len(addresses) != len(byline.people):
        byline.share(list(filter(None, addresses)))
        if len(addresses) > len(byline.people) > 0:  # Someone has several, and only the two ends are sure.
            byline.give(0, addresses[0])
            byline.give(len(byline.people) - 1, addresses[-1])
        return
    for position, places in enumerate(addresses):
        byline.give(position, places)


def after_each_name(byline: Byline, cell: str) -> None:
    """``Lee, Ann (Oslo University; Lund University); Li, Bo (…)``, as Dimensions has them."""
    for name, addresses in re.findall(rf"(?:^|;)([^;()]*+){_BRACKETS}", cell):
        places = tuple(place for address in listed(addresses) for place in institutions_in(address))
        byline.give(byline.find(family_first(name.strip())), places, "".join(EMAIL.findall(addresses)[:1]))


def names_first(byline: Byline, cell: str) -> None:
    """``(Lee A., al@example.org; Li B.) Oslo University. , (…) …``, as Embase has them."""
    for entry in listed(cell, r"(?:, |\n)(?=\()"):
        if not (found := re.match(_BRACKETS, entry)):
            byline.share([institutions_in(entry)])
            continue
        for person in map(family_first, listed(found[1])):
            byline.give(byline.find(person), institutions_in(entry[found.end() :]), person.email)


def under_a_name(byline: Byline, line: str) -> bool:
    """Read ``Lee, Ann: Oslo University, Oslo, NO``, as Ovid has them. Return whether it names an author."""
    named = _UNDER_A_NAME.fullmatch(line)
    if not named or (position := byline.find(family_first(named[1]))) is None:
        return False
    address, _, last = named[2].rpartition(", ")
    country = "" if country_of_region(last) else known_country(last)
    address = f"{address}, {country_name(country)}" if country else named[2]
    byline.give(position, institutions_in(address), "".join(EMAIL.findall(line)[:1]))
    return True


STYLES: dict[str, Callable[[Byline, str], None]] = {
    "in order": in_order,
    "after each name": after_each_name,
    "names first": names_first,
}


def by_initials(address: str, people: Sequence[Person]) -> dict[int, tuple[Institution, ...]]:
    """Read ``From Oslo University (A.L., B.L.) and Lund University (U.D.)``. Empty for any other address."""
    if len(pieces := _INITIALS.split(address)) == 1:
        return {}
    bearers: dict[str, list[int]] = defaultdict(list)
    for position, person in enumerate(people):
        if words := folded_words(person.name):
            first, last = words[0][0], words[-1]
            for key in {"".join(word[0] for word in words), first + last[0], first + last}:
                bearers[key].append(position)
    texts, found = [_JOINING.sub("", text) for text in pieces[::2]], dict[int, tuple[Institution, ...]]()
    places: tuple[Institution, ...] = institutions_in(texts[-1])
    # A department's initials may stand before the name of its university, so the last is read first.
    for text, names in zip(texts[-2::-1], pieces[-2::-2], strict=True):
        places = institutions_in(text.rpartition(";")[2].strip().removeprefix("and ")) or places
        for name in listed(names, r",(?: and)?"):
            if len(fitting := bearers["".join(folded_words(name))]) == 1:
                found[fitting[0]] = places + found.get(fitting[0], ())
    return found
