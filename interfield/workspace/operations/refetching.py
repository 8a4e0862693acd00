"""Repeating the fetches that the loaded files came from, for new works and for corrections to known ones."""

import logging
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from interfield import limits
from interfield.corpus.arrays import place_of
from interfield.errors import InterfieldError, preceded
from interfield.graph import source_store
from interfield.io.saving import whole_file
from interfield.loaders.formats import openalex
from interfield.loaders.quality import notes_on
from interfield.loaders.reading import ParsedFile
from interfield.loaders.tidy import fault, tidy
from interfield.loaders.web.client import Budget, Client
from interfield.loaders.web.download import Record
from interfield.loaders.web.openalex import (
    LONGEST_LIST,
    MOST_WITHOUT_KEY,
    SEARCH_PRICE,
    OpenAlex,
    by_people,
    price,
    search_in,
    service,
)
from interfield.resolution.erasure import without
from interfield.schema.records import Fetch, Paper, Source
from interfield.text.folding import short_digest
from interfield.text.listing import listing
from interfield.workspace.operations import fetching, roster
from interfield.workspace.operations.start import with_askers_id
from interfield.workspace.store.snapshot import Snapshot

log = logging.getLogger("interfield")

_REQUESTS, _REQUESTS_WITH_KEY = 400, 4000
"""What an update may spend on repeating fetches whole, and as much again on asking for known works by id.

OpenAlex's free daily allowance is 1,000 requests, or 10,000 with a key. Its filters for what has changed
since a day need a paid plan.
"""
_RECENT = timedelta(days=365)
"""A fetch that is not repeated whole reaches this far back from its last run, since works are listed late."""
_FROM, _TO = (re.compile(rf"{end}_publication_date:([\d-]+)") for end in ("from", "to"))


def new_works(now: Snapshot) -> tuple[list[ParsedFile], list[str]]:
    """Return the files to load, and any errors. A file has new works, or is a loaded one with corrections."""
    database, progress = now.connection.database, now.connection.progress
    files = source_store.list_sources(database)
    origins = [file for file in files if source_store.read_fetches(database, file)]
    if not origins:
        return [], []
    # The works that updates have added to a file are sources whose ids begin with the file's and a plus.
    families = [[file for file in files if file.id.partition("+")[0] == origin.id] for origin in origins]
    stored = {file.id: source_store.read_source(database, file) for family in families for file in family}
    readings, failures = list[ParsedFile](), list[str]()
    with Client(service(), Budget(price=price)) as client:
        refetch = _Refetch(OpenAlex(client), now, stored.values())
        for done, (file, family) in enumerate(zip(origins, families, strict=True)):
            progress("Fetching works", done, len(origins) + 1)
            origin, refetched_on = stored[file.id], [one.loaded_at[:10] for one in family if one != file]
            last = date.fromisoformat(max([min(fetch.date for fetch in origin.fetches), *refetched_on]))
            try:
                if works := refetch.repeat(origin, last - _RECENT):
                    readings.append(_addition(origin, works))
            except InterfieldError as error:
                failures.append(preceded(f"{origin.name} was not fetched again.", error))
        progress("Fetching works", len(origins), len(origins) + 1)
        try:
            refetch.check_the_rest()
        except InterfieldError as error:
            failures.append(preceded("Not all loaded works were checked for corrections.", error))
        progress("Fetching works", len(origins) + 1, len(origins) + 1)
    forgotten = source_store.read_corrections(database).forgotten
    return [*_corrected(stored, refetch.current, forgotten), *readings], failures


