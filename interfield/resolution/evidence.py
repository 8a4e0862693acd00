"""The evidence for and against two sets of authorships being one person's, weighed in one place.

Each kind of evidence has a weight, roughly the logarithm of the odds that it gives. The two are taken for one
person if the weights add up to more than zero.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self, TypeVar

from interfield.resolution.name_frequency import NameFrequency
from interfield.resolution.subjects import RELATED, UNRELATED, SubjectEvidence, Summary
from interfield.text.names import FoldedName

T = TypeVar("T")

RARE_NAME = 4.5
"""The most that a name in full can weigh. Unrelated subjects at different institutions outweigh it."""
RARE_INITIALS = 0.9
"""The most that initials can weigh. Any evidence against outweighs it."""
COMMON_NAME = -3.0
"""The least that a name can weigh."""
SHARED_NAME = -0.5
"""The most that a name weighs once it is known to be several people's."""
OTHER_SPELLING = -5.0
"""Names that do not fit, but may be spellings of one. It takes two co-authors, or one and an institution."""
EMAIL = 8.0
"""An address that nobody else uses."""
COAUTHOR = 4.0
"""For each of up to two co-authors with rare names. A common name counts for a fraction of one."""
INSTITUTION = 1.0, 3.0
"""From one that employs many of the bibliography's people, to one that employs few."""
OTHER_INSTITUTION = -1.0
OTHER_COUNTRY = -2.5

_NAMESAKES = {"in full": 3.0, "initials": 1.5, "shortened": 0.4}
"""With so many likely namesakes a name weighs nothing. ``G. Stahl`` beside ``Gerry Stahl`` is shortened."""
_CROWDED = 5.0
"""With so many namesakes for an initial, another spelling counts only if it is the name turned round."""
_MOST_IN_A_TUPLE = 16
_FEWEST_PEOPLE = 5_000
"""An institution's share of a small bibliography says little of its size, so it is taken of this many."""


@dataclass(slots=True)
class Candidate:
    """All that is known of some authorships which are taken to be one person's.

    Each collection has distinct items, and comes from ``compact``.
    """

    names: Collection[FoldedName]
    papers: Collection[int]
    institutions: Collection[str]
    countries: Collection[str]
    emails: Collection[str]
    coauthors: Collection[FoldedName]
    subject: Summary | None = None
    """It is worked out when it is first needed."""

    @property
    def name(self) -> FoldedName:
        return max(self.names, key=fullness) if len(self.names) > 1 else next(iter(self.names))

    @property
    def whole_names(self) -> list[FoldedName]:
        """Those with a given name in full, if there are any."""
        return [name for name in self.names if not name.initials_only] or list(self.names)

    def absorb(self, other: Self, subjects: SubjectEvidence) -> None:
        self.names = _joined(self.names, other.names)
        self.papers = _joined(self.papers, other.papers)
        self.institutions = _joined(self.institutions, other.institutions)
        self.countries = _joined(self.countries, other.countries)
        self.emails = _joined(self.emails, other.emails)
        self.coauthors = _joined(self.coauthors, other.coauthors)
        if self.subject:
            self.subject.absorb(other.subject or subjects.summary(other.papers))


