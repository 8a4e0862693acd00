"""The bridges between the fields of the loaded papers. Nothing is written to the graph."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from interfield import limits
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import domain_among
from interfield.errors import Cure, InterfieldError, Notice, NotReadyError
from interfield.exports.bridge_tables import tables
from interfield.exports.csv import open_sheet
from interfield.exports.vosviewer import network
from interfield.fields.bridges.fields import Fields
from interfield.fields.bridges.measures import by_category
from interfield.fields.bridges.survey import FieldPair, Survey, bridge, survey
from interfield.graph.database import Database
from interfield.graph.link_store import any_citation, citation_categories
from interfield.io.saving import writing_to
from interfield.schema.bridges import Bridge, BridgeReport
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")


def one_pair(fields: Fields, names: Sequence[str], top: int) -> Bridge:
    _check_top(top)
    [(field, other)] = _pairs(fields.corpus, names)
    return bridge(fields, (field, other), fields.people_between(field, [other]).toarray()[:, 0], top, {})


def write(
    connection: Connection, fields: Fields, out: Path, names: Sequence[str] | None, top: int, methods: str
) -> BridgeReport:
    """Measure the two named fields, or every pair, and write the tables, plots and network to ``out``."""
    _check_top(top)
    pairs = _pairs(fields.corpus, names)
    with writing_to(out):
        out.mkdir(parents=True, exist_ok=True)
    categories = by_category(
        _citations_by_category(connection.database, fields.corpus), fields.shares, fields.papers_by_year
    )
    _warn_of_missing_data(connection.database, fields, labelled=bool(categories))
    found = survey(fields, pairs)
    bridges = [
        bridge(fields, pair, scores.toarray(), top, categories)
        for pair, scores in zip(pairs, found.people.T.tocsr(), strict=True)
    ]
    bridges.sort(key=lambda bridge: -bridge.totals[0].observed)
    written = []
    for name, (headers, rows) in tables(found, bridges).items():
        written.append(out / f"{name}.csv")
        with open_sheet(written[-1], headers) as add:
            add(rows)
    others = {"network.json": _network(found), **_plots(bridges), "methods.txt": f"{methods}\n".encode()}
    for name, content in others.items():
        if content:
            written.append(out / name)
            with writing_to(written[-1]):
                written[-1].write_bytes(content)
        elif (out / name).exists():
            log.warning("%s is left from an earlier run.", out / name)
    return BridgeReport(bridges, [str(path) for path in written])


def _check_top(top: int) -> None:
    if not 1 <= top <= limits.MOST_ANSWERS:
        raise InterfieldError(f"top is {top}. Give a whole number from 1 to {limits.MOST_ANSWERS:,}.")


def _pairs(corpus: Corpus, names: Sequence[str] | None) -> list[FieldPair]:
    known = corpus.domain_names
    if len(known) < 2:
        has = f"only in {known[0]!r}" if known else "in none"
        raise NotReadyError(f"A bridge needs two domains, and the papers are {has}.", Cure.NAME_DOMAINS)
    if names is None:
        return list(combinations(range(len(known)), 2))
    places = [domain_among(known, name) for name in names] if not isinstance(names, str) else []
    if len(places) != 2 or places[0] == places[1]:
        raise InterfieldError("Name two different domains.", Cure.LIST_DOMAINS)
    return [(places[0], places[1])]


def _citations_by_category(database: Database, corpus: Corpus) -> dict[str, csr_array]:
    """Return a matrix of citing by cited papers for each category.

    They are not cached, since labels can change while the graph's revision stays the same.
    """
    places = {id: place for place, id in enumerate(corpus.paper_ids) if not corpus.retracted[place]}
    edges = defaultdict(list)
    for category, citing, cited in citation_categories(database):
        if citing in places and cited in places:
            edges[category].append((places[citing], places[cited]))
    return {
        category: csr_array((np.ones(len(ends)), np.transpose(ends)), shape=corpus.citations.shape)
        for category, ends in edges.items()
    }


def _warn_of_missing_data(database: Database, fields: Fields, *, labelled: bool) -> None:
    corpus = fields.corpus
    if unplaced := np.count_nonzero(np.diff(corpus.domains.indptr) == 0):
        log.warning(Notice(f"Papers in no domain: {unplaced}.", Cure.ASSIGN_DOMAINS))
    if undated := np.count_nonzero(corpus.years == 0):
        log.warning("Papers with no year: %d. They count in the totals, but in no year's flow.", undated)
    if not fields.citation.observed.any():
        log.warning(
            "No citation joins two loaded papers with a domain, so there are no citation flows. "
            "Load an export that has references."
        )
    elif not labelled and any_citation(database, "category"):
        log.warning(
            "The citations that have a category all lead to works that are not loaded, so no flow has one."
        )
    elif not labelled and any_citation(database, "contexts"):
        log.warning(Notice("No citation has a category yet.", Cure.LABEL_LINKS))
    elif not labelled:
        log.warning(Notice("No citation has a category.", Cure.FETCH_CONTEXTS))
    if without_references := np.count_nonzero(fields.references == 0):
        log.warning(
            "Papers that cite no loaded paper with a domain: %d of %d. Their diversity is from their "
            "authors' other papers.",
            without_references,
            len(corpus.paper_ids),
        )


def _network(found: Survey) -> bytes | None:
    if not (content := network(found)):
        log.warning("Too few co-authors join the fields, so no network is written.")
    return content


def _plots(bridges: list[Bridge]) -> dict[str, bytes | None]:
    from interfield.exports.bridge_plot import flows_figure
    from interfield.exports.pictures import FORMATS, picture

    if not (dated := [bridge for bridge in bridges if bridge.flows]):
        log.warning("There is no flow by year, so no plot is written.")
    return {f"flows.{end}": picture(partial(flows_figure, dated), end) if dated else None for end in FORMATS}
