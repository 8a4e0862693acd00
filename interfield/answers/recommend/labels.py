"""What may be said of a person and a topic. The topic model gives everyone topics, and some are wrong."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from interfield.corpus.arrays import Mask
from interfield.corpus.corpus import Corpus
from interfield.models.vocabulary import names_a_subject
from interfield.search.phrases import Phrases

_TERMS_KEPT = 256


class TopicLabels:
    def __init__(self, corpus: Corpus, phrases: Phrases, labels: Sequence[str]) -> None:
        self._corpus, self._phrases, self._labels = corpus, phrases, labels
        self._writers = lru_cache(_TERMS_KEPT)(self._writers_of)

    def written_by(self, topic: int, people: Iterable[int]) -> list[str]:
        """Return the terms of a topic's label that name a subject, and that each of these people has used."""
        everyone = list(people)
        return [
            term
            for term in self._labels[topic].split(", ")
            if names_a_subject(term) and self._writers(term)[everyone].all()
        ]

    def _writers_of(self, term: str) -> Mask:
        match, corpus = self._phrases.match(term), self._corpus
        return corpus.writers(match.in_own_words & match.is_whole & ~corpus.retracted)
