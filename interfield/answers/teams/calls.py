"""Reading a call as an officer does: what a team must have, what it must work on, and what is ruled out.

Each sentence is judged by its own cue words, by the lead-in of its list and by its heading.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from interfield import limits
from interfield.answers.teams import cues
from interfield.answers.teams.phrases import (
    field_of,
    is_administrative,
    is_discipline,
    items_in,
    phrases_in,
    tasks_in,
)
from interfield.errors import InterfieldError
from interfield.schema.teams import CallNeeds, ProposedNeed
from interfield.text.prose import Statement, statements
from interfield.text.words import content_words, stem

_USUAL = 8
"""Themes are added to what a team must have, up to so many needs."""
_FEWEST = 4
_REQUIRED = float("inf")
_DISCIPLINE = 2
_LOOKED_UP = 60
_LISTED = 8


class _Found(NamedTuple):
    text: str
    sentence: str
    weight: float


def propose(call: str, papers_on: Callable[[str], int], is_word: Callable[[str], bool]) -> CallNeeds:
    """``papers_on`` counts the loaded papers that show a phrase. A need is listed even if none does."""
    if len(call) > limits.LONGEST_TEXT:
        raise InterfieldError(f"The call is longer than {limits.LONGEST_TEXT:,} characters. Give its scope.")
    written = set(content_words(call))
    said = list(statements(call, lambda word: word.lower() in written or is_word(word.lower())))
    clauses = [(one._replace(text=text), _shown(one)) for one in said for text in cues.TURN.split(one.text)]
    wanted = [
        (one, shown)
        for one, shown in clauses
        if not (_rules_out(one) or cues.WAIVED.search(one.text) or one.text.endswith("?"))
    ]
    mentions = Counter(_stems(text) for one, _ in wanted for text in phrases_in(one.text))
    barred = {_stems(text) for one, _ in clauses if _rules_out(one) for text in phrases_in(one.text)}
    found = [_Found(text, shown, _REQUIRED) for one, shown in wanted for text in _expertise(one)]
    themes = [_Found(text, shown, weight) for one, shown in wanted for text, weight in _themes(one)]
    if len(found) + len(themes) < _FEWEST:  # It is no formal call, but a few lines on a subject.
        themes += [_Found(text, shown, 0.5) for one, shown in wanted for text in _subjects(one)]
    themes = [theme for theme in themes if _stems(theme.text) not in barred]
    title = set(_stems(" ".join(one.text for one in said[:2])))
    title.update(
        _stems(" ".join(one.text for one in said if "title" in f"{one.heading[-6:]} {one.text[:30]}".lower()))
    )

    def prominence(one: _Found) -> tuple[float, ...]:
        stems = _stems(one.text)
        often = min(mentions[stems], 3) + 4 * len(title.intersection(stems)) / len(stems)
        return one.weight >= _DISCIPLINE, one.weight >= 1, one.weight * often**0.5

    themes.sort(key=prominence, reverse=True)
    if not (listed := _distinct(found + themes)):
        raise InterfieldError("No phrase of the call names a subject. Give the part that states its scope.")

    count = _how_many([one.weight for one in listed])
    needs = [
        ProposedNeed(text, papers_on(text), sentence, weight == _REQUIRED)
        for text, sentence, weight in listed[: count + _LISTED]
    ]
    ruled_out = dict.fromkeys(_shown(one) for one in said if _rules_out(one) and _on_scope(one))
    return CallNeeds(needs[:count], needs[count:], list(ruled_out)[: 2 * _LISTED])


def _how_many(weights: list[float]) -> int:
    """What is required and every discipline is proposed, then clear themes. Others fill a short list."""
    named, clear, fair = (sum(weight >= least for weight in weights) for least in (_DISCIPLINE, 1, 0.5))
    count = max(min(clear, max(_USUAL, named + 2)), min(fair or len(weights), _FEWEST))
    return min(count, limits.MOST_NEEDS)


def _rules_out(one: Statement) -> bool:
    if re.match(r"(?:but )?not\b|rather than|except|excluding", one.text):
        return True
    heading = one.heading if len(one.heading) < 60 and not cues.HAS.search(one.text) else ""
    return any(map(cues.RULED_OUT.search, (one.text, one.lead_in, heading)))


def _on_scope(one: Statement) -> bool:
    procedure = cues.PROCEDURE.search(one.heading) or is_administrative(one.text)
    return not procedure and one.text != one.heading and not one.text.endswith(":")


def _expertise(one: Statement) -> Iterator[str]:
    """Yield what a sentence or an item says that a team must have."""
    if (
        one.lead_in
        and cues.TEAM_LIST.search(one.lead_in)
        and not cues.PROCEDURE.search(one.heading + one.lead_in)
    ):
        cue = cues.HAS.search(one.text)
        yield from items_in(cues.ASIDE.split(one.text[cue.end() if cue else 0 :])[0])
    elif cues.OBLIGED.search(f"{one.lead_in} {one.text}"):
        marks = list(cues.HAS.finditer(one.text))
        ends = [cue.start() for cue in marks[1:]]
        listings = [one.text[cue.end() : end] for cue, end in zip(marks, [*ends, None], strict=False)]
        strict = bool(cues.PROCEDURE.search(one.heading)) or is_administrative(one.text)
        for listing in [*listings, *cues.HAS_BEFORE.findall(one.text)]:
            yield from (item for item in items_in(listing) if is_discipline(item) or not strict)
        yield from filter(None, map(field_of, phrases_in(one.text)))


def _themes(one: Statement) -> Iterator[tuple[str, float]]:
    """Yield the subjects of a sentence on the work. A discipline weighs most, and then the object."""
    if cues.PROCEDURE.search(one.heading) or is_administrative(one.text) or one.text.endswith(":"):
        return
    cue = cues.THEME.search(one.text)
    if not (cue or cues.THEME.search(one.lead_in)) or (cues.BACKGROUND.search(one.heading) and one.lead_in):
        if (one.lead_in or cues.OBLIGED.search(one.text)) and not cues.BACKGROUND.search(one.heading):
            yield from ((text, _DISCIPLINE) for text in phrases_in(one.text) if is_discipline(text))
        return
    for task in tasks_in(one.text[cue.end() if cue and not one.lead_in else 0 :]):
        first = True
        for text in phrases_in(task):
            several = " " in text
            yield text, _DISCIPLINE * is_discipline(text) + (first and several) + 0.5 * several + 0.2
            first = first and not (several or is_discipline(text))


def _subjects(one: Statement) -> Iterable[str]:
    return () if is_administrative(one.text) or cues.PROCEDURE.search(one.heading) else phrases_in(one.text)


def _distinct(found: Iterable[_Found]) -> list[_Found]:
    """Drop a phrase if an earlier one has all its words. A theme also goes if it only adds words to one."""
    kept: dict[frozenset[str], _Found] = {}
    for one in found:
        words, theme = frozenset(word[:6] for word in _stems(one.text)), one.weight < _REQUIRED
        if one.text == "humanities" and any(other.text == "social sciences" for other in kept.values()):
            continue  # Funders name the two in one breath, and mean either.
        if words not in kept and not (theme and any(words < other or other < words for other in kept)):
            kept[words] = one
        if len(kept) > _LOOKED_UP:
            break
    return list(kept.values())


def _shown(one: Statement) -> str:
    return f"{one.lead_in} … {one.text}" if one.lead_in else one.text


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(stem(content_words(phrase)))
