"""The features of each candidate that the rankers weigh. The first word of a name is its group.

Stored rankers weigh features by name. So a feature may be added, but one that exists keeps its meaning.
"""

import numpy as np

from interfield.corpus.arrays import (
    Floats,
    Indices,
    Mask,
    cells,
    inverse,
    largest,
    products_of_rows,
    row,
    sum_of_rows,
)
from interfield.models.ranker.context import Context

Features = dict[str, Floats]

_NEAREST_PAPERS = 30
_PAPERS_READ = 200
_SHARPNESS = 0.25


class Pool:
    """The candidates' papers in one array, for reducing a value per paper to a sum or maximum per person."""

    def __init__(self, context: Context, people: Indices) -> None:
        places, self.papers, _ = cells(context.corpus.works, people)
        self.people, self.writers = people, people[places]
        self._starts = np.searchsorted(places, np.arange(len(people)))

    def total(self, values: Floats | Mask) -> Floats:
        return np.add.reduceat(np.asarray(values, float), self._starts)

    def most(self, values: Floats | Indices | Mask) -> Floats:
        return np.maximum.reduceat(np.asarray(values, float), self._starts)


def of_asker(context: Context, people: Indices, author: int, walked: Floats, similarity: Floats) -> Features:
    """Return the features for an asker, given their walk's scores and each paper's similarity to them."""
    corpus, statistics, pool = context.corpus, context.statistics, Pool(context, people)
    own = row(corpus.works, author)
    return {
        "walk": _log(walked[people], 1e-7),
        "walk for their output": _log(walked[people] / statistics.output[people], 1e-7),
        **_together(context, pool, author),
        **_neighbours(context, pool, author),
        **_text(context, pool, similarity),
        **_venues_and_citations(context, pool, own, statistics.recent[own] / statistics.output[author]),
        **(_meaning(context, pool, _like_asker(context, pool, own)) if context.space else {}),
    }


def of_text(
    context: Context,
    people: Indices,
    stems: Indices,
    similarity: Floats,
    closeness: Floats | None,
    votes: Floats,
) -> Features:
    """Return the features for a text, given how like it each paper is and each author's sum of votes."""
    statistics, pool = context.statistics, Pool(context, people)
    alike = similarity if closeness is None else both(similarity, closeness)
    nearest = largest(alike * statistics.lasting, _NEAREST_PAPERS)
    voices = np.sqrt(votes / votes.max())
    around = products_of_rows(statistics.ties, people, voices)
    theta = context.inference.topics_of(stems)
    return {
        **_activity(context, pool),
        **_text(context, pool, similarity),
        **_wording(context, pool, stems, similarity),
        **_venues_and_citations(context, pool, nearest, alike[nearest] ** 2 / (alike[nearest] ** 2).sum()),
        **({} if closeness is None else _meaning(context, pool, closeness[pool.papers])),
        **({} if closeness is None else _both(context, pool, alike)),
        "neighbours votes": _log(around * inverse(statistics.strengths[people]), 0.03),
        "neighbours team": _log(around * voices[people], 0.01),
        "topics": _log(context.topics.interests[people].sqrt() @ np.sqrt(theta), 0.03),
        "topics recent": _log(
            pool.total((context.topics.about @ theta * statistics.recent)[pool.papers]), 1e-3
        ),
    }


def both(similarity: Floats, closeness: Floats) -> Floats:
    """How like a text each paper is by its words and its meaning together, from 0 to 1."""
    near = np.maximum(closeness / max(closeness.max(), 1e-9), 0)
    return (similarity / max(similarity.max(), 1e-9) + near * near) / 2


def _both(context: Context, pool: Pool, alike: Floats) -> Features:
    statistics, papers = context.statistics, pool.papers
    votes = alike[papers] ** 3
    return {
        "meaning and words": _log(pool.total(votes * statistics.recent[papers]), 1e-3),
        "meaning and words, new": _log(pool.total(votes * statistics.newest[papers]), 1e-3),
        "meaning and words, sharp": _log(pool.total(votes * votes * statistics.lasting[papers]), 1e-4),
    }


def _like_asker(context: Context, pool: Pool, own: Indices) -> Floats:
    space = context.space
    return space.closeness(
        context.statistics.recent[own] @ (space.units(own) - space.centre / 2), pool.papers
    )


def _meaning(context: Context, pool: Pool, closeness: Floats) -> Features:
    """``closeness`` has a value for each of the pool's papers."""
    statistics, papers = context.statistics, pool.papers
    below = closeness - closeness.max()
    recent, votes = statistics.recent[papers], np.exp(below / _SHARPNESS)
    return {
        "meaning votes": _log(pool.total(votes * recent), 1e-4),
        "meaning sharp votes": _log(pool.total(votes * votes * statistics.lasting[papers]), 1e-5),
        "meaning nearest": pool.most(below),
        "meaning mean": pool.total(below * recent) / pool.total(recent),
        "meaning best": np.full(len(pool.people), closeness.max()),
    }


def _wording(context: Context, pool: Pool, stems: Indices, similarity: Floats) -> Features:
    corpus, statistics, vector = context.corpus, context.statistics, context.tfidf.vector(stems)
    held = corpus.works[pool.people] @ context.tfidf.index[vector.indices].T
    near, pairs = largest(similarity, _PAPERS_READ), np.zeros(len(similarity))
    pairs[near] = corpus.wording.take(near).pairs_shared(stems, context.tfidf.idf)
    return {
        "text covered": _log(held.sign() @ vector.data**2, 0.03),
        "text held": _log(held.sqrt() @ vector.data, 0.03),
        "text best": np.full(len(pool.people), np.log(max(similarity.max(), 0.01))),
        "text length": np.full(len(pool.people), np.log(max(vector.nnz, 1))),
        "text pairs": np.log1p(pool.total((pairs * similarity * statistics.recent)[pool.papers])),
        "text most pairs": np.log1p(pool.most((pairs * statistics.lasting)[pool.papers])),
    }


