"""The bridge measures as CSV tables. People, papers and venues are sorted by brokerage, then by id."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, row
from interfield.exports.csv import Row
from interfield.fields.bridges.survey import Survey, figure, person
from interfield.schema.bridges import Bridge

_FLOW = ["kind", "source", "target", "category", "year", "observed", "expected", "ratio", "low", "high"]


def tables(found: Survey, bridges: list[Bridge]) -> dict[str, tuple[list[str], Iterable[Row]]]:
    """Headers and rows, by the table's name."""
    diversity, measures = found.fields.diversity(), ["diversity", "brokerage"]
    return {
        "bridging-people": (["id", "name", "home", "papers", *measures, "paper", "title"], _people(found)),
        "bridging-papers": (
            ["id", "title", "year", "domains", "references", "basis", *measures],
            _papers(found, diversity.papers),
        ),
        "bridging-venues": (
            ["name", "papers", "papers_with_references", *measures],
            _venues(found, diversity.venues),
        ),
        "brokers": (["kind", "field", "other", "id", "name", "brokerage"], _brokers(found)),
        "distances": (["field", "other", "distance"], ([b.field, b.other, b.distance] for b in bridges)),
        "flows": flow_table(bridges),
        "flow-totals": (
            [name for name in _FLOW if name != "year"],
            ([v for name, v in vars(flow).items() if name != "year"] for b in bridges for flow in b.totals),
        ),
    }


def flow_table(bridges: list[Bridge]) -> tuple[list[str], Iterable[Row]]:
    return _FLOW, (list(vars(flow).values()) for bridge in bridges for flow in bridge.flows)


def _people(found: Survey) -> Iterator[Row]:
    between = sorted({field for pair in found.pairs for field in pair})
    for place, brokerage in _ranked(found.people):
        if found.fields.people[place]:
            *values, paper = vars(person(found.fields, place, brokerage, between)).values()
            yield [*values, paper and paper.id, paper and paper.title]


def _papers(found: Survey, diversity: Floats) -> Iterator[Row]:
    corpus = found.fields.corpus
    for place, brokerage in _ranked(found.papers):
        references, own = int(found.fields.references[place]), _known(diversity[place])
        domains = "; ".join(corpus.domain_names[domain] for domain in row(corpus.domains, place))
        basis = None if own is None else "references" if references else "authors"
        year = int(corpus.years[place]) or None
        yield corpus.paper_ids[place], corpus.titles[place], year, domains, references, basis, own, brokerage


def _venues(found: Survey, diversity: Floats) -> Iterator[Row]:
    fields = found.fields
    for place, brokerage in _ranked(found.venues):
        papers = row(fields.venue_papers, place)
        citing = int(np.count_nonzero(fields.references[papers]))
        yield fields.corpus.venue_names[place], len(papers), citing, _known(diversity[place]), brokerage


def _brokers(found: Survey) -> Iterator[Row]:
    corpus = found.fields.corpus
    for kind, ids, names, scores in (
        ("person", corpus.author_ids, corpus.author_names, found.people),
        ("paper", corpus.paper_ids, corpus.titles, found.papers),
        ("venue", corpus.venue_names, corpus.venue_names, found.venues),
    ):
        cells = scores.tocoo()
        for cell in np.lexsort((cells.row, -cells.data.round(6), cells.col)):
            field, other = (corpus.domain_names[domain] for domain in found.pairs[cells.col[cell]])
            yield kind, field, other, ids[cells.row[cell]], names[cells.row[cell]], figure(cells.data[cell])


def _ranked(scores: csr_array) -> Iterator[tuple[int, float]]:
    """Every row with its sum over the pairs of fields, the largest first."""
    sums = scores.sum(axis=1).round(6)
    order = np.argsort(-sums, kind="stable")
    return zip(order.tolist(), sums[order].tolist(), strict=True)


def _known(value: float) -> float | None:
    return None if np.isnan(value) else figure(value)
