"""The organisation and the e-mail in a postal address."""

import re

from interfield.schema.records import Institution

EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")

_EMAIL_LABEL = re.compile(r"\b(?:electronic address|e-?mail):", re.IGNORECASE)
_UNIT = re.compile(
    r"(?:the )?(?:d[eé]p(?:t|art)|dipart|div(?:ision|\b)|fa[ck]ul|section|unit\b"
    r"|program|service|graduate school)",
    re.IGNORECASE,
)
_STREET = re.compile(
    r"\d{3}|^\d+ |\b(?:road|rd|street|avenue|ave|drive|blvd|boulevard|park)\.?$", re.IGNORECASE
)
_LEGAL_FORM = re.compile(r",\s*(?=(?:Inc|Ltd|LLC)\b)")
_KINDS = [
    re.compile(words, re.IGNORECASE)
    for words in (
        r"\buniv(?:ersi|erz|\b)|uniwers|institute of technology|polit[eé]cn|polytechn|hochschule|\bETH\b",
        r"h[oô]s?pital|\bclinic\b|klinikum|medical cent|\bcollege\b(?! of)|academy|museum|national lab",
        r"\b(?:inc|ltd|llc|gmbh|corp|corporation|company|council|agency|ministry|foundation|survey)\b",
        r"\bin?stitu|\b[eé]cole\b",
        r"\bcent(?:er|re|ro)\b|\bschool\b|\bcollege\b|\blaborato",
    )
]
"""Words that mark an organisation, the likeliest employer first: an institute may be part of a university."""


def institutions_in(address: str) -> tuple[Institution, ...]:
    """``Dept of Physics, University of Oslo, Norway`` gives the university. Semicolons part addresses."""
    address = _LEGAL_FORM.sub(" ", _EMAIL_LABEL.sub("", EMAIL.sub("", address)))
    first, *others = address.split(";")
    names = [_employer(first, sure=False), *(_employer(other, sure=True) for other in others)]
    return tuple(Institution(name) for name in dict.fromkeys(names) if name)


def organisation(address: str) -> str:
    """The first organisation in an address, or nothing."""
    return next((institution.name for institution in institutions_in(address)), "")


def _employer(address: str, sure: bool) -> str:
    parts = [part.strip(" .\n") for part in address.split(",") if part.strip(" .\n")]
    named = [part for part in parts if not _UNIT.match(part) and not _STREET.search(part)]
    for kind in _KINDS:
        for part, following in zip(named, [*named[1:], ""], strict=False):
            if kind.search(part):
                # The campuses are universities of their own.
                return f"{part}, {following}" if part == "University of California" and following else part
    # With no such word, it is the first part, unless only a town and a country are left.
    return named[0] if named and not sure and (named[0] == parts[0] or len(named) > 2) else ""
