"""Fetching works from the web into a file that ``load`` reads. No database is needed."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from interfield.errors import Cure, InterfieldError, NotFoundError, Notice, preceded
from interfield.progress import Progress, silent
from interfield.schema.operations import FetchKeywords, FetchOptions
from interfield.schema.options import takes
from interfield.schema.reports import FetchReport
from interfield.text.folding import short_digest

if TYPE_CHECKING:
    from interfield.loaders.web.download import ResultPage
    from interfield.loaders.web.openalex import OpenAlex

log = logging.getLogger("interfield")


@takes(FetchOptions)
def fetch_openalex(
    out: str | PathLike[str],
    *,
    people: Sequence[str] = (),
    progress: Progress = silent,
    **options: Unpack[FetchKeywords],
) -> FetchReport:
    """Save the works that meet every condition to ``out``. The same call again resumes.

    An institution, author, topic or source is an id or a name. Of several of one kind, any will do.
    ``people`` are any number of OpenAlex ids and ORCIDs, which are not looked up. ``dry_run`` only counts.
    """
    from interfield.loaders.web.client import Client
    from interfield.loaders.web.openalex import LONGEST_LIST, MOST_WITHOUT_KEY, OpenAlex, by_people, service

    wanted = FetchOptions(**options)
    given = {kind: getattr(wanted, kind) for kind in ("institution", "author", "topic", "source")}
    named = {kind: [texts] if isinstance(texts, str) else texts for kind, texts in given.items()}
    search, limit, dry_run = wanted.search.strip(), wanted.limit, wanted.dry_run
    if not (any(named.values()) or people or search):
        raise InterfieldError("Say which works.", Cure.SELECT_WORKS)
    with Client(service()) as client:
        api = OpenAlex(client)
        selection = api.selection(named, search, wanted.from_year, wanted.to_year)
        parts = [narrowed(selection, condition) for condition in by_people(people)]
        matching = sum(counts := list(map(api.count, parts or [selection])))
        if not matching and not dry_run:
            raise NotFoundError("No work in OpenAlex matches. Drop a condition, or widen the years.")
        at_most = "At most " * (len(parts) > 1)  # A joint work may be counted in two parts.
        log.info(at_most + ("1 work matches." if matching == 1 else f"{matching:,} works match."))
        has_key, wanted_works = bool(client.service.key), min(matching, limit or matching)
        if not has_key and min(max(counts), wanted_works) > MOST_WITHOUT_KEY:
            log.warning(
                f"Without a key in OPENALEX_API_KEY, the fetch stops after {MOST_WITHOUT_KEY:,} works."
            )
        pages = partial(api.page_among, parts) if parts else partial(api.page, selection)
        question = selection | ({"people": short_digest(parts)} if parts else {})
        saved, new = (0, 0) if dry_run else _save(api, question, pages, Path(out), matching, limit, progress)
        # Joint works explain a shortfall among several parts, unless numbered pages may have shifted.
        is_in_doubt = len(counts) == 1 or (not has_key and max(counts) > LONGEST_LIST)
        if not dry_run and saved < wanted_works and is_in_doubt:
            log.warning(
                f"The fetch may be incomplete: it has {saved:,} works, and OpenAlex counts {matching:,}. "
                "Once they are loaded, an update looks for the others."
            )
        return FetchReport(str(out), matching, saved, new, client.budget.spent)


def narrowed(selection: dict[str, str], condition: str) -> dict[str, str]:
    """Add a condition to the filter of a request to OpenAlex."""
    return selection | {"filter": ",".join(filter(None, [condition, selection.get("filter")]))}


def _save(
    api: "OpenAlex",
    question: dict[str, str],
    pages: Callable[[str | None], "ResultPage"],
    out: Path,
    matching: int,
    limit: int | None,
    progress: Progress,
) -> tuple[int, int]:
    """Download the works. Return how many the file now holds, and how many of those are new."""
    from interfield.loaders.web.download import download

    wanted = min(matching, limit or matching)
    with download(out, question) as works:
        before = shown = works.saved
        if works.finished:
            log.info(f"{out} is finished. To fetch the works afresh, delete it.")
        elif before:
            log.info(f"Resuming after {before:,}.")
        try:
            for saved in works.run(pages, api.with_all_authors, limit):
                if shown < saved:
                    progress("Fetching works", saved, max(wanted, saved), f"{saved:,} of {wanted:,}")
                shown = saved
        except InterfieldError as error:
            raise type(error)(preceded(str(error), _kept(out, works.saved, wanted))) from error
        except KeyboardInterrupt:
            log.warning(_kept(out, works.saved, wanted))
            raise
        return works.saved, works.saved - before


def _kept(out: Path, saved: int, wanted: int) -> str:
    return Notice(f"{out} holds {saved:,} of {wanted:,} works.", Cure.RESUME)
