"""How a topic is shown: its label, and its most distinctive words."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, largest
from interfield.corpus.corpus import Corpus
from interfield.models.naming import group_names
from interfield.models.terms import Terms
from interfield.models.topics.model import TopicModel

_TERMS_IN_A_LABEL = 3


def distinctive_words(words: csr_array, count: int) -> Iterator[tuple[Indices, Floats]]:
    """Yield each topic's most distinctive stems (frequent in it, rare elsewhere), and their P(w | z)."""
    totals = words.sum(axis=0)
    for start, end in zip(words.indptr, words.indptr[1:], strict=False):
        columns, counts = words.indices[start:end], words.data[start:end]
        best = largest(counts * np.sqrt(counts / totals[columns]) ** 0.5, count)
        yield columns[best], counts[best] / max(counts.sum(), 1)


def topic_labels(corpus: Corpus, topics: TopicModel, terms: Terms, kept: dict[int, str]) -> list[str]:
    """Label each topic with the terms that name its papers, except for the topics that ``kept`` labels.

    A topic whose papers share no term, as in a very small corpus, is labelled with its distinctive words.
    """
    names = group_names(terms, topics.about.T.tocsr(), _TERMS_IN_A_LABEL, corpus.titles, kept)
    return [
        names.get(topic) or ", ".join(corpus.spellings[stem] for stem in stems) or "(no words)"
        for topic, (stems, _) in enumerate(distinctive_words(topics.words, _TERMS_IN_A_LABEL))
    ]