def _together(context: Context, pool: Pool, author: int) -> Features:
    corpus, statistics, papers = context.corpus, context.statistics, pool.papers
    joint = np.isin(papers, row(corpus.works, author))
    weights = joint * statistics.recent[papers]
    recent, latest = pool.total(weights), pool.most(weights)
    first, last = corpus.ends[papers].T
    ends = ((first == author) & (last == pool.writers)) | ((last == author) & (first == pool.writers))
    return {
        "together": pool.most(joint),
        "together papers": np.log1p(pool.total(joint)),
        "together lately": _log(pool.total(joint * statistics.newest[papers]), 0.02),
        "together closely": _log(pool.total(weights * statistics.closeness[papers]), 0.02),
        "together last": latest,
        "together span": _log(latest * pool.most(joint / statistics.recent[papers]), 1),
        "together of theirs": np.sqrt(recent / statistics.output[pool.people]),
        "together of asker's": np.sqrt(recent / statistics.output[author]),
        "together as first and last": np.log1p(pool.total(weights * ends)),
        "together led": np.log1p(pool.total(weights * (last == pool.writers))),
    }


def _neighbours(context: Context, pool: Pool, author: int) -> Features:
    statistics = context.statistics
    _, coauthors, weights = cells(statistics.ties, np.array([author]))
    own = np.zeros(len(statistics.strengths))
    own[coauthors] = weights
    places, others, theirs = cells(statistics.ties, pool.people)
    shared = np.flatnonzero(own[others])
    places, others, both = places[shared], others[shared], theirs[shared] * own[others[shared]]

    def total(values: Floats | None) -> Floats:
        return np.bincount(places, values, len(pool.people)).astype(float)

    return {
        "neighbours": np.log1p(total(None)),
        "neighbours step": _log(total(both / statistics.strengths[others]) / max(weights.sum(), 1e-9), 1e-3),
        "neighbours recent": _log(total(np.sqrt(both)), 0.03),
    }


def _activity(context: Context, pool: Pool) -> Features:
    corpus, statistics, papers = context.corpus, context.statistics, pool.papers
    recent, output = statistics.recent[papers], statistics.output[pool.people]
    first, last = (corpus.ends[papers] == pool.writers[:, None]).T
    return {
        "activity lately": _log(pool.total(statistics.newest[papers]), 0.02),
        "activity recent": _log(output, 0.02),
        "activity papers": np.log(pool.total(np.ones(len(papers)))),
        "activity silence": np.log1p(-pool.most(-corpus.ages[papers])),
        "activity career": np.log1p(pool.most(corpus.ages[papers])),
        "activity co-authors": np.log1p(statistics.degrees[pool.people]),
        "activity team size": np.log(pool.total(recent * corpus.team_sizes[papers]) / output),
        "activity first": pool.total(recent * first) / output,
        "activity last": pool.total(recent * last) / output,
        "citations received": np.log1p(pool.total(statistics.times_cited[papers])),
    }


def _text(context: Context, pool: Pool, similarity: Floats) -> Features:
    statistics, papers = context.statistics, pool.papers
    alike = similarity[papers] / max(similarity.max(), 1e-9)
    recent, cubed = statistics.recent[papers], alike**3
    return {
        "text votes": _log(pool.total(cubed * recent), 1e-4),
        "text new votes": _log(pool.total(cubed * statistics.newest[papers]), 1e-4),
        "text shared votes": _log(
            pool.total(cubed * statistics.lasting[papers] / context.corpus.team_sizes[papers]), 1e-4
        ),
        "text first votes": _log(
            pool.total(cubed * recent * (context.corpus.ends[papers, 0] == pool.writers)), 1e-2
        ),
        "text nearest": pool.most(alike),
        "text nearest recent": pool.most(alike * statistics.lasting[papers]),
        "text mean": _log(pool.total(alike * recent) / pool.total(recent), 0.01),
        "text sum": _log(pool.total(alike * recent), 0.01),
    }


def _venues_and_citations(context: Context, pool: Pool, papers: Indices, weights: Floats) -> Features:
    """How near each candidate is to some weighted papers: in venues, in domains and by citations."""
    corpus, statistics = context.corpus, context.statistics
    recent, output = statistics.recent[pool.papers], statistics.output[pool.people]
    venues = np.bincount(corpus.venues[papers] + 1, weights, len(corpus.venue_names) + 1)
    venues[0] = 0
    at_venues = pool.total(venues[corpus.venues[pool.papers] + 1] * recent)
    domains = products_of_rows(corpus.domains, pool.papers, sum_of_rows(corpus.domains, papers, weights))
    cited = sum_of_rows(corpus.citations, papers, weights)
    citing = sum_of_rows(statistics.citers, papers, weights)
    in_common = products_of_rows(corpus.citations, pool.papers, cited / (1 + statistics.times_cited))
    return {
        "venues": _log(at_venues, 0.01),
        "venues share": np.sqrt(at_venues / output),
        "venues domain share": np.sqrt(pool.total(domains * recent) / output),
        "citations to them": _log(pool.total(cited[pool.papers]), 0.03),
        "citations from them": _log(pool.total(citing[pool.papers] * recent), 0.01),
        "citations in common": _log(pool.total(in_common * recent), 0.003),
    }


def _log(values: Floats, floor: float) -> Floats:
    return np.log(values + floor)
