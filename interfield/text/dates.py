"""Dates as people write them, and the deadline that a text states."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH, _DAY = rf"(?P<month>(?:{'|'.join(_MONTHS)})[a-z]{{0,6}})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_FORMS = [
    re.compile(rf"(?<!\w){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"{_DAY}\.?[\s-]+(?:of )?{_MONTH},?[\s-]+{_YEAR}",
        rf"{_DAY}-{_MONTH}-(?P<year>\d\d)",
        rf"{_MONTH}\s+{_DAY},?\s+{_YEAR}",
        rf"{_DAY}\.\s?(?P<month>\d\d?)\.\s?(?P<year>(?:20)?\d\d)",
    )
]
_SLASHED = re.compile(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]((?:20)?\d\d)(?!\d)")
_DEADLINE = re.compile(r"deadline|\bdue\b(?! to)|\bclos(?:ing|es?)\b|submission window|apply by", re.I)
_EXPIRY = re.compile(r"expir(?:y|es|ation)", re.IGNORECASE)
_OPENING = re.compile(r"\b(?:open|post|publi|issue|releas|updat|rolling|none\b|after $)", re.IGNORECASE)
_RUNS_ON = re.compile(r" ?(?:[-–]|to|until) (?:\d|[A-Z][a-z]+\.? \d)")
_ANOTHER_EVENT = re.compile(rf"{_OPENING.pattern}|date|start|begin|decision|notif|result|:\s|\.\s", re.I)
_REACH = 250
"""A date belongs to a cue, or to the date before it, within so many characters."""


def dates_in(text: str, day_first: bool | None = None) -> Iterator[tuple[int, int, date]]:
    """Yield where each date starts and ends, and the date. One such as 3/4/2027 needs ``day_first``.

    >>> [str(day) for _, _, day in dates_in("3 Feb 2027, March 4th, 2027, 25/12/2027 or 3/4/2027")]
    ['2027-02-03', '2027-03-04', '2027-12-25']
    """
    found = [(one, one["year"], one["month"], one["day"]) for form in _FORMS for one in form.finditer(text)]
    for one in _SLASHED.finditer(text):
        order = is_day_first([one[0]]) if day_first is None else day_first
        if order is not None or int(one[1]) == int(one[2]):
            found.append((one, one[3], one[2], one[1]) if order else (one, one[3], one[1], one[2]))
    for one, year, month, day in sorted(found, key=lambda each: each[0].start()):
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
        with suppress(ValueError):
            yield one.start(), one.end(), date(int(year) + 2000 * (len(year) == 2), number, int(day))


def is_day_first(texts: Iterable[str]) -> bool | None:
    """Whether the dates such as 25/12/2027 in some texts begin with the day, or None if they do not tell."""
    slashed = [(int(first), int(second)) for text in texts for first, second, _ in _SLASHED.findall(text)]
    orders = {first > 12 for first, second in slashed if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def next_of(days: Iterable[date]) -> date | None:
    """Return the first that has not passed, or else the last."""
    ordered = sorted(days)
    return next((day for day in ordered if day >= date.today()), ordered[-1] if ordered else None)


def deadline_in(text: str) -> date | None:
    """Return the next deadline that a text states. If it states none, the day on which it expires will do.

    >>> str(deadline_in("Opens 1 May 2020. Closing date: 1 June 2020. Start: 1 July 2020"))
    '2020-06-01'
    """
    text = " ".join(text.split())
    return next_of(_dates_after(_DEADLINE, text)) or next_of(_dates_after(_EXPIRY, text))


def _dates_after(cue: re.Pattern[str], text: str) -> Iterator[date]:
    """Yield the dates that follow a cue, alone or in a list. Of a period, only the end counts."""
    last, belongs = 0, False
    for start, end, day in dates_in(text, is_day_first([text])):
        *before, lead = cue.split(text[max(last, start - _REACH) : start])
        if before:
            belongs = not (_OPENING.search(lead) or re.search(r"(?:^|[a-z]{3})\. ", lead))
        else:
            belongs = belongs and start - last < _REACH and not _ANOTHER_EVENT.search(lead)
        if belongs and not _RUNS_ON.match(text, end):
            yield day
        last = end
