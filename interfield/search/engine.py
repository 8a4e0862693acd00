"""The one search engine: from a need to the papers that are about it.

    hits = Search(corpus, space, terms).find("bird flu")
    hits.relevance[paper]        # from 0 to 1
    strengths(corpus, hits.votes)  # for each person

A search first gathers candidates, by their words and by their meaning, and then scores each.
"""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, Mask, largest
from interfield.corpus.corpus import Corpus
from interfield.corpus.tfidf import Tfidf
from interfield.models.encoder.encoder import unit
from interfield.models.encoder.meaning import Meaning
from interfield.models.encoder.space import Space
from interfield.models.terms import Terms
from interfield.search import settings
from interfield.search.hits import Hits, sample_size
from interfield.search.phrases import Phrases
from interfield.search.relevance import MOVED, Features, relevance
from interfield.search.similarity import Similarity
from interfield.text.tokens import searched

_TEXTS_REMEMBERED = 1_000
"""One answer asks for the vector of a need or a term several times, and the next often for the same."""


class Search:
    def __init__(
        self,
        corpus: Corpus,
        space: Space | None = None,
        terms: Terms | None = None,
        tfidf: Tfidf | None = None,
    ) -> None:
        """``space`` and ``terms`` are a trained model's. Without them, it goes by words alone."""
        self.corpus, self._space, self.terms = corpus, space, terms or Terms()
        self.tfidf, self.phrases = tfidf or Tfidf(corpus), Phrases(corpus)
        self._encoded = lru_cache(_TEXTS_REMEMBERED)(self._encode)

    @cached_property
    def meaning(self) -> Meaning:
        """The encoder is loaded when a text is first read."""
        return Meaning.of(self._space)

    @cached_property
    def by_words(self) -> "Search":
        """The same engine without its encoder."""
        return Search(self.corpus, Space(), None, self.tfidf)

    @cached_property
    def similarity(self) -> Similarity:
        return Similarity(self.corpus, self.tfidf, self._space or Space(), lambda: self.meaning.encoder)

    @cached_property
    def everything(self) -> Mask:
        """To search ``among`` all papers and all stated interests."""
        return np.ones(len(self.corpus.paper_ids), bool)

    def find(
        self, need: str, among: Mask | None = None, *, is_text: bool = False, beside: Floats | None = None
    ) -> Hits:
        """Find the papers on a need: among all, or ``among`` some papers and stated interests.

        A retracted paper is never found, nor the erratum or the preprint of one that is there.
        Without an encoder, a paper has to hold a keyword's words, but only some of those of a text.
        ``beside`` is the unit vector of a subject that is to be taken out of the meaning of plain words.
        """
        among = self._standing & (~self.corpus.is_stated if among is None else among)
        phrase, stems = self.phrases.match(need), self.tfidf.read(need)[0]
        vector = None if phrase.is_literal else self.vector_of(need)
        if vector is not None and phrase.is_discipline:  # It also means what its journals publish.
            space = self.meaning.space
            published = space.units(np.flatnonzero(phrase.in_venue)).mean(axis=0) - space.centre / 2
            vector = unit(vector / 2 + unit(published))
        closeness = None if vector is None else self.meaning.space.closeness(vector)
        hits = Hits(need, stems, np.zeros(len(among)), phrase, vector, closeness)
        papers, features = self.candidates(hits, among, is_text, beside)
        found = as_asked = self._relevance(papers, features)
        if vector is not None:
            as_asked = self._relevance(papers, features | {MOVED: features["meaning"]})
        has_the_words = phrase.scores[papers] > 0 if vector is None else phrase.holders[papers]
        sample, is_plain = sample_size(hits.relevance), vector is not None and not phrase.holders.any()
        hits = replace(hits, fit=float(as_asked[largest(as_asked, sample)].sum() / sample))
        bearing = np.maximum(found, as_asked) if is_plain and hits.fit >= settings.STRONG else as_asked
        hits.relevance[papers] = found * ((bearing >= settings.BEARS) | has_the_words)
        self._judge_stated_names(hits, among)
        if not is_plain:
            return hits
        return replace(hits, feedback=self.tfidf.similarity(self.telling_words(hits.votes)))

    def _judge_stated_names(self, hits: Hits, among: Mask) -> None:
        """Let a stated interest of a few words that lacks the need's own show it only if it is a synonym.

        The weights were fitted on papers. Two short names are far closer than a name and a paper, in words
        and in meaning, so "animal nutrition" would pass for "animal welfare".
        """
        if hits.closeness is None or not len(self.corpus.stated.authors):
            return
        names = np.flatnonzero(self._stated_names & among & ~hits.phrase.holders)
        near = np.minimum(hits.relevance[names], settings.STATED_NEAR)
        hits.relevance[names] = np.where(hits.closeness[names] >= settings.STATED_SYNONYM, 0.5, near)

    @cached_property
    def _stated_names(self) -> Mask:
        found = self.corpus.is_stated.copy()
        found[found] = [
            len(searched(self.corpus.titles[at])) <= settings.LONGEST_NAME
            for at in np.flatnonzero(found).tolist()
        ]
        return found

    def _relevance(self, papers: Indices, features: Features) -> Floats:
        by_words = relevance(features, settings.WEIGHTS_BY_WORDS)
        if "meaning" not in features:
            return by_words
        return np.where(self.meaning.space.unread[papers], by_words, relevance(features, settings.WEIGHTS))

    def candidates(
        self, hits: Hits, among: Mask, is_text: bool, beside: Floats | None = None
    ) -> tuple[Indices, Features]:
        """Return the papers that are worth scoring for the need of some hits, and their features."""
        phrase, words = hits.phrase, self.tfidf.similarity(self.tfidf.vector(hits.stems))
        if len(tokens := searched(hits.need)) == 1:  # "Relational" only shares its stem with "relativity".
            among = among & (self.corpus.concordance.holding(tokens[0]) | (words == 0) | phrase.holders)
        papers = np.flatnonzero(self._gathered(hits, is_text) & among)
        words = (words * ~phrase.only_indexed)[papers]  # Or a database's term would count twice, and in full.
        features = {
            "phrase": phrase.scores[papers],
            "lacks the term": ~phrase.holders[papers] * np.log1p(phrase.users),
            "words": words,
            "words of a term": words * phrase.holders.any(),
        }
        if hits.vector is not None and hits.closeness is not None:
            features |= {"meaning": hits.closeness[papers], MOVED: hits.closeness[papers]}
            if not phrase.is_discipline:
                nearest = largest(features["meaning"], round(settings.MOVED * len(among) ** 0.5))
                moved = self._moved(hits.vector, None if phrase.holders.any() else beside)
                features[MOVED][nearest] = self.meaning.space.closeness(moved, papers[nearest])
        return papers, features

    def _moved(self, vector: Floats, beside: Floats | None) -> Floats:
        """Move a need away from all papers' mean and from another subject, and toward the field's terms."""
        if beside is not None:
            vector = vector - settings.OWN_SUBJECT * max(float(vector @ beside), 0) * beside
        vector = unit(vector - settings.CENTRING * self.meaning.space.centre)
        return vector + self.terms.pull(vector, settings.PULLING_TERMS)

    def _gathered(self, hits: Hits, is_text: bool) -> Mask:
        found = hits.phrase.scores > 0
        if hits.closeness is None:
            return found | self._sharing_words(hits.need) if is_text and not hits.phrase.is_literal else found
        if (unread := self.meaning.space.unread).any():
            found |= unread & self._sharing_words(hits.need)
        return found | (hits.closeness >= settings.NEAR)

    def telling_words(self, votes: Floats) -> csr_array:
        """Return the heaviest words of the mean TF-IDF vector of the papers with the most votes."""
        mean = self.tfidf.pooled(csr_array((votes * votes)[None]))
        kept = np.sort(largest(mean.data, settings.TELLING_WORDS))
        return csr_array((mean.data[kept], mean.indices[kept], [0, len(kept)]), shape=mean.shape)

    def direction(self, weights: Floats) -> Floats:
        """Return the unit vector from the corpus's centre to the centre of some weighted papers."""
        space, papers = self.meaning.space, np.flatnonzero(weights)
        return unit(weights[papers] @ (space.units(papers) - space.centre))

    def vector_of(self, text: str) -> Floats | None:
        """Return a text's meaning as a unit vector, or None if there is no encoder."""
        if not (self.meaning.encoder and any(map(str.isalpha, "".join(searched(text))))):
            return None
        return self._encoded(text)[0]

    def closeness_of(self, texts: list[str], papers: Indices) -> Floats:
        """Return a row for each of some texts: its closeness in meaning to each of some papers."""
        return np.array([self.meaning.space.closeness(vector, papers) for vector in self._encoded(*texts)])

    def _encode(self, *texts: str) -> Floats:
        assert self.meaning.encoder, "only a search by meaning encodes"
        return unit(self.meaning.encoder.encode(texts))

    @cached_property
    def _standing(self) -> Mask:
        return ~(self.corpus.repeats | self.corpus.retracted)

    def _sharing_words(self, text: str) -> Mask:
        """One word in common is chance, unless the text has hardly more."""
        stems, unknown = self.tfidf.read(text)
        shared = np.bincount(self.tfidf.index[np.unique(stems)].indices, minlength=len(self.corpus.paper_ids))
        return shared >= max(min(2, (len(set(stems)) + len(unknown) + 2) // 3), 1)
