"""What ``best`` knows of each candidate. A feature's name begins with the part that it belongs to.

Stored rankers weigh features by name. So a feature may be added, but one that exists keeps its meaning.
"""

import numpy as np

from interfield.models.arrays import Floats, Indices, Mask, inverse, largest, row
from interfield.models.ranking.context import Basis

Features = dict[str, Floats]

_NEAREST_PAPERS = 30
_PAPERS_READ = 200


class Pool:
    """Some candidates and their papers, side by side. A quantity of papers is summed up for each person."""

    def __init__(self, basis: Basis, people: Indices) -> None:
        works = basis.corpus.works[people]
        self.people, self.papers, self._starts = people, works.indices, works.indptr[:-1]
        self.writers = np.repeat(people, np.diff(works.indptr))

    def total(self, values: Floats | Mask) -> Floats:
        return np.add.reduceat(values.astype(float), self._starts)

    def most(self, values: Floats | Mask) -> Floats:
        return np.maximum.reduceat(values.astype(float), self._starts)


def of_asker(basis: Basis, people: Indices, author: int, walked: Floats, likeness: Floats) -> Features:
    """``walked`` is the asker's walk, and ``likeness`` that of each paper to their work."""
    corpus, traits, pool = basis.corpus, basis.traits, Pool(basis, people)
    own = row(corpus.works, author)
    return {
        "walk": _log(walked[people], 1e-7),
        "walk for their output": _log(walked[people] / traits.output[people], 1e-7),
        **_together(basis, pool, author),
        **_neighbours(basis, pool, author),
        **_text(basis, pool, likeness),
        **_circles(basis, pool, own, traits.recent[own] / traits.output[author]),
    }


def of_text(basis: Basis, people: Indices, stems: Indices, likeness: Floats, votes: Floats) -> Features:
    """``likeness`` is that of each paper to the text, and ``votes`` is their sum for each author."""
    traits, pool = basis.traits, Pool(basis, people)
    nearest = largest(likeness * traits.lasting, _NEAREST_PAPERS)
    voices = np.sqrt(votes / votes.max())
    around = traits.ties[people] @ voices
    theta = basis.inference.topics_of(stems)
    return {
        **_activity(basis, pool),
        **_text(basis, pool, likeness),
        **_wording(basis, pool, stems, likeness),
        **_circles(basis, pool, nearest, likeness[nearest] ** 2 / (likeness[nearest] ** 2).sum()),
        "neighbours votes": _log(around * inverse(traits.strengths[people]), 0.03),
        "neighbours team": _log(around * voices[people], 0.01),
        "topics": _log(basis.topics.interests[people].sqrt() @ np.sqrt(theta), 0.03),
        "topics recent": _log(pool.total((basis.topics.about @ theta * traits.recent)[pool.papers]), 1e-3),
    }


def _wording(basis: Basis, pool: Pool, stems: Indices, likeness: Floats) -> Features:
    corpus, traits, vector = basis.corpus, basis.traits, basis.space.vector(stems)
    held = corpus.works[pool.people] @ basis.space.index[vector.indices].T
    near, pairs = largest(likeness, _PAPERS_READ), np.zeros(len(likeness))
    pairs[near] = corpus.wording.take(near).pairs_shared(stems, basis.space.rarity)
    return {
        "text covered": _log(held.sign() @ vector.data**2, 0.03),
        "text held": _log(held.sqrt() @ vector.data, 0.03),
        "text best": np.full(len(pool.people), np.log(likeness.max())),
        "text length": np.full(len(pool.people), np.log(vector.nnz)),
        "text pairs": np.log1p(pool.total((pairs * likeness * traits.recent)[pool.papers])),
        "text most pairs": np.log1p(pool.most((pairs * traits.lasting)[pool.papers])),
    }


def _together(basis: Basis, pool: Pool, author: int) -> Features:
    corpus, traits, papers = basis.corpus, basis.traits, pool.papers
    joint = np.isin(papers, row(corpus.works, author))
    weights = joint * traits.recent[papers]
    recent, latest = pool.total(weights), pool.most(weights)
    first, last = corpus.ends[papers].T
    ends = ((first == author) & (last == pool.writers)) | ((last == author) & (first == pool.writers))
    return {
        "together": pool.most(joint),
        "together papers": np.log1p(pool.total(joint)),
        "together lately": _log(pool.total(joint * traits.newest[papers]), 0.02),
        "together closely": _log(pool.total(weights * traits.closeness[papers]), 0.02),
        "together last": latest,
        "together span": _log(latest * pool.most(joint / traits.recent[papers]), 1),
        "together of theirs": np.sqrt(recent / traits.output[pool.people]),
        "together of asker's": np.sqrt(recent / traits.output[author]),
        "together as first and last": np.log1p(pool.total(weights * ends)),
        "together led": np.log1p(pool.total(weights * (last == pool.writers))),
    }


