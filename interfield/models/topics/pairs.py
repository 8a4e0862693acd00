"""The sources of words in stage two of CTL: single authors, and pairs of co-authors whose homes differ.

A *voice* is a source's counts over the topics of one home domain. A single author has one voice. A pair has
two, one for each author's home, since two domains share no topic. Pair p has the voices 2p and 2p + 1, and
the single authors' voices are numbered after all of those. The sampler stores a voice for each word, and so
handles authors and pairs alike.

Most voices occur in one paper only. To save memory they have no row of counts of their own: they borrow a
shared row, which is filled from that paper's words while the paper is sampled.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from interfield.limits import LARGEST_TEAM
from interfield.models.topics.model import Documents
from interfield.models.topics.sampling import Ints, Offsets, UnsignedIndices

Voices = NDArray[np.void]

VOICE = np.dtype(
    [
        ("speaker", np.uint32),  # the author whose home this voice covers
        ("partner", np.uint32),  # the pair's other voice; an author alone is their own
        ("home", np.uint32),
        ("first_topic", np.uint32),
        ("topics", np.uint32),  # how many its home has
        ("row", np.uint32),  # of its counts in the sampler
        ("borrows", np.uint32),  # 1 if that row is a shared one
        ("words", np.int32),  # c[voice], which the sampler keeps
    ]
)


class Pairs(NamedTuple):
    """Each pair once, and the pairs of each paper."""

    authors: Ints
    """The two authors of each pair, in a row."""
    starts: UnsignedIndices
    """Where each paper's pairs begin in ``of_papers``."""
    of_papers: UnsignedIndices
    """The indices of each paper's pairs, one paper after another."""


def cross_home_pairs(documents: Documents) -> Pairs:
    """Find the pairs. A team of more than ``LARGEST_TEAM`` has none, as it has no co-author edges."""
    teams, homes = documents.authors, documents.homes
    sizes = np.diff(teams.indptr)
    papers, keys = [np.empty(0, np.intp)], [np.empty(0, np.int64)]
    for size in np.unique(sizes[sizes <= LARGEST_TEAM]):
        alike = np.flatnonzero(sizes == size)
        members = teams.indices[teams.indptr[alike, None] + np.arange(size)].astype(np.int64)
        left, right = (members[:, places] for places in np.triu_indices(size, 1))
        crossing = homes[left] != homes[right]
        papers.append(np.repeat(alike, crossing.sum(axis=1)))
        keys.append(left[crossing] * len(homes) + right[crossing])

    paper = np.concatenate(papers)
    order = np.argsort(paper, kind="stable")
    distinct, firsts, pair = np.unique(np.concatenate(keys)[order], return_index=True, return_inverse=True)
    by_first = np.argsort(firsts)  # Numbered as they are met, a paper's pairs lie together in memory.
    return Pairs(
        authors=np.column_stack(np.divmod(distinct[by_first], len(homes))).astype(np.int32),
        starts=np.searchsorted(paper[order], np.arange(len(sizes) + 1)).astype(np.uint32),
        of_papers=np.argsort(by_first)[pair].astype(np.uint32),
    )


def voices_of(documents: Documents, pairs: Pairs, topic_starts: Offsets) -> Voices:
    """Return a ``VOICE`` record for each voice."""
    paired, teams = pairs.authors.size, documents.authors
    voices = np.zeros(paired + len(documents.homes), VOICE)
    every = np.arange(len(voices))
    voices["speaker"] = np.concatenate([pairs.authors.ravel(), np.arange(len(documents.homes))])
    voices["partner"] = every ^ (every < paired)
    voices["home"] = documents.homes[voices["speaker"]]
    voices["first_topic"] = topic_starts[voices["home"]]
    voices["topics"] = np.diff(topic_starts)[voices["home"]]

    # Each occurrence of a voice in a paper, and the shared row that it would borrow there.
    occurring = np.concatenate([2 * pairs.of_papers, 2 * pairs.of_papers + 1, paired + teams.indices])
    pair_indices, author_indices = _indices_within_groups(pairs.starts), _indices_within_groups(teams.indptr)
    shared_rows = np.concatenate([3 * pair_indices, 3 * pair_indices + 1, 3 * author_indices + 2])
    voices["row"][occurring] = shared_rows
    voices["borrows"] = np.bincount(occurring, minlength=len(voices)) <= 1
    owners = np.flatnonzero(voices["borrows"] == 0)
    voices["row"][owners] = shared_rows.max(initial=0) + 1 + np.arange(len(owners))
    return voices


def _indices_within_groups(starts: NDArray[np.integer]) -> Offsets:
    """Number the items of each group from 0. ``starts`` has where each begins, followed by the total."""
    return np.arange(starts[-1]) - np.repeat(starts[:-1], np.diff(starts))
