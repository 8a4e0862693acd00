"""The reasons for a recommendation: chains of co-authors, citations, topics and papers, with their ids."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from interfield.answers.introductions import Introductions, cite, introduced, title
from interfield.answers.recommend.parts import part_for
from interfield.answers.recommend.query import ResolvedQuery
from interfield.corpus.arrays import Floats, Indices, cells, largest, place_of, places_of, rounded, row
from interfield.corpus.corpus import Corpus
from interfield.corpus.versions import once_each
from interfield.models.model import Model
from interfield.models.ranker.context import Context
from interfield.schema.answers import Reason
from interfield.schema.records import MARK
from interfield.search.hits import Hits
from interfield.search.people import best_papers
from interfield.search.phrases import IN_THE_ABSTRACT
from interfield.search.quotes import sentence_with
from interfield.search.settings import LIKE_A_CAREER
from interfield.text.sentences import sentence_of

REAL_INTEREST = 0.1
"""The least share of someone's work, or of a text, that makes a topic theirs."""
_PAPERS = 2
_WORDS = 3
_VERBS = {"drill_down": "builds on", "similar": "compares with", "other": "cites"}
"""The wording of each link category, in order of preference. A user's own category precedes them."""


class Reasons:
    """Explains the people recommended for one query, sharing the work that does not depend on the person."""

    def __init__(
        self, context: Context, model: Model, query: ResolvedQuery, citing: dict[int, list[Reason]]
    ) -> None:
        self._citing = citing
        self._context, self._corpus, self._model, self._query = context, context.corpus, model, query
        self.introductions = None if query.author is None else Introductions(context.corpus, query.author)

    def for_naming(self, person: int) -> list[Reason]:
        """Return every reason to recommend a person, in the order in which they are shown."""
        kinds = (
            self._introduction,
            self._citations,
            self._problem_topic,
            self._joining_topics,
            self._papers,
        )
        found = [reason for kind in kinds for reason in kind(person)]
        cited = [id for reason in found if reason.kind == "paper" for id in reason.papers]
        return [*found, *self._latest(person, places_of(cited, self._corpus.paper_ids))]

    def _introduction(self, person: int) -> Iterator[Reason]:
        if self.introductions and (chain := self.introductions.chain_to(person)):
            yield introduced(self._corpus, chain)

    def _citations(self, person: int) -> Iterator[Reason]:
        yield from self._citing.get(person, ())

    def _problem_topic(self, person: int) -> Iterator[Reason]:
        if self._query.problem is not None and self._query.strong:
            for topic in largest(rounded(self._problem_topics * self._interests(person)), 1):
                yield self._on_topics("Works on {}, a topic of your query.", [person], [topic])

    def _joining_topics(self, person: int) -> Iterator[Reason]:
        """The topic that the two share most, else the pair of their topics that is best aligned."""
        if (asker := self._query.author) is None:
            return
        ours, theirs = self._asker_topics, self._interests(person)
        if len(shared := largest(rounded(ours * theirs), 1)):
            yield self._on_topics("You both work on {}.", [asker, person], [shared[0]])
            return
        pairs = self._aligned * theirs
        for place in largest(rounded(pairs.ravel()), 1):
            nth, topic = divmod(place, len(theirs))
            sentence = "You work on {} and they on {}: people of these two topics have written together."
            yield self._on_topics(sentence, [asker, person], [np.flatnonzero(ours)[nth], topic])

    def _papers(self, person: int) -> Iterator[Reason]:
        """The papers on the keywords, and then those on the text or else those like the asker's work."""
        query, corpus = self._query, self._corpus
        cited = [] if query.shown is None else best_papers(corpus, query.shown, person, _PAPERS)
        for paper in cited:
            yield self._on_hit(
                "keywords", person, paper, max(query.keywords, key=lambda one: one.votes[paper])
            )
        most = 1 if cited else _PAPERS
        if query.parts:
            part = part_for(self._context, query.parts, person)
            for paper in best_papers(corpus, part.relevance, person, most, cited):
                yield self._on_hit("words", person, paper, part)
        elif query.author is not None:
            for paper in best_papers(corpus, self._like_the_askers(person), person, most, cited):
                words = ", ".join(self._shared_words(paper, self._subject))
                yield self._on_paper(f"which shares words with your work: {words}", person, paper)

    def _like_the_askers(self, person: int) -> Floats:
        """Each paper's cosine by words with the asker's work, for those of a person's that are like it."""
        papers, found = row(self._corpus.works, person), np.zeros(len(self._corpus.paper_ids))
        places, stems, weights = cells(self._context.tfidf.papers, papers)
        similarity = np.bincount(places, weights * self._subject[stems], len(papers))
        # One word in common is chance, unless the subject has hardly more.
        shared = np.bincount(places, self._subject[stems] > 0, len(papers))
        alike = (shared >= (2 if self._query.subject.nnz > _WORDS else 1)) & (similarity >= LIKE_A_CAREER)
        found[papers] = similarity * (alike & ~np.isin(papers, self._query.papers))
        return found

    def _latest(self, person: int, cited: list[int]) -> Iterator[Reason]:
        """Say when someone last published, and what, unless that title is ``cited`` already."""
        corpus, latest = self._corpus, self._corpus.latest_standing(person)
        if latest is not None and (year := corpus.years[latest]):
            what = f": {title(corpus, latest)}" if once_each(corpus.titles, [latest], cited) else ""
            ids = [corpus.author_ids[person]], [corpus.paper_ids[latest]]
            yield Reason("paper", f"Last published in {year}{what}.", *ids)

    def _on_topics(self, sentence: str, authors: list[int], topics: list[int]) -> Reason:
        return Reason(
            "topic",
            sentence.format(*(f"“{self._model.topic_labels[topic]}”" for topic in topics)),
            authors=[self._corpus.author_ids[author] for author in authors],
            topics=[self._model.topic_ids[topic] for topic in topics],
        )

    def _on_hit(self, asked: str, person: int, paper: int, hits: Hits) -> Reason:
        return self._on_paper(self._bearing(asked, paper, hits), person, paper)

    def _bearing(self, asked: str, paper: int, hits: Hits) -> str:
        """Say what makes a paper a hit. A single shared word beside a match by meaning is chance."""
        corpus, phrase, need = self._corpus, hits.phrase, " ".join(hits.need.split()).strip(' ."“”')
        if phrase.is_whole[paper] and phrase.in_text[paper] >= IN_THE_ABSTRACT:
            quote = sentence_with(corpus, hits.need, paper)
            is_new = quote != corpus.titles[paper] and quote in corpus.abstracts[paper]
            return f"with your {asked}: {need}" + f" (“{quote.removesuffix('.')}”)" * bool(quote and is_new)
        if phrase.in_venue[paper]:
            return f"which appeared in {corpus.venue_names[corpus.venues[paper]]}"
        words = self._shared_words(paper, self._asked_words)
        if not words or (hits.vector is not None and len(words) < _WORDS and not phrase.is_whole[paper]):
            return "which is close in meaning"
        return f"with your {asked}: {', '.join(words)}"

    def _on_paper(self, bearing: str, person: int, paper: int) -> Reason:
        corpus = self._corpus
        text = f"Wrote {cite(corpus, paper)}, {bearing}."
        return Reason("paper", text, [corpus.author_ids[person]], [corpus.paper_ids[paper]])

    def _shared_words(self, paper: int, wanted: Floats) -> list[str]:
        """The words that contribute most to a paper's similarity to ``wanted``."""
        vectors = self._context.tfidf.papers
        span = slice(*vectors.indptr[paper : paper + 2])
        stems = vectors.indices[span]
        telling = stems[largest(rounded(vectors.data[span] * wanted[stems]), _WORDS)]
        return [self._corpus.spellings[stem] for stem in telling]

    def _interests(self, author: int) -> Floats:
        return _real(_dense(self._model.topics.interests, author))

    @cached_property
    def _asker_topics(self) -> Floats:
        assert self._query.author is not None
        return self._interests(self._query.author)

    @cached_property
    def _aligned(self) -> Floats:
        """The asker's topics by all topics. The model holds each pair once, in either order."""
        alignment, ours = self._model.topics.alignment, np.flatnonzero(self._asker_topics)
        return (alignment[ours] + alignment[:, ours].T).toarray() * self._asker_topics[ours, None]

    @cached_property
    def _problem_topics(self) -> Floats:
        """Inference spreads even words that no topic holds over some topics, and those do not count."""
        problem = self._query.problem
        assert problem is not None
        held = self._model.topics.words[:, problem].sum(axis=1) > 0
        return _real(self._context.inference.topics_of(problem)) * held

    @cached_property
    def _asked_words(self) -> Floats:
        stems = np.concatenate([hits.stems for hits in self._query.parts + self._query.keywords])
        return (
            np.bincount(stems, minlength=len(self._context.tfidf.idf)).clip(max=1) * self._context.tfidf.idf
        )

    @cached_property
    def _subject(self) -> Floats:
        return _dense(self._query.subject, 0)


