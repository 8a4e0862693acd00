"""Leaving a subject out: "influenza, but not in birds"."""

from collections.abc import Sequence

import numpy as np

from interfield.corpus.arrays import Floats, Mask
from interfield.models.encoder.encoder import unit
from interfield.search import settings
from interfield.search.engine import Search
from interfield.search.showing import Showing


def leave_out(search: Search, subjects: Sequence[str], needs: list[Showing]) -> tuple[list[Showing], Floats]:
    """Take the papers on some subjects out of those that show the needs, and return each author's focus.

    That is how free of the subjects their papers on the needs are, or all their papers if there is no need.
    It is 0 if half of those papers or more are on the subjects.
    """
    works = search.corpus.portfolios
    if not subjects:
        return needs, np.ones(works.shape[0])
    wanted = np.any([need.votes > 0 for need in needs], axis=0) if needs else np.ones(works.shape[1], bool)
    freedom = np.min([_freedom_from(search, subject, wanted) for subject in subjects], axis=0)
    papers, unwanted, free = (works @ (wanted * values) for values in (1.0, 1.0 * (freedom == 0), freedom))
    focus = np.where(papers > 0, free / np.maximum(papers, 1) * (2 * unwanted < papers), 1)
    return [need.weighted(freedom) for need in needs], focus


def _freedom_from(search: Search, subject: str, wanted: Mask) -> Floats:
    """Return how free each paper is of a subject, from 0 to 1.

    A paper that mentions the subject has none. Papers on ducks and hens need not say "birds", so those that
    do say it teach what it means among the wanted ones. The others are judged by how like these they are.
    """
    hits = search.find(subject)
    mentions = hits.phrase.holders | (hits.phrase.scores >= settings.MENTIONS)
    if hits.vector is None:
        return 1.0 - mentions
    space = search.meaning.space
    examples, others = np.flatnonzero(wanted & mentions), np.flatnonzero(wanted & ~mentions)
    if not len(examples) or not len(others):
        return 1.0 - (mentions | (hits.relevance >= settings.SHOWS))
    contrast = unit(space.units(examples).mean(axis=0) - space.units(others).mean(axis=0))
    likeness = space.cosines(contrast + settings.UNWANTED_NAME * hits.vector)
    unlike, like = np.quantile(likeness[others], 0.25), np.median(likeness[examples])
    return np.clip((like - likeness) / max(float(like - unlike), 1e-3), 0, 1) * ~mentions
