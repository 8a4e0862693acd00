"""One id and one name for each institution, however the records spell it.

A user's correction, a ROR id or a source's id settles it. Any other spelling joins a better known one whose
name it fits, if it fits just one. Where the names alone leave a doubt, the same people must work at both.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from interfield.resolution.disjoint_sets import Groups
from interfield.resolution.duplicates import fullest
from interfield.schema.records import Corrections, Institution, Organisation, Person, namespace, preference
from interfield.text.folding import folded_words
from interfield.text.institution_names import InstitutionName, Likeness, spells
from interfield.text.names import name_of

_MOST_COMPARED = 50
"""Of the spellings that share a word, a later one is compared with the best known only."""
_LONGEST_NAME = 25
_INITIALS = 8
"""Initials are so uneven that two agree by chance about once in this many times."""

# Stored graphs hold ids that were made with these, so they never change.
_LEFT_OUT = frozenset(["the", "of", "at", "for", "and", "de", "di", "du", "des", "der", "zu"])
_STEMS = ("univ", "inst", "lab", "hosp", "coll", "acad", "sci", "med", "res", "calif", "sch")
_SHORT = {"tech": "technol", "nat": "natl", "cent": "ctr"} | {stem: stem for stem in _STEMS}
_LONGEST_KEY = 200


@dataclass
class _Spelling:
    place: Institution
    name: InstitutionName
    pin: str
    staff: set[str] = field(default_factory=set)
    uses: int = 0

    @property
    def ids(self) -> list[str]:
        return list(filter(None, [self.place.id, self.place.ror and f"ror:{self.place.ror}"]))


def handle_of(place: Institution) -> str:
    """Return what a correction knows a record's institution by."""
    return place.id or (place.ror and f"ror:{place.ror}") or place.name


def institutions(people: Iterable[Person], said: Corrections) -> dict[Institution, Organisation]:
    """Map each institution, as the records of these people name it, to the merged one."""
    found: dict[Institution, _Spelling] = {}
    for person in people:
        for place in person.institutions:
            if place not in found:
                pin = said.institutions.get(handle_of(place), "")
                found[place] = _Spelling(place, InstitutionName.of(place.name), pin)
            found[place].staff.add(name_of(person).slug)
            found[place].uses += 1
    spellings = sorted(found.values(), key=lambda one: (not one.ids, -len(one.staff), -one.uses, one.place))
    groups = [[spellings[item] for item in items] for items in _Joining(spellings).groups()]
    owners = {one.pin: number for number, group in enumerate(groups) for one in group if one.pin}
    merged = [_organisation(group, number, owners, said) for number, group in enumerate(groups)]
    return {one.place: whole for group, whole in zip(groups, merged, strict=True) for one in group}


