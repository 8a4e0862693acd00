"""Name disambiguation: which authorships are one person's.

A shared id settles it, and two different ids of one namespace are never joined. Of the rest, this module
picks the pairs that are worth comparing, in an order that puts the surest first. ``Weighing`` decides each.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import combinations, pairwise

from interfield import limits
from interfield.resolution.disjoint_sets import Exports, Groups, by_export, by_namespace
from interfield.resolution.evidence import Candidate, Weighing, compact, fullness
from interfield.resolution.name_frequency import NameFrequency
from interfield.resolution.people import Persona
from interfield.resolution.records import ids_of
from interfield.resolution.subjects import SubjectEvidence
from interfield.schema.records import Institution, Paper
from interfield.text.names import FoldedName, name_of, plain_spelling

_SHARING, _NAMED_ALIKE = 4, 20
"""A person is compared with so many who share something with them, and so many who share only the name."""
_MARGIN = 1.0
"""By how much the likeliest of two different people must lead, to be given a name that fits both."""


class Namesakes:
    """Joins personas into people."""

    def __init__(
        self,
        papers: Sequence[Paper],
        personas: list[Persona],
        institutions: dict[Institution, Institution],
        exports: Exports,
    ) -> None:
        self._papers, self._personas, self._institutions = papers, personas, institutions
        self._ids = [ids_of(persona.mentions) for persona in personas]
        self._spaces = [
            by_namespace(reversed(ids))
            | by_export(ids, exports)
            | ({"pinned": persona.pinned} if persona.pinned else {})
            for persona, ids in zip(personas, self._ids, strict=True)
        ]
        self._groups = Groups(self._spaces)
        self._profiles: dict[int, Candidate] = {}
        """By the first persona of each person so far."""

    def people(self) -> list[Persona]:
        everyone = range(len(self._personas))
        if not self._all_told_apart():
            self._groups.join_by((id, item) for item in everyone for id in self._ids[item])
            self._profiles = {items[0]: self._profile(items) for items in self._groups.members(everyone)}
            self._join_by_evidence()
            self._profiles.clear()
        members = self._groups.members(everyone)
        return [reduce(Persona.absorb, (self._personas[item] for item in items)) for items in members]

    @cached_property
    def frequency(self) -> NameFrequency:
        return NameFrequency(self._names)

    def _join_by_evidence(self) -> None:
        for _ in range(2):  # The second round knows the co-authors by their fullest names.
            self._name_coauthors()
            for block in self._blocks(lambda one: {name.block for name in one.names}):
                self._evidence.shared_names |= self._shared_names(block)
                self._join_those_who_share(block)
                self._join_by_name(block)
        for block in self._blocks(lambda one: {plain_spelling(w) for n in one.names for w in n.whole_words}):
            self._join_those_who_share(block, fitting=False)

    def _join_those_who_share(self, block: list[int], fitting: bool = True) -> None:
        """Compare those with an e-mail or a co-author in common and, if their names fit, an institution."""
        holders: dict[object, list[int]] = {}
        for first in self._largest_first(block):
            one = self._profiles[self._groups.of(first)]
            keys = [*sorted(one.emails), *sorted(one.coauthors), *sorted(one.institutions if fitting else ())]
            compared = set()
            for key in keys:
                if key not in holders:
                    holders[key] = [first]
                    continue
                earlier = holders[key] = list(dict.fromkeys(map(self._groups.of, holders[key])))
                for other in earlier[:_SHARING]:
                    if other not in compared and self._weight(first, other) > 0:
                        self._join(first, other)
                    compared.add(other)
                if len(earlier) < _NAMED_ALIKE:
                    earlier.append(first)

    def _join_by_name(self, block: list[int]) -> None:
        """Give each person to the likeliest of those with more papers or a fuller name, if one stands out."""
        larger: list[int] = []
        in_order = self._largest_first(block)
        for first in sorted(in_order, key=lambda one: self._profiles[one].name.initials_only):
            one = self._profiles[self._groups.of(first)]
            likely = (
                other
                for other in (self._groups.of(other) for other in larger[:_NAMED_ALIKE])
                if self._evidence.of_names(one, self._profiles[other]) > 0
            )
            (best, other), (second, _), *_ = sorted(
                [*((self._weight(first, other), other) for other in likely), *[(-_MARGIN, -1)] * 2],
                reverse=True,
            )
            if best > 0 and (best - second >= _MARGIN or one.name == self._profiles[other].name):
                self._join(first, other)
            else:
                larger.append(first)

    def _weight(self, one: int, other: int) -> float:
        one, other = self._groups.of(one), self._groups.of(other)
        if one == other or self._groups.clash(one, other):
            return -_MARGIN
        return self._evidence.weigh(self._profiles[one], self._profiles[other])

    def _join(self, one: int, other: int) -> None:
        profiles = (self._profiles.pop(self._groups.of(item)) for item in (one, other))
        smaller, larger = sorted(profiles, key=lambda profile: len(profile.papers))
        larger.absorb(smaller, self._subjects)
        self._groups.join(one, other)
        self._profiles[self._groups.of(one)] = larger

    def _blocks(self, keys_of: Callable[[Candidate], set[str]]) -> list[list[int]]:
        """For each key that several people have, those people."""
        blocks: dict[str, list[int]] = defaultdict(list)
        for first, profile in sorted(self._profiles.items()):
            for key in keys_of(profile):
                blocks[key].append(first)
        return [block for _, block in sorted(blocks.items()) if len(block) > 1]

    def _largest_first(self, block: Iterable[int]) -> list[int]:
        people = set(map(self._groups.of, block))
        return sorted(people, key=lambda first: (-len(self._profiles[first].papers), first))

    def _shared_names(self, block: list[int]) -> set[FoldedName]:
        """The names that two ids of one namespace bear, or that fit two names which do not fit each other."""
        ids: dict[FoldedName, set[tuple[str, str]]] = defaultdict(set)
        for first in self._largest_first(block):
            ids[self._profiles[first].name].update(self._groups.ids(first).items())
        most_used, found = list(ids)[: 5 * _NAMED_ALIKE], set()
        for name in ids:
            fuller = [one for one in most_used if fullness(one) > fullness(name) and one.fits(name)]
            spaces = Counter(space for space, _ in ids[name].union(*map(ids.__getitem__, fuller)))
            if max(spaces.values(), default=0) > 1 or not all(a.fits(b) for a, b in combinations(fuller, 2)):
                found.add(name)
        return found

    def _all_told_apart(self) -> bool:
        """Whether everybody has a different id in one namespace, so that no two can be joined."""
        everyone = self._spaces
        return not everyone or any(
            len({own[space] for own in everyone if space in own}) == len(everyone) for space in everyone[0]
        )

    def _profile(self, items: list[int]) -> Candidate:
        mentions = [person for item in items for person in self._personas[item].mentions]
        places = [place for person in mentions for place in person.institutions]
        return Candidate(
            names=compact({self._names[item] for item in items}),
            papers=compact({paper for item in items for paper in self._personas[item].papers}),
            institutions=compact({self._institutions[place].id for place in places}),
            countries=compact(
                {place.country or self._institutions[place].country for place in places} - {""}
            ),
            emails=compact({person.email for person in mentions if person.email} - self._office_emails),
            coauthors=(),
        )

    def _name_coauthors(self) -> None:
        """Give each profile its co-authors, each under their fullest name so far."""
        names = {first: profile.name for first, profile in sorted(self._profiles.items())}
        # A record that turns one name round has often turned them all.
        by_rarity = sorted(set(names.values()), key=lambda name: (self.frequency.namesakes(name), name))
        commonest = {name.parts: name for name in by_rarity}
        teams: list[list[FoldedName]] = [[] for _ in self._papers]
        for first in names:
            names[first] = commonest[names[first].parts]
            for paper in self._profiles[first].papers:
                teams[paper].append(names[first])
        for first, profile in self._profiles.items():
            named = {name for at in profile.papers for name in teams[at][: limits.LARGEST_TEAM]}
            profile.coauthors = compact(named - {names[first], *profile.names})

    @cached_property
    def _names(self) -> list[FoldedName]:
        return [max(map(name_of, persona.mentions), key=fullness) for persona in self._personas]

    @cached_property
    def _office_emails(self) -> set[str]:
        """The addresses that people with nothing in common in their names use."""
        first: dict[str, FoldedName] = {}
        users = (
            (one.email, name_of(one)) for persona in self._personas for one in persona.mentions if one.email
        )
        return {email for email, name in users if not first.setdefault(email, name).has_a_part_of(name)}

    @cached_property
    def _evidence(self) -> Weighing:
        return Weighing(list(self._profiles.values()), self.frequency, self._subjects)

    @cached_property
    def _subjects(self) -> SubjectEvidence:
        return SubjectEvidence(self._papers, list(self._papers_of_one_person()))

    def _papers_of_one_person(self) -> Iterator[tuple[int, int]]:
        """Yield pairs of papers that share an id, or a rare name and a co-author with a rare name."""
        latest: dict[tuple[FoldedName, FoldedName], int] = {}
        for profile in self._profiles.values():
            papers, name = sorted(profile.papers), profile.name
            yield from pairwise(papers)
            rare = (other for other in profile.coauthors if not self.frequency.is_common(other))
            if not self.frequency.is_common(name) and (coauthor := min(rare, default=None)):
                if (earlier := latest.get((name, coauthor), papers[0])) != papers[0]:
                    yield earlier, papers[0]
                latest[name, coauthor] = papers[0]
