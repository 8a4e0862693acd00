"""Fields and subfields: groups of papers that are alike in text, authors, citations and venue.

K-means cuts the papers' points into many groups, and those that point the same way are joined: they are parts
of one field. Each paper then goes where its words, its authors' other papers and its venue agree.
"""

import math

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.cluster import KMeans

from interfield.corpus.arrays import Floats, Indices
from interfield.corpus.corpus import Corpus
from interfield.errors import InterfieldError
from interfield.fields.discovery.points import venues_of, with_ties, with_venues
from interfield.models.encoder.encoder import unit
from interfield.models.encoder.space import Space
from interfield.progress import Progress, silent

_FEWEST_PAPERS = 16
_MOST_FIELDS = 30
_ALIKE, _RELATED, _SAME_MEANING = 0.35, 0.15, 0.75
"""Two groups are joined if the cosine of their points is over the first of these, or if it is over the second
and that of their embeddings is over the third. The values were chosen on three corpora.
"""
_SAMPLE = 8_000
_ROUNDS = 10
_TASK = "Grouping the papers"


def check(corpus: Corpus, count: int | None) -> None:
    """Raise an error if the corpus is too small to group, or cannot give ``count`` groups."""
    papers = len(corpus.paper_ids)
    if count is not None and not 2 <= count <= papers:
        raise InterfieldError(f"count is {count}. Give a number from 2 to {papers:,}, the papers to group.")
    if papers < _FEWEST_PAPERS or len(corpus.stems) < 2:
        raise InterfieldError(
            f"Groups cannot be found in fewer than {_FEWEST_PAPERS} papers, or in papers without words. "
            "Load more, or name their domain as you load them."
        )


def fields(
    corpus: Corpus, space: Space, texts: Floats, count: int | None = None, progress: Progress = silent
) -> Indices:
    """Return each paper's field. By default the number of fields is chosen. ``texts`` is from ``by_text``."""
    progress(_TASK, 0, 1)
    points = with_venues(corpus, with_ties(corpus, texts, stay=0.3))
    # A domain has to be large enough to learn topics from, so their number grows slowly with the papers.
    most = min(max(int(math.sqrt(len(points)) / 3), 3), _MOST_FIELDS)
    groups = cut(points, count) if count else _join_alike(points, space, cut(points, most))
    refined = _refine(corpus, texts, groups) if groups.max() < _MOST_FIELDS else groups
    progress(_TASK, 1, 1)
    return _numbered(refined if len(np.unique(refined)) == len(np.unique(groups)) else groups)


def subfields(points: Floats, groups: Indices, papers_each: float) -> Indices:
    """Cut each group into parts. A group of four times ``papers_each`` gets four, of sixteen times eight."""
    parts = np.zeros_like(groups)
    for group in np.unique(groups):
        own = groups == group
        count = min(own.sum() / papers_each, 2 * math.sqrt(own.sum() / papers_each))
        parts[own] = parts.max() + 1 + cut(points[own], max(round(count), 1))
    return _numbered(parts)


def areas(places: Floats, count: int) -> Indices:
    """Cluster the places on the map into areas, numbered from the largest."""
    return _numbered(cut(places, count))


def cut(points: Floats, count: int) -> Indices:
    """Cluster the points into at most ``count`` groups, by k-means fitted on a sample."""
    sample = np.unique(points[np.random.default_rng(0).permutation(len(points))[:_SAMPLE]].round(4), axis=0)
    means = KMeans(min(count, len(sample)), n_init=5, random_state=0).fit(sample)
    return means.predict(points)


def _join_alike(points: Floats, space: Space, groups: Indices) -> Indices:
    """Keep joining the two most similar groups, for as long as they look like parts of one field.

    The points are centred on the corpus's mean, which lies inside any field that makes up most of the corpus.
    The parts of such a field then point apart, so they are recognised by their embeddings instead.
    """

    def meaning(group: int) -> Floats:
        papers = np.flatnonzero(groups == group)
        return space.units(papers[:: len(papers) // _SAMPLE + 1]).sum(axis=0)

    while (groups := _numbered(groups)).max() > 1:
        centres = unit(np.eye(groups.max() + 1, dtype=np.float32)[groups].T @ points)
        cosines = centres @ centres.T - 2 * np.eye(len(centres))
        one, other = divmod(int(cosines.argmax()), len(centres))
        if cosines.max() <= _ALIKE:
            if not space or cosines.max() <= _RELATED:
                break
            unrelated, (ours, theirs) = space.scale[0], unit(np.array([meaning(one), meaning(other)]))
            if (ours @ theirs - unrelated) / (1 - unrelated) <= _SAME_MEANING:
                break
        groups[groups == other] = one
    return groups


def _refine(corpus: Corpus, texts: Floats, groups: Indices) -> Indices:
    """Reassign papers to groups by expectation-maximisation, with naive Bayes on words, authors and venue."""
    words, venues = corpus.words.sign(), venues_of(corpus)
    lengths = np.sqrt(np.maximum(words.sum(axis=1), 1))[:, None]
    shares = np.eye(groups.max() + 1)[groups]
    for _ in range(_ROUNDS):
        counts, prior = words.T @ shares + 0.1, shares.mean(axis=0) + 1e-9
        said = (
            0.7 * (words @ np.log(counts / counts.sum(axis=0))) / lengths
            + 2 * texts @ unit(shares.T @ texts).T
        )
        tied = _votes(corpus.teams, shares, prior) + _votes(venues, shares, prior)
        shares = (shares + softmax(said + tied + np.log(prior), axis=1)) / 2
    return shares.argmax(axis=1)


def _votes(members: csr_array, shares: Floats, prior: Floats) -> Floats:
    """The log odds that each paper gets from the other papers of its authors, or of its venue."""
    cells = members.tocoo()
    others = np.maximum((members.T @ shares)[cells.col] - shares[cells.row], 0) + prior / 2
    odds = np.log(others / others.sum(axis=1, keepdims=True) / prior)
    sums = csr_array((np.ones(cells.nnz), (cells.row, np.arange(cells.nnz))), (len(shares), cells.nnz)) @ odds
    return sums / np.sqrt(np.maximum(members.sum(axis=1), 1))[:, None]


def _numbered(groups: Indices) -> Indices:
    """Number the groups from 0, the largest first."""
    _, dense, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[dense]
