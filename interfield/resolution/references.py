"""What a link points to: a loaded paper, a cited work that is not loaded, or a wiki's page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from interfield.resolution.disjoint_sets import Groups, by_namespace
from interfield.resolution.duplicates import fullest
from interfield.resolution.records import TELLING_TITLE
from interfield.resolution.shared_ids import contested_dois
from interfield.schema.records import Mention, Page, Paper, Reference, preference
from interfield.text.folding import short_digest, title_key
from interfield.text.names import name_of

Key = tuple[object, ...]


class Citations:
    """Resolves the references of merged papers to ids: of loaded papers, else of works outside them."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._ids = {f"doi:{paper.doi}": paper.id for paper in papers if paper.doi}
        self._ids |= {alias: paper.id for paper in papers for alias in paper.aliases}
        self._ids |= {paper.id: paper.id for paper in papers}
        self._works: dict[Reference, str] = {}
        self._outside: dict[str, Reference] = {}
        if described := sorted({_bare(work) for paper in papers for work in paper.works_cited}, key=repr):
            self._resolve(papers, described)
        self._ids = {work.id: id for work, id in self._works.items() if work.id} | self._ids

    def of(self, paper: Paper) -> tuple[str, ...]:
        cited = {self._ids.get(id, id) for id in paper.references} | set(map(self.id_of, paper.works_cited))
        return tuple(sorted(cited - {paper.id}))

    def id_of(self, work: Reference) -> str:
        return self._works[_bare(work)]

    def mentions(self, paper: Paper) -> dict[str, tuple[Mention, ...]]:
        """Where the paper mentions each work. Two copies of one text give the same context once."""
        found: dict[str, dict[str, Mention]] = defaultdict(dict)
        for work in paper.works_cited:
            for mention in work.mentions:
                found[self.id_of(work)].setdefault(mention.context, mention)
        return {id: tuple(found[id].values()) for id in sorted(found) if id != paper.id}

    def outside(self, papers: Sequence[Paper]) -> list[Reference]:
        """Return the cited works that are not among these papers, whose references must be resolved."""
        ids = {id for paper in papers for id in paper.references} - {paper.id for paper in papers}
        return [self._outside.get(id) or Reference(id) for id in sorted(ids)]

    def _resolve(self, papers: Sequence[Paper], described: list[Reference]) -> None:
        loaded: dict[Key, list[Paper]] = defaultdict(list)
        alike = Counter[Key]()
        for paper in papers:
            author = " ".join(name_of(paper.authors[0]).family) if paper.authors else ""
            for key in _keys(Reference("", "", paper.title, paper.year, author, paper.volume, paper.page)):
                # Two papers that no reference can tell apart make it as ambiguous as any more would.
                alike[kind := (key, bool(paper.doi), paper.year)] += 1
                if alike[kind] <= 2:
                    loaded[key].append(paper)
        others, given, doubtful = [], [], _with_anothers_doi(papers, described)
        for work in described:
            sure = replace(work, doi="") if work in doubtful else work
            if id := self._loaded(sure, loaded):
                self._works[work] = id
            else:
                others.append(sure)
                given.append(work)
        groups = Groups(by_namespace(_ids(work)) for work in others)
        groups.join_by((id, item) for item, work in enumerate(others) for id in _ids(work))
        groups.join_by((key, item) for item, work in enumerate(others) for key in _keys(work))
        for items in groups.members(range(len(others))):
            merged = _combine([others[item] for item in items])
            self._outside[merged.id] = merged
            self._works |= {given[item]: merged.id for item in items}

    def _loaded(self, work: Reference, loaded: dict[Key, list[Paper]]) -> str | None:
        for id in _ids(work):
            if id in self._ids:
                return self._ids[id]
        for key in _keys(work):
            fitting = [paper for paper in loaded.get(key, ()) if not (paper.doi and work.doi)]
            if key[0] == "title":
                fitting = [p for p in fitting if not (p.year and work.year) or abs(p.year - work.year) < 2]
            if len(fitting) == 1:
                return fitting[0].id
        return None


def _with_anothers_doi(papers: Sequence[Paper], described: list[Reference]) -> set[Reference]:
    """The references whose DOI may be another work's. It is not known which of them has it by right."""
    doubtful, works = set(), list[Paper | Reference]([*papers, *described])
    for apart in contested_dois(works).values():
        loaded = [one for one in apart if any(isinstance(work, Paper) for work in one)]
        for one in (one for one in apart if [one] != loaded):
            doubtful |= {work for work in one if isinstance(work, Reference)}
    return doubtful


def _bare(work: Reference) -> Reference:
    return replace(work, mentions=()) if work.mentions else work


def _ids(work: Reference) -> list[str]:
    return list(filter(None, [work.id, work.doi and f"doi:{work.doi}"]))


def _keys(work: Reference) -> Iterator[Key]:
    """Yield the keys on which a work can match, the surest first. A missing value never matches."""
    title = title_key(work.title)
    if title and work.year:
        yield "title and year", title, work.year
    if work.author and work.year and work.volume and work.page:
        yield "place", title_key(work.author), work.year, work.volume.lower(), work.page.lower()
    if len(title) >= TELLING_TITLE:
        yield "title", title
    if work.text:
        yield "text", title_key(work.text)


def _combine(works: list[Reference]) -> Reference:
    merged = Reference(
        doi=max(work.doi for work in works),
        title=fullest(work.title for work in works),
        year=min((work.year for work in works if work.year), default=None),
        author=fullest(work.author for work in works),
        text=fullest(work.text for work in works),
    )
    made = "work:" + short_digest(next(_keys(works[0]), works[0]))
    return replace(merged, id=min([made, *(id for work in works for id in _ids(work))], key=preference))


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