class _Refetch:
    def __init__(self, api: OpenAlex, now: Snapshot, sources: Iterable[Source]) -> None:
        self._api, self._now = api, now
        self._allowance = _REQUESTS_WITH_KEY if api.client.service.key else _REQUESTS
        self._known = {record.id for source in sources for record in source.records}
        self.current: dict[str, Paper] = {}
        """The known works that OpenAlex has given again, by id."""

    def repeat(self, origin: Source, since: date) -> list[Paper]:
        """Return the works of a file's fetches that are not loaded yet."""
        new: dict[str, Paper] = {}
        skips_old = is_cut = False
        for fetch in origin.fetches:
            for whole in self._selections(fetch):
                is_whole = fetch.complete and self._can_afford(whole)
                selection = whole if is_whole else _published_since(whole, since)
                unknown = self._unknown(self._api.works(selection) if selection else ())
                for work in islice(unknown, None if fetch.complete else LONGEST_LIST):
                    new[work.id] = replace(work, domains=(fetch.domain,)) if fetch.domain else work
                skips_old |= fetch.complete and not is_whole
                is_cut |= next(unknown, None) is not None
        if skips_old:
            log.warning(
                f"{origin.name} is too large to fetch again, so it may lack works from before {since}."
            )
        if is_cut:
            log.warning(f"{origin.name} was fetched with a limit, so it gets only some of the new works.")
        return list(new.values())

    def check_the_rest(self) -> None:
        """Ask by id for the known works that no fetch has given, from where the last update stopped."""
        bookmark = self._now.connection.home / "last-checked-work.txt"
        last = bookmark.read_text("ascii", "replace") if bookmark.exists() else ""
        waiting = sorted(self._known - self.current.keys(), key=lambda id: (id <= last, id))
        due = waiting[: self._allowance * LONGEST_LIST]
        for at in range(0, len(due), LONGEST_LIST):
            ids = due[at : at + LONGEST_LIST]
            works = self._papers(self._api.works_with_ids([id.removeprefix("openalex:") for id in ids]))
            self.current |= {work.id: work for work in works}
            with whole_file(bookmark) as stream:
                stream.write(ids[-1].encode())
        if left := len(waiting) - len(due):
            log.warning(
                f"To stay within OpenAlex's free allowance, {left:,} of {len(self._known):,} works were not "
                "checked for corrections. The next update begins with them."
            )

    def _selections(self, fetch: Fetch) -> list[dict[str, str]]:
        """A fetch of the roster's people uses today's roster."""
        selection = dict(fetch.selection)
        if not selection.pop("people", None):
            return [selection]
        people, _ = roster.openalex_ids(self._now.connection)
        return [fetching.narrowed(selection, condition) for condition in by_people(people)]

    def _can_afford(self, selection: dict[str, str]) -> bool:
        client, works = self._api.client, self._api.count(selection)
        cost = math.ceil(works / LONGEST_LIST) * (SEARCH_PRICE if search_in(selection) else 1)
        is_in_reach = bool(client.service.key) or works <= MOST_WITHOUT_KEY
        return is_in_reach and client.budget.spent + cost <= self._allowance

    def _papers(self, works: Iterable[Record]) -> Iterator[Paper]:
        return filter(None, map(_paper, map(self._api.with_all_authors, works)))

    def _unknown(self, works: Iterable[Record]) -> Iterator[Paper]:
        """Yield the works that are not loaded yet, and keep the known ones in ``current``."""
        for paper in self._papers(works):
            if paper.id in self._known:
                self.current[paper.id] = paper
            elif place_of(paper.id, self._now.corpus.paper_ids) is None:
                yield paper


def _published_since(selection: dict[str, str], since: date) -> dict[str, str] | None:
    """Return the recent part of a selection, or None if its years end before that."""
    conditions = selection.get("filter", "")
    if any(last < since.isoformat() for last in _TO.findall(conditions)):
        return None
    first = max([since.isoformat(), *_FROM.findall(conditions)])
    kept = [one for one in conditions.split(",") if one and not _FROM.match(one)]
    return selection | {"filter": ",".join([*kept, f"from_publication_date:{first}"])}


def _paper(work: Record) -> Paper | None:
    """Return the work as loading it from a file would, or None if that would skip it."""
    read = openalex.entry_of("", work).content
    if not isinstance(read, Paper) or len(read.authors) > limits.MOST_AUTHORS:
        return None
    return None if fault(paper := tidy(read)) else paper


def _addition(origin: Source, works: list[Paper]) -> ParsedFile:
    id = f"{origin.id}+{short_digest(*sorted(work.id for work in works))}"
    return _parsed(Source(id, f"{origin.name}, new on {date.today()}", with_askers_id(works, origin)))


def _corrected(
    stored: dict[str, Source], current: dict[str, Paper], forgotten: dict[str, list[str]]
) -> Iterator[ParsedFile]:
    """Yield the sources in which a work has changed, and say what has.

    A number of citations alone is no change, since it would have every update write most works anew.
    """
    changed, retracted = set[str](), set[str]()
    for source in stored.values():
        old = {record.id: record for record in source.records}
        works = (replace(current[id], domains=old[id].domains) for id in old if id in current)
        again = replace(source, records=with_askers_id(works, stored[source.id.partition("+")[0]]))
        new = {
            work.id: work
            for work in without(forgotten, again).records
            if replace(work, cited_by=old[work.id].cited_by) != old[work.id]
        }
        changed.update(new)
        retracted.update(w.title for w in new.values() if w.retraction == "retracted" != old[w.id].retraction)
        if new:
            added_anew = notes_on(_parsed(replace(source, notes=[])))
            notes = [note for note in source.notes if note not in added_anew]
            yield _parsed(replace(source, records=list((old | new).values()), notes=notes))
    if changed:
        log.warning(f"Loaded works that are brought up to date from OpenAlex: {len(changed):,}.")
    if retracted:
        log.warning(
            "Now retracted, and no longer evidence of expertise: %s.", listing(sorted(retracted), "; ")
        )


def _parsed(source: Source) -> ParsedFile:
    return ParsedFile(source, "openalex", sum(len(work.authors) for work in source.records), [])
