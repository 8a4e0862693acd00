"""The default method, ``best``: candidates are reordered by rankers trained on the corpus's own past."""

from collections.abc import Sequence

import numpy as np

from interfield.answers.recommend.common_ground import CommonGround
from interfield.answers.recommend.query import ResolvedQuery
from interfield.corpus.arrays import Floats, largest, up_to_one
from interfield.models.ranker import candidates
from interfield.models.ranker.context import Context
from interfield.models.ranker.rankers import Ranker
from interfield.models.walk.random_walk import Engine
from interfield.search import settings
from interfield.search.hits import Hits
from interfield.search.people import strengths
from interfield.text.folding import folded_words
from interfield.text.words import is_stop_word

_LEAST = 1e-6
"""Someone whose papers show the need is named even if nothing else speaks for them."""
_LEAST_TRUST = 0.25
"""Below this trust in the learned ranker, it is not run at all."""
_WORDS_OF_A_TERM, _WORDS_OF_AN_ABSTRACT = 4, 25
"""A text of so few words may be a bare term, and one of so many is surely worded like a paper."""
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
    """Score every author. The needs decide the order if there are any, and else the asker does."""
    if not query.needs:
        assert query.author is not None, "a query has an asker or a need"
        assert walked is not None
        select = candidates.for_asker(context, query.author, query.papers, walked)
        scores = select(query.eligible).scores(context.rankers.people) * query.eligible * query.focus
        return scores if query.asked.target else _by_common_ground(context, query, scores)
    # Of two people who fit alike the nearer comes first. A tenfold walk adds one to the factor.
    near = (1 if walked is None else 1 + np.log10(1 + walked * len(walked))) * query.eligible
    scores = _expertise(context, query) * np.sqrt(near)
    # The ranker learned who wrote a paper within one field. So it counts as far as that is what is asked.
    is_one_text = len(query.needs) == 1 and query.request.is_whole and not query.request.reading.without
    if is_one_text and query.asked.target:
        hits = query.needs[0].shown.hits
        if (trust := min(2 * _trust(context, hits), 1)) >= _LEAST_TRUST:
            return (_likely_authors(context, query, hits) * near) ** trust * scores ** (1 - trust)
    if len(query.needs) == 1:
        return scores * (1 + query.met)
    return (query.met + up_to_one(scores)) * (scores > 0)


def _by_common_ground(context: Context, query: ResolvedQuery, scores: Floats) -> Floats:
    """Share out anew the scores of strangers whose fields have not met the asker's.

    The few papers that join such fields say nothing of whom to work with, and would lead every asker to the
    same people. What the two have written in their own fields does.
    """
    corpus = context.corpus
    homes = corpus.homes[[query.author]].indices
    has_met = corpus.homes @ (context.unmet[homes] < 0).any(axis=0) > 0
    strangers = query.eligible & ~has_met & ~query.coauthors & (np.diff(corpus.homes.indptr) > 0)
    if not len(homes) or not strangers.any():
        return scores
    people = np.flatnonzero(strangers)
    abroad = (corpus.teams @ strangers > 0) & (corpus.domains[:, homes].sum(axis=1) == 0)
    common = CommonGround(context, query.search.similarity, query.papers, abroad).scores() * query.focus
    order = people[np.lexsort((scores[people], common[people]))]
    scores[order] = np.sort(scores[people])
    return scores


def _expertise(context: Context, query: ResolvedQuery) -> Floats:
    """Each author's strength on the needs. Work on the asker's own problem adds a little."""
    corpus, needs = context.corpus, [need.shown for need in query.needs]
    each = [up_to_one(strengths(corpus, need.votes, settings.DISCOUNT)) for need in needs]
    if len(needs) == 1:
        scores = each[0] + _LEAST
    else:
        # In a geometric mean the weakest need counts most. So whoever lacks one counts by coming near.
        near = (np.minimum(corpus.portfolios @ need.nearness, 1) for need in needs)
        each = [np.where(*one) for one in zip((need.met for need in query.needs), each, near, strict=True)]
        at_once = up_to_one(
            strengths(corpus, np.min([need.votes for need in needs], axis=0), settings.DISCOUNT)
        )
        scores = np.prod(
            np.add([*each, at_once + settings.IN_SEPARATE_PAPERS], settings.LACKING), axis=0
        ) ** (1 / (len(needs) + 1))
    if problem := query.request.problem:
        scores *= (
            1
            + settings.OWN_PROBLEM
            * up_to_one(strengths(context.corpus, problem.votes, settings.DISCOUNT)) ** 0.5
        )
    return scores * query.focus**settings.FOCUS


def _likely_authors(context: Context, query: ResolvedQuery, hits: Hits) -> Floats:
    """The learned ranker's score. It learned from papers' own texts, and suits a text that is worded so.

    It knows no stated interests, so whoever has the best-fitting one gains as much as its first person has.
    """
    ranker = context.rankers.text if bool(context.space) == (hits.closeness is not None) else Ranker()
    shares = candidates.for_text(context, hits.stems, hits.closeness, query.eligible).scores(ranker)
    stated = strengths(context.corpus, hits.votes * context.corpus.is_stated).clip(max=1)
    return shares + (_LEAST + stated) * shares.max()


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
