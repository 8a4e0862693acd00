"""A layout as a map of papers or of people, with the bridges between fields."""

from collections.abc import Iterable

import numpy as np

from interfield.corpus.arrays import Floats, Indices, incidence, inverse, largest, scale_rows
from interfield.corpus.contact import training_homes
from interfield.corpus.corpus import Corpus
from interfield.fields.discovery.layout import Layout
from interfield.schema.maps import Area, AreaBridge, Dots, Map, Mapped, Mark

_BRIDGES = 25
_JITTER = 0.004


def map_of(
    corpus: Corpus, layout: Layout, of: Mapped, marked: Iterable[int] = (), you: int | None = None
) -> Map:
    """``marked`` and ``you`` are the authors to label."""
    sizes = corpus.domains.sum(axis=0)
    by_size = np.argsort(-sizes, kind="stable")
    ranks = np.append(np.argsort(by_size), -1)
    # A paper in several fields is coloured as the largest of them.
    weighted = corpus.domains.multiply(len(sizes) - ranks[None, :-1]).tocsr()
    best = weighted.max(axis=1).toarray().astype(int) if len(sizes) else np.zeros(len(layout.areas), int)
    fields = np.where(best > 0, len(sizes) - best, -1)
    areas = []
    for area, name in enumerate(layout.names):
        places = layout.places[layout.areas == area]
        x, y = np.median(places, axis=0).astype(float).round(4).tolist()
        areas.append(Area(name, x, y, len(places)))
    people, names = _people(corpus, layout, ranks), [corpus.domain_names[field] for field in by_size]
    marks = [
        Mark(
            people.id[at],
            "You are here" if at == you else people.name[at],
            people.x[at],
            people.y[at],
            at == you,
        )
        for at in dict.fromkeys([you, *marked])
        if at is not None
    ]
    dots, among_them = (_papers(corpus, layout, fields), people) if of == "papers" else (people, None)
    return Map(of, names, areas, _bridges(corpus, layout, fields), dots, among_them, marks)


def _papers(corpus: Corpus, layout: Layout, fields: Indices) -> Dots:
    years = corpus.years.tolist()
    columns = (*_columns(layout.places), fields.tolist(), layout.areas.tolist(), years, years)
    return Dots(list(corpus.paper_ids), list(corpus.titles), *columns, [1] * len(years))


def _people(corpus: Corpus, layout: Layout, ranks: Indices) -> Dots:
    """Place each person at their most central paper, since the mean of all may lie where they have none."""
    works, counts = corpus.works.tocoo(), np.diff(corpus.works.indptr)
    means = corpus.works @ layout.places * inverse(counts)[:, None]
    far = np.linalg.norm(layout.places[works.col] - means[works.row], axis=1)
    central = works.col[np.lexsort((far, works.row))[corpus.works.indptr[:-1]]]
    places = layout.places[central] + np.random.default_rng(0).normal(0, _JITTER, means.shape)
    dated = np.where(corpus.years > 0, corpus.years, corpus.years.max())[corpus.works.indices]
    first = np.minimum(np.minimum.reduceat(dated, corpus.works.indptr[:-1]), corpus.last_years)
    homes, areas = ranks[training_homes(corpus)].tolist(), layout.areas[central].tolist()
    years = first.tolist(), corpus.last_years.tolist()
    return Dots(
        list(corpus.author_ids),
        list(corpus.author_names),
        *_columns(places),
        homes,
        areas,
        *years,
        counts.tolist(),
    )


def _bridges(corpus: Corpus, layout: Layout, fields: Indices) -> list[AreaBridge]:
    """List the pairs of areas, of different main fields, that have the most authors in common."""
    count = len(layout.names)
    main = np.array([np.bincount(fields[layout.areas == area] + 1).argmax() for area in range(count)])
    typical = (fields + 1 == main[layout.areas]) & (fields >= 0)  # A stray paper makes no bridge.
    writers = (
        corpus.works @ scale_rows(incidence(layout.areas[:, None].tolist(), count), 1.0 * typical)
    ).sign()
    both = np.triu((writers.T @ writers).toarray() * (main[:, None] != main))
    return [AreaBridge(*divmod(int(at), count), int(both.flat[at])) for at in largest(both.ravel(), _BRIDGES)]


def _columns(places: Floats) -> tuple[list[float], list[float]]:
    x, y = places.astype(float).clip(0, 1).round(4).T.tolist()
    return x, y
