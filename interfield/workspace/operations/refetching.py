"""Repeating the fetches that the loaded files came from, for the works that are new."""

import json
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from interfield.corpus.arrays import place_of
from interfield.errors import InterfieldError, preceded
from interfield.graph import source_store
from interfield.io.files import File
from interfield.loaders.reading import ParsedFile, read_file
from interfield.loaders.web.client import Client
from interfield.loaders.web.download import Record
from interfield.loaders.web.openalex import LONGEST_LIST, OpenAlex, by_people, service
from interfield.schema.records import Fetch
from interfield.schema.reports import LoadedFile
from interfield.workspace.operations import fetching, roster
from interfield.workspace.store.snapshot import Snapshot

_INDEXING_DELAY = timedelta(days=365)
"""How long after publication OpenAlex may list a work. Filtering by the day of listing needs a paid key."""
_FROM, _TO = (re.compile(rf"{end}_publication_date:([\d-]+)") for end in ("from", "to"))


def new_works(now: Snapshot) -> tuple[list[ParsedFile], list[str]]:
    """Repeat each loaded file's fetches. Return the new works as parsed files, and any errors."""
    connection, readings, failures = now.connection, list[ParsedFile](), list[str]()
    files = source_store.list_sources(connection.database)
    fetched = [
        (file, found) for file in files if (found := source_store.read_fetches(connection.database, file))
    ]
    for done, (file, fetches) in enumerate(fetched):
        connection.progress("Fetching works", done, len(fetched))
        refetched_on = [other.loaded_at[:10] for other in files if other.id.startswith(f"{file.id}+")]
        since = (
            date.fromisoformat(max([min(fetch.date for fetch in fetches), *refetched_on])) - _INDEXING_DELAY
        )
        try:
            with Client(service()) as client:
                new = (work for fetch in fetches for work in _repeat(OpenAlex(client), fetch, since, now))
                if works := {work["id"]: work for work in new}:
                    readings.append(_read(list(works.values()), file, fetches[0].domain))
        except InterfieldError as error:
            failures.append(preceded(f"{file.name} was not fetched again.", error))
        connection.progress("Fetching works", done + 1, len(fetched))
    return readings, failures


def _repeat(api: OpenAlex, fetch: Fetch, since: date, now: Snapshot) -> Iterator[Record]:
    """Yield the works of a fetch that are not loaded yet.

    If the first fetch stopped at a limit, one page of new works is taken. A fetch of the roster's people uses
    today's roster.
    """
    selection = dict(fetch.selection)
    conditions = selection.get("filter", "")
    if any(last < since.isoformat() for last in _TO.findall(conditions)):
        return
    first = max([since.isoformat(), *_FROM.findall(conditions)])
    kept = [one for one in conditions.split(",") if one and not _FROM.match(one)]
    selection["filter"] = ",".join([*kept, f"from_publication_date:{first}"])
    selections = [selection]
    if selection.pop("people", None):
        people, _ = roster.openalex_ids(now.connection)
        selections = [fetching.narrowed(selection, condition) for condition in by_people(people)]
    for one in selections:
        new = (work for work in _works(api, one) if _is_new(work, now))
        yield from map(api.with_all_authors, islice(new, None if fetch.complete else LONGEST_LIST))


def _works(api: OpenAlex, selection: dict[str, str]) -> Iterator[Record]:
    yield from (page := api.page(selection, None)).records
    while page.next:
        yield from (page := api.page(selection, page.next)).records


def _is_new(work: Record, now: Snapshot) -> bool:
    """Whether a work is not loaded yet, and can be. One with no title or no authors never can."""
    is_whole = (work.get("title") or work.get("display_name")) and work.get("authorships")
    return (
        bool(is_whole) and place_of(f"openalex:{work['id'].rpartition('/')[2]}", now.corpus.paper_ids) is None
    )


def _read(works: list[Record], origin: LoadedFile, domain: str | None) -> ParsedFile:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "new works.jsonl")
        path.write_text("".join(json.dumps(work) + "\n" for work in works), encoding="ascii")
        reading = read_file(File(path), domain, "openalex")
    id, name = f"{origin.id}+{reading.source.id}", f"{origin.name}, new on {date.today()}"
    return replace(reading, source=replace(reading.source, id=id, name=name, path=""))
