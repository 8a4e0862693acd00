"""The pairs of co-authors whose homes differ, and who may be the source of a word in their papers.

The two homes of a pair share no topic, so its counts split into two *voices*, each of which speaks for one
author in the topics of one home. Pair p has the voices 2p and 2p + 1. After the pairs' voices comes one for
each author alone. The sampler stores a word's voice, and so handles authors and pairs alike.

Most voices are heard in one paper only. Their counts follow from that paper's words, so they have no row of
their own, and borrow one while it is sampled.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from interfield.limits import LARGEST_TEAM
from interfield.models.topics.model import Documents
from interfield.models.topics.sampling import Ints, Offsets, Places

Voices = NDArray[np.void]

VOICE = np.dtype(
    [
        ("speaker", np.uint32),
        ("partner", np.uint32),  # the pair's other voice; an author alone is their own
        ("home", np.uint32),
        ("first_topic", np.uint32),
        ("topics", np.uint32),
        ("row", np.uint32),
        ("borrows", np.uint32),
        ("words", np.int32),  # c[voice], which the sampler keeps
    ]
)


class Pairs(NamedTuple):
    """Each pair once, and the pairs of each paper."""

    authors: Ints
    """Pairs by 2."""
    starts: Places
    """Where each paper's pairs begin in ``of_papers``."""
    of_papers: Places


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
    paired, teams = pairs.authors.size, documents.authors
    voices = np.zeros(paired + len(documents.homes), VOICE)
    every = np.arange(len(voices))
    voices["speaker"] = np.concatenate([pairs.authors.ravel(), np.arange(len(documents.homes))])
    voices["partner"] = every ^ (every < paired)
    voices["home"] = documents.homes[voices["speaker"]]
    voices["first_topic"] = topic_starts[voices["home"]]
    voices["topics"] = np.diff(topic_starts)[voices["home"]]

    # Each time that a voice may be heard, and its seat among the voices of that paper.
    heard = np.concatenate([2 * pairs.of_papers, 2 * pairs.of_papers + 1, paired + teams.indices])
    seat_pairs, seat_alone = _seats(pairs.starts), _seats(teams.indptr)
    seats = np.concatenate([3 * seat_pairs, 3 * seat_pairs + 1, 3 * seat_alone + 2])
    voices["row"][heard] = seats
    voices["borrows"] = np.bincount(heard, minlength=len(voices)) <= 1
    owners = np.flatnonzero(voices["borrows"] == 0)
    voices["row"][owners] = seats.max(initial=0) + 1 + np.arange(len(owners))
    return voices


def _seats(starts: NDArray[np.integer]) -> Offsets:
    """0, 1, 2 and so on, from each start."""
    return np.arange(starts[-1]) - np.repeat(starts[:-1], np.diff(starts))
