"""Name disambiguation: which authorships of one name are one person's.

A shared id or e-mail settles it. A rare name is enough, unless it is known to be several people's. A common
name needs further evidence. Two different ids of one namespace are never joined, whatever speaks for it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cached_property, partial, reduce
from itertools import combinations

from interfield.parallel import in_order
from interfield.resolution.blocks import Bearers, Block, people_among
from interfield.resolution.disjoint_sets import Exports, Groups, by_export, by_namespace
from interfield.resolution.evidence import Evidence
from interfield.resolution.name_frequency import NameFrequency
from interfield.resolution.people import Persona
from interfield.resolution.records import ids_of
from interfield.schema.records import Institution, Paper
from interfield.text.names import Name, name_of

_SHORTER_NAME = 0.4
"""``G. Stahl`` is the only ``Gerry Stahl`` if he has fewer namesakes than this."""
_AT_ONE_ADDRESS = 0.3
"""Namesakes to be expected at an institution, up to which sharing it is evidence."""
_BLOCKS_A_JOB = 100


class Namesakes:
    """Joins personas into people: by id and e-mail, then by name, institution and co-authors."""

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

    def people(self, executor: Executor | None = None) -> list[Persona]:
        everyone = range(len(self._personas))
        if not self._all_told_apart():
            self._groups.join_by((id, item) for item in everyone for id in self._ids[item])
            self._groups.join_by(
                ((person.email, name_of(person).block), item)
                for item in everyone
                for person in self._personas[item].mentions
                if person.email
            )
            blocks: dict[str, list[int]] = defaultdict(list)
            for item, name in enumerate(self._names):
                blocks[name.block].append(item)
            shared = [items for items in blocks.values() if len(items) > 1]
            for step in (self._join_by_name, self._join_by_address):
                for items in shared:
                    step(items)
            self._join_by_coauthors(shared, executor)
        members = self._groups.members(everyone)
        return [reduce(Persona.absorb, (self._personas[item] for item in items)) for items in members]

    @cached_property
    def frequency(self) -> NameFrequency:
        return NameFrequency(self._names)

    @cached_property
    def _names(self) -> list[Name]:
        return [max(map(name_of, persona.mentions), key=_fullness) for persona in self._personas]

    def _all_told_apart(self) -> bool:
        """Whether everybody has a different id in one namespace, so that no two can be joined."""
        everyone = self._spaces
        return not everyone or any(
            len({own[space] for own in everyone if space in own}) == len(everyone) for space in everyone[0]
        )

    def _join_by_name(self, block: list[int]) -> None:
        bearers: dict[Name, list[int]] = defaultdict(list)
        for item in block:
            bearers[self._names[item]].append(item)
        fuller: list[Name] = []
        for name in sorted(bearers, key=_fullness, reverse=True):
            items = bearers[name]
            others = self._groups.members(
                item for full in fuller if full.fits(name) for item in bearers[full]
            )
            fuller.append(name)
            if (
                self.frequency.is_common(name)
                or self._clash(items)
                or (name.initials_only and len(others) > 1)
            ):
                continue
            for item in items:
                self._groups.join(items[0], item)
            if len(others) == 1 and self.frequency.namesakes(name) < _SHORTER_NAME:
                self._bearers.join(items, others[0])

    def _join_by_address(self, block: list[int]) -> None:
        at: dict[str, list[int]] = defaultdict(list)
        for item in block:
            for id in self._workplaces(item):
                share = self._staff[id] / max(self.frequency.people, 5_000)
                if self.frequency.namesakes(self._names[item]) * share < _AT_ONE_ADDRESS:
                    at[id].append(item)
        if at:
            people = Block(self._bearers, block)
            for _, items in sorted(at.items()):
                firsts = [same[0] for same in self._groups.members(items)]
                for one, other in combinations(firsts, 2):
                    people.join(one, other)

    def _join_by_coauthors(self, blocks: list[list[int]], executor: Executor | None) -> None:
        """Blocks do not affect each other, and can be shared out, unless one person is in several."""
        if not (blocks := [block for block in blocks if Block(self._bearers, block).any_joinable()]):
            return
        job = partial(people_among, self._evidence)
        spread = Counter(group for block in blocks for group in set(map(self._groups.of, block)))
        apart, entangled = list[list[int]](), list[list[int]]()
        for block in blocks:
            (entangled if any(spread[self._groups.of(item)] > 1 for item in block) else apart).append(block)
        shares = [apart[first : first + _BLOCKS_A_JOB] for first in range(0, len(apart), _BLOCKS_A_JOB)]
        for chunks, where in ((shares, executor), ([[block] for block in entangled], None)):
            results = in_order(job, (list(map(self._bearers.only, chunk)) for chunk in chunks), where)
            for chunk, result in zip(chunks, results, strict=True):
                for block, people in zip(chunk, result(), strict=True):
                    self._groups.join_by((same[0], block[at]) for same in people for at in same)

    @cached_property
    def _bearers(self) -> Bearers:
        return Bearers(self._names, [persona.papers for persona in self._personas], self._groups)

    def _clash(self, items: list[int]) -> bool:
        spaces = Counter(
            space for space, _ in {pair for item in items for pair in self._spaces[item].items()}
        )
        return any(ids > 1 for ids in spaces.values())

    def _workplaces(self, item: int) -> set[str]:
        return {
            self._institutions[at].id
            for person in self._personas[item].mentions
            for at in person.institutions
        }

    @cached_property
    def _staff(self) -> Counter[str]:
        named = {(id, name) for item, name in enumerate(self._names) for id in self._workplaces(item)}
        return Counter(id for id, _ in named)

    @cached_property
    def _evidence(self) -> Evidence:
        """Each person so far goes by their fullest name, so that ``G. Stahl`` is a shared co-author too."""
        teams: list[list[Name]] = [[] for _ in self._papers]
        for items in self._groups.members(range(len(self._personas))):
            name = max((self._names[item] for item in items), key=_fullness)
            for item in items:
                for paper in self._personas[item].papers:
                    teams[paper].append(name)
        return Evidence(self._papers, teams, self.frequency.namesakes)


def _fullness(name: Name) -> tuple[int, Name]:
    return len(name.slug), name
