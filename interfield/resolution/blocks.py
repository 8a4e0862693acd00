"""Joining the personas of one block: those with one initial and family name."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from interfield.resolution.disjoint_sets import Groups, Index
from interfield.resolution.evidence import Evidence
from interfield.text.names import Name

_SHARED_COAUTHORS = 0.8
"""One with a rare name, or several with common ones."""
_SIMILARITY = (0.6, 0.5, 0.4)


@dataclass
class Bearers:
    """Personas by their names and papers, and the groups that they are in so far."""

    names: list[Name]
    papers: list[list[int]]
    groups: Groups

    def only(self, block: list[int]) -> Self:
        """Return a block by itself, with its personas numbered from 0. It can go to another process."""
        groups = Groups(dict(self.groups.ids(item)) for item in block)
        groups.join_by((self.groups.of(item), at) for at, item in enumerate(block))
        return type(self)([self.names[item] for item in block], [self.papers[item] for item in block], groups)

    def join(self, ours: list[int], theirs: list[int]) -> bool:
        """Join them, unless their names differ or they wrote a paper together."""
        names = [{self.names[item] for item in items} for items in (ours, theirs)]
        papers = [{paper for item in items for paper in self.papers[item]} for items in (ours, theirs)]
        fit = all(one.fits(other) for one in names[0] for other in names[1])
        return fit and papers[0].isdisjoint(papers[1]) and self.groups.join(ours[0], theirs[0])


class Block:
    """The personas of one block, person by person, kept up to date as they are joined."""

    def __init__(self, bearers: Bearers, items: Iterable[int]) -> None:
        self._bearers = bearers
        self._of = {item: same for same in bearers.groups.members(items) for item in same}

    def people(self) -> list[list[int]]:
        return [items for item, items in self._of.items() if item == items[0]]

    def join(self, one: int, other: int) -> None:
        ours, theirs = self._of[one], self._of[other]
        if ours is not theirs and self._bearers.join(ours, theirs):
            smaller, larger = sorted((ours, theirs), key=len)
            larger += smaller
            self._of |= dict.fromkeys(smaller, larger)

    def any_joinable(self) -> bool:
        """Whether any two of its people could still be one."""
        earlier, names = Index(), self._bearers.names
        for item, *_ in self.people():
            ids = self._bearers.groups.ids(item)
            if any(names[other].fits(names[item]) for other in earlier.find([None], ids)):
                return True
            earlier.add(item, [None], ids)
        return False

    def join_by_coauthors(self, evidence: Evidence) -> None:
        names = {self._bearers.names[item] for item in self._of}
        firsts, papers = self._papers()
        shared = evidence.coauthors(papers, but=names).tocoo()
        strong = np.flatnonzero((shared.data >= _SHARED_COAUTHORS) & (shared.row < shared.col))
        for at in strong[np.lexsort((shared.col[strong], shared.row[strong], -shared.data[strong].round(6)))]:
            self.join(firsts[shared.row[at]], firsts[shared.col[at]])
        for least in _SIMILARITY:
            if not self.any_joinable():
                return
            firsts, papers = self._papers()
            for one, other in evidence.most_alike(papers, but=names, least=least):
                self.join(firsts[one], firsts[other])

    def _papers(self) -> tuple[list[int], list[list[int]]]:
        people = self.people()
        papers = [[paper for item in items for paper in self._bearers.papers[item]] for items in people]
        return [items[0] for items in people], papers


def people_among(evidence: Evidence, blocks: list[Bearers]) -> list[list[list[int]]]:
    """Return each block's personas, person by person, once their co-authors have been weighed."""
    joined = [Block(bearers, range(len(bearers.names))) for bearers in blocks]
    for block in joined:
        block.join_by_coauthors(evidence)
    return [block.people() for block in joined]
