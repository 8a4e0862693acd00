"""Folding in: topics for the papers and people that came after training. The topics stay as they are."""

import numpy as np
from scipy.sparse import csr_array, vstack

from interfield.corpus.arrays import Indices, Mask, cells, incidence, row, scale_rows
from interfield.corpus.corpus import Corpus
from interfield.models.topics import weights
from interfield.models.topics.model import Inference, TopicModel, Weights

_STRANGE = 0.5
"""The prior's weight on all the topics of a team's homes. What each author is known for weighs 1."""


def lacking(matrix: csr_array) -> Mask:
    return np.diff(matrix.indptr) == 0


def unplaced(corpus: Corpus, topics: TopicModel) -> Indices:
    """The papers that have no topics, but a word that some topic holds."""
    return np.flatnonzero(lacking(topics.about) & (corpus.words @ (topics.words.sum(axis=0) > 0) > 0))


def fold_in(corpus: Corpus, topics: TopicModel, homes: Indices) -> Weights:
    """Return the weights to add. As in training, a paper draws on its authors' interests and homes."""
    inference, papers, found = Inference(topics), unplaced(corpus, topics), []
    for paper in papers.tolist():
        team = row(corpus.teams, paper)
        at_home = np.isin(topics.domains, homes[team])
        _, known, shares = cells(topics.interests, team)
        prior = np.bincount(known, shares, len(at_home)) + _STRANGE * at_home / max(at_home.sum(), 1) + 1e-9
        theta = inference.topics_of(corpus.wording.of(paper), prior / prior.sum())
        found.append(csr_array(theta[None] * (theta > 1e-4)))
    shares_found = vstack([csr_array((0, len(topics.domains))), *found], format="csr")
    about = (
        incidence(papers[:, None].tolist(), len(corpus.paper_ids)).T @ weights.paper_topics(shares_found)
    ).tocsr()
    newcomers = scale_rows(corpus.works, 1.0 * lacking(topics.interests)).T
    interests = weights.author_topics(csr_array(topics.interests.shape), newcomers, topics.about + about)
    rows, columns = interests.tocoo().coords
    at_home_only = interests.copy()
    at_home_only.data *= topics.domains[columns] == homes[rows]
    return Weights(interests, at_home_only, about.sorted_indices())
