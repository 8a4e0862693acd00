"""What may be said of a person and a topic. The topic model gives everyone topics, and some are wrong."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from interfield.corpus.corpus import Corpus
from interfield.models.vocabulary import names_a_subject
from interfield.search.phrases import IN_THE_ABSTRACT


class TopicLabels:
    def __init__(self, corpus: Corpus, labels: Sequence[str]) -> None:
        self._corpus, self._labels = corpus, labels
        self._writers = cache(self._writers_of)

    def written_by(self, topic: int, people: Sequence[int]) -> list[str]:
        """Return the terms of a topic's label that name a subject, and that each of these people has used."""
        return [term for term in self._labels[topic].split(", ") if self._writers(term).issuperset(people)]

    def _writers_of(self, term: str) -> frozenset[int]:
        corpus = self._corpus
        uses = (
            (corpus.concordance.quoting(term) >= IN_THE_ABSTRACT) & ~corpus.retracted & names_a_subject(term)
        )
        return frozenset(corpus.teams[np.flatnonzero(uses)].indices.tolist())
