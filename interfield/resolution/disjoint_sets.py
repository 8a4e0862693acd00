"""Union-find that never joins two different ids of one namespace, and an index of what may be joined."""

import heapq
from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from interfield.schema.records import namespace

_SEVERAL = ("researcherid",)
"""One person may well have two of these."""


Fields = Mapping[str, object]
Exports = Mapping[str, set[int]]
"""For an id, the files of Interfield's own export that have it."""


def by_namespace(ids: Iterable[str]) -> dict[str, str]:
    return {space: id for id in ids if (space := namespace(id)) not in _SEVERAL}


def by_export(ids: Iterable[str], exports: Exports) -> dict[str, str]:
    """An export is like a namespace: two of its ids are two things."""
    return {f"export {file}": id for id in ids if id for file in exports.get(id, ())}


class Index:
    """Finds the items in some blocks whose fields agree with a query's, wherever both have a value.

    Items with the same field names share a hash table for each subset of those names that a query has had.
    So a lookup never visits an item that differs.
    """

    def __init__(self) -> None:
        self._entries: dict[frozenset[str], dict[tuple[object, int], Fields]] = defaultdict(dict)
        self._tables: dict[frozenset[str], dict[tuple[str, ...], dict[object, list[int]]]] = defaultdict(dict)

    def add(self, item: int, blocks: Iterable[object], fields: Fields) -> None:
        names = frozenset(fields)
        for block in blocks:
            self._entries[names][block, item] = fields
            for shared, table in self._tables[names].items():
                insort(table[block, *map(fields.get, shared)], item)

    def remove(self, item: int, blocks: Iterable[object], fields: Fields) -> None:
        names = frozenset(fields)
        for block in blocks:
            del self._entries[names][block, item]
            for shared, table in self._tables[names].items():
                table[block, *map(fields.get, shared)].remove(item)

    def find(self, blocks: Sequence[object], *variants: Fields) -> Iterator[int]:
        """Yield in ascending order the items that agree with any of the variants. Some may be repeated."""
        found = []
        for names, entries in self._entries.items():
            for fields in variants:
                shared, tables = tuple(sorted(names & fields.keys())), self._tables[names]
                if shared not in tables:
                    tables[shared] = defaultdict(list)
                    for (block, item), theirs in entries.items():
                        insort(tables[shared][block, *map(theirs.get, shared)], item)
                found += [tables[shared].get((block, *map(fields.get, shared)), []) for block in blocks]
        return heapq.merge(*filter(None, found))


class Groups:
    """Disjoint sets of the items 0, 1, 2…, each of which starts alone with its id in each namespace."""

    def __init__(self, ids: Iterable[dict[str, str]]) -> None:
        self._ids = list(ids)
        self._parent = list(range(len(self._ids)))

    def of(self, item: int) -> int:
        """Return the lowest item of an item's group."""
        parent = self._parent
        while parent[item] != item:
            parent[item] = parent[parent[item]]
            item = parent[item]
        return item

    def ids(self, item: int) -> dict[str, str]:
        """Return the ids of an item's group, by namespace."""
        return self._ids[self.of(item)]

    def clash(self, one: int, other: int) -> bool:
        theirs = self.ids(other)
        return any(theirs.get(space, id) != id for space, id in self.ids(one).items())

    def join(self, one: int, other: int) -> bool:
        """Join two items' groups unless their ids clash, and return whether they are now one."""
        kept, gone = sorted((self.of(one), self.of(other)))
        if kept != gone:
            if self.clash(kept, gone):
                return False
            self._parent[gone] = kept
            self._ids[kept] = self._ids[gone] | self._ids[kept]
        return True

    def join_by(self, keys: Iterable[tuple[object, int]]) -> None:
        """Join each item, given in ascending order, to the first with its key that it does not clash with."""
        first: dict[object, int] = {}
        others = Index()
        for key, item in keys:
            if self.join(first.setdefault(key, item), item):
                continue
            if not any(self.join(earlier, item) for earlier in others.find([key], self.ids(item))):
                others.add(item, [key], self.ids(item))

    def members(self, items: Iterable[int]) -> list[list[int]]:
        found: dict[int, list[int]] = defaultdict(list)
        for item in items:
            found[self.of(item)].append(item)
        return list(found.values())
