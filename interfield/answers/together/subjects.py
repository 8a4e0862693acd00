"""Subjects for two people: a term from the papers of each, with the evidence.

A paper counts more the newer it is, the closer it is in meaning to the other's work, and the more CTL aligns
its topics with the other's. Each side's best terms are then paired, preferring pairs that others have joined.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from interfield.answers.introductions import cite
from interfield.corpus.arrays import Floats, Indices, cells, largest, rounded, row, up_to_one
from interfield.models.ranker.context import Context
from interfield.schema.answers import Subject
from interfield.search.people import freshness
from interfield.search.similarity import Similarity

_SUBJECTS = 3
_PAPERS = 60
"""How many of each person's newest papers are read."""
_TERMS = 12
"""How many terms of each side are tried. At most 15, since ``_precedents`` gives each a bit of an int16."""
_SHARPNESS = 0.15
"""A paper whose cosine with the other's work is higher by this much weighs e times as much."""
_PRECEDENT = 2
"""The factor for a pair of terms that others have joined."""
_REPEAT = 0.2
"""The factor for a term that repeats a word of another."""
_KNOWN = 0.9
"""How much of its worth a stranger's term loses if all its papers are in the asker's own field."""


@dataclass(frozen=True)
class _Side:
    """One person's best terms, and every use of a term in their papers, the weightiest paper first."""

    terms: Indices
    scores: Floats
    used: Indices
    papers: Indices