def _neighbours(basis: Basis, pool: Pool, author: int) -> Features:
    traits = basis.traits
    own, theirs = traits.ties[[author]].toarray().ravel(), traits.ties[pool.people]
    return {
        "neighbours": np.log1p(theirs.sign() @ np.sign(own)),
        "neighbours step": _log(theirs @ (own * inverse(traits.strengths)) / max(own.sum(), 1e-9), 1e-3),
        "neighbours recent": _log(theirs.sqrt() @ np.sqrt(own), 0.03),
    }


def _activity(basis: Basis, pool: Pool) -> Features:
    corpus, traits, papers = basis.corpus, basis.traits, pool.papers
    recent, output = traits.recent[papers], traits.output[pool.people]
    first, last = (corpus.ends[papers] == pool.writers[:, None]).T
    return {
        "activity lately": _log(pool.total(traits.newest[papers]), 0.02),
        "activity recent": _log(output, 0.02),
        "activity papers": np.log(pool.total(np.ones(len(papers)))),
        "activity silence": np.log1p(-pool.most(-corpus.ages[papers])),
        "activity career": np.log1p(pool.most(corpus.ages[papers])),
        "activity co-authors": np.log1p(traits.degrees[pool.people]),
        "activity team size": np.log(pool.total(recent * corpus.team_sizes[papers]) / output),
        "activity first": pool.total(recent * first) / output,
        "activity last": pool.total(recent * last) / output,
        "citations received": np.log1p(pool.total(traits.times_cited[papers])),
    }


def _text(basis: Basis, pool: Pool, likeness: Floats) -> Features:
    traits, papers = basis.traits, pool.papers
    alike = likeness[papers] / max(likeness.max(), 1e-9)
    recent, cubed = traits.recent[papers], alike**3
    return {
        "text votes": _log(pool.total(cubed * recent), 1e-4),
        "text new votes": _log(pool.total(cubed * traits.newest[papers]), 1e-4),
        "text shared votes": _log(
            pool.total(cubed * traits.lasting[papers] / basis.corpus.team_sizes[papers]), 1e-4
        ),
        "text first votes": _log(
            pool.total(cubed * recent * (basis.corpus.ends[papers, 0] == pool.writers)), 1e-2
        ),
        "text nearest": pool.most(alike),
        "text nearest recent": pool.most(alike * traits.lasting[papers]),
        "text mean": _log(pool.total(alike * recent) / pool.total(recent), 0.01),
        "text sum": _log(pool.total(alike * recent), 0.01),
    }


def _circles(basis: Basis, pool: Pool, papers: Indices, weights: Floats) -> Features:
    """How near each candidate is to some weighted papers: in venues, in domains and by citations."""
    corpus, traits = basis.corpus, basis.traits
    recent, output = traits.recent[pool.papers], traits.output[pool.people]
    venues = np.bincount(corpus.venues[papers] + 1, weights, len(corpus.venue_names) + 1)
    venues[0] = 0
    at_venues = pool.total(venues[corpus.venues[pool.papers] + 1] * recent)
    domains = corpus.domains[pool.papers] @ (weights @ corpus.domains[papers])
    cited, citing = weights @ corpus.citations[papers], weights @ traits.citers[papers]
    return {
        "venues": _log(at_venues, 0.01),
        "venues share": np.sqrt(at_venues / output),
        "venues domain share": np.sqrt(pool.total(domains * recent) / output),
        "citations to them": _log(pool.total(cited[pool.papers]), 0.03),
        "citations from them": _log(pool.total(citing[pool.papers] * recent), 0.01),
        "citations in common": _log(
            pool.total(corpus.citations[pool.papers] @ (cited / (1 + traits.times_cited)) * recent), 0.003
        ),
    }


def _log(values: Floats, floor: float) -> Floats:
    return np.log(values + floor)
