"""Answers to requests for reviewers, from a corpus."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from interfield import limits
from interfield.answers.conflicts import Parties, Ties
from interfield.answers.filters import Remarks, allowed
from interfield.answers.introductions import cite, stated
from interfield.answers.reviewers.affinity import Affinities
from interfield.answers.reviewers.assignment import assign, enough_candidates
from interfield.corpus.arrays import Floats, Indices, columns_of, largest
from interfield.corpus.directory import Directory
from interfield.errors import InterfieldError
from interfield.schema.answers import Reason
from interfield.schema.queries import REVIEWERS, ReviewerQuery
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
        self._last_ties: tuple[tuple[int, Sequence[Listed], bool], Ties] | None = None

    def reviewers(
        self, submissions: Sequence[Submission], query: ReviewerQuery, roster: Sequence[Listed] = ()
    ) -> list[Reviewers]:
        _check(submissions)
        return _Round(self, query, self._ties(query, roster)).answers(submissions)

    def _ties(self, query: ReviewerQuery, roster: Sequence[Listed]) -> Ties:
        """The last are kept, since their indexes take longer to build than an answer."""
        rules = query.conflict_years, roster, query.internal
        if not (last := self._last_ties) or last[0] != rules:
            self._last_ties = last = rules, Ties(self.directory, *rules)
        return last[1]


class _Round:
    """One request's pool of reviewers, and its rules."""

    def __init__(self, finder: ReviewerFinder, query: ReviewerQuery, ties: Ties) -> None:
        self.directory, self.corpus, self.query = finder.directory, finder.directory.corpus, query
        self.ties, remarks = ties, Remarks()
        self.pool = np.flatnonzero(allowed(self.directory, query, remarks))
        if not len(self.pool):
            raise InterfieldError(" ".join(["The filters leave nobody to choose among.", *remarks.notices]))
        self.seats = query.assign or query.top or REVIEWERS
        self.ranks_everyone = not query.assign and (query.top or 0) >= len(self.pool)
        self.apart = not self.ranks_everyone if query.apart is None else query.apart
        self.affinities = Affinities(finder.search.similarity, self.pool)
        self.similarity = finder.search.similarity
        self.notices = [*remarks.notices, *finder.search.meaning.notices]
        self.strong = KNOWS if finder.search.meaning.encoder else KNOWS_BY_WORDS
        self.profile = cache(lambda person: vars(self.directory.profile(person)))

    def answers(self, submissions: Sequence[Submission]) -> list[Reviewers]:
        each, count = self.query.assign, self.seats
        if each:
            load = self._most_load(len(submissions), each)
            coauthors = self._coauthors() if self.apart and each > 1 else None
            count = min(enough_candidates(len(submissions), each, load, coauthors), len(self.pool))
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
        places = np.where(people < 0, -1, np.searchsorted(self.pool, people))
        chosen = assign(places, affinities, each, load, coauthors)
        return [self._answer(one, people[at, chosen[at]]) for at, one in enumerate(rankings)]

    def _coauthors(self) -> csr_array:
        """The pool by the pool: who has a paper with whom, of any age and with any number of authors."""
        works = self.corpus.works[self.pool].astype(bool)
        return works @ works.T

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
        order = self._apart(order, count) if self.apart and not query.assign else order[:count]
        return _Ranking(submission, proposal, parties, self.pool[order], scores[order])

    def _apart(self, order: Indices, count: int) -> Indices:
        """Take the best, pass over their co-authors, and so on."""
        taken: list[int] = []
        while len(order) and len(taken) < count:
            taken.append(order[0])
            order = order[~np.isin(self.pool[order], self._with_coauthors(self.pool[order[:1]]))]
        return np.array(taken, np.intp)

    def _with_coauthors(self, people: Indices) -> Indices:
        return np.union1d(people, columns_of(self.corpus.teams, columns_of(self.corpus.works, people)))

    def _answer(self, ranking: _Ranking, named: Indices) -> Reviewers:
        parties = ranking.parties
        similarities = self.affinities.similarities(ranking.proposal)
        scores = np.zeros(len(self.corpus.author_ids))
        scores[self.pool] = self.affinities.of(similarities)
        reviewers = [self._reviewer(person, float(scores[person]), similarities) for person in named.tolist()]

        has_conflict = self.ties.conflicted(parties)
        conflicted = self.pool[has_conflict[self.pool]]
        conflicted = conflicted[np.argsort(-scores[conflicted], kind="stable")]
        least = scores[named].min() if len(named) == self.seats else 0
        shown = scores[conflicted] >= least
        if self.query.assign:  # Someone may be assigned who knows little, and whom hundreds outrank.
            shown[_MOST_CONFLICTS:] = False
        shown |= np.isin(conflicted, [*parties.named])
        conflicts = [
            Conflicted(**self.profile(one), affinity=float(scores[one]), why=self.ties.why(parties, one))
            for one in conflicted[shown].tolist()
        ]
        weak = [one.name for one in reviewers if one.affinity < self.strong]
        notices = [
            *self._warnings(ranking, reviewers, weak),
            *self._on_colleagues(parties, reviewers, conflicts),
        ]
        notices += self._passed_over(named, scores * ~has_conflict * (scores > least))
        notices += [*parties.notices, *self.notices]
        match: Literal["strong", "weak"] = "strong" if len(weak) < len(reviewers) else "weak"
        return Reviewers(ranking.submission.id, reviewers, conflicts, int((~shown).sum()), match, notices)

    def _warnings(self, ranking: _Ranking, reviewers: list[Reviewer], weak: list[str]) -> list[str]:
        notices, wanted = [], self.query.assign or 0
        if len(weak) == len(reviewers):
            notices.append("Weak match: nobody independent here has papers close to this proposal.")
        elif weak:
            notices.append(f"Little of their work is close to this proposal: {listing(weak, '; ')}.")
        if len(reviewers) < wanted:
            others = "Others have a conflict or a full load" + ", or wrote with one of these" * (
                self.apart and bool(reviewers)
            )
            notices.append(f"Only {len(reviewers)} of {wanted} are assigned. {others}.")
        if unread := ranking.submission.unread:
            notices.append(
                f"These columns were not read: {', '.join(f'“{name}”' for name in unread)}. "
                "If one names people with a stake, head it “applicants” or “conflicts”."
            )
        if ranking.parties.applicants:
            if unpublished := listing([one.name for one in reviewers if not one.papers], "; "):
                notices.append(f"No loaded paper is by {unpublished}, so their co-authors cannot be told.")
            return notices + self.ties.blind_spots
        return [*notices, "No applicant is named, so conflicts of interest cannot be told."]

    def _passed_over(self, named: Indices, scores: Floats) -> list[str]:
        """Name those with a score who are left out because they wrote with a reviewer."""
        others = np.setdiff1d(self._with_coauthors(named), named)
        others = others[largest(scores[others], len(others))]
        if not (self.apart and len(others)):
            return []
        names = listing([self.corpus.author_names[one] for one in others], "; ")
        return [f"Passed over as co-authors of one of these reviewers: {names}."]

    def _on_colleagues(
        self, parties: Parties, reviewers: list[Reviewer], conflicts: list[Conflicted]
    ) -> list[str]:
        """Say where the rule for colleagues cannot be applied, or is what leaves nobody."""
        if self.query.internal:
            names = listing([one.name for one in reviewers if not one.department], "; ")
            unknown = f"The roster gives no department for {names}, so check that it is not an applicant's."
            return [unknown] * bool(names and parties.applicants)
        if not reviewers and any({why.kind for why in one.why} == {"colleague"} for one in conflicts):
            return [
                "Colleagues at an applicant's institution are set aside. "
                "Ask for an internal round if only their department is a conflict."
            ]
        return []

    def _reviewer(self, person: int, affinity: float, similarities: Floats) -> Reviewer:
        corpus = self.corpus
        reasons = [
            stated(corpus, person, paper)
            if corpus.is_stated[paper]
            else Reason(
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
