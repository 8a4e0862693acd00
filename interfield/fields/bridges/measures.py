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
    """Each row with a sum of 1, unless it is empty."""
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
    """Brokers by fields: each pair of one of ours and one of theirs gives 1/k to each of its k brokers.

    ``contacts`` is brokers by people. ``theirs`` is people by fields, with a single 1 for each who counts.
    A pair that has a tie in ``direct`` needs no broker. The work grows with the number of paths, and the
    memory does not: all paths from one person fall in one batch, so a batch knows its own k.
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
        _, pair, rivals = np.unique(pairs, return_inverse=True, return_counts=True)
        needed = 1 if direct is None else direct[starts, ends] == 0
        scores += csr_array((needed / rivals[pair], (brokers, ends)), shape=contacts.shape) @ theirs
    return scores


class Counts(NamedTuple):
    """Observed flows and those expected by chance, each as years by fields by fields."""

    observed: Floats
    expected: Floats


def coauthorship(teams: csr_array, homes: csr_array, years: list[Indices]) -> Counts:
    """The pairs of people who wrote together in each year, by their homes. ``years`` lists each one's papers.

    By chance the year's 2m ends of ties are paired at random, so fields with a and b ends get ab / (2m − 1).
    """
    yearly = []
    for papers in years:
        ties = (teams[papers].T @ teams[papers]).sign()
        yearly.append((homes.T @ ties @ homes).toarray() - np.diag(ties.diagonal() @ homes))
    observed = np.array(yearly, float)
    ends = observed.sum(axis=2)
    return Counts(observed, _crossed(ends, ends, ends.sum(axis=1) - 1))


def citation(citations: csr_array, shares: csr_array, years: list[Indices]) -> Counts:
    """Citing fields by cited fields, by the citing year. By chance the year's cited papers are shuffled."""
    observed = _cited(citations, shares, years)
    given, received = observed.sum(axis=2), observed.sum(axis=1)
    return Counts(observed, _crossed(given, received, given.sum(axis=1)))


def lumpiness(ours: csr_array, theirs: csr_array) -> Floats:
    """Fields by fields: how much of a flow comes at once, since one paper makes many pairs or citations.

    A paper adds ours[a] · theirs[b] to the flow. This is Σ w² / Σ w, by which the flow varies more than a
    Poisson count does.
    """
    return np.maximum((ours.power(2).T @ theirs.power(2)).toarray() * inverse((ours.T @ theirs).toarray()), 1)


def interval(observed: Floats, lump: float) -> tuple[Floats, Floats]:
    """The exact 95% interval of a Poisson count of lumps."""
    lumps = observed / lump
    return lump * np.nan_to_num(gammaincinv(lumps, 0.025)), lump * gammaincinv(lumps + 1, 0.975)


def by_category(
    labelled: Mapping[str, csr_array], shares: csr_array, years: list[Indices]
) -> dict[str, Counts]:
    """Count the citation flows of each category. Chance shuffles the labels within each year."""
    observed = {name: _cited(labelled[name], shares, years) for name in sorted(labelled)}
    if not observed:
        return {}
    every = np.sum(list(observed.values()), axis=0)
    parts = every * inverse(every.sum(axis=(1, 2), keepdims=True))
    return {name: Counts(own, parts * own.sum(axis=(1, 2), keepdims=True)) for name, own in observed.items()}


def _cited(citations: csr_array, shares: csr_array, years: list[Indices]) -> Floats:
    cited = citations @ shares
    return np.array([(shares[papers].T @ cited[papers]).toarray() for papers in years])


def _crossed(rows: Floats, columns: Floats, totals: Floats) -> Floats:
    return np.einsum("ya,yb,y->yab", rows, columns, inverse(totals))
