"""Countries, regions and cities, by the names that addresses give them. A country is its ISO 3166 code."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from interfield.text.folding import folded_words

_LISTS = tomllib.loads(Path(__file__).with_name("place_names.toml").read_text(encoding="utf-8"))
_IN_ENGLISH = {other: name for name, others in _LISTS["cities"].items() for other in others.split()}
_WITH_REGIONS = ("US", "CA", "AU", "BR", "CN", "IN")
"""Countries whose addresses name a state or province after the city."""
_WITH_CODES = ("US", "CA", "AU")
_POSSESSIVE = re.compile(r"(?<=people)\W?s", re.IGNORECASE)


def country_code(name: str) -> str:
    """Return the code of the country with this name, or nothing.

    >>> [country_code(name) for name in ("The Netherlands", "Peoples R China", "U.S.A.", "Oslo")]
    ['NL', 'CN', 'US', '']
    """
    return _countries().get(_key(name), "")


def known_country(text: str) -> str:
    """Return the code of a country that is given by its name or by its code, or nothing."""
    return text and (text.upper() if text.upper() in _names() else country_code(text))


def country_name(code: str) -> str:
    """Return a country's everyday English name, or the code itself if there is no such country."""
    return _names().get(code, code)


def place_name(city: str, country: str) -> str:
    """Return ``Oslo, Norway``, or as much of that as is known."""
    return ", ".join(dict.fromkeys(filter(None, [city, country and country_name(country)])))


def country_of_region(name: str) -> str:
    """Return the country of a state or province, such as ``Ontario`` or ``MA``, or nothing."""
    return _regions().get(name.strip()) or _regions().get(_key(name), "")


def country_of_domain(domain: str) -> str:
    """Return the country that an e-mail domain's ending stands for, or nothing, as for ``.org``."""
    ending = domain.rpartition(".")[2].upper()
    if ending in ("AI", "CC", "CO", "IO", "ME", "TV") and domain.count(".") == 1:  # Sold to anyone.
        return ""
    return "GB" if ending == "UK" else ending if ending in _names() else ""


def in_english(word: str) -> str:
    """Return the English form of a folded word that names a city, and any other word as it is."""
    return _IN_ENGLISH.get(word, word)


def has_other_names(word: str) -> bool:
    """Whether a folded word is the English name of a city that is called otherwise at home."""
    return word in _LISTS["cities"]


@lru_cache(1 << 14)
def city_key(city: str) -> str:
    """Return what the spellings of one city have in common.

    >>> city_key("Padova") == city_key("PADUA"), city_key("St. Louis") == city_key("Saint Louis")
    (True, True)
    """
    return "".join("st" if word == "saint" else in_english(word) for word in folded_words(city))


def _key(name: str) -> str:
    return " ".join(folded_words(_POSSESSIVE.sub("s", name))).removeprefix("the ")


def _listed(kind: str) -> dict[str, str]:
    return {name.strip(): code for code, names in _LISTS[kind].items() for name in names.split(";")}


@cache
def _names() -> dict[str, str]:
    import pycountry

    names = {one.alpha_2: getattr(one, "common_name", one.name) for one in pycountry.countries}
    return names | {"CD": "DR Congo", "PS": "Palestine", "RU": "Russia", "XK": "Kosovo"}


@cache
def _countries() -> dict[str, str]:
    import pycountry

    kinds = ("name", "official_name", "common_name")
    known = {_key(getattr(one, kind, one.name)): one.alpha_2 for one in pycountry.countries for kind in kinds}
    return known | _listed("countries")


@cache
def _regions() -> dict[str, str]:
    """Names are folded, and codes are in capitals. The first country to have one keeps it."""
    import pycountry

    found = _listed("regions")
    for country in _WITH_REGIONS:
        for region in (one for one in pycountry.subdivisions if one.country_code == country):
            if country in _WITH_CODES:
                found.setdefault(region.code.partition("-")[2], country)
            if region.type not in ("Municipality", "Special administrative region", "Union territory"):
                found.setdefault(_key(region.name).removesuffix(" sheng"), country)
    return found