class Subjects:
    """Proposes subjects for one asker. ``focus`` weighs the papers that match the asker's question."""

    def __init__(
        self, context: Context, similarity: Similarity, asker: int, focus: Floats | None = None
    ) -> None:
        self._context, self._similarity, self._asker, self._focus = context, similarity, asker, focus
        self._own = self._newest(asker)

    def with_partner(self, partner: int) -> list[Subject]:
        """Return up to three subjects, the best first. They share no term."""
        context, own, theirs = self._context, self._own, self._newest(partner)
        if not len(own) or not len(theirs):
            return []
        recent = [freshness(context.corpus, papers) for papers in (own, theirs)]
        alike = self._similarity.between(own, theirs)
        own_weights = recent[0] * np.exp(alike @ recent[1] / recent[1].sum() / _SHARPNESS)
        their_weights = recent[1] * np.exp(recent[0] @ alike / recent[0].sum() / _SHARPNESS)
        their_weights *= 1 + self._aligned(theirs)
        if self._focus is not None:
            their_weights *= 0.01 + np.sqrt(up_to_one(self._focus[theirs]))
        homes = [set(row(context.corpus.homes, author).tolist()) for author in (self._asker, partner)]
        ours = self._side(own, own_weights, context.terms.worth)
        others = self._side(theirs, their_weights, context.terms.worth if homes[0] & homes[1] else self._news)
        if not len(ours.terms) or not len(others.terms):
            return []
        return self._paired(ours, others, partner)

    def _newest(self, author: int) -> Indices:
        papers = row(self._context.corpus.works, author)
        papers = papers[~self._context.corpus.retracted[papers]]
        return papers[np.argsort(self._context.corpus.ages[papers], kind="stable")[:_PAPERS]]

    def _aligned(self, papers: Indices) -> Floats:
        places, topics, shares = cells(self._context.topics.about, papers)
        return np.bincount(places, shares * self._open_topics[topics], len(papers)).astype(float)

    @cached_property
    def _open_topics(self) -> Floats:
        return self._context.meeting(self._asker)

    @cached_property
    def _news(self) -> Floats:
        """The terms' worth, which is less for those of the asker's field: a stranger should bring others."""
        context = self._context
        at_home = context.term_domains[:, row(context.corpus.homes, self._asker)].sum(axis=1)
        return context.terms.worth * (1 - _KNOWN * np.minimum(at_home, 1))

    def _side(self, papers: Indices, weights: Floats, worth: Floats) -> _Side:
        places, used, _ = cells(self._context.terms.uses, papers)
        distinct, numbers = np.unique(used, return_inverse=True)
        scores = rounded(np.bincount(numbers, weights[places], len(distinct)) ** 1.5 * worth[distinct])
        best = largest(scores, _TERMS)
        order = np.argsort(-rounded(weights[places]), kind="stable")
        return _Side(
            distinct[best], scores[best] / scores.max(initial=1e-30), used[order], papers[places[order]]
        )

    def _evidence(self, side: _Side, place: int) -> int:
        """A paper with the term in its title is preferred, since keywords are not shown."""
        term, titles = side.terms[place], self._context.corpus.titles
        papers, phrase = side.papers[side.used == term].tolist(), self._context.terms.phrases[term].lower()
        return next(
            (paper for paper in papers if phrase in titles[paper].lower().replace("-", " ")), papers[0]
        )

    def _paired(self, ours: _Side, theirs: _Side, partner: int) -> list[Subject]:
        """Two terms that say the same make a subject of one."""
        terms, listed, count = self._context.terms, np.append(ours.terms, theirs.terms), len(ours.terms)
        words = list(map(terms.words, listed.tolist()))
        same = terms.synonymous(listed) | np.array([[a <= b or b <= a for b in words] for a in words])
        joined = self._precedents(ours.terms, theirs.terms, partner)
        joined = {(a, b): papers for (a, b), papers in joined.items() if not same[a, count + b]}
        scores = np.outer(ours.scores, theirs.scores)
        scores *= [
            [_REPEAT if a & b and not (a <= b or b <= a) else 1 for b in words[count:]] for a in words[:count]
        ]
        for pair in joined:
            scores[pair] *= _PRECEDENT
        subjects: list[Subject] = []
        while len(subjects) < _SUBJECTS and scores.any():
            mine, other = divmod(int(scores.argmax()), scores.shape[1])
            said = words[mine] | words[count + other]
            left = np.array([_REPEAT if term & said else 1 for term in words]) * ~(
                same[mine] | same[count + other]
            )
            scores *= np.outer(left[:count], left[count:])
            phrases = [terms.spelled(listed[at], self._context.corpus.titles) for at in (count + other, mine)]
            subject = max(phrases, key=len) if same[mine, count + other] else " and ".join(phrases)
            subjects.append(
                self._subject(
                    subject,
                    self._evidence(ours, mine),
                    self._evidence(theirs, other),
                    joined.get((mine, other), []),
                )
            )
        return subjects

    def _subject(self, subject: str, yours: int, theirs: int, precedents: list[int]) -> Subject:
        corpus = self._context.corpus
        text = f"You wrote {cite(corpus, yours)}, and they wrote {cite(corpus, theirs)}."
        if yours == theirs:
            text = f"You wrote {cite(corpus, yours)} together."
        text += "".join(f" Others have joined the two in {cite(corpus, paper)}." for paper in precedents)
        ids = corpus.paper_ids
        return Subject(subject, [ids[yours]], [ids[theirs]], [ids[paper] for paper in precedents], text)

    def _precedents(self, ours: Indices, theirs: Indices, partner: int) -> dict[tuple[int, int], list[int]]:
        """Return for each pair of terms, by their places, the newest paper by others that has both."""
        corpus, users = self._context.corpus, self._context.terms.users
        bits = np.zeros(len(corpus.paper_ids), np.int16)
        for place, term in enumerate(ours.tolist()):
            bits[row(users, term)] |= 1 << place
        bits[row(corpus.works, self._asker)] = bits[row(corpus.works, partner)] = 0
        others, papers, _ = cells(users, theirs)
        others, papers = others[bits[papers] > 0], papers[bits[papers] > 0]
        hits, mine = np.nonzero(bits[papers, None] >> np.arange(len(ours)) & 1)
        order = np.argsort(corpus.years[papers[hits]], kind="stable")
        pairs = zip(mine[order].tolist(), others[hits[order]].tolist(), strict=True)
        return {pair: [paper] for pair, paper in zip(pairs, papers[hits[order]].tolist(), strict=True)}
