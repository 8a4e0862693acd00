"""The default method, ``best``: candidates are reordered by rankers trained on the corpus's own past."""

from collections.abc import Sequence

import numpy as np

from interfield.models.arrays import Floats
from interfield.models.corpus.expertise import expertise
from interfield.models.ranking import candidates
from interfield.models.ranking.context import Context
from interfield.models.ranking.query import ResolvedQuery
from interfield.models.walk.random_walk import Engine

_LEAST = 1e-6
"""Someone whose papers show the need is named even if nothing else speaks for them."""


def best(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """Return a matrix of scores, queries by authors."""
    askers = sorted({query.author for query in queries if query.author is not None})
    walks = dict(zip(askers, walks_from(context, askers, engine), strict=True)) if askers else {}
    return np.array(
        [_scores(context, query, None if query.author is None else walks[query.author]) for query in queries]
    )


def walks_from(context: Context, authors: Sequence[int], engine: Engine) -> Floats:
    """Return a row for each author: the scores of all authors under a walk that restarts there."""
    restarts = np.zeros(
        (len(context.corpus.author_ids) + len(context.topics.domains), len(authors)), np.float32
    )
    restarts[authors, np.arange(len(authors))] = 1
    return np.ascontiguousarray(engine(candidates.WALK, restarts).T, float)


def _scores(context: Context, query: ResolvedQuery, walked: Floats | None) -> Floats:
    """The problem ranks if there is one, and else the asker does. Expertise in the need multiplies either."""
    skill = None if query.shown is None else expertise(context.corpus, query.shown)
    if query.asked.text and query.problem is not None:
        scores = candidates.for_text(context, query.problem, query.eligible).scores(context.rankers.text)
        if skill is not None:
            scores = (scores + _LEAST * scores.max()) * np.sqrt(skill)
        # Of two people who fit alike the nearer comes first. A tenfold walk adds one to the factor.
        return scores if walked is None else scores * (1 + np.log10(1 + walked * len(walked)))
    if query.author is not None and walked is not None:
        select = candidates.for_asker(context, query.author, query.papers, walked)
        scores = select(query.eligible).scores(context.rankers.people)
        return scores if skill is None else np.sqrt(scores + _LEAST) * skill
    assert skill is not None, "a query has an asker, a text or keywords"
    return skill
