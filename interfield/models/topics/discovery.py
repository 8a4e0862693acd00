"""Domains for papers that have none: groups of papers alike in text, authors and venue.

A paper starts as a point in LSA space, and moves towards its authors' other papers and towards its venue.
K-means then cuts the points into groups. The number of groups is the one at which people stay within a group
most, beyond what the groups' sizes explain: the modularity of the graph of papers that share an author.
"""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.neighbors import NearestNeighbors
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from interfield.errors import InterfieldError
from interfield.models.arrays import Floats, Indices, incidence, inverse
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.tfidf import Tfidf
from interfield.models.topics.labels import labels
from interfield.progress import Progress, silent

_FEWEST_PAPERS = 16
_COUNTS = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 24, 30)
_NEARLY_AS_GOOD = 0.98
_DIMENSIONS = 64
_SAMPLE = 8_000
_NEIGHBOURS = 5


def discover(corpus: Corpus, count: int | None = None, progress: Progress = silent) -> list[str]:
    """Cluster the papers into ``count`` domains, or as many as fit best, and return each paper's domain."""
    papers = len(corpus.paper_ids)
    if count is not None and not 2 <= count <= papers:
        raise InterfieldError(f"count is {count}. Give a number from 2 to {papers:,}, the papers to group.")
    if papers < _FEWEST_PAPERS or len(corpus.stems) < 2:
        raise InterfieldError(
            f"Groups cannot be found in fewer than {_FEWEST_PAPERS} papers, or in papers without words. "
            "Load more, or name their domain as you load them."
        )
    # A domain has to be large enough to learn topics from, so their number grows slowly with the papers.
    counts = [count] if count else [k for k in _COUNTS if k <= max(papers**0.5 / 3, 3)]
    with threadpool_limits(1):  # How a sum is shared among threads would otherwise change the groups.
        points = _points(corpus)
        sample = np.unique(np.random.default_rng(0).permutation(points)[:_SAMPLE], axis=0)
        tried = []
        for k in counts:
            tried.append(KMeans(min(k, len(sample)), n_init=5, random_state=0).fit(sample).predict(points))
            progress("Grouping the papers", len(tried), len(counts))
        related = _related_sets(corpus, points)
    fits = np.array([_modularity(related, groups) for groups in tried])
    groups = tried[np.argmax(fits >= min(_NEARLY_AS_GOOD * fits.max(), fits.max()))]
    names = _names(corpus, groups)
    return [names[group] for group in groups]


def _points(corpus: Corpus) -> Floats:
    words = Tfidf(corpus).papers.astype(np.float32)
    size = max(min(_DIMENSIONS, words.shape[0] // 4, words.shape[1]), 2)
    directions, lengths, _ = randomized_svd(words, size, random_state=0)
    own = _unit(directions * lengths)
    points = own = _unit(own - own.mean(axis=0))
    for _ in range(3):
        points = _unit(0.3 * own + _through(corpus.teams, points))
    venues = incidence(([venue] * (venue >= 0) for venue in corpus.venues.tolist()), len(corpus.venue_names))
    return _unit(points + _through(venues, points))


def _through(groups: csr_array, points: Floats) -> Floats:
    """For each paper, the mean direction of the groups that it is in. ``groups`` is papers by groups."""
    return _unit(groups @ _unit(groups.T @ points))


def _related_sets(corpus: Corpus, points: Floats) -> csr_array:
    """Sets of papers that belong together: each author's or, where few wrote twice, each paper's nearest."""
    works = corpus.works[np.diff(corpus.works.indptr) > 1]
    if len(np.unique(works.indices)) > len(points) / 2:
        return works
    nearest = NearestNeighbors(n_neighbors=min(_NEIGHBOURS, len(points))).fit(points)
    return incidence(nearest.kneighbors(points[:_SAMPLE], return_distance=False).tolist(), len(points))


def _modularity(related: csr_array, groups: Indices) -> float:
    counts = related @ incidence(groups[:, None].tolist(), groups.max() + 1)
    sizes = counts.sum(axis=1)
    within = ((counts.power(2).sum(axis=1) - sizes) / (sizes - 1)).sum() / sizes.sum()
    return float(within - ((counts.sum(axis=0) / sizes.sum()) ** 2).sum())


def _names(corpus: Corpus, groups: Indices) -> list[str]:
    about = incidence(groups[:, None].tolist(), groups.max() + 1)
    names, seen = [], Counter[str]()
    for label in labels(corpus, (about.T @ corpus.words).tocsr(), about, phrases=2, shortest=2, titles=2_000):
        seen[label] += 1
        names.append(label[0].upper() + label[1:] + f" {seen[label]}" * (seen[label] > 1))
    return names


def _unit(vectors: Floats) -> Floats:
    return (vectors * inverse(np.linalg.norm(vectors, axis=1))[:, None]).astype(np.float32)
