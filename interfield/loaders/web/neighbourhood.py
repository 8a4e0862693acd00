"""Fetching the works related to one researcher and their question from OpenAlex, the most useful first."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from interfield.errors import Cure, NotFoundError
from interfield.loaders.web.client import BusyError, TooSlowError
from interfield.loaders.web.download import Download, Record, ResultPage, download
from interfield.loaders.web.openalex import LONGEST_LIST, Entity, OpenAlex, by_people
from interfield.progress import Progress
from interfield.schema.reports import Gathered
from interfield.text.folding import short_digest

_PAGE = _PEOPLE = LONGEST_LIST
_RECENT_YEARS, _FEW_YEARS = 10, 2
_NOBODY = ("A9999999999", "A5317838346")
"""OpenAlex files unknown and deleted authors under these ids."""

OWN, BOTH, NEED = "Your papers", "Work on the need and the problem together", "Recent work on the need"
_NEAR, _HOUSE = "Your co-authors' work on the need", "Your institution's work on the need"
_TAUGHT = "Work on the need, by the field's own terms"
_COAUTHORS, _EXPERTS = "Your co-authors' papers", "Other papers by those who work on the need"
_PROBLEM, _RING = "Recent work on the problem", "Papers by your co-authors' co-authors"
_MOST = {
    OWN: 500,
    BOTH: 500,
    _COAUTHORS: 2000,
    _EXPERTS: 2000,
    _HOUSE: 300,
    _NEAR: 200,
    NEED: 500,
    _TAUGHT: 500,
    _PROBLEM: 500,
    _RING: 2000,
}
"""The parts, the most valuable first, and the most works of each."""

Selection = dict[str, str]


class SearchTerms(NamedTuple):
    """A question, in folded words."""

    needs: Sequence[Sequence[str]]
    """Phrases, of which any will do."""
    problem: Sequence[str]
    learn: Callable[[tuple[str, ...]], Sequence[Sequence[str]]]
    """Takes the titles that the needs find, and returns further phrases for them."""


class Neighbourhood:
    """Each selection has a file of its own in ``folder``, which is named by the asker's ORCID."""

    def __init__(self, api: OpenAlex, asker: Entity, terms: SearchTerms, folder: Path) -> None:
        self._api, self._asker, self._terms, self._folder = api, asker, terms, folder
        self._orcid = folder.name
        self._narrowed: set[str] = set()
        self.left_out: dict[str, str] = {}
        """Why, for each part that OpenAlex would not search for."""
        self.parts = {name: Gathered(name, 0, most, complete=False) for name, most in _MOST.items()}

    def fetch(self, progress: Progress) -> None:
        """One page of every part, and then the rest, so that even a short run has some of each."""
        for name, selection in self._selections():
            self._save(name, selection, 0)
        for task, most in (("Fetching first pages", _PAGE), ("Fetching the rest", max(_MOST.values()))):
            for done, (name, selection) in enumerate(self._selections(), 1):
                self._save(name, selection, min(most, _MOST[name]))
                if selection and not self.parts[OWN].works:
                    self._path(selection).unlink()  # So that the next run asks again.
                    raise NotFoundError(f"OpenAlex lists no paper by {self._asker.name}.", Cure.FETCH_BY_NAME)
                progress(task, done, len(_MOST), "")

    def _selections(self) -> Iterator[tuple[str, Selection | None]]:
        """Later ones follow only from works that are settled, and so stay the same from run to run."""
        need, problem = _any_of(map(_phrase, self._terms.needs)), _any_of(self._terms.problem)
        yield OWN, (own := _newest_by([self._orcid]))
        if not (papers := self._works(own, _PAGE)):
            return
        latest = min(max(work.get("publication_year") or 0 for work in papers) or 9999, date.today().year)
        recent = f"from_publication_date:{latest - _RECENT_YEARS}-01-01"
        yield BOTH, (both := {"search": f"{need} AND {problem}" if problem else need, "filter": recent})
        coauthors = self._commonest_authors(papers)
        yield _COAUTHORS, _newest_by(coauthors) if coauthors else None
        if not self.parts[BOTH].works and not self.parts[BOTH].complete:
            return
        experts = self._commonest_authors(self._works(both, _PAGE))
        yield _EXPERTS, _newest_by(experts) if experts else None
        places = "|".join(_ids(self._asker.record.get("last_known_institutions") or ()))
        house = f"authorships.institutions.lineage:{places},{recent}"
        yield _HOUSE, {"search": need, "filter": house} if places else None
        yield _NEAR, {"search": need, "filter": by_people(coauthors)[0]} if coauthors else None
        yield NEED, (needed := {"search": need, "filter": recent})
        if self.parts[NEED].works or self.parts[NEED].complete:
            found = [*self._works(both, _PAGE), *self._works(needed, _PAGE)]
            titles = (work.get("title") or work.get("display_name") or "" for work in found)
            taught = _any_of(map(_phrase, self._terms.learn(tuple(dict.fromkeys(titles)))))
            yield _TAUGHT, {"search": taught, "filter": recent} if taught else None
        yield _PROBLEM, {"search": problem, "filter": recent} if problem else None
        if self.parts[_COAUTHORS].complete:
            theirs = self._works(_newest_by(coauthors), None) if coauthors else []
            ring = self._commonest_authors(theirs, but=coauthors)
            yield _RING, _newest_by(ring) if ring else None

    def _save(self, name: str, selection: Selection | None, limit: int) -> None:
        most = _MOST[name]
        if selection is None:
            self.parts[name] = Gathered(name, 0, most, complete=True)
            return
        with download(self._path(selection), selection) as works:
            try:
                self._run(name, selection, works, limit)
            finally:
                self.parts[name] = Gathered(name, works.saved, most, works.finished or works.saved >= most)

    def _run(self, name: str, selection: Selection, works: Download, limit: int) -> None:
        """A search that takes too long is tried once more on the last few years, and then left out."""
        while name not in self.left_out:
            asked = _narrowed(selection) if name in self._narrowed else selection
            try:
                for _ in works.run(partial(self._page, asked), self._api.with_all_authors, limit):
                    pass
                return
            except BusyError as error:
                if "search" not in selection:
                    raise
                if isinstance(error, TooSlowError) and _narrowed(selection) != asked:
                    self._narrowed.add(name)
                else:
                    self.left_out[name] = str(error)

    def _page(self, selection: Selection, cursor: str | None) -> ResultPage:
        """A short page is the last. Asking for the empty one after it would cost as much as any."""
        page = self._api.page(selection, cursor)
        return page if len(page.records) == _PAGE else page._replace(next=None)

    def _path(self, selection: Selection) -> Path:
        return self._folder / f"{short_digest(selection)}.jsonl"

    def _works(self, selection: Selection, most: int | None) -> list[Record]:
        with self._path(selection).open("rb") as lines:
            return list(map(json.loads, islice(lines, most)))

    def _commonest_authors(self, works: Iterable[Record], but: Sequence[str] = ()) -> list[str]:
        """A place in a large team counts for less."""
        weights: dict[str, float] = {}
        passed_over = {self._asker.id, *_NOBODY, *but}
        for work in works:
            people = [slot.get("author") or {} for slot in work.get("authorships") or ()]
            passed_over.update(_ids(one for one in people if str(one.get("orcid")).endswith(self._orcid)))
            for id in (team := _ids(people)):
                if id not in passed_over:
                    weights[id] = weights.get(id, 0) + len(team) ** -0.5
        return sorted(weights, key=weights.__getitem__, reverse=True)[:_PEOPLE]


def _ids(entities: Iterable[Record]) -> list[str]:
    return [entity["id"].rpartition("/")[2] for entity in entities if entity.get("id")]


def _newest_by(people: Sequence[str]) -> Selection:
    """Many works share a date, and without further keys some would be lost between numbered pages."""
    return {"filter": by_people(people)[0], "sort": "publication_date:desc,cited_by_count:desc,display_name"}


def _narrowed(selection: Selection) -> Selection:
    def later(found: re.Match[str]) -> str:
        return f"{found[1]}{int(found[2]) + _RECENT_YEARS - _FEW_YEARS}"

    return selection | {"filter": re.sub(r"(from_publication_date:)(\d{4})", later, selection["filter"])}


def _phrase(words: Sequence[str]) -> str:
    """Two words have to stand together. More are a description, and need not."""
    return f'"{" ".join(words)}"' if len(words) <= 2 else f"({' AND '.join(words)})"


def _any_of(terms: Iterable[str]) -> str:
    joined = " OR ".join(terms)
    return joined and f"({joined})"
