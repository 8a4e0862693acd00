"""Disjoint sets that will not join two different ids of one namespace."""

from collections import defaultdict
from collections.abc import Iterable

from interfield.schema.records import namespace

_SEVERAL = ("researcherid",)
"""One person may well have two of these."""


def by_namespace(ids: Iterable[str]) -> dict[str, str]:
    return {space: id for id in ids if (space := namespace(id)) not in _SEVERAL}


class Groups:
    """Items are numbers. Each starts alone, with its id in each namespace."""

    def __init__(self, ids: Iterable[dict[str, str]]) -> None:
        self._ids = list(ids)
        self._parent = list(range(len(self._ids)))

    def of(self, item: int) -> int:
        """The group of an item, which is known by its lowest item."""
        parent = self._parent
        while parent[item] != item:
            parent[item] = parent[parent[item]]
            item = parent[item]
        return item

    def clash(self, one: int, other: int) -> bool:
        ours, theirs = self._ids[self.of(one)], self._ids[self.of(other)]
        return any(theirs.get(space, id) != id for space, id in ours.items())

    def join(self, one: int, other: int) -> bool:
        """Whether the two are in one group afterwards."""
        kept, gone = sorted((self.of(one), self.of(other)))
        if kept != gone:
            if self.clash(kept, gone):
                return False
            self._parent[gone] = kept
            self._ids[kept] = self._ids[gone] | self._ids[kept]
        return True

    def join_by(self, keys: Iterable[tuple[object, int]]) -> None:
        """Join each item to the first with the same key that it does not clash with."""
        seen: dict[object, list[int]] = defaultdict(list)
        for key, item in keys:
            if not any(self.join(earlier, item) for earlier in seen[key]):
                seen[key].append(item)

    def members(self, items: Iterable[int]) -> list[list[int]]:
        found: dict[int, list[int]] = defaultdict(list)
        for item in items:
            found[self.of(item)].append(item)
        return list(found.values())
