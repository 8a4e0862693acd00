"""Brokerage: betweenness from one field to others, over the shortest paths that have two steps."""

import numpy as np
from scipy.sparse import csr_array

from interfield.models.arrays import Indices

PATHS_AT_ONCE = 2_000_000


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
