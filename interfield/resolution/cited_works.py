"""Which descriptions of cited works mean one work, and whether that is a loaded paper."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from interfield.resolution.disjoint_sets import Groups, by_namespace
from interfield.resolution.duplicates import fullest
from interfield.resolution.records import TELLING_TITLE
from interfield.resolution.shared_ids import contested_dois
from interfield.schema.records import Paper, Reference, preference
from interfield.text.folding import short_digest, title_key
from interfield.text.names import name_of

Key = tuple[object, ...]

_FIELDS = attrgetter("id", "doi", "title", "year", "author", "volume", "page", "text")


class WorkMatcher:
    """Matches descriptions with these papers, and with each other. ``ids`` has the paper that an id means."""

    def __init__(self, papers: Sequence[Paper], ids: Mapping[str, str]) -> None:
        self._ids = ids
        self._by_doi: dict[str, list[Paper]] = defaultdict(list)
        self._by_key: dict[Key, list[Paper]] = defaultdict(list)
        alike = Counter[Key]()
        for paper in papers:
            if paper.doi:
                self._by_doi[paper.doi].append(paper)
            author = " ".join(name_of(paper.authors[0]).family) if paper.authors else ""
            for key in keys_of(Reference("", "", paper.title, paper.year, author, paper.volume, paper.page)):
                # Two papers that no reference can tell apart make it as ambiguous as any more would.
                alike[kind := (key, bool(paper.doi), paper.year)] += 1
                if alike[kind] <= 2:
                    self._by_key[key].append(paper)

    def match(self, described: Iterable[Reference]) -> tuple[dict[Reference, str], list[Reference]]:
        """Return the id that each description means, and the works among those that are not loaded.

        Descriptions that share an id or a key must be given together.
        """
        described = sorted(described, key=lambda work: repr(_FIELDS(work)))
        doubtful, meant = self._with_anothers_doi(described), dict[Reference, str]()
        given, others, ids, keys = list[Reference](), list[Reference](), list[list[str]](), list[list[Key]]()
        for work in described:
            sure = replace(work, doi="") if doubtful and work in doubtful else work
            own_ids, own_keys = ids_of(sure), list(keys_of(sure))
            if id := self._loaded(sure, own_ids, own_keys):
                meant[work] = id
            else:
                given.append(work)
                others.append(sure)
                ids.append(own_ids)
                keys.append(own_keys)
        groups = Groups(map(by_namespace, ids))
        groups.join_by((id, item) for item, own in enumerate(ids) for id in own)
        groups.join_by((key, item) for item, own in enumerate(keys) for key in own)
        outside: dict[str, Reference] = {}
        for items in groups.members(range(len(others))):
            known = [id for item in items for id in ids[item]]
            made = next(iter(keys[items[0]]), others[items[0]])
            id = min(known, key=preference) if known else f"work:{short_digest(made)}"
            outside[id] = _combined(id, [others[item] for item in items])
            meant |= {given[item]: id for item in items}
        return meant, [outside[id] for id in sorted(outside)]

    def _loaded(self, work: Reference, ids: list[str], keys: list[Key]) -> str | None:
        for id in ids:
            if id in self._ids:
                return self._ids[id]
        for key in filter(self._by_key.__contains__, keys):
            fitting = [paper for paper in self._by_key[key] if not (paper.doi and work.doi)]
            if key[0] == "title":
                fitting = [p for p in fitting if not (p.year and work.year) or abs(p.year - work.year) < 2]
            if len(fitting) == 1:
                return fitting[0].id
        return None

    def _with_anothers_doi(self, described: list[Reference]) -> set[Reference]:
        """The references whose DOI may be another work's. It is not known which of them has it by right."""
        dois = dict.fromkeys(work.doi for work in described)
        papers = (paper for doi in dois for paper in self._by_doi.get(doi, ()))
        doubtful = set()
        for apart in contested_dois(list[Paper | Reference]([*papers, *described])).values():
            loaded = [one for one in apart if any(isinstance(work, Paper) for work in one)]
            for one in (one for one in apart if [one] != loaded):
                doubtful |= {work for work in one if isinstance(work, Reference)}
        return doubtful


def ids_of(work: Reference) -> list[str]:
    return list(filter(None, [work.id, work.doi and f"doi:{work.doi}"]))


def keys_of(work: Reference) -> Iterator[Key]:
    """Yield the keys on which a work can match, the surest first. A missing value never matches."""
    title = work.title and title_key(work.title)
    if title and work.year:
        yield "title and year", title, work.year
    if work.author and work.year and work.volume and work.page:
        yield "place", title_key(work.author), work.year, work.volume.lower(), work.page.lower()
    if len(title) >= TELLING_TITLE:
        yield "title", title
    if work.text:
        yield "text", title_key(work.text)


def _combined(id: str, works: list[Reference]) -> Reference:
    if len(works) == 1:
        (work,) = works
        return Reference(id, work.doi, work.title, work.year, work.author, text=work.text)
    return Reference(
        id=id,
        doi=max(work.doi for work in works),
        title=fullest(work.title for work in works),
        year=min((work.year for work in works if work.year), default=None),
        author=fullest(work.author for work in works),
        text=fullest(work.text for work in works),
    )
