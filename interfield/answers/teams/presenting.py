"""A chosen team as an answer: its seats, their evidence, and what it lacks."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from interfield.answers.filters import Remarks
from interfield.answers.introductions import Introductions, cite, introduction, stated
from interfield.answers.teams.experts import PAPERS_CITED, evidence, expert
from interfield.answers.teams.gaps import Gaps
from interfield.answers.teams.needs import Need
from interfield.answers.teams.solving import Problem, alternate
from interfield.corpus.arrays import Indices, row
from interfield.corpus.corpus import Corpus
from interfield.schema.answers import Reason
from interfield.schema.teams import Alternate, Seat, Team
from interfield.search.people import best_interest, best_papers

LONGEST_CHAIN = 3


@dataclass(frozen=True)
class TeamPresenter:
    """Turns a list of indices into the shortlist ``people`` into a ``Team`` with its evidence."""

    gaps: Gaps
    needs: list[Need]
    people: Indices
    problem: Problem
    lead: int | None
    remarks: Remarks

    @property
    def corpus(self) -> Corpus:
        return self.gaps.directory.corpus

    def team(self, team: list[int]) -> Team:
        strengths = self.problem.strengths
        team = sorted(team, key=lambda m: (self.people[m] != self.lead, (-strengths[m]).clip(-1).tolist()))
        chains, groups = connections(self.corpus, self.people[team].tolist())
        gaps = np.flatnonzero(~self.problem.covered(team))
        missed = [self.needs[n] for n in gaps]
        notices = [
            f"There is no seat left for “{self.needs[n].text}”. Allow a larger team."
            for n in gaps
            if strengths[:, n].any()
        ]
        if len(groups) > 1:
            first, *others = (" and ".join(self.corpus.author_names[m] for m in group) for group in groups)
            notices.append(
                f"{first} may need an introduction to {', and to '.join(others)}: "
                "the loaded papers show no close tie between them."
            )
        return Team(
            needs=[need.text for need in self.needs],
            members=[self._seat(team, member, chains) for member in team],
            uncovered=[need.text for need in missed],
            connections=chains,
            score=self.problem.points(team),
            unmatched=self.remarks.unmatched,
            notices=self.remarks.notices + notices,
            partly=self.gaps.partly(missed, self.people[team].tolist()),
            outside=self.gaps.outside(missed),
            nobody_covers=[need.text for need in missed if not need.covering.any()],
        )

    def _seat(self, team: list[int], member: int, chains: list[Reason]) -> Seat:
        person = int(self.people[member])
        id = self.corpus.author_ids[person]
        covered = [need for need in self.needs if need.covering[person]]
        reasons = [self._reason(need, person) for need in covered if need.papers[person]]
        interests = dict.fromkeys(best_interest(self.corpus, need.shown, person) for need in covered)
        reasons += [stated(self.corpus, person, interest) for interest in interests if interest is not None]
        return Seat(
            **self._expert(person),
            lead=person == self.lead,
            reasons=reasons + [chain for chain in chains if id in (chain.authors[0], chain.authors[-1])],
            alternate=self._alternate(team, member),
        )

    def _alternate(self, team: list[int], member: int) -> Alternate | None:
        """If nobody else clears the bar for one of the seat's needs, it is whoever comes nearest."""
        problem, rest = self.problem, [person for person in team if person != member]
        if (other := alternate(problem, team, member)) is not None:
            found, rest = self._expert(int(self.people[other])), [*rest, other]
        else:
            needs = [need for need in self.needs if need.covering[self.people[member]]]
            shares = sum((need.shares for need in needs), np.zeros(len(self.corpus.author_ids)))
            shares[self.people[team]] = 0
            shares *= self.gaps.on_offer
            if not shares.any() or not problem.spans_enough(rest):
                return None
            nearest = int(shares.argmax())
            shown = [evidence(self.corpus, need, nearest) for need in needs if need.shares[nearest]]
            found = self._expert(nearest) | {"covers": [], "evidence": shown}
        lost = np.flatnonzero(problem.covered(team) & ~problem.covered(rest))
        return Alternate(**found, loses=[self.needs[n].text for n in lost])

    def _expert(self, person: int) -> dict[str, Any]:
        return expert(self.gaps.directory, self.needs, person)

    def _reason(self, need: Need, person: int) -> Reason:
        corpus, papers, count = (
            self.corpus,
            best_papers(self.corpus, need.shown, person, PAPERS_CITED),
            need.papers[person],
        )
        cited = " and ".join(cite(corpus, paper) for paper in papers)
        link = ", among them" if count > len(papers) else ":"
        text = f"{count} paper{'s' * (int(count) > 1)} on {need.text}{link} {cited}."
        return Reason("paper", text, [corpus.author_ids[person]], [corpus.paper_ids[p] for p in papers])


def connections(corpus: Corpus, team: list[int]) -> tuple[list[Reason], list[list[int]]]:
    """The shortest chains that join the members, by Kruskal's algorithm, and the groups that they make."""
    steps = {pair: n for pair in combinations(team, 2) if (n := _steps(corpus, *pair))}
    groups, reasons = {member: member for member in team}, []
    for one, other in sorted(steps, key=steps.__getitem__):
        if groups[one] != groups[other] and (chain := Introductions(corpus, one).chain_to(other)):
            if len(chain.papers) > LONGEST_CHAIN:  # The short way led through someone who is not to be named.
                continue
            groups = {m: groups[one] if group == groups[other] else group for m, group in groups.items()}
            reasons.append(introduction(corpus, chain, corpus.author_names[one]))
    return reasons, [[m for m in team if groups[m] == group] for group in dict.fromkeys(groups.values())]


def _steps(corpus: Corpus, one: int, other: int) -> int | None:
    """It looks from both ends, so that strangers do not cost a search of the whole network."""
    ours, theirs = row(corpus.coauthors, one), row(corpus.coauthors, other)
    if other in ours:
        return 1
    if np.isin(ours, theirs).any():
        return 2
    return LONGEST_CHAIN if np.isin(corpus.coauthors[ours].indices, theirs).any() else None
