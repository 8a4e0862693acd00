"""Answers to requests for reviewers, from a corpus."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from interfield import limits
from interfield.answers.conflicts import Parties, Ties
from interfield.answers.filters import Remarks, allowed
from interfield.answers.introductions import cite
from interfield.answers.reviewers.affinity import Affinities
from interfield.answers.reviewers.assignment import assign, enough_candidates
from interfield.corpus.arrays import Floats, Indices
from interfield.corpus.directory import Directory
from interfield.errors import InterfieldError
from interfield.schema.answers import Reason
from interfield.schema.queries import ReviewerQuery
from interfield.schema.reviewers import Conflicted, Reviewer, Reviewers, Submission
from interfield.schema.roster import Listed
from interfield.search.engine import Search
from interfield.search.settings import KNOWS, KNOWS_BY_WORDS
from interfield.search.similarity import Representation
from interfield.text.listing import listing

_MOST_CONFLICTS = 20


@dataclass(frozen=True)
class _Ranking:
    """The best few for one proposal, best first."""

    submission: Submission
    proposal: Representation
    parties: Parties
    people: Indices
    affinities: Floats


class ReviewerFinder:
    def __init__(self, directory: Directory, search: Search) -> None:
        self.directory, self.search = directory, search
        self._last_ties: tuple[tuple[int, Sequence[Listed]], Ties] | None = None

    def reviewers(
        self, submissions: Sequence[Submission], query: ReviewerQuery, roster: Sequence[Listed] = ()
    ) -> list[Reviewers]:
        _check(submissions)
        return _Round(self, query, self._ties(query.conflict_years, roster)).answers(submissions)

    def _ties(self, years: int, roster: Sequence[Listed]) -> Ties:
        """The last are kept, since their indexes take longer to build than an answer."""
        if not (last := self._last_ties) or last[0] != (years, roster):
            self._last_ties = last = (years, roster), Ties(self.directory, years, roster)
        return last[1]


class _Round:
    """One request's pool of reviewers, and its rules."""

    def __init__(self, finder: ReviewerFinder, query: ReviewerQuery, ties: Ties) -> None:
        self.directory, self.corpus, self.query = finder.directory, finder.directory.corpus, query
        self.ties, remarks = ties, Remarks()
        self.pool = np.flatnonzero(allowed(self.directory, query, remarks))
        if not len(self.pool):
            raise InterfieldError(" ".join(["The filters leave nobody to choose among.", *remarks.notices]))
        self.affinities = Affinities(finder.search.similarity, self.pool)
        self.similarity = finder.search.similarity
        self.notices = [*remarks.notices, *finder.search.meaning.notices]
        self.strong = KNOWS if finder.search.meaning.encoder else KNOWS_BY_WORDS
        self.profile = cache(lambda person: vars(self.directory.profile(person)))

    def answers(self, submissions: Sequence[Submission]) -> list[Reviewers]:
        each, count = self.query.assign, self.query.top
        if each:
            load = self._most_load(len(submissions), each)
            count = min(enough_candidates(len(submissions), each, load), len(self.pool))
        parties = self.ties.in_a_round([(one.id, self._parties(one)) for one in submissions])
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            proposals = threads.map(self.similarity.of_text, (one.text for one in submissions))
            rankings = [
                self._ranking(*one, count) for one in zip(submissions, proposals, parties, strict=True)
            ]
        if not each:
            return [self._answer(one, one.people) for one in rankings]
        people, affinities = np.full((len(rankings), count), -1), np.zeros((len(rankings), count))
        for at, one in enumerate(rankings):
            people[at, : len(one.people)], affinities[at, : len(one.people)] = one.people, one.affinities
        chosen = assign(people, affinities, each, load)
        return [self._answer(one, people[at, chosen[at]]) for at, one in enumerate(rankings)]

    def _most_load(self, proposals: int, each: int) -> int:
        even = math.ceil(proposals * each / len(self.pool))
        if (load := self.query.most_load or even + 1) < even:
            raise InterfieldError(
                f"{proposals * each:,} reviews cannot be shared among {len(self.pool):,} people with at most "
                f"{load:,} each. Allow {even:,} each, or choose among more people."
            )
        return load

    def _parties(self, one: Submission) -> Parties:
        return self.ties.parties(
            [*one.applicants, *self.query.applicants], [*one.conflicts, *self.query.conflicts]
        )

    def _ranking(
        self, submission: Submission, proposal: Representation, parties: Parties, count: int
    ) -> _Ranking:
        query = self.query
        scores = self.affinities.of(self.affinities.similarities(proposal))
        order: Indices = np.argsort(-scores, kind="stable")
        order = order[~self.ties.conflicted(parties)[self.pool[order]]]
        if not query.assign and count < len(self.pool):
            order = order[scores[order] > 0]
        order = self._apart(order, count) if query.apart else order[:count]
        return _Ranking(submission, proposal, parties, self.pool[order], scores[order])

    def _apart(self, order: Indices, count: int) -> Indices:
        """Take the best, pass over their co-authors, and so on."""
        taken: list[int] = []
        while len(order) and len(taken) < count:
            taken.append(order[0])
            order = order[1:][~np.isin(self.pool[order[1:]], self.ties.coauthors(self.pool[order[0]]))]
        return np.array(taken, np.intp)

    def _answer(self, ranking: _Ranking, named: Indices) -> Reviewers:
        parties = ranking.parties
        similarities = self.affinities.similarities(ranking.proposal)
        scores = np.zeros(len(self.corpus.author_ids))
        scores[self.pool] = self.affinities.of(similarities)
        reviewers = [self._reviewer(person, float(scores[person]), similarities) for person in named.tolist()]

        conflicted = self.pool[self.ties.conflicted(parties)[self.pool]]
        conflicted = conflicted[np.argsort(-scores[conflicted], kind="stable")]
        full = len(named) == (self.query.assign or self.query.top)
        shown = scores[conflicted] >= (scores[named].min() if full else 0)
        if self.query.assign:  # Someone may be assigned who knows little, and whom hundreds outrank.
            shown[_MOST_CONFLICTS:] = False
        shown |= np.isin(conflicted, [*parties.named])
        conflicts = [
            Conflicted(**self.profile(one), affinity=float(scores[one]), why=self.ties.why(parties, one))
            for one in conflicted[shown].tolist()
        ]
        weak = [one.name for one in reviewers if one.affinity < self.strong]
        notices = [*self._warnings(ranking, reviewers, weak), *parties.notices, *self.notices]
        match: Literal["strong", "weak"] = "strong" if len(weak) < len(reviewers) else "weak"
        return Reviewers(ranking.submission.id, reviewers, conflicts, int((~shown).sum()), match, notices)

    def _warnings(self, ranking: _Ranking, reviewers: list[Reviewer], weak: list[str]) -> list[str]:
        notices, wanted = [], self.query.assign or 0
        if len(weak) == len(reviewers):
            notices.append("Weak match: nobody independent here has papers close to this proposal.")
        elif weak:
            notices.append(f"Little of their work is close to this proposal: {listing(weak, '; ')}.")
        if len(reviewers) < wanted:
            notices.append(
                f"Only {len(reviewers)} of {wanted} are assigned. Others have a conflict or a full load."
            )
        if unread := ranking.submission.unread:
            notices.append(
                f"These columns were not read: {', '.join(f'“{name}”' for name in unread)}. "
                "If one names people with a stake, head it “applicants” or “conflicts”."
            )
        if ranking.parties.applicants:
            return notices + self.ties.blind_spots
        return [*notices, "No applicant is named, so conflicts of interest cannot be told."]

    def _reviewer(self, person: int, affinity: float, similarities: Floats) -> Reviewer:
        corpus = self.corpus
        reasons = [
            Reason(
                "paper",
                f"Wrote {cite(corpus, paper)}.",
                [corpus.author_ids[person]],
                [corpus.paper_ids[paper]],
            )
            for paper in self.affinities.nearest(similarities, person)
        ]
        return Reviewer(**self.profile(person), affinity=affinity, reasons=reasons)


def _check(submissions: Sequence[Submission]) -> None:
    if not 1 <= len(submissions) <= limits.MOST_PROPOSALS:
        raise InterfieldError(
            f"There are {len(submissions):,} proposals. Give from 1 to {limits.MOST_PROPOSALS:,}."
        )
    for one in submissions:
        if not one.text.strip():
            raise InterfieldError(f"Proposal {one.id} has no text. Give its title and summary.")
        if len(one.text) > limits.LONGEST_TEXT:
            raise InterfieldError(
                f"Proposal {one.id} is longer than {limits.LONGEST_TEXT:,} characters. Give its summary."
            )
        for people in (one.applicants, one.conflicts):
            if isinstance(people, str) or len(people) > limits.MOST_ANSWERS:
                raise InterfieldError(
                    f"Give the people of proposal {one.id} as a list of at most {limits.MOST_ANSWERS:,}."
                )
