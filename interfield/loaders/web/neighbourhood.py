"""Fetching the works related to one researcher and their question from OpenAlex, the most useful first."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import chain, compress, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from interfield.errors import Cure, NotFoundError
from interfield.loaders.formats.openalex import NO_AUTHOR
from interfield.loaders.web.client import BusyError, TooSlowError, log
from interfield.loaders.web.download import Download, Record, ResultPage, download
from interfield.loaders.web.openalex import LONGEST_LIST, SUBJECT_SEARCH, Entity, OpenAlex, by_people
from interfield.progress import Progress
from interfield.schema.reports import Gathered
from interfield.text.folding import short_digest

_PAGE = _PEOPLE = LONGEST_LIST
_RECENT_YEARS, _FEW_YEARS = 10, 2
_MOST_SEARCHES = 5
"""Each need has its own search, so that a common one cannot crowd out a rare one. Further needs share."""

OWN, BOTH, NEED = "Your papers", "Work on the need and the problem together", "Recent work on the need"
_NEAR, _HOUSE = "Your co-authors' work on the need", "Your institution's work on the need"
_TAUGHT = "Work on the need, by the field's own terms"
_COAUTHORS, _EXPERTS = "Your co-authors' papers", "Other papers by those who work on the need"
_EXPERTISE = "The leading authors' work on the need"
_COUNTS = "Who has written most on the need"
"""A step that fetches authors with their numbers of works, and so is no part of the corpus."""
_PROBLEM, _RING = "Recent work on the problem", "Papers by your co-authors' co-authors"
_MOST = {
    OWN: 500,
    BOTH: 500,
    _COAUTHORS: 2000,
    _EXPERTISE: 300,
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
    """The words of each need."""
    problem: Sequence[str]
    learn: Callable[[tuple[str, ...]], Sequence[Sequence[str]]]
    """Takes the titles that the needs find, and returns further phrases for them."""


class Neighbourhood:
    """Each selection has a file of its own in ``folder``, which is named by the asker's ORCID."""

    def __init__(self, api: OpenAlex, asker: Entity, terms: SearchTerms, folder: Path) -> None:
        self._api, self._asker, self._terms, self._folder = api, asker, terms, folder
        self._orcid = folder.name
        self._narrowed: set[Path] = set()
        self._given_up: set[Path] = set()
        self._finished: set[Path] = set()
        self._saved: dict[Path, int] = {}
        self.left_out: dict[str, str] = {}
        """Why, for each part that OpenAlex would not search for."""
        self.unmatched: list[Sequence[str]] = []
        """The needs that were searched for and not found."""
        self.parts = {name: Gathered(name, 0, most, complete=False) for name, most in _MOST.items()}

    def fetch(self, progress: Progress) -> None:
        """One page of every selection, and then the rest, so that even a short run has some of each."""
        for name, selections in self._selections():
            self._save(name, selections, 0)
        for task, most in (("Fetching first pages", _PAGE), ("Fetching the rest", max(_MOST.values()))):
            for done, (name, selections) in enumerate(self._selections(), 1):
                self._save(name, selections, most)
                if not self.parts[OWN].works:
                    self._path(selections[0]).unlink()  # So that the next run asks again.
                    raise NotFoundError(f"OpenAlex lists no paper by {self._asker.name}.", Cure.FETCH_BY_NAME)
                progress(task, done, len(_MOST) + 1, "")
        if _COUNTS in self.left_out:
            self.parts[_EXPERTISE] = replace(self.parts[_EXPERTISE], complete=False)

    def _selections(self) -> Iterator[tuple[str, list[Selection]]]:
        """Later ones follow only from works that are settled, and so stay the same from run to run."""
        yield OWN, (own := _newest_by([self._orcid]))
        if not (papers := self._records(own, _PAGE)):
            return
        latest = min(max(work.get("publication_year") or 0 for work in papers) or 9999, date.today().year)
        recent = f"from_publication_date:{latest - _RECENT_YEARS}-01-01"
        searches = min(len(self._terms.needs), _MOST_SEARCHES)
        shares = [self._terms.needs[at::searches] for at in range(searches)]
        needs = [_any_of(map(_phrase, share)) for share in shares]
        any_need, problem = _any_of(map(_phrase, self._terms.needs)), _any_of(self._terms.problem)
        alone = _searches(needs, recent)
        both = _searches((f"{need} AND {problem}" for need in needs), recent) if problem else alone
        yield BOTH, both
        coauthors = self._commonest_authors(papers)
        yield _COAUTHORS, _newest_by(coauthors)
        if self._are_settled(both):
            closest = [
                one if self._saved[self._path(one)] else other for one, other in zip(both, alone, strict=True)
            ]
            yield _COUNTS, (counts := list(map(_by_author, closest)))
            if self._are_settled(counts):
                experts = self._experts(both, counts)
                yield _EXPERTISE, _searches([any_need], *by_people(experts), recent) if experts else []
                yield _EXPERTS, _newest_by(experts)
        places = "|".join(_ids(self._asker.record.get("last_known_institutions") or ()))
        yield (
            _HOUSE,
            _searches([any_need], f"authorships.institutions.lineage:{places}", recent) if places else [],
        )
        yield _NEAR, _searches([any_need], *by_people(coauthors)) if coauthors else []
        yield NEED, alone
        if self._are_settled([*both, *alone]):
            empty = (self._path(one) in self._finished and not self._saved[self._path(one)] for one in alone)
            self.unmatched = list(chain(*compress(shares, empty)))
            found = self._records([*both, *alone], _PAGE)
            titles = (work.get("title") or work.get("display_name") or "" for work in found)
            taught = _any_of(map(_phrase, self._terms.learn(tuple(dict.fromkeys(titles)))))
            yield _TAUGHT, _searches([taught], recent)
        yield _PROBLEM, _searches([problem], recent)
        if self.parts[_COAUTHORS].complete:
            theirs = self._records(_newest_by(coauthors), None)
            yield _RING, _newest_by(self._commonest_authors(theirs, but=coauthors))

    def _are_settled(self, selections: Iterable[Selection]) -> bool:
        """Whether each has its first page, or will get none in this run."""
        ended = self._finished | self._given_up
        return all(self._saved[path] or path in ended for path in map(self._path, selections))

    def _save(self, name: str, selections: Sequence[Selection], limit: int) -> None:
        """The selections of a part share its pages equally."""
        paths = list(map(self._path, selections))
        share = _MOST[name] // _PAGE // max(len(paths), 1) * _PAGE if name in _MOST else _PAGE
        try:
            for selection, path in zip(selections, paths, strict=True):
                with download(path, selection) as works:
                    try:
                        self._run(name, selection, works, min(limit, share))
                    finally:
                        self._saved[path] = works.saved
                        if works.finished or works.saved >= share:
                            self._finished.add(path)
        finally:
            if name in _MOST:
                saved = sum(self._saved.get(path, 0) for path in paths)
                self.parts[name] = Gathered(name, saved, _MOST[name], self._finished.issuperset(paths))

    def _run(self, name: str, selection: Selection, works: Download, limit: int) -> None:
        """A search that takes too long is tried once more on the last few years, and then left out."""
        while (path := self._path(selection)) not in self._given_up:
            asked = _narrowed(selection) if path in self._narrowed else selection
            try:
                for _ in works.run(partial(self._page, asked), self._api.with_all_authors, limit):
                    pass
                return
            except BusyError as error:
                if SUBJECT_SEARCH not in selection:
                    raise
                if isinstance(error, TooSlowError) and _narrowed(selection) != asked:
                    log.warning(
                        "%s: OpenAlex gave up a broad search, so it is cut to the latest years.", name
                    )
                    self._narrowed.add(path)
                else:
                    self._given_up.add(path)
                    self.left_out[name] = str(error)

    def _page(self, selection: Selection, cursor: str | None) -> ResultPage:
        """A short page is the last. Asking for the empty one after it would cost as much as any."""
        if "group_by" in selection:
            return ResultPage(self._api.groups(selection), None)
        page = self._api.page(selection, cursor)
        return page if len(page.records) == _PAGE else page._replace(next=None)

    def _path(self, selection: Selection) -> Path:
        return self._folder / f"{short_digest(selection)}.jsonl"

    def _records(self, selections: Iterable[Selection], most: int | None) -> list[Record]:
        """Return the first records of each selection."""
        found: list[Record] = []
        for selection in selections:
            with self._path(selection).open("rb") as lines:
                found += map(json.loads, islice(lines, most))
        return found

    def _experts(self, searches: Iterable[Selection], counts: Iterable[Selection]) -> list[str]:
        """Take in turn, for each need, those who have written most on it and the authors of its best matches.

        Counting covers all the works that match, but cannot tell which are closest to the problem.
        """
        rankings = [_ids(self._records([one], None)) for one in counts]
        rankings += [self._commonest_authors(self._records([one], _PAGE)) for one in searches]
        in_turn = dict.fromkeys(chain(*zip_longest(*rankings)))
        return [id for id in in_turn if id and id not in (self._asker.id, *NO_AUTHOR)][:_PEOPLE]

    def _commonest_authors(self, works: Iterable[Record], but: Sequence[str] = ()) -> list[str]:
        """A place in a large team counts for less."""
        weights: dict[str, float] = {}
        passed_over = {self._asker.id, *NO_AUTHOR, *but}
        for work in works:
            people = [slot.get("author") or {} for slot in work.get("authorships") or ()]
            passed_over.update(_ids(one for one in people if str(one.get("orcid")).endswith(self._orcid)))
            for id in (team := _ids(people)):
                if id not in passed_over:
                    weights[id] = weights.get(id, 0) + len(team) ** -0.5
        return sorted(weights, key=weights.__getitem__, reverse=True)[:_PEOPLE]


def _ids(entities: Iterable[Record]) -> list[str]:
    return [entity["id"].rpartition("/")[2] for entity in entities if entity.get("id")]


def _newest_by(people: Sequence[str]) -> list[Selection]:
    """Many works share a date, and without further keys some would be lost between numbered pages."""
    order = "publication_date:desc,cited_by_count:desc,display_name"
    return [{"filter": condition, "sort": order} for condition in by_people(people)]


def _searches(queries: Iterable[str], *conditions: str) -> list[Selection]:
    return [{SUBJECT_SEARCH: query, "filter": ",".join(conditions)} for query in queries if query]


def _by_author(search: Selection) -> Selection:
    return search | {"filter": f"{search['filter']},is_retracted:false", "group_by": "authorships.author.id"}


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
