"""An answer made short, in the same way for the pages and the terminal."""

import re

from interfield.schema.answers import Answer, Collaborator, NeedEvidence, Reason
from interfield.text.words import content_words, stem

_WEAK = "Weak match"
_RESTATED = ("The best fit is in your own field", "Fields read", "Papers do not tell this")
"""How the notices begin that repeat an answer's ``reading`` or ``field_readings``."""

Lab = list[Collaborator]


def labs(people: list[Collaborator]) -> list[Lab]:
    """Group the people who mostly write together. Each group takes the place of its first member."""
    groups: dict[str, Lab] = {}
    for person in people:
        groups.setdefault(person.group or person.id, []).append(person)
    return list(groups.values())


def places(answer: Answer) -> tuple[list[Lab], list[Lab]]:
    """Return the rows of the two who together meet every need, if there are such, and the other rows."""
    rest = {lab[0].id: lab for lab in labs(answer.collaborators)}
    return [rest.pop(person.id, [person]) for person in answer.pair], list(rest.values())


def weakness(answer: Answer) -> list[str]:
    """Return the notice that says what is missing, if anything is. It stands above the people."""
    return [notice for notice in answer.notices if notice.startswith(_WEAK)]


def footnotes(answer: Answer) -> list[str]:
    """Return the notices that nothing above the people has said."""
    return [notice for notice in answer.notices if not notice.startswith((_WEAK, *_RESTATED))]


def main_reason(person: Collaborator) -> Reason | None:
    """Return the one reason to show for someone when no need was asked for.

    It is a paper like the asker's, a citation or a topic. Failing those it is the last: their latest paper.
    """
    telling = (
        one for kind in ("paper", "citation", "topic") for one in person.reasons[:-1] if one.kind == kind
    )
    return next(telling, person.reasons[-1] if person.reasons else None)


def introduction(person: Collaborator) -> Reason | None:
    return next((reason for reason in person.reasons if reason.kind == "introduction"), None)


def prospects(person: Collaborator) -> list[str]:
    """Say in a few words what to work on with someone, and who could introduce them."""
    said = [f"Together: {one.subject}" for one in person.together[:1]]
    if (way := introduction(person)) and len(way.authors) > 2:
        said.append(way.text.partition(": you ")[0])
    return said


def quoted(person: Collaborator) -> list[NeedEvidence]:
    """Return the evidence to quote: of the needs that someone meets, or else of their nearest papers."""
    return [one for one in person.evidence if one.met] or [one for one in person.evidence if one.quote]


def marked_words(text: str, need: str) -> list[tuple[str, bool]]:
    """Cut a text into words and what lies between them, and mark the words that are the need's in some form.

    >>> [piece for piece, marked in marked_words("Pigs and their welfare", "welfare of the pig") if marked]
    ['Pigs', 'welfare']
    """
    wanted = _stems(need)
    return [(piece, bool(_stems(piece) & wanted)) for piece in re.split(r"(\w+)", text)]


def excerpt(evidence: NeedEvidence, length: int) -> str:
    """Shorten a quote to about ``length`` characters, around the words that it shares with the need.

    >>> quote = "In the third year of the trial we sowed maize between the rows of beans"
    >>> excerpt(NeedEvidence("maize", True, quote=quote), 30)
    '…we sowed maize between the…'
    """
    if len(evidence.quote) <= length:
        return evidence.quote
    words, wanted = evidence.quote.split(), _stems(evidence.need)
    hits = [_stems(word) & wanted for word in words]

    def window(start: int) -> slice:
        fitting = " ".join([*words[start : start + length], ""])[: length + 1].count(" ")
        return slice(start, start + max(fitting, 1))

    def merit(part: slice) -> tuple[int, int]:
        """Count the need's words in it, and then the words before the first and after the last, up to two."""
        found = [at for at in range(part.start, part.stop) if hits[at]]
        if not found:
            return 0, 0
        before = found[0] - part.start if part.start else 2
        after = part.stop - 1 - found[-1] if part.stop < len(words) else 2
        return len(set().union(*hits[part])), min(before, after, 2)

    best = max(map(window, range(len(words))), key=merit)
    kept = " ".join(words[best])
    if best.stop < len(words) or len(kept) > length:
        kept = kept[:length].rstrip(",;") + "…"
    return "…" * (best.start > 0) + kept


def _stems(text: str) -> set[str]:
    return set(stem(content_words(text)))
