"""The pruned, rounded weights that a topic model keeps, computed from the samplers' counts."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, triu, vstack

from interfield.models.topics.sampling import Ints, tally

DECIMALS = 4
LEAST_SHARE = 0.03
TOPICS_PER_AUTHOR = 8
TOPICS_PER_PAPER = 5
PARTNERS_PER_TOPIC = 5
ROWS_AT_ONCE = 50_000


def paper_topics(counts: csr_array) -> csr_array:
    """Turn counts of papers by topics into each paper's largest topic shares."""
    return _main_shares(counts, TOPICS_PER_PAPER)


def author_topics(counts: csr_array, teams: csr_array, about: csr_array) -> csr_array:
    """Turn counts of authors by topics into each author's largest topic shares, θ.

    In a very large team, some authors are never assigned a word. They get the topics of their papers.
    """
    wordless = diags_array((np.diff(counts.indptr) == 0).astype(np.float32))
    return _main_shares(counts + wordless @ teams.T @ about, TOPICS_PER_AUTHOR)


def collaboration_topics(shared: csr_array, domains: Ints, threshold: float) -> csr_array:
    """K by domains: whether P(z | s = 0) > ε among the pairs that join the topic's domain with that one."""
    cells = shared.tocoo()
    own, other = domains[cells.row].astype(np.int64), cells.col.astype(np.int64)
    unordered = np.minimum(own, other) * shared.shape[1] + np.maximum(own, other)
    _, pair = np.unique(unordered, return_inverse=True)
    return _where(shared, cells.data > threshold * np.bincount(pair, cells.data)[pair]).astype(bool)


def alignment(interests: csr_array, homes: Ints, pairs: Ints, domains: Ints, chosen: csr_array) -> csr_array:
    """Σ θ[v,z]·θ[v',z'] over the pairs, with each θ taken over its author's home, on collaboration topics.

    A topic keeps its strongest partners in each other domain, so a large domain cannot crowd out the rest.
    """
    cells = interests.tocoo()
    at_home = _shares(_where(interests, domains[cells.col] == homes[cells.row]))
    together = (at_home.T @ _coauthors(pairs, len(homes)) @ at_home).tocsr()
    if together.nnz == 0:
        return together
    cells = together.tocoo()
    both_chosen = chosen[cells.row, domains[cells.col]] & chosen[cells.col, domains[cells.row]]
    together = _where(together, both_chosen)
    cells = together.tocoo()
    topic_and_domain = cells.row.astype(np.int64) * chosen.shape[1] + domains[cells.col]
    strongest = _where(together, _ranks(together, topic_and_domain) < PARTNERS_PER_TOPIC)
    return _rounded(triu(strongest.maximum(strongest.T), format="csr"))


def reach(home_interests: csr_array, homes: Ints, pairs: Ints, domain_count: int) -> csr_array:
    """Σ θ[v,z] over the pairs (v, v'), by the home of v': the row term of the paper's Eq. 2."""
    lives_in = tally(np.arange(len(homes)), homes, (len(homes), domain_count))
    return _rounded((home_interests.T @ (_coauthors(pairs, len(homes)) @ lives_in)).tocsr())


def _coauthors(pairs: Ints, author_count: int) -> csr_array:
    return tally(pairs.ravel(), pairs[:, ::-1].ravel(), (author_count, author_count))


def _main_shares(counts: csr_array, most: int) -> csr_array:
    """Turn rows of counts into shares, and keep each row's ``most`` largest.

    Shares below ``LEAST_SHARE`` are dropped, except for a row's largest.
    """
    blocks = []
    for first in range(0, max(counts.shape[0], 1), ROWS_AT_ONCE):
        shares = _shares(counts[first : first + ROWS_AT_ONCE])
        ranks = _ranks(shares, shares.tocoo().row)
        blocks.append(_where(shares, (ranks == 0) | ((ranks < most) & (shares.data >= LEAST_SHARE))))
    return _rounded(vstack(blocks, format="csr"))


def _shares(counts: csr_array) -> csr_array:
    shares = counts.astype(np.float64)
    shares.data /= np.repeat(shares.sum(axis=1), np.diff(shares.indptr))
    return shares


def _ranks(matrix: csr_array, groups: NDArray[np.integer]) -> NDArray[np.intp]:
    """The place of each stored value in its group, from 0 for the largest. The lower column wins a tie."""
    order = np.lexsort((matrix.indices, -matrix.data, groups))
    ranks = np.empty(matrix.nnz, np.intp)
    ranks[order] = np.arange(matrix.nnz) - np.searchsorted(groups[order], groups[order])
    return ranks


def _where(matrix: csr_array, keep: NDArray[np.bool_]) -> csr_array:
    """Return the matrix with only those stored values for which ``keep`` is true."""
    starts = np.concatenate([[0], np.cumsum(keep)])[matrix.indptr].astype(matrix.indptr.dtype)
    return csr_array((matrix.data[keep], matrix.indices[keep], starts), shape=matrix.shape)


def _rounded(matrix: csr_array) -> csr_array:
    rounded = matrix.astype(np.float64)
    rounded.data = rounded.data.round(DECIMALS)
    rounded.eliminate_zeros()
    rounded.sort_indices()
    return rounded
