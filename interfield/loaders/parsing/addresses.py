"""The employer, the city and the country in an author's address."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from interfield.schema.records import Institution
from interfield.text.institution_names import is_street
from interfield.text.places import city_key, country_code, country_of_region

EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")

_LABEL = re.compile(r"\b(?:electronic address|e-?mail|ror):", re.IGNORECASE)
_ROR = re.compile(r"(?:https?://)?ror\.org/(0[a-z\d]{6}\d\d)")
_PLACE_IN_BRACKETS = re.compile(r"\(([^()]{3,60})\)(?=[\s.,;]*$)")
_AND_ANOTHER = re.compile(r", ?([A-Z][\w. ]{1,24}?),? and (?=[A-Z])")
_NUMBER_ON = re.compile(r"[ -]{1,3}(?:[A-Z]{1,2}-)?\d{3,}\b.*")
_STRAY_COMMA = re.compile(r"(?<=\bof) ?,|(?<=[a-z]\.),(?= of )")
_UNIT = re.compile(
    r"(?:the )?(?:d[eé]p(?:t|art)|dipart|div(?:ision|\b)|fa[ck]ul|section|unit\b"
    r"|program|service|graduate school|.* (?:department|dept|division|group)$)",
    re.IGNORECASE,
)
_STREET = re.compile(
    r"\d{3}|^\d+ |\b(?:road|rd|street|avenue|ave|drive|blvd|boulevard|park)\.?$", re.IGNORECASE
)
_CAMPUS = re.compile(r"(?:university|college) (?:park|station|city|town|campus)", re.IGNORECASE)
_ACRONYM = re.compile(r"(?!(?:NSW|QLD|VIC|ACT|USSR)$)(?:[A-Z]{3,6}|[A-Z]+&[A-Z])")
_LEGAL_FORM = re.compile(r",\s*(?=(?:Inc|Ltd|LLC|Pty|Pvt)\b)")
_LIST_START = re.compile(
    r"(?:Institute|Cent(?:er|re)|Ministry|University|Academy) (?:of|for) \w+$"
    r"|Instituto (?:\w+ )?de \w+$"
)
_LIST_END = re.compile(r"\w+ (?:and|&|e|y) \w")
_POSTCODE = re.compile(r"(?<!\S)[^\s\d]*\d\S*(?: [A-Z]{2}\b(?= [A-Z][a-z]))?|(?i:\bcedex\b)")
_TOWN = re.compile(r"(?![A-Z]{2,3}$)[^\W\d_a-z](?:[^\W\d_]|[.'’-]){1,30}(?: (?:[^\W\d_]|[.'’-]){1,30}){0,3}")
_NO_TOWN = re.compile(
    r"\b(?:road|rd|street|avenue|ave|av|drive|blvd|boulevard|via|viale|rue|box|pob|campus|building|bldg"
    r"|and|of|for|group|grp|lab|ctr|inst|sch|fac|coll|res|sci|research|sciences?"
    r"|engineering|province|state|dist|district|dr|rm|room|postal|private bag|unite|ue|umr)\b"
    r"|(?:strasse|straße|\Bstr|weg|laan|\w st)$",
    re.IGNORECASE,
)
_IN_GEORGIA = ("tbilisi", "batumi", "kutaisi")
"""The university towns of the country. Any other town in a Georgia is in the state."""
_OWN_CODES = {"Hong Kong": "HK", "Kowloon": "HK", "Macau": "MO", "Macao": "MO", "Taiwan": "TW"}
_ALSO_CITIES = ("New York", "Rio de Janeiro", "Sao Paulo", "São Paulo")
_MOST_PLACE_PARTS = 6
_MOST_PLACE_WORDS = 6
_KINDS = [
    re.compile(words, re.IGNORECASE)
    for words in (
        r"\buniv(?:ersi|erz|\b)|uniwers|\binst(?:itute|\.)? of tech|(?-i:\bTU\b)"
        r"|polit[eé]cn|polytechn|hochschule|\bETH\b",
        r"\bacad(?:emy|\b)",
        r"h[oô]s?pital|\bclinic\b|klinikum|medical cent|\bcollege\b(?! of)|museum|national lab",
        r"\b(?:inc|ltd|llc|gmbh|corp|corporation|company|council|agency|ministry|foundation|survey)\b",
        r"\bin?stitu|\binst\b|\b[eé]cole\b",
        r"\bcent(?:er|re|ro)\b|\bschool\b|\bcollege\b|\blaborato",
    )
]
"""Words that mark an organisation, the likeliest employer first: an institute may be part of a university."""


def institutions_in(address: str) -> tuple[Institution, ...]:
    """``Dept of Physics, University of Oslo, Norway`` gives the university. Semicolons part addresses."""
    rors = set(_ROR.findall(address))
    address = _LEGAL_FORM.sub(" ", _LABEL.sub("", _ROR.sub("", EMAIL.sub("", address))))
    address = _STRAY_COMMA.sub(" ", _PLACE_IN_BRACKETS.sub(_after_comma, address)).strip("[] ")
    first, *others = _AND_ANOTHER.sub(_semicolon, address).split(";")
    found, place = [], ("", "")
    for number, text in reversed(list(enumerate([first, *others]))):
        name = _employer(text, sure=number > 0)
        here = place_in(address_parts(text), name)
        # Some publishers put semicolons for commas, and the place then follows on its own.
        place = here if any(here) else place
        if name:
            found.append(Institution(name, city=place[0], country=place[1]))
            place = ("", "")
    # With a hospital and its university in one address, the id may be either's.
    bodies = sum(any(kind.search(part) for kind in _KINDS[:4]) for part in address_parts(address))
    if len(rors) == len(found) == 1 and bodies < 2:
        return (replace(found[0], ror=rors.pop()),)
    return tuple(dict.fromkeys(reversed(found)))


def _semicolon(joint: re.Match[str]) -> str:
    """An ``and`` after a country or a state begins another address."""
    return (
        f", {joint[1]};"
        if country_code(joint[1]) or (joint[1].isupper() and country_of_region(joint[1]))
        else joint[0]
    )


def _after_comma(brackets: re.Match[str]) -> str:
    """``Rice University (United States)`` is read as ``Rice University, United States``."""
    return f", {brackets[1]}" if country_code(brackets[1].rpartition(",")[2]) else brackets[0]


def address_parts(address: str) -> list[str]:
    """Cut an address at its commas, but not within a name such as ``Soil, Water and Air Institute``."""
    parts: list[str] = []
    for part in filter(None, (part.strip(" .\n") for part in address.split(","))):
        if _LIST_END.match(part):
            begun = len(parts)
            while begun and re.fullmatch(r"[A-Z][a-z]+", parts[begun - 1]):
                begun -= 1
            if begun and _LIST_START.search(parts[begun - 1]) and not names_a_kind(part):
                begun -= 1
            elif not names_a_kind(part) or begun:
                begun = len(parts)
            parts[begun:] = [", ".join([*parts[begun:], part])]
        else:
            parts.append(part)
    return parts


def names_a_kind(part: str) -> bool:
    return any(kind.search(part) for kind in _KINDS)


def _before_number(part: str, is_first: bool) -> str:
    """Cut off a street or a postcode that follows an organisation without a comma."""
    name = _NUMBER_ON.sub("", part)
    is_body = names_a_kind(name) or (_ACRONYM.fullmatch(name) and len(name) > 3) or (is_first and " " in name)
    return name if is_body else part


def _employer(address: str, sure: bool) -> str:
    parts = [_before_number(part, at == 0) for at, part in enumerate(address_parts(address))]
    # Where commas are missing, a university's name shares its part with a department or a postcode.
    named = [
        part
        for part in parts
        if not is_street(part) and (_KINDS[0].search(part) or not (_UNIT.match(part) or _STREET.search(part)))
    ]
    named = [part for part in named if not _CAMPUS.fullmatch(part)]
    acronyms = [part for part in named if _ACRONYM.fullmatch(part) and not country_code(part)]
    # A centre or a laboratory is rather part of the body that an acronym names, as in `Media Lab, MIT`.
    for kind in _KINDS[:-1] if acronyms and not sure else _KINDS:
        for part, following in zip(named, [*named[1:], ""], strict=False):
            if kind.search(part):
                # The campuses are universities of their own.
                return f"{part}, {following}" if part == "University of California" and following else part
    # With no such word, it is the first part, unless only a town and a country are left.
    if sure or not named or (len(parts) > 1 and country_code(named[0])):
        return ""
    return next(iter(acronyms), named[0] if named[0] == parts[0] or len(named) > 2 else "")


def place_in(parts: list[str], employer: str) -> tuple[str, str]:
    """Return the city and the country's code from the parts of an address. Either may be blank.

    >>> place_in(["Univ Penn", "Dept Pediat", "Philadelphia", "PA 19104 USA"], "Univ Penn")
    ('Philadelphia', 'US')
    """
    after = parts[parts.index(employer) + 1 :] if employer in parts else parts
    tail = list(takewhile(lambda part: not (names_a_kind(part) or _UNIT.match(part)), reversed(after)))
    country = region = ""
    towns: list[tuple[bool, str]] = []
    for part in tail[:_MOST_PLACE_PARTS]:
        words = _POSTCODE.sub(" ", part).replace("(", " ").replace(")", " ").split()
        if not towns:
            if not country:
                words, country = _without_last(words, _country)
            rest, named = _without_last(words, country_of_region)
            if named and not region and country in ("", named):
                region, country, words = " ".join(words[len(rest) :]), named, rest
        if len(words) > 1 and re.fullmatch("[A-Z]{2}", words[-1]):  # A province's code.
            words.pop()
        town = " ".join(words).strip(" .-")
        if _TOWN.fullmatch(town) and not _NO_TOWN.search(town):
            towns.append((bool(re.search(r"\d{3}|[A-Z]\d", part)), town))
        elif towns:
            break
    if country == "GE" and towns and city_key(towns[0][1]) not in _IN_GEORGIA:
        country = "US"
    # The part with the postcode is the city, and what follows it is a county.
    coded = (town for has_code, town in towns[:2] if has_code and country != "US")
    city = next(coded, towns[0][1] if towns else region if region in _ALSO_CITIES else "")
    if not country and not any(has_code for has_code, _ in towns):
        city = city if len(city.split()) == 1 and not city.isupper() else ""
    if country == "CN":  # These have codes of their own, however the address ends.
        country = next((code for name, code in _OWN_CODES.items() if name in " ".join(parts)), country)
    return city.title() if city.isupper() else city, country


def _country(name: str) -> str:
    """New Mexico and New South Wales end as countries do, so a region of several words counts too."""
    return country_code(name) or (
        country_of_region(name) if name.startswith("New ") and name != "New York" else ""
    )


def _without_last(words: list[str], country_of: Callable[[str], str]) -> tuple[list[str], str]:
    """Take the name of a country or region off the end of the words. Return the rest, and the country."""
    for start in range(max(len(words) - _MOST_PLACE_WORDS, 0), len(words)):
        if country := country_of(" ".join(words[start:])):
            return words[:start], country
    return words, ""
