"""The baselines of Tang et al. (ICDM 2009): a linear SVM on the cues, alone or with both pages' topics."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import digamma, softmax

from interfield.corpus.arrays import Floats, inverse, unit_rows
from interfield.models.links.ensemble import shape_regression
from interfield.models.links.inputs import Examples, Inputs
from interfield.models.links.rbm import Rbm
from interfield.schema.links import LinkMethod

_COST = 0.3
_SHARPNESS = 2.0
"""The SVM's margins are multiplied by this before a softmax. The probabilities are not calibrated."""


@dataclass
class Svm:
    lda: Floats
    """Stems by topics, p(w | z). It has no columns unless the method is SVM+LDA."""
    rbm: Rbm
    """The RBM over pages. It has no topics unless the method is SVM+RBM."""
    scales: Floats
    """The factor by which each cue is multiplied."""
    weights: Floats
    """Features by categories."""
    bias: Floats
    influence_weights: Floats
    """Each cue's weight in the linear prediction of influence."""
    influence_bias: float

    @classmethod
    def fit(cls, examples: Examples, pages: csr_array, rbm: Rbm, method: LinkMethod, seed: int) -> "Svm":
        from sklearn.svm import LinearSVC

        lda = _lda(pages, len(rbm.topic_bias) if method == LinkMethod.SVM_LDA else 0, seed)
        if method != LinkMethod.SVM_RBM:
            rbm = Rbm(rbm.weights[:, :0], rbm.word_bias, rbm.topic_bias[:0])
        scales = np.sqrt(examples.prior_variances)
        svm = LinearSVC(C=_COST, class_weight="balanced", max_iter=10_000, random_state=seed)
        svm.fit(_features(examples.inputs, scales, lda, rbm), examples.categories)
        margins = np.column_stack([svm.coef_, svm.intercept_])
        if len(margins) == 1:
            margins = np.vstack([-margins, margins])
        graded = examples[np.flatnonzero(~np.isnan(examples.influences))]
        influence = shape_regression(graded) if len(graded) else (np.zeros(len(scales)), 0.0)
        return cls(lda, rbm, scales, margins[:, :-1].T, margins[:, -1], *influence)

    def predict(self, inputs: Inputs) -> tuple[Floats, Floats]:
        """Return each link's probability of each category, and its influence."""
        scores = _features(inputs, self.scales, self.lda, self.rbm) @ self.weights + self.bias
        influences = inputs.cues @ self.influence_weights + self.influence_bias
        return softmax(_SHARPNESS * scores, axis=1), influences


def cosines(sources: csr_array, targets: csr_array, idf: Floats) -> Floats:
    """The paper's baseline for influence: the cosine of two pages' TF-IDF vectors."""
    return (unit_rows(csr_array(sources * idf)) * unit_rows(csr_array(targets * idf))).sum(axis=1)


def _features(inputs: Inputs, scales: Floats, lda: Floats, rbm: Rbm) -> csr_array:
    ends = (inputs.sources, inputs.targets)
    topics = np.hstack([*(_lda_topics(pages, lda) for pages in ends), *map(rbm.topics, ends)])
    return hstack(
        [unit_rows(csr_array(inputs.cues * scales)), 0.3 * unit_rows(csr_array(topics))], format="csr"
    )


def _lda(pages: csr_array, size: int, seed: int) -> Floats:
    from sklearn.decomposition import LatentDirichletAllocation

    if not size:
        return np.zeros((pages.shape[1], 0), np.float32)
    counts = LatentDirichletAllocation(size, max_iter=5, random_state=seed).fit(pages).components_.T
    return (counts / counts.sum(axis=0)).astype(np.float32)


def _lda_topics(pages: csr_array, words: Floats) -> Floats:
    """Each page's share of each topic, by variational inference against fixed topics."""
    counts = np.ones((pages.shape[0], words.shape[1]))
    rows = np.repeat(np.arange(pages.shape[0]), np.diff(pages.indptr))
    for _ in range(20 if words.size else 0):
        shares = np.exp(digamma(counts + 1 / words.shape[1]))
        chances = np.einsum("nk,nk->n", shares[rows], words[pages.indices])
        counts = shares * (csr_array((inverse(chances), pages.indices, pages.indptr), pages.shape) @ words)
    return counts * inverse(counts.sum(axis=1, keepdims=True))
