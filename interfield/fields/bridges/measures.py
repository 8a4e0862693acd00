"""Rao-Stirling diversity, brokerage, and the flows between fields against what chance would give.

diversity = Σᵢ Σⱼ pᵢ pⱼ dᵢⱼ        for the shares p of fields, and their distances d
brokerage = Σ 1/k                 over the pairs across fields that a broker joins, as one of k
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaincinv

from interfield.corpus.arrays import Floats, Indices, inverse, scale_rows, unit_rows

PATHS_AT_ONCE = 2_000_000


def proportions(counts: csr_array) -> csr_array:
    """Scale each row to a sum of 1. An empty row stays empty."""
    return scale_rows(counts, inverse(counts.sum(axis=1)))


def distances(shares: csr_array, words: csr_array) -> Floats:
    """Fields by fields: 1 − the cosine of their vocabularies.

    A stem weighs the number of the field's papers that use it, times ln(all papers / all that use it).
    """
    used = words.sign()
    idf = np.log(used.shape[0] / np.maximum(used.sum(axis=0), 1))
    vocabularies = unit_rows((shares.T @ used).multiply(idf).tocsr())
    apart = np.clip(1 - (vocabularies @ vocabularies.T).toarray(), 0, 1)
    np.fill_diagonal(apart, 0)
    return apart


def rao_stirling(mixtures: csr_array, apart: Floats) -> Floats:
    """Σᵢ Σⱼ pᵢ pⱼ dᵢⱼ, with p the proportions of each row. An empty row gets NaN."""
    p = proportions(mixtures)
    return np.where(p.sum(axis=1) > 0, (p @ csr_array(apart)).multiply(p).sum(axis=1), np.nan)


def brokerage(contacts: csr_array, ours: Indices, theirs: csr_array, direct: csr_array | None) -> csr_array:
    """Score people as brokers between one field and others. Return a matrix of brokers by fields.

    Take a person in ``ours`` and one in ``theirs``, with no tie in ``direct``. If k brokers know both, each
    gets 1/k. ``contacts`` is brokers by people, and ``theirs`` is people by fields, with one 1 in a row.

    Time grows with the number of such paths. Memory does not, since they are counted in batches, and all
    paths from one person are in the same batch.
    """
    partners = np.unique(theirs.tocoo().row)
    first, second = contacts[:, ours].T.tocsr(), contacts[:, partners]
    batches = np.cumsum(first.sign() @ np.diff(second.indptr)) // PATHS_AT_ONCE
    scores = csr_array((contacts.shape[0], theirs.shape[1]))
    for batch in np.split(np.arange(len(ours)), np.flatnonzero(np.diff(batches)) + 1):
        steps = first[batch].tocoo()
        paths = second[steps.col].tocoo()
        starts, brokers, ends = ours[batch][steps.row[paths.row]], steps.col[paths.row], partners[paths.col]
        if not len(starts):
            continue
        pairs = starts.astype(np.int64) * contacts.shape[1] + ends
        _, pair, brokers_of_pair = np.unique(pairs, return_inverse=True, return_counts=True)
        needed = 1 if direct is None else direct[starts, ends] == 0
        scores += csr_array((needed / brokers_of_pair[pair], (brokers, ends)), shape=contacts.shape) @ theirs
    return scores


class FlowCounts(NamedTuple):
    """Observed flows and those expected by chance, each as years by fields by fields."""

    observed: Floats
    expected: Floats


def coauthorship(teams: csr_array, homes: csr_array, years: list[Indices]) -> FlowCounts:
    """Count each year's pairs of co-authors, by their home fields. ``years`` has the papers of each year.

    By chance the year's 2m ends of ties are paired at random, so fields with a and b ends get ab / (2m − 1).
    """
    yearly = []
    for papers in years:
        ties = (teams[papers].T @ teams[papers]).sign()
        yearly.append((homes.T @ ties @ homes).toarray() - np.diag(ties.diagonal() @ homes))
    observed = np.array(yearly, float)
    ends = observed.sum(axis=2)
    return FlowCounts(observed, _expected(ends, ends, ends.sum(axis=1) - 1))


def citation(citations: csr_array, shares: csr_array, years: list[Indices]) -> FlowCounts:
    """Count each year's citations from field to field. Chance is that year's cited papers, shuffled."""
    observed = _cited(citations, shares, years)
    given, received = observed.sum(axis=2), observed.sum(axis=1)
    return FlowCounts(observed, _expected(given, received, given.sum(axis=1)))


def dispersion(ours: csr_array, theirs: csr_array) -> Floats:
    """Return, for each pair of fields, how much more their flow varies than a Poisson count would.

    One paper makes many pairs or citations at once: it adds w = ours[a] · theirs[b] to the flow from a to b.
    The dispersion is Σ w² / Σ w, and at least 1.
    """
    return np.maximum((ours.power(2).T @ theirs.power(2)).toarray() * inverse((ours.T @ theirs).toarray()), 1)


def interval(observed: Floats, cluster_size: float) -> tuple[Floats, Floats]:
    """Return the exact 95% interval of a Poisson count whose events come in clusters of ``cluster_size``."""
    clusters = observed / cluster_size
    return cluster_size * np.nan_to_num(gammaincinv(clusters, 0.025)), cluster_size * gammaincinv(
        clusters + 1, 0.975
    )


def by_category(
    labelled: Mapping[str, csr_array], shares: csr_array, years: list[Indices]
) -> dict[str, FlowCounts]:
    """Count the citation flows of each category. Chance shuffles the labels within each year."""
    observed = {name: _cited(labelled[name], shares, years) for name in sorted(labelled)}
    if not observed:
        return {}
    every = np.sum(list(observed.values()), axis=0)
    parts = every * inverse(every.sum(axis=(1, 2), keepdims=True))
    return {
        name: FlowCounts(own, parts * own.sum(axis=(1, 2), keepdims=True)) for name, own in observed.items()
    }


def _cited(citations: csr_array, shares: csr_array, years: list[Indices]) -> Floats:
    cited = citations @ shares
    return np.array([(shares[papers].T @ cited[papers]).toarray() for papers in years])


def _expected(rows: Floats, columns: Floats, totals: Floats) -> Floats:
    return np.einsum("ya,yb,y->yab", rows, columns, inverse(totals))
