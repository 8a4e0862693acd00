"""The sentence of a paper that best shows a need. It stands in the paper letter for letter."""

import numpy as np

from interfield.corpus.corpus import Corpus
from interfield.models.encoder.encoder import unit
from interfield.search.engine import Search
from interfield.search.hits import Hits
from interfield.text.sentences import sentences
from interfield.text.tokens import form, inflections, searched
from interfield.text.words import content_words, stem


def best_sentence(search: Search, hits: Hits, paper: int) -> str:
    """Return the title, a sentence of the abstract, or one of the authors' keywords.

    It is the first that has all the need's words, or else the closest in meaning. The whole abstract is read,
    although a paper's own vector stands only for its opening. That is slow, so it is done on demand.
    """
    corpus = search.corpus
    if found := sentence_with(corpus, hits.need, paper):
        return found
    texts = _sentences_of(corpus, paper)
    if hits.vector is not None and search.meaning.encoder:
        return texts[int(np.argmax(unit(search.meaning.encoder.encode(texts)) @ hits.vector))]
    idf = {corpus.stems[word]: search.tfidf.idf[word] for word in hits.stems}
    return max(texts, key=lambda text: sum(idf.get(word, 0) for word in set(stem(content_words(text)))))


def sentence_with(corpus: Corpus, need: str, paper: int) -> str:
    """Return the first sentence that has all a need's words in some form, or nothing."""
    wanted = [set(inflections(word)) for word in searched(need)]
    for text in _sentences_of(corpus, paper):
        held = set(map(form, searched(text)))
        if wanted and not any(map(held.isdisjoint, wanted)):
            return text
    return ""


def _sentences_of(corpus: Corpus, paper: int) -> list[str]:
    texts = [corpus.titles[paper], *sentences(corpus.abstracts[paper]), *corpus.keywords[paper].split("; ")]
    return list(filter(None, texts))
