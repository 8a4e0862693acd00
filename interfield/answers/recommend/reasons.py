"""The reasons for a recommendation: chains of co-authors, citations, topics and papers, with their ids."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from interfield.answers.citations import Labels, citation_reasons
from interfield.answers.introductions import Introductions, cite, introduced, stated, title
from interfield.answers.recommend.common_ground import CommonGround
from interfield.answers.recommend.labels import TopicLabels
from interfield.answers.recommend.query import ResolvedQuery
from interfield.corpus.arrays import Floats, Indices, cells, largest, places_of, rounded, row
from interfield.corpus.versions import once_each
from interfield.models.model import Model
from interfield.models.ranker.context import Context
from interfield.schema.answers import Reason
from interfield.search.evidence import Proof
from interfield.search.people import best_papers
from interfield.search.settings import LIKE_A_CAREER

REAL_INTEREST = 0.1
"""The least share of someone's work, or of a text, that makes a topic theirs."""
_PAPERS = 2
_WORDS = 3


class Reasons:
    """Explains the people recommended for one query, sharing the work that does not depend on the person."""

    def __init__(
        self,
        context: Context,
        model: Model,
        query: ResolvedQuery,
        named: Indices,
        labels: Labels | None,
        topic_labels: TopicLabels,
    ) -> None:
        self._citing = citation_reasons(context, query.author, named, labels)
        self._named, self._labels = named, topic_labels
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
            self._stated,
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
        if self._query.problem is not None and self._query.met[person]:
            for topic in largest(rounded(self._problem_topics * self._interests(person)), 1):
                if subject := self._borne_out(topic, person):
                    yield self._on_topics(f"Works on {subject}.", [person], [topic])

    def _joining_topics(self, person: int) -> Iterator[Reason]:
        """The topic that the two share most, else the pair of their topics that is best aligned."""
        if (asker := self._query.author) is None:
            return
        ours, theirs = self._asker_topics, self._interests(person)
        for topic in largest(rounded(ours * theirs), 1):
            if subject := self._borne_out(topic, asker, person):
                yield self._on_topics(f"You both work on {subject}.", [asker, person], [topic])
                return
        for place in largest(rounded((self._aligned * theirs).ravel()), 1):
            nth, topic = divmod(place, len(theirs))
            own = np.flatnonzero(ours)[nth]
            if (one := self._borne_out(own, asker)) and (other := self._borne_out(topic, person)):
                tie = "people of these two topics have written together"
                yield self._on_topics(
                    f"You work on {one} and they on {other}: {tie}.", [asker, person], [own, topic]
                )

    def _borne_out(self, topic: int, *people: int) -> str:
        """The terms of a topic's label that all these people have written, in quotation marks, or nothing."""
        terms = self._labels.written_by(topic, people)
        return f"“{', '.join(terms)}”" if terms else ""

    def _papers(self, person: int) -> Iterator[Reason]:
        """The papers on each need, or with no need those that are like the asker's work."""
        query, corpus, cited = self._query, self._corpus, set[int]()
        for need in query.needs:
            for paper in need.cited(person, _PAPERS if len(query.needs) == 1 else 1):
                if paper not in cited:
                    cited.add(paper)
                    yield self._on_paper(self._bearing(need, paper), person, paper)
        if not query.needs:
            if shared := self._common_ground.with_person(person):
                term, ours, theirs = shared
                cited.add(theirs)
                papers = f"they in {cite(corpus, theirs)}, and you in {cite(corpus, ours)}"
                text = f"You have both written on {term}: {papers}."
                ids = [corpus.paper_ids[theirs], corpus.paper_ids[ours]]
                yield Reason("paper", text, [corpus.author_ids[person]], ids)
            like = self._like_the_askers(person)
            for paper in best_papers(corpus, like, person, _PAPERS - len(cited), list(cited)):
                words = ", ".join(self._shared_words(paper, self._subject))
                yield self._on_paper(f", which shares words with your work: {words}.", person, paper)

    def _stated(self, person: int) -> Iterator[Reason]:
        for interest in dict.fromkeys(need.stated(person) for need in self._query.needs):
            if interest is not None:
                yield stated(self._corpus, person, interest)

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

    def _on_topics(self, text: str, authors: list[int], topics: list[int]) -> Reason:
        ids = [self._corpus.author_ids[author] for author in authors]
        return Reason("topic", text, authors=ids, topics=[self._model.topic_ids[topic] for topic in topics])

    def _bearing(self, need: Proof, paper: int) -> str:
        """Quote what bears on the need, unless that is the title, which the sentence has already."""
        corpus, quote = self._corpus, need.quote(paper)
        if any(hits.phrase.in_venue[paper] > hits.phrase.is_whole[paper] for hits in need.shown.searches):
            return f", which appeared in {corpus.venue_names[corpus.venues[paper]]}."
        if quote.strip("…") in corpus.titles[paper]:
            return "."
        return (
            f": “{quote}”"
            if quote.strip("…") in corpus.abstracts[paper]
            else f", with the keyword “{quote}”."
        )

    def _on_paper(self, bearing: str, person: int, paper: int) -> Reason:
        corpus = self._corpus
        text = f"Wrote {cite(corpus, paper)}{bearing}"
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
    def _common_ground(self) -> CommonGround:
        theirs = self._corpus.works[self._named].sum(axis=0) > 0
        return CommonGround(self._context, self._query.search.similarity, self._query.papers, theirs)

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
    def _subject(self) -> Floats:
        return _dense(self._query.subject, 0)


def _real(shares: Floats) -> Floats:
    return shares * (shares >= REAL_INTEREST)


def _dense(matrix: csr_array, index: int) -> Floats:
    values = np.zeros(matrix.shape[1])
    values[row(matrix, index)] = matrix.data[matrix.indptr[index] : matrix.indptr[index + 1]]
    return values
