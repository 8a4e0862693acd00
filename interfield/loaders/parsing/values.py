"""Small values as the web's sources write them: ids, pages, years, and text with markup in it."""

import html
import re

_BLOCK = re.compile(r"</?(?:jats:)?(?:p|br|div|sec|title|h\d|li)\s*/?>", re.IGNORECASE)
# Only known tags, since "a<b and c>d" is mathematics.
_INLINE = re.compile(
    r"</?(?:(?:mml|jats|ns\d):[\w-]+|[abiu]|em|strong|su[bp]|inf|scp?|tt|italic|bold|underline|span|font|small"
    r"|math|m[inos]|mrow|msu[bp]|mtext|(?:inline-)?formula|tex(?:-math)?)(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#x[\da-fA-F]{1,6}|\w+);")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")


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
