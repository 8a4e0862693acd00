"""The sentence of a paper that best shows a need. It stands in the paper letter for letter."""

from functools import cached_property

from interfield.search import settings
from interfield.search.engine import Search
from interfield.search.hits import Hits
from interfield.text.sentences import sentences
from interfield.text.tokens import form, inflections, searched
from interfield.text.words import content_words, stem

_BEFORE_THE_WORD = 0.4
"""The share of a shortened quote that comes before its most telling word."""


class Quotes:
    """The best sentence of each hit of one search."""

    def __init__(self, search: Search, hits: Hits) -> None:
        self._search, self._hits = search, hits
        self._found: dict[int, str] = {}

    def of(self, paper: int) -> str:
        """Return the title, a sentence of the abstract, or one of the authors' keywords.

        It is the first that has all the need's words. Or else it is the one with most of them and of the
        words by which the best papers say the same. "…" marks where a long one is cut.
        """
        if paper not in self._found:
            corpus = self._search.corpus
            texts = [corpus.titles[paper], *sentences(corpus.abstracts[paper])]
            texts = list(filter(None, [*texts, *corpus.keywords[paper].split("; ")])) or [""]
            whole = filter(self._has_every_word, texts if self._hits.phrase.scores[paper] else [])
            self._found[paper] = self._shortened(next(whole, None) or max(texts, key=self._worth))
        return self._found[paper]

    def _has_every_word(self, text: str) -> bool:
        return not any(map(set(map(form, searched(text))).isdisjoint, self._wanted))

    def _worth(self, text: str) -> float:
        """A long sentence has more words by chance, so it is discounted."""
        stems = stem(content_words(text))
        return sum(self._weights.get(word, 0) for word in set(stems)) / float(max(len(stems), 8) ** 0.25)

    def _shortened(self, text: str) -> str:
        words = text.split(" ")
        if (extra := len(words) - settings.LONGEST_QUOTE) <= 0:
            return text
        telling = max(range(len(words)), key=lambda at: self._worth(" ".join(words[at : at + 3])))
        start = min(max(telling - round(_BEFORE_THE_WORD * settings.LONGEST_QUOTE), 0), extra)
        return "…" * (start > 0) + " ".join(words[start:][: settings.LONGEST_QUOTE]) + "…" * (start < extra)

    @cached_property
    def _wanted(self) -> list[set[str]]:
        return [set(inflections(word)) for word in searched(self._hits.need)]

    @cached_property
    def _weights(self) -> dict[str, float]:
        search = self._search
        words = search.tfidf.vector(self._hits.stems) + search.telling_words(self._hits.votes)
        return {search.corpus.stems[at]: weight for at, weight in zip(words.indices, words.data, strict=True)}
