"""A round of calls, turned into a digest for each person."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from datetime import date

from interfield.schema.answers import NeedEvidence, Profile
from interfield.schema.calls import CallMatch, Digest, DigestItem, Recipient

MOST_CALLS = 5
"""In one digest. A call that is left out stays untold, so the next digest may have it."""
_PAPERS_CITED = 2
_KEYWORD = 4
"""A quote of at most so many words is no sentence."""


def digests(matches: Iterable[CallMatch], again: bool) -> list[Digest]:
    """Return them in the order of the names. With ``again``, they also hold what was told before."""
    news = defaultdict[str, list[tuple[Recipient, CallMatch]]](list)
    for match in matches:
        for person in match.people:
            if not match.closed and (again or not person.told):
                news[person.id].append((person, match))
    return sorted(map(_digest, news.values()), key=lambda one: (one.to.name.casefold(), one.to.id))


def _digest(news: list[tuple[Recipient, CallMatch]]) -> Digest:
    best = sorted(news, key=lambda one: -one[0].fit)[:MOST_CALLS]
    items = [
        DigestItem(call.id, call.title, call.deadline, call.link, [one for one in person.evidence if one.met])
        for person, call in sorted(best, key=lambda one: one[1].deadline or str(date.max))
    ]
    to = Profile(**{field.name: getattr(best[0][0], field.name) for field in fields(Profile)})
    calls = f"{len(items)} funding calls" if items[1:] else "A funding call"
    opening = f"{'These calls' if items[1:] else 'This call'} may suit your work."
    paragraphs = [
        f"Dear {to.name},",
        opening,
        *map(_paragraph, items),
        "Let us know if you would like to apply.",
    ]
    return Digest(to, items, f"{calls} that may suit your work", "\n\n".join(paragraphs) + "\n")


def _paragraph(item: DigestItem) -> str:
    lines = [item.title, f"{item.id}. {deadline_in_words(item.deadline)}.", item.link]
    return "\n".join([*filter(None, lines), *(f"- {line}" for line in why(item.evidence, "your"))])


def deadline_in_words(deadline: str | None) -> str:
    """
    >>> deadline_in_words("2027-09-03")
    'Deadline: 3 September 2027'
    """
    day = date.fromisoformat(deadline) if deadline else None
    return f"Deadline: {day.day} {day:%B %Y}" if day else "No deadline was found"


def why(evidence: Iterable[NeedEvidence], whose: str = "their") -> list[str]:
    """Return a sentence for each of the first papers that show a need of the call."""
    by_paper = defaultdict[str, list[NeedEvidence]](list)
    for one in evidence:
        if one.met:
            by_paper[one.paper or one.quote].append(one)
    return [_reason(shown, whose) for shown in by_paper.values()][:_PAPERS_CITED]


def _reason(shown: list[NeedEvidence], whose: str) -> str:
    first, needs = shown[0], ", ".join(one.need for one in shown)
    if first.stated:
        return f"For {needs}: {whose} stated interest in “{first.quote}”."
    paper = f"{whose} paper “{first.title.removesuffix('.')}”" + f" ({first.year})" * bool(first.year)
    if first.quote == first.title:
        return f"For {needs}: {paper}."
    if len(first.quote.split()) <= _KEYWORD:
        return f"For {needs}: {paper}, which mentions “{first.quote}”."
    return f"For {needs}: {paper}, which says: “{first.quote}”"