class _Joining:
    def __init__(self, spellings: list[_Spelling]) -> None:
        self._spellings = spellings
        rors = {one.place.id: one.ids[-1] for one in spellings if one.place.id and one.place.ror}
        self._groups = Groups(_namespaces(one, rors) for one in spellings)
        self._staff = {item: set(one.staff) for item, one in enumerate(spellings)}
        self._fullest = {item: one.name for item, one in enumerate(spellings)}
        self._blocks: dict[object, list[int]] = defaultdict(list)

    def groups(self) -> list[list[int]]:
        everyone, first = list(enumerate(self._spellings)), dict[object, int]()
        for item, one in everyone:
            for key in [(one.pin,)] if one.pin else one.ids:
                self._join(first.setdefault(key, item), item)
        sources = {namespace(one.ids[0]) if one.ids else None for one in self._spellings}
        if len(sources) > 1 or None in sources:
            for item, _ in everyone:
                self._join_by_name(item)
            self._join_acronyms()
        return self._groups.members(range(len(everyone)))

    def _join_by_name(self, item: int) -> None:
        name = self._spellings[item].name
        starts = {word[:4] for word in name.telling if len(name.words) <= _LONGEST_NAME}
        shared = Counter(other for start in starts for other in self._blocks[start])
        others = self._blocks[name.words] + [
            other
            for other, count in shared.items()
            if count > 1 or len(starts) == len(self._spellings[other].name.telling) == 1
        ]
        verdicts: dict[int, Likeness] = defaultdict(lambda: Likeness.NONE)
        for other in others:
            if not self._groups.clash(item, other):
                group = self._groups.of(other)
                verdicts[group] = max(verdicts[group], self._likeness(item, other))
        if best := max(verdicts.values(), default=Likeness.NONE):
            fitting = [group for group, verdict in verdicts.items() if verdict == best]
            if len(fitting) > 1 and best < Likeness.EQUAL:
                fitting = [group for group in fitting if self._same_staff(item, group)]
            if len(fitting) > 1:  # Those who spell it alike stay together, apart from both.
                fitting = [other for other in self._blocks[name.words] if not self._spellings[other].ids]
            self._join_any(item, fitting[:1])
        for block in (name.words, *starts):
            if len(self._blocks[block]) < _MOST_COMPARED:
                self._blocks[block].append(item)

    def _likeness(self, item: int, other: int) -> Likeness:
        name, theirs = self._spellings[item].name, self._spellings[other].name
        verdict = name.likeness(theirs)
        # Two sisters may both go on from where a name was cut off.
        if theirs.cut_off and Likeness.POSSIBLE < verdict < Likeness.EQUAL:
            verdict = min(
                verdict, max(name.likeness(self._fullest[self._groups.of(other)]), Likeness.POSSIBLE)
            )
        return (
            Likeness.NONE if verdict == Likeness.POSSIBLE and not self._same_staff(item, other) else verdict
        )

    def _join_acronyms(self) -> None:
        """An acronym means the one body that uses it, or whose initials spell it beyond chance."""
        using, by_initials = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
        for item, one in enumerate(self._spellings):
            if not one.name.is_acronym:
                using[one.name.acronym].append(item)
                by_initials[one.name.initials[:3]].append(item)
        for item, one in enumerate(self._spellings):
            if not one.name.is_acronym:
                continue
            letters = one.name.acronym
            near = by_initials[letters[:3]][: 10 * _MOST_COMPARED]
            spelt = [other for other in near if spells(letters, self._spellings[other].name.words)]
            exact = [other for other in spelt if self._spellings[other].name.initials == letters]
            rare = 10 * len(self._spellings) < _INITIALS ** len(letters)
            colleagues = [other for other in using[letters] + spelt if self._same_staff(item, other)]
            for others in (colleagues, using[letters] * (len(letters) > 3 or rare), exact * rare):
                if len(groups := set(map(self._groups.of, others))) == 1:
                    self._join_any(item, groups)
                    break

    def _same_staff(self, item: int, other: int) -> bool:
        """Whether a third of one spelling's people work at the other's institution."""
        staff = self._spellings[item].staff
        return 3 * len(staff & self._staff[self._groups.of(other)]) >= len(staff)

    def _join_any(self, item: int, others: Iterable[int]) -> None:
        for other in others:
            self._join(other, item)

    def _join(self, one: int, other: int) -> None:
        kept, gone = sorted(map(self._groups.of, (one, other)))
        if kept != gone and self._groups.join(kept, gone):
            self._staff[kept] |= self._staff.pop(gone)
            self._fullest[kept] = max(
                self._fullest[kept], self._fullest.pop(gone), key=lambda n: len(n.words)
            )


def _namespaces(one: _Spelling, rors: dict[str, str]) -> dict[str, str]:
    """A correction overrules the ids, and ROR overrules a source that has two ids for one body."""
    spaces = {namespace(id): one.pin or rors.get(id, id) for id in one.ids}
    return spaces | ({"pinned": one.pin} if one.pin else {})


def _organisation(
    group: list[_Spelling], number: int, owners: dict[str, int], said: Corrections
) -> Organisation:
    """``owners`` says which group has each id so far. The best known group is the first to claim one."""
    given = sorted({id for one in group for id in one.ids}, key=preference)
    wanted = [*(one.pin for one in group if one.pin), *given, *(made_id(one.place.name) for one in group)]
    own = [id for id in dict.fromkeys(wanted) if owners.setdefault(id, number) == number]
    id, *aliases = own or [next(id for id in numbered(wanted[-1]) if owners.setdefault(id, number) == number)]
    renamed = next(filter(None, map(said.institution_names.get, (id, *aliases))), "")
    ror = next((one.place.ror for one in group if one.place.ror), "")
    spellings = tuple(dict.fromkeys(one.place.name for one in group))
    country = _commonest((one.place.country, one.uses) for one in group)
    city = _commonest((one.place.city, one.uses) for one in group if one.place.country in ("", country))
    name = renamed or _best_name(group)
    return Organisation(id, name, ror, tuple(sorted(aliases)), spellings, city, country)


def _commonest(votes: Iterable[tuple[str, int]]) -> str:
    counts = Counter[str]()
    for value, uses in votes:
        counts[value] += uses
    return max(sorted(filter(None, counts)), key=counts.__getitem__, default="")


def _best_name(group: list[_Spelling]) -> str:
    """Of the whole names, the one that most records give, spelt out as far as any of them does."""
    uses = Counter[tuple[str, ...]]()
    for one in group:
        uses[one.name.words] += one.uses
    best = max(
        group,
        key=lambda one: (bool(one.ids), not one.name.is_acronym, not one.name.cut_off, uses[one.name.words]),
    )
    alike = [one for one in group if one.name.words == best.name.words]
    return fullest(one.place.name for one in [one for one in alike if not one.name.cut_off] or alike)


def made_id(name: str) -> str:
    words = (word for word in folded_words(name) if word not in _LEFT_OUT)
    short = (next((to for start, to in _SHORT.items() if word.startswith(start)), word) for word in words)
    return f"institution:{'-'.join(short)[:_LONGEST_KEY]}"


def numbered(id: str) -> Iterator[str]:
    return (f"{id}~{number}" for number in count(2))