def _real(shares: Floats) -> Floats:
    return shares * (shares >= REAL_INTEREST)


def _dense(matrix: csr_array, index: int) -> Floats:
    values = np.zeros(matrix.shape[1])
    values[row(matrix, index)] = matrix.data[matrix.indptr[index] : matrix.indptr[index + 1]]
    return values


class Cited(NamedTuple):
    source: str
    target: str
    category: str
    influence: float
    context: str


Labels = Callable[[list[tuple[str, str]]], list[Cited]]
"""Takes (citing, cited) pairs of paper ids, and returns the citations among them that have a category."""


def citation_reasons(
    context: Context, asker: int | None, people: Indices, labels: Labels | None
) -> dict[int, list[Reason]]:
    """Return for each person the best labelled citation to and from the asker, apart from joint papers."""
    corpus = context.corpus
    if asker is None or labels is None or not corpus.citations.nnz:
        return {}
    own = row(corpus.works, asker)
    theirs = np.setdiff1d(corpus.works[people].indices, own)
    ids = corpus.paper_ids
    pairs = [
        (ids[sources[citing]], ids[targets[cited]])
        for sources, targets in ((theirs, own), (own, theirs))
        for citing, cited in zip(*corpus.citations[sources][:, targets].nonzero(), strict=True)
    ]
    reasons: dict[int, dict[bool, Reason]] = {}
    for link in sorted(labels(pairs) if pairs else [], key=_weight):
        source, target = (place_of(id, ids) or 0 for id in (link.source, link.target))
        by_asker = source in own
        for person in np.intersect1d(row(corpus.teams, target if by_asker else source), people).tolist():
            if person not in row(corpus.teams, source if by_asker else target):
                ends = [
                    corpus.author_ids[author] for author in ((asker, person) if by_asker else (person, asker))
                ]
                text = _text(corpus, link, source, target, by_asker)
                reason = Reason("citation", text, ends, [link.source, link.target])
                reasons.setdefault(person, {}).setdefault(by_asker, reason)
    return {person: [found[way] for way in sorted(found)] for person, found in reasons.items()}


def _weight(link: Cited) -> tuple[int, float, str, str]:
    rank = list(_VERBS).index(link.category) if link.category in _VERBS else -1
    return rank, -link.influence, link.source, link.target


def _text(corpus: Corpus, link: Cited, source: int, target: int, by_asker: bool) -> str:
    def paper(place: int) -> str:
        year = f"{corpus.years[place]} " * bool(corpus.years[place])
        return f"{year}paper {title(corpus, place)}"

    one, other = ("Your", "their") if by_asker else ("Their", "your")
    kind = f" ({link.category})" * (link.category not in _VERBS)
    said = f": “{sentence_of(link.context).replace(MARK, '[…]')}”" if link.context else "."
    return f"{one} {paper(source)} {_VERBS.get(link.category, 'cites')} {other} {paper(target)}{kind}{said}"
