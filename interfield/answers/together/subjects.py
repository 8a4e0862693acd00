"""Subjects for two people: what the partner brings, and to which problem.

The partner brings a method or a speciality, named by a term of their papers. If there is a question, it has
to answer one of its needs. The problem is the one that the asker stated, or else a line of their own work.
With no question, something has to speak for joining the two: CTL, a precedent, or two papers that are alike.
"""

from functools import cache, cached_property
from itertools import chain, product, zip_longest

import numpy as np

from interfield.answers.introductions import cite
from interfield.answers.together.parts import Part, Parts
from interfield.answers.together.question import Question, name_of
from interfield.corpus.arrays import Floats, Indices, Mask, cells, row
from interfield.models.ranker.context import Context
from interfield.models.vocabulary import Phrase, is_place
from interfield.schema.answers import Subject
from interfield.search.engine import Search
from interfield.search.evidence import Proof
from interfield.search.hits import Hits
from interfield.search.needs import is_name
from interfield.search.reading import opening

_SUBJECTS = 4
_PAPERS_ON_A_NEED = 10
_FAVOURED = 2
"""The factor for a method that the partner brings, for a precedent, and for a tie that CTL has found."""
_ALIKE, _ALIKE_BY_WORDS = 0.3, 0.1
"""The cosine from which two papers are alike enough for a method of one to carry over to the other."""
_NEAR, _NEAR_BY_WORDS = 0.1, 0
"""If two people's fields have met, two of their papers need only this cosine for there to be subjects."""
_MEANS = 0.45
"""The cosine from which a term means what a need does."""


