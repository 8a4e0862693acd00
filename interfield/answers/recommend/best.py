"""The default method, ``best``: candidates are reordered by rankers trained on the corpus's own past."""

from collections.abc import Sequence

import numpy as np

from interfield.answers.recommend.parts import APART, direction
from interfield.answers.recommend.query import ResolvedQuery
from interfield.corpus.arrays import Floats, largest, up_to_one
from interfield.models.ranker import candidates
from interfield.models.ranker.context import Context
from interfield.models.ranker.rankers import Ranker
from interfield.models.walk.random_walk import Engine
from interfield.search.hits import Hits
from interfield.search.people import strengths
from interfield.text.folding import folded_words
from interfield.text.words import is_stop_word

_LEAST = 1e-6
"""Someone whose papers show the need is named even if nothing else speaks for them."""
_DISCOUNT = 0.2
"""Age and large teams count against a paper only mildly, so that one new paper does not outweigh five."""
_LEAST_TRUST = 0.25
"""Below this trust in the learned ranker, it is not run at all."""
_WORDS_OF_A_TERM, _WORDS_OF_AN_ABSTRACT = 4, 25
_PAPERS_READ = 200
"""How many of the best papers a text's wording is compared with."""


def best(context: Context, queries: Sequence[ResolvedQuery], engine: Engine) -> Floats:
    """Return a matrix of scores, queries by authors."""
    askers = sorted({query.author for query in queries if query.author is not None})
    walks = dict(zip(askers, candidates.walks_from(context, askers, engine), strict=True)) if askers else {}
    return np.array(
        [_scores(context, query, None if query.author is None else walks[query.author]) for query in queries]
    )


def _scores(context: Context, query: ResolvedQuery, walked: Floats | None) -> Floats:
    """Score every author. A text decides the order if there is one, and else the keywords or the asker do."""
    skill = None if query.shown is None else strengths(context.corpus, query.shown, _DISCOUNT)
    if query.parts:
        # Of two people who fit alike the nearer comes first. A tenfold walk adds one to the factor.
        near = 1 if walked is None else 1 + np.log10(1 + walked * len(walked))
        factor = near * query.eligible * (1 if skill is None else np.sqrt(skill))
        each = [_for_text(context, query, hits, factor) for hits in query.parts]
        return each[0] if len(each) == 1 else _in_turn(each, _weights(context, query))
    if query.author is not None and walked is not None:
        select = candidates.for_asker(context, query.author, query.papers, walked)
        scores = select(query.eligible).scores(context.rankers.people) * query.eligible
        # Nearness at most doubles a score, so that it never buries those who know the need best.
        return scores if skill is None else skill * (1 + up_to_one(scores) ** 0.25)
    assert skill is not None, "a query has an asker, a text or keywords"
    return skill


def _for_text(context: Context, query: ResolvedQuery, hits: Hits, factor: Floats) -> Floats:
    """Blend each author's expertise in a text with the learned ranker's score.

    The ranker learned from papers' own texts, so it counts as far as this text is worded like a paper.
    ``factor`` is what the asker's nearness and the keywords multiply each author's score by.
    """
    people, skill = np.flatnonzero(factor), strengths(context.corpus, hits.votes, _DISCOUNT)
    factor, scores = factor[people], np.zeros(len(skill))
    scores[people] = (skill[people] / (skill.max() or 1) + _LEAST) * np.sqrt(factor)
    trust = _trust(context, hits) * (len(query.parts) == 1)
    # It was trained within one field at a time.
    if (trust := min(2 * trust, 1) if query.asked.target else trust**2) >= _LEAST_TRUST:
        ranker = context.rankers.text if bool(context.space) == (hits.closeness is not None) else Ranker()
        shares = candidates.for_text(context, hits.stems, hits.closeness, query.eligible).scores(ranker)
        scores[people] = ((shares[people] + _LEAST * shares.max()) * factor) ** trust * scores[people] ** (
            1 - trust
        )
    return scores


def _trust(context: Context, hits: Hits) -> float:
    """How much a text is worded like a paper: 0 for a bare term, nearly 1 for a title or an abstract.

    A title has few stop words, and its neighbouring words are neighbours in the closest papers too.
    """
    if not len(hits.stems) or (hits.phrase.holders.any() and len(hits.stems) <= _WORDS_OF_A_TERM):
        return 0
    if hits.closeness is None:
        return 1
    words, wording = folded_words(hits.need), context.corpus.wording.take(largest(hits.votes, _PAPERS_READ))
    terse = (0.45 - sum(map(is_stop_word, words)) / len(words)) / 0.2
    idiomatic = wording.share_of_pairs(hits.stems) / 0.4
    worded = np.clip([terse, idiomatic], 0, 1).sum() / 1.5 * min(len(hits.stems) - 1, 3) / 3
    return float(np.clip(max(worded, min(len(hits.stems) / _WORDS_OF_AN_ABSTRACT, 0.75)), 0, 0.95))


def _weights(context: Context, query: ResolvedQuery) -> list[float]:
    """Weigh a text's parts. One within the asker's own field gets half as many places as one outside it."""
    own = np.bincount(query.papers, minlength=len(context.corpus.paper_ids)).astype(float)
    home = direction(context.space, own)
    return [0.5 if direction(context.space, part.votes) @ home > APART else 1 for part in query.parts]


def _in_turn(scores: list[Floats], weights: list[float]) -> Floats:
    """Interleave rankings: each person scores their best weight / rank. The earlier part wins a tie."""
    merged = np.zeros(len(scores[0]))
    for turn, (part, weight) in enumerate(zip(scores, weights, strict=True)):
        people = largest(part * (part > 10 * _LEAST), len(part))
        merged[people] = np.maximum(merged[people], weight / (np.arange(len(people)) + 1 + turn / 10))
    return merged
