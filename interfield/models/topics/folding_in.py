"""Folding in: topics for the papers and people that came after training. The topics stay as they are."""

import numpy as np
from scipy.sparse import csr_array, vstack

from interfield.corpus.arrays import Indices, Mask, cells, incidence, row, scale_rows
from interfield.corpus.corpus import Corpus
from interfield.models.topics import weights
from interfield.models.topics.model import Inference, TopicModel, Weights

_HOME_PRIOR = 0.5
"""The prior's total weight on the topics of a paper's authors' homes. Each author's interests weigh 1."""


def empty_rows(matrix: csr_array) -> Mask:
    """Return which rows of a matrix are empty."""
    return np.diff(matrix.indptr) == 0


def unplaced(corpus: Corpus, topics: TopicModel) -> Indices:
    """Return the papers that have no topics yet, but have a word that the model knows."""
    return np.flatnonzero(empty_rows(topics.about) & (corpus.words @ (topics.words.sum(axis=0) > 0) > 0))


def fold_in(corpus: Corpus, topics: TopicModel, homes: Indices) -> Weights:
    """Return the topic weights of the new papers and authors, to be added to the model's.

    As in training, a paper's prior comes from its authors' interests and home domains.
    """
    inference, papers, found = Inference(topics), unplaced(corpus, topics), []
    for paper in papers.tolist():
        team = row(corpus.teams, paper)
        at_home = np.isin(topics.domains, homes[team])
        _, known, shares = cells(topics.interests, team)
        prior = (
            np.bincount(known, shares, len(at_home)) + _HOME_PRIOR * at_home / max(at_home.sum(), 1) + 1e-9
        )
        theta = inference.topics_of(corpus.wording.of(paper), prior / prior.sum())
        found.append(csr_array(theta[None] * (theta > 1e-4)))
    shares_found = vstack([csr_array((0, len(topics.domains))), *found], format="csr")
    about = (
        incidence(papers[:, None].tolist(), len(corpus.paper_ids)).T @ weights.paper_topics(shares_found)
    ).tocsr()
    newcomers = scale_rows(corpus.works, 1.0 * empty_rows(topics.interests)).T
    interests = weights.author_topics(csr_array(topics.interests.shape), newcomers, topics.about + about)
    rows, columns = interests.tocoo().coords
    at_home_only = interests.copy()
    at_home_only.data *= topics.domains[columns] == homes[rows]
    return Weights(interests, at_home_only, about.sorted_indices())