class Subjects:
    """Proposes subjects to one asker, for one question."""

    def __init__(self, context: Context, search: Search, asker: int, question: Question) -> None:
        self._context, self._corpus, self._asker, self._question = context, context.corpus, asker, question
        unwanted = list(map(context.vocabulary.of_text, question.reading.without))
        self._parts, self._vector_of = Parts(context, search.similarity, unwanted), cache(search.vector_of)
        self._own = self._parts.newest(asker)

    def with_partner(self, partner: int) -> list[Subject]:
        """Return up to four subjects, the best first."""
        if self._question.proofs:
            return self._for_needs(partner)
        theirs = self._parts.newest(partner)
        return self._unprompted(partner, theirs) if len(theirs) and len(self._own) else []

    def nearest_paper(self, partner: int) -> int | None:
        """Return the partner's paper that is nearest to the question, or else to the asker's work."""
        if cited := [paper for proof in self._question.proofs for paper in proof.cited(partner, 1)]:
            return cited[0]
        if not len(theirs := self._parts.newest(partner)):
            return None
        return int(theirs[self._parts.weights(theirs, self._own).argmax() if len(self._own) else 0])

    def _for_needs(self, partner: int) -> list[Subject]:
        """Every need that the partner meets gets a subject before any gets a second."""
        whole = opening(self._question.reading.problem)  # An abstract is a need too, but the vaguest.
        proofs = sorted(self._question.proofs, key=lambda proof: proof.shown.need == whole)
        answers = [self._answers(proof, partner) for proof in proofs if proof.papers[partner]]
        subjects, used = list[Subject](), list[Phrase]()
        for offer in filter(None, chain.from_iterable(zip_longest(*answers))):
            if len(subjects) < _SUBJECTS and not any(map(offer.phrase.repeats, used)):
                problem = self._stated if self._question.reading.problem else self._line_for(offer, partner)
                subjects.append(self._subject(offer, problem, self._precedent(offer, problem, partner)))
                used.append(offer.phrase)
        return subjects

    def _answers(self, proof: Proof, partner: int) -> list[Part]:
        """Name what a partner has for a need: by its own words if they use them, and then by their terms.

        If no term means the need, the best term of the papers that show it stands alone.
        """
        terms, shown, papers = self._context.terms, proof.shown, proof.cited(partner, _PAPERS_ON_A_NEED)
        names = {hits.need.strip(' ."“”'): hits.phrase for hits in shown.searches if is_name(hits.need)}
        users = {name: [paper for paper in papers if names[name].in_own_words[paper]] for name in names}
        said = [
            Part(self._context.vocabulary.of_text(name), users[name][0])
            for name in names
            if users[name] and not is_place(name)
        ]
        if not terms.phrases:
            return said
        relevant, problem = np.flatnonzero(shown.relevance), self._stated.phrase if self._stated else None
        bearing = shown.relevance[relevant] @ terms.uses[relevant] / terms.papers
        parts = self._parts.of(np.array(papers), 1 / np.arange(1, len(papers) + 1) ** 2, bearing)
        parts.sort(key=lambda part: -part.score * _fit(part.phrase, problem))
        meant = [part for part in parts if any(self._means(part.phrase, hits) for hits in shown.searches)]
        return said + meant or parts[:1]

    def _means(self, phrase: Phrase, hits: Hits) -> bool:
        """Whether a term means what a need does, and is not just something else that its papers have.

        Those who describe a need in plain words do not know the method for it, so any method may stand.
        """
        if phrase.is_method and not is_name(hits.need):
            return True
        if hits.vector is None or (vector := self._vector_of(phrase.text)) is None:
            return False
        return bool(vector @ hits.vector >= _MEANS)

    @cached_property
    def _stated(self) -> Part | None:
        problem = self._question.reading.problem
        if not (problem and (phrase := name_of(problem, self._context.terms, self._context.vocabulary))):
            return None
        own = (paper for paper in self._own.tolist() if phrase.is_in(self._corpus.titles[paper]))
        return Part(phrase, next(own, None))

    def _line_for(self, offer: Part, partner: int) -> Part | None:
        """Return the line of the asker's work that is nearest to what the partner offers.

        Between fields that have not met even the nearest is a wild guess, unless a method is offered.
        """
        homes = np.ix_(*(row(self._corpus.homes, author) for author in (self._asker, partner)))
        are_apart = (unmet := self._context.unmet[homes]).size and (unmet >= 0).all()
        if not len(self._own) or (are_apart and not offer.phrase.is_method):
            return None
        lines = self._parts.of(self._own, self._parts.weights(self._own, np.array([offer.paper])))
        return max(lines, key=lambda line: line.score * _fit(offer.phrase, line.phrase), default=None)

    def _unprompted(self, partner: int, theirs: Indices) -> list[Subject]:
        """Pair the best terms of the two people. A term stands in a second subject only if others run out."""
        context, own, parts = self._context, self._own, self._parts
        offers = parts.of(theirs, parts.weights(theirs, own) * (1 + self._aligned(theirs)))
        lines = parts.of(own, parts.weights(own, theirs))
        if not offers or not lines:
            return []
        papers = [np.array([part.paper for part in side]) for side in (offers, lines)]
        cosines, tied = parts.similarity.between(*papers), self._tied(*papers)
        alike, near = (
            cosines >= least
            for least in ((_ALIKE, _NEAR) if context.space else (_ALIKE_BY_WORDS, _NEAR_BY_WORDS))
        )
        homes = product(*(row(self._corpus.homes, author) for author in (self._asker, partner)))
        have_met = any(context.unmet[a, b] < 0 for a, b in homes if a != b) and bool((tied | near).any())
        candidates = []
        for (a, offer), (b, line) in product(enumerate(offers), enumerate(lines)):
            precedent = self._precedent(offer, line, partner)
            carries_over = alike[a, b] and (offer.phrase.is_method or offer.phrase.repeats(line.phrase))
            was_joined = precedent is not None and len(offer.phrase.words) > 1 and not line.phrase.is_method
            if carries_over or was_joined or have_met:
                favour = _FAVOURED ** ((precedent is not None) + int(tied[a, b]))
                score = offer.score * line.score * _fit(offer.phrase, line.phrase) * favour
                candidates.append((-round(score, 6), a, b, precedent))
        subjects, used = list[Subject](), list[Phrase]()
        for most_repeats, (_, a, b, precedent) in product((0, 1), sorted(candidates)):
            phrases = offers[a].phrase, lines[b].phrase
            if (
                len(subjects) < _SUBJECTS
                and sum(any(map(new.repeats, used)) for new in phrases) <= most_repeats
            ):
                subjects.append(self._subject(offers[a], lines[b], precedent, tied[a, b], have_met))
                used += phrases
        return subjects

    def _aligned(self, papers: Indices) -> Floats:
        places, topics, shares = cells(self._context.topics.about, papers)
        return np.bincount(places, shares * self._open_topics[topics], len(papers)).astype(float)

    @cached_property
    def _open_topics(self) -> Floats:
        return self._context.meeting(self._asker)

    def _tied(self, theirs: Indices, ours: Indices) -> Mask:
        """Say for each two papers whether CTL aligns their main topics, in two fields that have met."""
        model, about = self._context.topics, self._context.topics.about
        one, other = (about[papers].toarray() for papers in (theirs, ours))
        a, b = one.argmax(axis=1), other.argmax(axis=1)
        aligned = model.alignment[a][:, b].toarray() + model.alignment[b][:, a].toarray().T > 0
        met = np.pad(self._context.unmet < 0, (0, 1))[np.ix_(model.domains[a], model.domains[b])]
        return aligned & met & np.outer(one.any(axis=1), other.any(axis=1))

    def _precedent(self, offer: Part, problem: Part | None, partner: int) -> int | None:
        """Return the newest paper by others whose title has both parts."""
        if not problem or offer.phrase.repeats(problem.phrase):
            return None
        corpus, phrases = self._corpus, (offer.phrase, problem.phrase)
        papers = np.intersect1d(offer.phrase.papers, problem.phrase.papers, assume_unique=True)
        for paper in papers[np.argsort(-corpus.years[papers], kind="stable")].tolist():
            by_others = not {self._asker, partner} & set(row(corpus.teams, paper).tolist())
            if by_others and all(phrase.is_in(corpus.titles[paper]) for phrase in phrases):
                return paper
        return None

    def _subject(
        self,
        offer: Part,
        problem: Part | None,
        precedent: int | None,
        tied: bool = False,
        met: bool = False,
    ) -> Subject:
        corpus, brings = self._corpus, offer.phrase.text
        assert offer.paper is not None
        yours = [] if not problem or problem.paper is None else [problem.paper]
        said = [f"They have worked on {brings}, in {cite(corpus, offer.paper)}."]
        if yours == [offer.paper]:
            said = [f"You wrote {cite(corpus, offer.paper)} together."]
        elif problem and yours:
            said.append(f"You have worked on {problem.phrase.text}, in {cite(corpus, yours[0])}.")
        if tied:
            said.append("People who work on the topics of these two papers have written together.")
        if precedent is not None:
            said.append(f"Others have joined the two in {cite(corpus, precedent)}.")
        return Subject(
            _worded(offer.phrase, problem.phrase, met) if problem else brings,
            yours=[corpus.paper_ids[paper] for paper in yours],
            theirs=[corpus.paper_ids[offer.paper]],
            precedents=[] if precedent is None else [corpus.paper_ids[precedent]],
            text=" ".join(said),
            brings=brings,
            problem=problem.phrase.text if problem else "",
        )


def _fit(brings: Phrase, problem: Phrase | None) -> float:
    """How well two phrases make a subject. A method is for bringing, and a setting is for working in."""
    if problem and brings.repeats(problem):
        return 1 / _FAVOURED
    return _FAVOURED ** (brings.is_method - brings.is_setting - bool(problem and problem.is_method))


def _worded(brings: Phrase, problem: Phrase, met: bool) -> str:
    """Only a method, or a speciality of a field that has ``met`` the asker's, is *for* a problem."""
    if brings.repeats(problem):
        return max(brings.text, problem.text, key=len)
    if problem.is_setting and not (brings.is_method or brings.is_setting):
        return f"{brings.text} in {problem.text}"
    return f"{brings.text}{' for' if brings.is_method or met else ', for work on'} {problem.text}"
