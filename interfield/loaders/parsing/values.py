"""The values in a record's fields: ids, pages, years, and text without the markup round it."""

import html
import re
import unicodedata

_BLOCK = re.compile(r"</?(?:jats:)?(?:p|br|div|sec|title|h\d|li)\s*/?>", re.IGNORECASE)
# Only known tags, since "a<b and c>d" is mathematics.
_INLINE = re.compile(
    r"</?(?:(?:mml|jats|ns\d):[\w-]+|[abiu]|em|strong|su[bp]|inf|scp?|tt|italic|bold|underline|span|font|small"
    r"|math|m[inos]|mrow|msu[bp]|mtext|(?:inline-)?formula|tex(?:-math)?)(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#x[\da-fA-F]{1,6}|\w+);")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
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


def prefixed(namespace: str, id: str) -> str:
    """``pubmed:123``, or nothing for no id."""
    return f"{namespace}:{id.strip()}" if id.strip() else ""


def plain(text: str) -> str:
    """The text without its HTML, JATS and MathML."""
    text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    return _INLINE.sub("", _BLOCK.sub(" ", text))


def first_page(pages: str) -> str:
    return re.split(r"[-–,;]", pages, maxsplit=1)[0].strip()


def year_in(text: str) -> int | None:
    found = _YEAR.search(text)
    return int(found[0]) if found else None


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
    """Return the year of a date in any usual form.

    >>> year_of("2016 Jan 15"), year_of("15/01/2016"), year_of("20160115")
    (2016, 2016, 2016)
    """
    return year_in(_RUN_TOGETHER.sub(r"\1", label_in(date)))


def count_in(text: str) -> int | None:
    number = label_in(text)
    return int(number) if re.fullmatch(r"\d{1,9}", number) else None


def listed(text: str, separator: str = ";") -> tuple[str, ...]:
    """Split a text at a pattern, and drop the blank items."""
    return tuple(filter(None, map(str.strip, re.split(separator, text))))


def pubmed_ids(text: str) -> tuple[str, ...]:
    number = label_in(text)
    return (f"pubmed:{number}",) if number.isdecimal() else ()
