"""What a link points to: a loaded paper, a cited work that is not loaded, or a wiki's page."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate, chain, islice
from operator import add

import numpy as np
from numpy.typing import NDArray

from interfield.io.shelf import ShelvedWorks
from interfield.resolution.cited_works import WorkMatcher, ids_of, keys_of
from interfield.schema.records import Mention, Page, Paper, Reference

_AT_ONCE = 200_000
"""About this many references are matched at a time, so that they are never all in memory."""


class Citations:
    """Resolves the references of merged papers to ids: of loaded papers, else of works outside them.

    A paper is given by its index. The works that the papers describe are numbered in one run.
    """

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers, self._starts = papers, [0, *accumulate(len(paper.works_cited) for paper in papers)]
        ids = {f"doi:{paper.doi}": paper.id for paper in papers if paper.doi}
        ids |= {alias: paper.id for paper in papers for alias in paper.aliases}
        ids |= {paper.id: paper.id for paper in papers}
        self._meant = [""] * self._starts[-1]
        self._mentions: dict[int, tuple[Mention, ...]] = {}
        self._ids = {id: ids.get(id, id) for paper in papers for id in paper.references}
        """What each id means by which a paper cites a work that it does not describe."""
        described = self._resolve(WorkMatcher(papers, ids), ids) if self._meant else []
        undescribed = set(self._ids.values()).difference(self._meant, ids.values())
        self.outside = reduce(add, described, ShelvedWorks()) + ShelvedWorks(
            map(Reference, sorted(undescribed))
        )
        """The cited works that are not among the papers."""

    def of(self, at: int) -> tuple[str, ...]:
        paper, described = self._papers[at], self._meant[self._starts[at] : self._starts[at + 1]]
        return tuple(sorted({*map(self._ids.__getitem__, paper.references), *described} - {paper.id}))

    def mentions(self, at: int) -> dict[str, tuple[Mention, ...]]:
        """Where the paper mentions each work. Two copies of one text give the same context once."""
        found: dict[str, dict[str, Mention]] = defaultdict(dict)
        for number in range(self._starts[at], self._starts[at + 1]) if self._mentions else ():
            for mention in self._mentions.get(number, ()):
                found[self._meant[number]].setdefault(mention.context, mention)
        return {id: tuple(found[id].values()) for id in sorted(found) if id != self._papers[at].id}

    def _resolve(self, matcher: WorkMatcher, loaded: dict[str, str]) -> list[ShelvedWorks]:
        outside = []
        for share in _shares(self._papers, len(self._meant) // _AT_ONCE + 1):
            numbers: dict[Reference, list[int]] = defaultdict(list)
            for number, work in share:
                if work.mentions:
                    self._mentions[number], work = work.mentions, replace(work, mentions=())
                numbers[work].append(number)
            meant, others = matcher.match(numbers)
            for work, id in meant.items():
                for number in numbers[work]:
                    self._meant[number] = id
                if work.id in self._ids and work.id not in loaded:
                    self._ids[work.id] = id
            outside.append(ShelvedWorks(others))
        return outside


def _shares(papers: Sequence[Paper], count: int) -> Iterator[Iterable[tuple[int, Reference]]]:
    """Deal the numbered works out into shares. Those that may be one work go into the same."""

    def works() -> Iterator[Reference]:
        return chain.from_iterable(paper.works_cited for paper in papers)

    if count == 1:
        yield enumerate(works())
        return
    share_of, waiting = _linked(works()) % count, works()
    shares = [ShelvedWorks()] * count
    for first in range(0, len(share_of), _AT_ONCE):
        dealt: dict[int, list[Reference]] = defaultdict(list)
        for share, work in zip(
            share_of[first : first + _AT_ONCE].tolist(), islice(waiting, _AT_ONCE), strict=True
        ):
            dealt[share].append(work)
        for share, more in dealt.items():
            shares[share] += ShelvedWorks(more)
    for share, own in enumerate(shares):
        yield zip(np.flatnonzero(share_of == share).tolist(), own, strict=True)


def _linked(works: Iterable[Reference]) -> NDArray[np.int32]:
    """Give the same number to all works that a chain of shared ids and keys joins.

    Only their hashes are held. Two that collide put more works together than need be, which does no harm.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    hashes, counts = array("q"), array("b")
    for work in works:
        signs: list[object] = [*ids_of(work), *keys_of(work)] or [replace(work, mentions=())]
        hashes.extend(map(hash, signs))
        counts.append(len(signs))
    order = np.argsort(hashes)
    repeated = np.flatnonzero(np.diff(np.asarray(hashes)[order]) == 0)
    owners = np.repeat(np.arange(len(counts), dtype=np.int32), counts)[order]
    links = coo_array(
        (np.ones(len(repeated), bool), (owners[repeated], owners[repeated + 1])), [len(counts)] * 2
    )
    return connected_components(links, directed=False)[1]


def merge_pages(pages: Iterable[Page]) -> list[Page]:
    """Keep the longer copy of each wiki page, follow redirects, and drop links to missing pages."""
    by_id = {page.id: page for page in sorted(pages, key=lambda page: (len(page.text), repr(page)))}

    def destination(id: str) -> str | None:
        seen = set()
        while id in by_id and by_id[id].redirect and id not in seen:
            seen.add(id)
            id = by_id[id].redirect
        return id if id in by_id and not by_id[id].redirect else None

    merged = []
    for id, page in sorted(by_id.items()):
        if not page.redirect:
            targets: dict[str, list[Mention]] = defaultdict(list)
            for link in page.links:
                if (target := destination(link.id)) and target != id:
                    targets[target] += link.mentions
            links = (
                Reference(to, title=by_id[to].title, mentions=tuple(targets[to])) for to in sorted(targets)
            )
            merged.append(replace(page, links=tuple(links)))
    return merged
