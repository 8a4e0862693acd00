"""The topics of pages by the first-layer RBM, and how far apart two pages are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array
from scipy.special import rel_entr

from interfield.corpus.arrays import Floats, inverse, largest, unit_rows
from interfield.models.links.inputs import Vocabulary
from interfield.models.links.rbm import Rbm, log_odds
from interfield.progress import Progress, silent
from interfield.schema.records import Page
from interfield.text.words import content_words, stem

_SAMPLE = 30_000
"""The most texts that topics are learned from."""
_EPOCHS = 8
_RATE = 0.05
_SHOWN = 10
_FLOOR = 1e-4
"""Added to each topic's weight, so that a divergence is never infinite."""


@dataclass(frozen=True)
class PageTopics:
    stems: Vocabulary
    machine: Rbm
    words: list[list[str]]
    """Each topic's most characteristic words."""

    @classmethod
    def fit(
        cls,
        texts: Sequence[str],
        seed: int = 0,
        progress: Progress = silent,
        *,
        most_topics: int = 100,
        most_words: int = 8000,
    ) -> "PageTopics":
        """Learn about √(n / 2) topics from n texts, or from a sample if they are very many."""
        random = np.random.default_rng(seed)
        chosen = np.sort(random.choice(len(texts), min(len(texts), _SAMPLE), replace=False))
        words = [content_words(texts[place]) for place in chosen]
        rows = list(map(stem, words))
        stems = Vocabulary.fit(rows, least=3 if len(rows) >= 200 else 1, most=most_words)
        pages = stems.of(rows)
        pages = pages[np.diff(pages.indptr) > 0]
        size = min(max(round((pages.shape[0] / 2) ** 0.5), 2), most_topics, pages.shape[0])
        machine = _initial_rbm(pages, size, random)
        for epoch in range(_EPOCHS):
            machine.epoch(pages, _RATE, random)
            progress("Learning the pages' topics", epoch + 1, _EPOCHS)

        commonest_last = [word for word, _ in Counter(w for row in words for w in row).most_common()][::-1]
        spellings = dict(zip(stem(commonest_last), commonest_last, strict=True))
        telling = machine.weights * np.sqrt(pages.T @ machine.topics(pages))
        shown = [[spellings[stems.terms[word]] for word in largest(topic, _SHOWN)] for topic in telling.T]
        return cls(stems, machine, shown)

    def pages(self, texts: Sequence[str]) -> csr_array:
        """Return the RBM's input for some texts: a binary matrix of texts by stems."""
        return self.stems.of(stem(content_words(text)) for text in texts)

    def of(self, texts: Sequence[str]) -> Floats:
        """Texts by topics, E[h]. A text with no known word has a row of zeros."""
        return self.machine.topics(self.pages(texts))


def text_of(page: Page) -> str:
    return f"{page.title} {page.text}".strip()


def opening(text: str) -> str:
    """Return a page's first 300 words, which stand in for an abstract."""
    return " ".join(text.split(maxsplit=300)[:300])


def divergences(sources: Floats, targets: Floats) -> Floats:
    """KL(source ‖ target) for each row (Eq. 11): lower is closer. It is nan if either is all zeros."""
    shares = [(rows + _FLOOR) / (rows + _FLOOR).sum(axis=1, keepdims=True) for rows in (sources, targets)]
    known = sources.any(axis=1) & targets.any(axis=1)
    return np.where(known, np.maximum(rel_entr(*shares).sum(axis=1), 0), np.nan)


def _initial_rbm(pages: csr_array, size: int, random: Generator) -> Rbm:
    """Initialise each topic from a cluster of pages. From random weights, most would only learn word
    frequencies.
    """
    count, bias = pages.shape[0], log_odds(pages)
    if not size:
        return Rbm(np.zeros((len(bias), 0), np.float32), bias, np.zeros(0, np.float32))
    members = np.eye(size, dtype=np.float32)[_clusters(pages, size, random)]
    share, held = pages.sum(axis=0)[:, None] / count, members.sum(axis=0)
    # Shrunk towards the whole collection, so that a word's one appearance says little.
    weights = np.log((pages.T @ members + 2) / (held * share + 2))
    hidden_input = pages @ weights
    inside = (hidden_input * members).sum(axis=0) * inverse(held)
    weights *= np.minimum(1, 6 / np.maximum(inside - hidden_input.mean(axis=0), 1e-6))
    hidden_input = pages @ weights
    threshold = np.maximum(np.quantile(hidden_input, 1 - 1 / size, axis=0), hidden_input.mean(axis=0))
    return Rbm(weights.astype(np.float32), bias, -threshold.astype(np.float32))


def _clusters(pages: csr_array, size: int, random: Generator) -> np.ndarray:
    """Spherical k-means on TF-IDF."""
    idf = np.log((pages.shape[0] + 1) / pages.sum(axis=0))
    points = unit_rows(csr_array(pages * idf)).astype(np.float32)
    centres = points[random.choice(pages.shape[0], size, replace=False)].toarray().T
    for _ in range(10):
        nearest = (points @ centres).argmax(axis=1)
        centres = points.T @ np.eye(size, dtype=np.float32)[nearest]
        centres *= inverse(np.linalg.norm(centres, axis=0))
    return nearest
