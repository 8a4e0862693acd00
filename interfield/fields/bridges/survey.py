"""The bridge measures for chosen pairs of fields, as the records of a report."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from interfield.corpus.arrays import Floats, largest, rounded
from interfield.fields.bridges.fields import Fields
from interfield.fields.bridges.measures import FlowCounts, interval
from interfield.schema.bridges import Bridge, Broker, Flow, FlowKind
from interfield.schema.details import Work

FieldPair = tuple[int, int]


class Survey(NamedTuple):
    """The brokerage of all people, papers and venues, with a column for each of ``pairs``."""

    fields: Fields
    pairs: list[FieldPair]
    people: csr_array
    papers: csr_array
    venues: csr_array


def survey(fields: Fields, pairs: list[FieldPair]) -> Survey:
    """Compute the brokerage for each pair of fields. Pairs that begin with one field share a pass."""
    passes = [(field, [other for _, other in own]) for field, own in groupby(pairs, lambda pair: pair[0])]
    people, papers = (
        hstack([between(field, others) for field, others in passes], format="csr")
        for between in (fields.people_between, fields.papers_between)
    )
    return Survey(fields, pairs, people, papers, fields.venue_papers @ papers)


def bridge(
    fields: Fields, pair: FieldPair, scores: Floats, top: int, categories: Mapping[str, FlowCounts]
) -> Bridge:
    """Report on one pair of fields: its distance, its flows, and its ``top`` people by ``scores``."""
    field, other = (fields.corpus.domain_names[place] for place in pair)
    flows = list(_flows(fields, "coauthorship", None, fields.coauthorship, pair))
    if fields.citation.observed.any():
        for direction in (pair, pair[::-1]):
            for category, counts in [(None, fields.citation), *categories.items()]:
                flows += _flows(fields, "citation", category, counts, direction)
    scores = scores * fields.corpus.recommendable
    return Bridge(
        field,
        other,
        figure(fields.distances[pair]),
        [person(fields, place, scores[place], pair) for place in largest(rounded(scores), top)],
        totals=[flow for flow in flows if flow.year is None],
        flows=[flow for flow in flows if flow.year is not None],
        joint_papers=int(fields.contact.papers[pair]),
        met=bool(fields.contact.met[pair]),
    )


def person(fields: Fields, place: int, brokerage: float, between: Sequence[int] = ()) -> Broker:
    """Describe someone as a broker ``between`` some fields. With none, they have no paper."""
    corpus, home, diversity = fields.corpus, fields.home[place], fields.people_diversity[place]
    at = fields.crossing_paper(place, between) if brokerage and between else None
    paper = (
        None if at is None else Work(corpus.paper_ids[at], corpus.titles[at], int(corpus.years[at]) or None)
    )
    return Broker(
        id=corpus.author_ids[place],
        name=corpus.author_names[place],
        home=corpus.domain_names[home] if home < len(corpus.domain_names) else None,
        papers=int(corpus.works.indptr[place + 1] - corpus.works.indptr[place]),
        diversity=None if np.isnan(diversity) else figure(diversity),
        brokerage=figure(brokerage),
        paper=paper,
    )


def figure(value: float) -> float:
    """Round to six decimals, so that the order of a sum does not show."""
    return round(float(value), 6)


def _flows(
    fields: Fields, kind: FlowKind, category: str | None, counts: FlowCounts, direction: FieldPair
) -> Iterator[Flow]:
    """Yield the total flow from one field to another, and then that of each year."""
    source, target = (fields.corpus.domain_names[place] for place in direction)
    observed, expected = (table[:, *direction].tolist() for table in counts)
    yearly = [row for row in zip(fields.years, observed, expected, strict=True) if row[0] and row[2]]
    rows = [(None, sum(observed), sum(expected)), *yearly]
    bounds = interval(np.array([seen for _, seen, _ in rows]), fields.dispersion[kind][direction])
    for (year, seen, by_chance), *ends in zip(rows, *bounds, strict=True):
        ratio = figure(seen / by_chance) if by_chance else None
        yield Flow(
            kind, source, target, category, year, figure(seen), figure(by_chance), ratio, *map(figure, ends)
        )
