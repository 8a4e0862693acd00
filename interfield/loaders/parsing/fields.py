"""The values in an export's fields, without what publishers and spreadsheets put round them."""

import re
import unicodedata

from interfield.loaders.parsing.values import plain, year_in

_COPYRIGHT = re.compile(
    r"(?:\b(?:Crown )?Copyright:? ?)?(?:©|\([Cc]\)(?= ?(?:19|20)\d\d\b| The Author))"
    r"|(?<=[.?!] )(?:(?:Crown )?Copyright:? (?:\([Cc]\)|(?:19|20)\d\d)|Published by Elsevier"
    r"|This article is protected by copyright|All rights reserved|\(Psyc(?:INFO|Info) Database Record)"
)
_LONGEST_NOTICE = 400
_RUN_TOGETHER = re.compile(r"^(\d{4})[01]\d[0-3]\d$")
_NUMBER = re.compile(r"([1-9]\d{0,2}(?:[,. ']\d{3})+|\d+)(?:[.,]00?)?")
# A larger number in this form has lost digits.
_EXPONENT = re.compile(r"\d(?:\.\d+)?E\+0[0-5]")


def abstract_in(text: str) -> str:
    """An abstract without markup, and without the copyright notice at its end."""
    text = " ".join(plain(text).split())
    notice = _COPYRIGHT.search(text, max(len(text) - _LONGEST_NOTICE, 1))
    return text[: notice.start()].rstrip() if notice else text


def label_in(text: str) -> str:
    """A volume, page or id, without the form that a spreadsheet gave it: ``1,084.0`` or ``1.084E+03``."""
    text = unicodedata.normalize("NFKC", text).strip()
    if _EXPONENT.fullmatch(text):
        return str(round(float(text)))
    found = _NUMBER.fullmatch(text)
    return re.sub(r"\D", "", found[1]) if found else text


def year_of(date: str) -> int | None:
    """The year in ``2016 Jan 15``, ``15/01/2016`` or ``20160115``."""
    return year_in(_RUN_TOGETHER.sub(r"\1", label_in(date)))


def count_in(text: str) -> int | None:
    number = label_in(text)
    return int(number) if re.fullmatch(r"\d{1,9}", number) else None


def listed(text: str, separator: str = ";") -> tuple[str, ...]:
    """The items between matches of a pattern."""
    return tuple(filter(None, map(str.strip, re.split(separator, text))))


def pubmed_ids(text: str) -> tuple[str, ...]:
    number = label_in(text)
    return (f"pubmed:{number}",) if number.isdecimal() else ()
