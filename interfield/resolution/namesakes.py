"""Name disambiguation: which authorships of one name are one person's.

A shared id or e-mail settles it. A rare name is enough, unless it is known to be several people's. A common
name needs further evidence. Two different ids of one namespace are never joined, whatever speaks for it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from itertools import combinations
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from interfield.resolution.disjoint_sets import Groups, Index, by_namespace
from interfield.resolution.name_frequency import NameFrequency
from interfield.resolution.people import Persona, ids_of
from interfield.schema.records import Institution, Paper
from interfield.text.folding import folded_words
from interfield.text.names import Name, name_of

K = TypeVar("K")

_ENOUGH_PAPERS = 500
"""In a smaller bibliography, which is often one search's results, a similar subject proves nothing."""
_MOST_COMPARED = 5_000
_ONE_PERSON = 0.3
"""The least weight of a name whose co-authors are taken to be one person's."""
_SHARED_COAUTHORS = 0.8
"""One with a rare name, or several with common ones."""
_SIMILARITY = (0.6, 0.5, 0.4)
_SHORTER_NAME = 0.4
"""``G. Stahl`` is the only ``Gerry Stahl`` if he has fewer namesakes than this."""
_AT_ONE_ADDRESS = 0.3
"""Namesakes to be expected at an institution, up to which sharing it is evidence."""


class Evidence:
    """Compares sets of papers. ``teams`` has each paper's names, and ``namesakes`` a name's frequency."""

    def __init__(
        self, papers: Sequence[Paper], teams: Sequence[Sequence[Name]], namesakes: Callable[[Name], float]
    ) -> None:
        self._papers = papers
        self._teams, self._columns = _incidence(teams)
        self._weights = np.array([1 / (1 + namesakes(name)) for name in self._columns])

    def coauthors(self, papers: list[list[int]], but: Iterable[Name]) -> csr_array:
        """For each two sets of papers, the names that they share. A rare one counts 1."""
        names = (self._sets(papers) @ self._teams).sign()
        return _scaled(names, self._without(but)) @ names.T

    def most_alike(self, papers: list[list[int]], but: Iterable[Name], least: float) -> list[tuple[int, int]]:
        """Pair each set of papers with the most similar that is no smaller, if that reaches ``least``.

        Similarity sums four cosines: of venues, title words, the co-authors' co-authors, and their venues.
        """
        if len(self._papers) < _ENOUGH_PAPERS or len(papers) > _MOST_COMPARED:
            return []
        sets, weights = self._sets(papers), self._without(but)
        near = _scaled((sets @ self._teams).sqrt(), weights) @ self._works
        parts = [
            0.5 * _unit((sets @ self._venues).sqrt()),
            0.5 * _unit(_scaled((sets @ self._words[0]).sqrt(), self._words[1])),
            0.7 * _unit(_scaled((near @ self._teams).sqrt(), weights)),
            0.5 * _unit(near @ self._venues),
        ]
        profiles = hstack(parts, format="csr")
        sizes = np.array([len(own) for own in papers])
        alike = (profiles @ profiles.T).toarray().round(6) * (sizes[:, None] <= sizes)
        np.fill_diagonal(alike, 0)
        return [
            (one, int(other)) for one, other in enumerate(alike.argmax(axis=1)) if alike[one, other] >= least
        ]

    def _sets(self, papers: list[list[int]]) -> csr_array:
        columns, starts = np.concatenate(papers), np.cumsum([0, *map(len, papers)])
        return csr_array((np.ones(len(columns)), columns, starts), shape=(len(papers), len(self._papers)))

    def _without(self, names: Iterable[Name]) -> np.ndarray:
        weights = self._weights.copy()
        weights[[self._columns[name] for name in names if name in self._columns]] = 0
        return weights

    @cached_property
    def _works(self) -> csr_array:
        """Names by papers, each row summing to 1. A common name is many people, and has no circle."""
        works = self._teams.T.tocsr()
        works = diags_array((self._weights > _ONE_PERSON) / works.sum(axis=1)) @ works
        works.eliminate_zeros()
        return works

    @cached_property
    def _venues(self) -> csr_array:
        return _incidence([paper.venue.casefold()] * bool(paper.venue) for paper in self._papers)[0]

    @cached_property
    def _words(self) -> tuple[csr_array, np.ndarray]:
        words, _ = _incidence(folded_words(paper.title) for paper in self._papers)
        return words, np.log(len(self._papers) / words.sum(axis=0))


def _incidence(rows: Iterable[Iterable[K]]) -> tuple[csr_array, dict[K, int]]:
    places: dict[K, int] = {}
    columns, starts = [], [0]
    for row in rows:
        columns += sorted({places.setdefault(key, len(places)) for key in row})
        starts.append(len(columns))
    return csr_array((np.ones(len(columns)), columns, starts), shape=(len(starts) - 1, len(places))), places


