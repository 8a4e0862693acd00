"""From one ORCID to a trained model: fetch and load the papers near a researcher and their question."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from interfield.errors import Cure, InterfieldError, NotFoundError
from interfield.graph.state import read_state
from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.loaders.web.client import Budget, Client
from interfield.loaders.web.download import fetch_of
from interfield.loaders.web.neighbourhood import BOTH, NEED, OWN, Neighbourhood, SearchTerms
from interfield.loaders.web.openalex import SEARCH_PRICE, OpenAlex, checked_orcid, price, search_in, service
from interfield.models.encoder.encoder import load
from interfield.models.terms import taught_by
from interfield.progress import Progress
from interfield.resolution.erasure import without
from interfield.schema.operations import TrainingOptions
from interfield.schema.records import Paper, Source
from interfield.schema.reports import Gathered, Totals
from interfield.search.needs import alternatives, is_name
from interfield.search.phrases import is_quoted, phrases
from interfield.text.folding import folded_words
from interfield.text.words import content_words
from interfield.workspace.operations.training import train
from interfield.workspace.store.cache import FETCHED_WORKS
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.meaning import chosen_encoder
from interfield.workspace.store.snapshot import Snapshot

log = logging.getLogger("interfield")

_SOURCE = "start-"
"""What precedes the ORCID in the id of the loaded works."""
_MOST_TERMS = 15
_MOST_TAUGHT = 3


class Fetched(NamedTuple):
    asker: str
    """The researcher's id in the graph."""
    folder: Path
    parts: list[Gathered]
    spent: int
    stopped: str


def fetch(connection: Connection, orcid: str, text: str, keywords: str, limit: int) -> Fetched:
    """Fetch the works into the workspace's folder.

    A failure is raised only if there is too little to answer from. Otherwise ``stopped`` gives its cause.
    """
    orcid, terms = checked_orcid(orcid), _terms(text, keywords, connection.progress)
    if limit <= SEARCH_PRICE:
        raise InterfieldError(
            f"The budget should be over {SEARCH_PRICE}, which is what one search counts for."
        )
    folder, budget, stopped = connection.home / "start" / orcid, Budget(limit, price=price), ""
    with Client(service(), budget) as client:
        api = OpenAlex(client)
        try:
            asker = api.find("author", orcid)
        except NotFoundError:
            raise NotFoundError(
                f"OpenAlex knows nobody with the ORCID {orcid}. Check it.", Cure.FETCH_BY_NAME
            ) from None
        around = Neighbourhood(api, asker, terms, folder)
        try:
            around.fetch(connection.progress)
            if around.left_out:
                raise InterfieldError(" ".join(dict.fromkeys(around.left_out.values())))
        except InterfieldError as error:
            if isinstance(error, NotFoundError):
                raise
            if not (around.parts[OWN].works and (around.parts[BOTH].works or around.parts[NEED].works)):
                kept = f"What was fetched is kept in {folder}."
                raise type(error)(
                    f"{error} There is too little to answer from yet. {kept}", Cure.RESUME
                ) from error
            stopped = str(error)
    if not (around.parts[BOTH].works or around.parts[NEED].works):
        raise NotFoundError(
            f"No recent work in OpenAlex matches the need {keywords!r}. "
            "Try fewer or commoner words, and separate alternatives with commas."
        )
    for need in around.unmatched:
        log.warning("No recent work in OpenAlex matches the need %r. Try other words for it.", " ".join(need))
    return Fetched(f"openalex:{asker.id}", folder, list(around.parts.values()), budget.spent, stopped)


def learn(connection: Connection, folder: Path, asker: str) -> Totals:
    """Load the folder as one source, replacing any earlier load of it, and train if anything has changed."""
    origins = {path: fetch_of(path) for path in sorted(folder.glob(FETCHED_WORKS)) if path.stat().st_size}
    # A request that groups by author gives no works.
    files = [File(path) for path, fetch in origins.items() if not (fetch and "group_by" in fetch.selection)]
    works = {work.id: work for file in files for work in read_file(file, None, "openalex").source.records}
    id = _SOURCE + folder.name
    # A search is cut at its best matches, whereas an update may add all the later works of a person.
    fetches = [
        replace(fetch, complete=fetch.complete and not search_in(fetch.selection))
        for file in files
        if (fetch := origins[file.path])
    ]
    with changing(connection, about_to_train=True) as changeset:
        if id in changeset.files:  # An update may have corrected these since they were fetched.
            works |= {work.id: work for work in changeset.stored(id).records if work.id in works}
        records = [_with_one_id(works[key], folder.name, asker) for key in sorted(works)]
        source = Source(id, f"Works round {folder.name}", records, fetches=fetches)
        changeset.put([without(changeset.corrections.forgotten, source)])
    from interfield.workspace.operations import discovery  # It is slow to import.

    discovery.discover_if_none(connection, Snapshot(connection, connection.state()).corpus)
    if not read_state(connection.database).model_is_current:
        log.info("Training on %s papers.", f"{changeset.totals.papers:,}")
        train(connection, TrainingOptions())
    return changeset.totals


def with_askers_id(works: Iterable[Paper], source: Source) -> list[Paper]:
    """If ``start`` made the source, give its researcher the same id on these works as there."""
    orcid = source.id.removeprefix(_SOURCE)
    id = next((one.id for work in source.records for one in work.authors if one.orcid == orcid), None)
    return [_with_one_id(work, orcid, id) if id else work for work in works]


def _with_one_id(work: Paper, orcid: str, id: str) -> Paper:
    """Give one id to every author with this ORCID, since OpenAlex may keep a person as several profiles."""
    return replace(
        work, authors=tuple(replace(one, id=id) if one.orcid == orcid else one for one in work.authors)
    )


def _needs(keywords: str) -> Iterator[str]:
    """
    >>> list(_needs('ticks or lice, statistics and machine learning, "health and safety"'))
    ['ticks', 'lice', 'statistics', 'machine learning', '"health and safety"']
    """
    for need in (need for phrase in phrases(keywords) for need in alternatives(phrase)):
        yield from re.split(" (?:and|&) ", need) if is_name(need) and not is_quoted(need) else [need]


def _terms(text: str, keywords: str, progress: Progress) -> SearchTerms:
    """Return the search terms: the keywords' phrases, and the text's commonest other words."""
    distinct = dict.fromkeys(tuple(folded_words(need)) for need in _needs(keywords) if content_words(need))
    needs = list(distinct)[:_MOST_TERMS]
    for part, words in (("the text", content_words(text)), ("the keywords", needs)):
        if not words:
            raise InterfieldError(f"No word in {part} says what it is about. Name a subject.")
    counts = Counter(word for word in content_words(text) if not any(word in need for need in needs))

    @cache
    def learn(titles: tuple[str, ...]) -> list[list[str]]:
        encoder = chosen_encoder(None, progress) if titles else None
        taught = taught_by(titles, phrases(keywords), load(encoder), _MOST_TAUGHT) if encoder else []
        if taught:
            log.info("The first results also call it: %s.", ", ".join(taught))
        return list(map(folded_words, taught))

    return SearchTerms(needs, [word for word, _ in counts.most_common(_MOST_TERMS)], learn)
