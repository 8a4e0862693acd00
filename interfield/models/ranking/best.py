"""``best``: a ranker that was trained on the corpus's own past, for each part of a query."""

from collections.abc import Sequence

import numpy as np

from interfield.models.arrays import Floats
from interfield.models.corpus.expertise import expertise
from interfield.models.ranking import candidates
from interfield.models.ranking.context import Basis
from interfield.models.ranking.query import Ask
from interfield.models.walk.random_walk import Engine

_LEAST = 1e-6
"""Someone whose papers show the need is named even if nothing else speaks for them."""


def best(basis: Basis, asks: Sequence[Ask], engine: Engine) -> Floats:
    askers = sorted({ask.author for ask in asks if ask.author is not None})
    walks = dict(zip(askers, walks_from(basis, askers, engine), strict=True)) if askers else {}
    return np.array([_scores(basis, ask, None if ask.author is None else walks[ask.author]) for ask in asks])


def walks_from(basis: Basis, authors: Sequence[int], engine: Engine) -> Floats:
    restarts = np.zeros((len(basis.corpus.author_ids) + len(basis.topics.domains), len(authors)), np.float32)
    restarts[authors, np.arange(len(authors))] = 1
    return np.ascontiguousarray(engine(candidates.WALK, restarts).T, float)


def _scores(basis: Basis, ask: Ask, walked: Floats | None) -> Floats:
    """The problem ranks if there is one, and else the asker does. Expertise in the need multiplies either."""
    skill = None if ask.shown is None else expertise(basis.corpus, ask.shown)
    if ask.query.text and ask.problem is not None:
        scores = candidates.for_text(basis, ask.problem, ask.eligible).scores(basis.rankers.text)
        if skill is not None:
            scores = (scores + _LEAST * scores.max()) * np.sqrt(skill)
        # Of two people who fit alike the nearer comes first. A tenfold walk adds one to the factor.
        return scores if walked is None else scores * (1 + np.log10(1 + walked * len(walked)))
    if ask.author is not None and walked is not None:
        slate_among = candidates.for_asker(basis, ask.author, ask.papers, walked)
        scores = slate_among(ask.eligible).scores(basis.rankers.people)
        return scores if skill is None else np.sqrt(scores + _LEAST) * skill
    assert skill is not None, "a query has an asker, a text or keywords"
    return skill
