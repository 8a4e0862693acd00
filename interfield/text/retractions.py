"""How databases and publishers mark a retracted paper, and the notice that retracts it."""

import re
from collections.abc import Iterable

from interfield.schema.records import Retraction

_TYPES: dict[str, Retraction] = {
    "retracted": "retracted",
    "retracted article": "retracted",
    "retracted publication": "retracted",
    "withdrawn": "retracted",
    "withdrawn items": "retracted",
    "withdrawn publication": "retracted",
    "retraction": "notice",
    "retraction notice": "notice",
    "retraction of publication": "notice",
}
_KIND = r"(?: (?:article|chapter|paper|publication|manuscript))?"
_RETRACTED = re.compile(
    rf"^(?:retracted|(?-i:WITHDRAWN)){_KIND}(?: ?: ?| [-–—] )"
    rf"|^[(\[](?:retracted|withdrawn){_KIND}[)\]]:? ?"
    r"|^(?-i:RETRACTED(?: ARTICLE)? (?=[A-Z][a-z ]))"
    rf"| ?[(\[](?:retracted|withdrawn){_KIND}(?:(?:[.,:;] ?see| in:) [^()\[\]]{{0,200}})?\.?[)\]]\.?$",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"^(?:retraction (?:note|notice|statement)|(?:notice|statement) of retraction|editorial retraction)"
    r"(?: (?:to|for|of|on)\b)?(?: ?[:.–—-] ?| |$)"
    r"|^retraction (?:to|for|of)(?: ?: ?| (?=[“\"‘']))"
    r"|^retraction for (?=\S+ (?:et al|and \S+,))"
    # "Retraction: a new approach to…" is a paper on something that is called retraction.
    r"|^(?:retraction(?: ?: ?+(?!(?:an?|the) )|\.?$)|(?-i:RETRACTION: ))"
    r"| ?[(\[]retraction(?: of vol\b[^()\[\]]{0,100})?[)\]]\.?$|: retraction\.?$",
    re.IGNORECASE,
)
_MAY_BE_NOTICE = re.compile(r"^retraction ?[:.–—-] ?", re.IGNORECASE)
_MARKS = {"retracted": "RETRACTED: ", "notice": "Retraction notice: "}


def by_type(*types: str) -> Retraction:
    """Read a database's publication types. Each text may be a list of them.

    >>> by_type("Article; Retracted Publication"), by_type("Retraction"), by_type("Review")
    ('retracted', 'notice', '')
    """
    named = (name.strip().lower() for text in types for name in re.split(r"[;,|\n]", text))
    return strongest(_TYPES.get(name, "") for name in named)


def by_flag(cell: str) -> Retraction:
    """Read a column that says whether a paper is retracted."""
    return "retracted" if cell.lower() in ("true", "yes", "y", "1", "retracted") else ""


def by_title(title: str) -> Retraction:
    """Read the mark that a publisher or a database has put on a title.

    >>> by_title("RETRACTED: Salt"), by_title("Retraction Note: Salt"), by_title("Retracted papers on salt")
    ('retracted', 'notice', '')
    """
    if not may_be_marked(title):
        return ""
    return "notice" if _NOTICE.search(title) else "retracted" if _RETRACTED.search(title) else ""


def may_be_marked(title: str) -> bool:
    """A quick test, which nearly all titles fail."""
    return "retract" in (lower := title.lower()) or "withdrawn" in lower


def strongest(marks: Iterable[Retraction]) -> Retraction:
    """Settle what several records, or several fields of one, say of a paper."""
    said = set(marks)
    return "retracted" if "retracted" in said else "notice" if "notice" in said else ""


def marked(title: str, retraction: Retraction) -> str:
    """Return a title that shows the retraction, wherever it is printed."""
    return _MARKS[retraction] + title if retraction and not by_title(title) else title


def unmarked(title: str) -> str:
    """Return the title that a paper had before it was retracted, or the one that a notice names."""
    if not may_be_marked(title):
        return title
    return _MAY_BE_NOTICE.sub("", _RETRACTED.sub("", _NOTICE.sub("", title))) or title
