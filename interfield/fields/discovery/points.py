"""Papers as vectors, which are close if the papers are alike in text or share authors or citations."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from interfield.corpus.arrays import Floats, incidence, scale_rows
from interfield.corpus.corpus import Corpus
from interfield.corpus.tfidf import Tfidf
from interfield.models.encoder.encoder import unit
from interfield.models.encoder.space import Space

_DIMENSIONS = 48
_WORDS = 0.7
"""The weight of a paper's words beside its meaning."""
_SAMPLE = 20_000
_ROUNDS = 4


def by_text(corpus: Corpus, space: Space) -> Floats:
    """Return a unit vector for each paper, from the main components of its words (LSA) and embedding."""
    words = Tfidf(corpus).papers.astype(np.float32)
    size = max(min(_DIMENSIONS, words.shape[0] // 4, words.shape[1]), 2)
    directions, lengths, _ = randomized_svd(words, size, random_state=0)
    own = unit(directions * lengths)
    parts = [_WORDS * unit(own - own.mean(axis=0))]
    if space and not space.unread.all():
        rows = np.arange(len(own))
        read = rows[~space.unread]
        sample = space.units(read[:: len(read) // _SAMPLE + 1])
        centre = sample.mean(axis=0)
        axes = np.linalg.eigh((sample - centre).T @ (sample - centre))[1][:, -size:]
        meant = [
            (space.units(part) - centre) @ axes for part in np.array_split(rows, len(rows) // _SAMPLE + 1)
        ]
        parts.append(unit(np.vstack(meant)) * ~space.unread[:, None])
    return unit(np.hstack(parts))


def with_ties(corpus: Corpus, own: Floats, stay: float) -> Floats:
    """Move each paper towards its authors' other papers and those that it is linked to by citation.

    ``stay`` weighs its own text against them. Someone with more papers says more about a paper's place.
    """
    authors = scale_rows(corpus.works, np.sqrt(np.diff(corpus.works.indptr) - 1.0)).T.tocsr()
    citations, points = corpus.citations + corpus.citations.T, own
    for _ in range(_ROUNDS):
        points = unit(stay * own + unit(authors @ unit(corpus.works @ points)) + unit(citations @ points) / 2)
    return points


def with_venues(corpus: Corpus, points: Floats) -> Floats:
    """Move each paper towards the other papers of its venue."""
    venues = venues_of(corpus)
    return unit(points + venues @ unit(venues.T @ points) / 2)


def venues_of(corpus: Corpus) -> csr_array:
    return incidence(([venue] * (venue >= 0) for venue in corpus.venues.tolist()), len(corpus.venue_names))