def _scaled(matrix: csr_array, by_column: np.ndarray) -> csr_array:
    return csr_array((matrix.data * by_column[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)


def _unit(matrix: csr_array) -> csr_array:
    lengths = np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return csr_array((matrix.data / np.maximum(lengths, 1e-12), matrix.indices, matrix.indptr), matrix.shape)


class Namesakes:
    """Joins personas into people: by id and e-mail, then by name, institution and co-authors."""

    def __init__(
        self, papers: Sequence[Paper], personas: list[Persona], institutions: dict[Institution, Institution]
    ) -> None:
        self._papers, self._personas, self._institutions = papers, personas, institutions
        self._ids = [ids_of(persona.mentions) for persona in personas]
        self._spaces = [
            by_namespace(reversed(ids)) | ({"pinned": persona.pinned} if persona.pinned else {})
            for persona, ids in zip(personas, self._ids, strict=True)
        ]
        self._groups = Groups(self._spaces)

    def people(self) -> list[Persona]:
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
            for step in (self._join_by_name, self._join_by_address, self._join_by_coauthors):
                for items in shared:
                    step(items)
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
                self._join(items, others[0])

    def _join_by_address(self, block: list[int]) -> None:
        at: dict[str, list[int]] = defaultdict(list)
        for item in block:
            for id in self._workplaces(item):
                share = self._staff[id] / max(self.frequency.people, 5_000)
                if self.frequency.namesakes(self._names[item]) * share < _AT_ONE_ADDRESS:
                    at[id].append(item)
        if at:
            people = _People(self._groups, block)
            for _, items in sorted(at.items()):
                firsts = [same[0] for same in self._groups.members(items)]
                for one, other in combinations(firsts, 2):
                    self._join_within(people, one, other)

    def _join_by_coauthors(self, block: list[int]) -> None:
        people = _People(self._groups, block)
        if not self._any_joinable(people.all()):
            return
        names = {self._names[item] for item in block}
        firsts, papers = self._papers_of(people)
        shared = self._evidence.coauthors(papers, but=names).tocoo()
        strong = np.flatnonzero((shared.data >= _SHARED_COAUTHORS) & (shared.row < shared.col))
        for at in strong[np.lexsort((shared.col[strong], shared.row[strong], -shared.data[strong].round(6)))]:
            self._join_within(people, firsts[shared.row[at]], firsts[shared.col[at]])
        for least in _SIMILARITY:
            if not self._any_joinable(people.all()):
                return
            firsts, papers = self._papers_of(people)
            for one, other in self._evidence.most_alike(papers, but=names, least=least):
                self._join_within(people, firsts[one], firsts[other])

    def _papers_of(self, people: "_People") -> tuple[list[int], list[list[int]]]:
        groups = people.all()
        papers = [[paper for item in items for paper in self._personas[item].papers] for items in groups]
        return [items[0] for items in groups], papers

    def _any_joinable(self, people: list[list[int]]) -> bool:
        """Whether any two of them could still be one."""
        earlier = Index()
        for item, *_ in people:
            name, ids = self._names[item], self._groups.ids(item)
            if any(self._names[other].fits(name) for other in earlier.find([None], ids)):
                return True
            earlier.add(item, [None], ids)
        return False

    def _clash(self, items: list[int]) -> bool:
        spaces = Counter(
            space for space, _ in {pair for item in items for pair in self._spaces[item].items()}
        )
        return any(ids > 1 for ids in spaces.values())

    def _join_within(self, people: "_People", one: int, other: int) -> None:
        ours, theirs = people.of(one), people.of(other)
        if ours is not theirs and self._join(ours, theirs):
            people.joined(ours, theirs)

    def _join(self, ours: list[int], theirs: list[int]) -> bool:
        """Join them, unless their names differ or they wrote a paper together."""
        names = [{self._names[item] for item in items} for items in (ours, theirs)]
        papers = [
            {paper for item in items for paper in self._personas[item].papers} for items in (ours, theirs)
        ]
        fit = all(one.fits(other) for one in names[0] for other in names[1])
        return fit and papers[0].isdisjoint(papers[1]) and self._groups.join(ours[0], theirs[0])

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


class _People:
    """The personas of one block, person by person, kept up to date as they are joined."""

    def __init__(self, groups: Groups, block: list[int]) -> None:
        self._of = {item: items for items in groups.members(block) for item in items}

    def of(self, item: int) -> list[int]:
        return self._of[item]

    def all(self) -> list[list[int]]:
        return [items for item, items in self._of.items() if item == items[0]]

    def joined(self, ours: list[int], theirs: list[int]) -> None:
        smaller, larger = sorted((ours, theirs), key=len)
        larger += smaller
        self._of |= dict.fromkeys(smaller, larger)


def _fullness(name: Name) -> tuple[int, Name]:
    return len(name.slug), name
