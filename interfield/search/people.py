"""From papers to people: how strong each person is on a need, and which of their papers show it."""

from collections.abc import Sequence

import numpy as np

from interfield.corpus.arrays import Floats, Indices, largest, rounded, row
from interfield.corpus.corpus import Corpus
from interfield.corpus.versions import once_each
from interfield.search import settings


def freshness(corpus: Corpus, papers: Indices) -> Floats:
    """Return a weight for each of some papers: 1 for the newest, and less with age."""
    return np.exp(-corpus.ages[papers] / settings.MEMORY)


def strengths(corpus: Corpus, scores: Floats, discount: float = 1) -> Floats:
    """Sum the papers' scores for each author, each times freshness / √(team size).

    That factor is raised to the power ``discount``, so that age and large teams can count for less. A stated
    interest counts as several papers.
    """
    papers = np.flatnonzero(scores)
    worth = freshness(corpus, papers) / np.maximum(corpus.team_sizes[papers], 1) ** 0.5
    weights = np.where(corpus.is_stated[papers], settings.STATED_PAPERS, 1)
    return (scores[papers] * weights * worth**discount) @ corpus.credits[papers]


def best_papers(
    corpus: Corpus, scores: Floats, person: int, most: int, cited: Sequence[int] = ()
) -> list[int]:
    """Return the papers to cite for a person: the best and, of those that are about as good, the newest.

    No title comes twice, nor one that is ``cited`` already.
    """
    papers = row(corpus.works, person)
    worth = rounded(scores[papers] * freshness(corpus, papers) ** settings.AGE_IN_CITING)
    return once_each(corpus.titles, papers[largest(worth, 5 * most)], cited)[:most]


def best_interest(corpus: Corpus, scores: Floats, person: int) -> int | None:
    """Return the one of a person's stated interests that has the highest score, if any has one."""
    interests = corpus.interests_of(person)
    return next(iter(interests[largest(scores[interests], 1)].tolist()), None)
