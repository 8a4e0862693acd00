"""Fetching the loaded papers' citing sentences, and erasing the replies about a forgotten person."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from interfield.errors import Cure, InterfieldError, Notice, NotReadyError, preceded
from interfield.graph.state import NOTHING_LOADED
from interfield.io.files import File
from interfield.loaders.documents import Extraction, read_document
from interfield.loaders.web.client import Budget, Client
from interfield.loaders.web.contexts import europe_pmc, semantic_scholar
from interfield.loaders.web.doi_cache import FRUITFUL, DoiCache
from interfield.resolution.erasure import without
from interfield.schema.records import Paper, Source
from interfield.schema.reports import ContextReport, Coverage
from interfield.text.folding import short_digest
from interfield.workspace.operations import link_extraction
from interfield.workspace.store.cache import DIGEST, delete_files
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import published

log = logging.getLogger("interfield")

_RESUME = Notice("What was fetched is kept.", Cure.RESUME)


def fetch(connection: Connection, limit: int | None, retry: bool) -> ContextReport:
    if limit is not None and limit < 1:
        raise InterfieldError("The limit should be 1 or more.")
    papers, cache, budget = _loaded(connection), DoiCache(connection.home / "contexts"), Budget()
    dois = [
        doi
        for doi in dict.fromkeys(paper.doi for paper in papers if paper.doi)
        if (outcome := cache.outcome(doi)) == "waiting" or (retry and outcome not in FRUITFUL)
    ]
    # A DOI on which a service always fails must not keep the others waiting.
    dois = sorted(dois, key=cache.failed_at)[:limit]
    with Client(europe_pmc(), budget) as europe, Client(semantic_scholar(), budget) as scholar:
        try:
            for done, _ in enumerate(cache.fetch(dois, europe, scholar), 1):
                connection.progress(
                    "Fetching sentences", done, len(dois), f"{done:,} of {len(dois):,} papers"
                )
        except InterfieldError as error:
            _store(connection, papers, cache)
            raise type(error)(preceded(str(error), _RESUME)) from error
        except KeyboardInterrupt:
            log.warning(_RESUME)
            raise
    outcomes = [(paper, cache.outcome(paper.doi)) for paper in papers]
    return ContextReport(
        sentences=_store(connection, papers, cache),
        requests=budget.spent,
        total=_coverage([outcome for _, outcome in outcomes]),
        by_domain=_grouped(outcomes, lambda paper: paper.domains or ["none"]),
        by_year=_grouped(outcomes, lambda paper: [str(paper.year or "none")]),
    )


def erase_replies(home: Path, papers: Iterable[Paper]) -> None:
    """Delete the replies that hold these papers' sentences."""
    for paper in papers:
        for ending in ("xml", "json"):
            delete_files(home, f"contexts/{short_digest(paper.doi)}.{ending}")


def erase_full_texts(home: Path, forgotten: dict[str, list[str]]) -> None:
    """Delete the fetched articles that a forgotten person wrote, and any that are unfinished or damaged."""
    delete_files(home, f"contexts/{DIGEST}.draft")
    for path in list(home.glob(f"contexts/{DIGEST}.xml")):
        with suppress(InterfieldError):
            if without(forgotten, article := read_document(File(path)).source) == article:
                continue
        delete_files(home, f"contexts/{path.name}")


def _loaded(connection: Connection) -> list[Paper]:
    """Return the loaded papers, the newest first."""
    if not (papers := published(connection).papers):
        raise NotReadyError(NOTHING_LOADED)
    if not any(paper.doi for paper in papers):
        raise NotReadyError(
            "No loaded paper has a DOI, by which its sentences could be found.", Cure.EXTRACT_LINKS
        )
    return sorted(papers, key=lambda paper: -(paper.year or 0))


def _store(connection: Connection, papers: Sequence[Paper], cache: DoiCache) -> int:
    """Load the cached sentences as one source, under the loaded papers' ids, and return their number."""
    records = [
        Paper(paper.title, (), paper.id, year=paper.year, doi=paper.doi, works_cited=cited)
        for paper in papers
        if (cited := cache.cited(paper.doi))
    ]
    sentences = sum(len(work.mentions) for record in records for work in record.works_cited)
    if records:
        found = Extraction(Source("fetched", "Fetched citing sentences", records), "fetched", sentences, [])
        link_extraction.store(connection, [(File(cache.folder), found)])
    return sentences


def _grouped(
    outcomes: Iterable[tuple[Paper, str]], groups_of: Callable[[Paper], Iterable[str]]
) -> dict[str, Coverage]:
    groups: dict[str, list[str]] = defaultdict(list)
    for paper, outcome in outcomes:
        for group in groups_of(paper):
            groups[group].append(outcome)
    return {group: _coverage(groups[group]) for group in sorted(groups)}


def _coverage(outcomes: Sequence[str]) -> Coverage:
    return Coverage(len(outcomes), **Counter(outcomes))