class Weighing:
    def __init__(
        self, everyone: Sequence[Candidate], frequency: NameFrequency, subjects: SubjectEvidence
    ) -> None:
        self._frequency, self._subjects = frequency, subjects
        self._staff = Counter(id for id, _ in {(id, one.name) for one in everyone for id in one.institutions})
        self.shared_names: set[FoldedName] = set()
        """Those that are known to be several people's."""

    def weigh(self, one: Candidate, other: Candidate) -> float:
        """Add up all the evidence."""
        if (name := self.of_names(one, other)) == -math.inf:
            return name
        address = self._of_addresses(one, other)
        weight = name + address + self._of_coauthors(one, other)
        weight += EMAIL * bool(_shared(one.emails, other.emails))
        # A like subject may explain a move, but is no further evidence: namesakes in one field have it too.
        excused = min(RELATED, max(-address, 0))
        if -excused < weight <= -UNRELATED:  # Otherwise it would not matter, and it is costly.
            weight += min(self._of_subjects(one, other), excused)
        return weight

    def of_names(self, one: Candidate, other: Candidate) -> float:
        ours, theirs = sorted((one.name, other.name), key=fullness)
        is_rare = not self._frequency.is_common(ours) and ours not in self.shared_names
        # Co-authors are two people, unless a rare name has been listed twice by mistake.
        if _shared(one.papers, other.papers) and not (ours == theirs and is_rare):
            return -math.inf
        if not all(a.fits(b) for a in one.names for b in other.names):
            has_moved = self._of_addresses(one, other) < 0
            spellings = product(one.whole_names, other.whole_names)
            is_respelt = any(self._may_be_respelt(a, b, has_moved) for a, b in spellings)
            return OTHER_SPELLING if is_respelt else -math.inf
        kind = "shortened" if ours != theirs else "initials" if ours.initials_only else "in full"
        weight = math.log(_NAMESAKES[kind] / max(self._frequency.namesakes(ours), 1e-3))
        most = (
            SHARED_NAME if ours in self.shared_names else RARE_INITIALS if ours.initials_only else RARE_NAME
        )
        return max(min(weight, most), COMMON_NAME)

    def _may_be_respelt(self, ours: FoldedName, theirs: FoldedName, has_moved: bool) -> bool:
        """A slightly different name is likely someone else's if it is common, or at another address."""
        by_initial = (name._replace(given=tuple(w[0] for w in name.given[:1])) for name in (ours, theirs))
        fewer, more = sorted(map(self._frequency.namesakes, by_initial))
        if more >= _CROWDED or has_moved:
            return ours.parts == theirs.parts
        typos = fewer < _NAMESAKES["initials"]
        return ours.resembles(theirs, typos) or ours.is_shortened(theirs) or theirs.is_shortened(ours)

    def _of_coauthors(self, one: Candidate, other: Candidate) -> float:
        shared = _shared(one.coauthors, other.coauthors).difference(one.names, other.names)
        return COAUTHOR * min(math.fsum(map(self._frequency.rarity, shared)), 2)

    def _of_addresses(self, one: Candidate, other: Candidate) -> float:
        if shared := _shared(one.institutions, other.institutions):
            share = min(map(self._staff.__getitem__, shared)) / max(self._frequency.people, _FEWEST_PEOPLE)
            return min(max(math.log(0.2 / share), INSTITUTION[0]), INSTITUTION[1])
        return OTHER_INSTITUTION * bool(one.institutions and other.institutions) + OTHER_COUNTRY * bool(
            one.countries and other.countries and not _shared(one.countries, other.countries)
        )

    def _of_subjects(self, one: Candidate, other: Candidate) -> float:
        one.subject = one.subject or self._subjects.summary(one.papers)
        other.subject = other.subject or self._subjects.summary(other.papers)
        return self._subjects.weight(one.subject, other.subject)


def compact(items: set[T]) -> Collection[T]:
    """Most people have one paper, and a few items take a quarter of the memory in a tuple."""
    return items if len(items) > _MOST_IN_A_TUPLE else tuple(items)


def _joined(ours: Collection[T], theirs: Collection[T]) -> Collection[T]:
    """Return the union, which may be ``ours`` with more in it."""
    both = ours if isinstance(ours, set) else set(ours)
    both.update(theirs)
    return compact(both)


def _shared(ours: Collection[T], theirs: Collection[T]) -> set[T]:
    fewer, more = (ours, theirs) if len(ours) < len(theirs) else (theirs, ours)
    return set(filter(more.__contains__, fewer))


def fullness(name: FoldedName) -> tuple[int, FoldedName]:
    return len(name.slug), name
