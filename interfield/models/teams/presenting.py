"""A chosen team as an answer: its seats, their evidence, and what it lacks."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from interfield.models.arrays import Indices, largest, rounded, row
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.directory import Directory
from interfield.models.corpus.introductions import Introductions, cite, introduction
from interfield.models.ranking.filters import Remarks
from interfield.models.teams.needs import Need
from interfield.models.teams.solving import Problem, alternate
from interfield.schema.answers import Reason
from interfield.schema.details import Work
from interfield.schema.teams import Alternate, Evidence, Seat, Team

_MEMORY = 5
_PAPERS = 2
LONGEST_CHAIN = 3


@dataclass(frozen=True)
class Presenter:
    """Turns a list of indices into the shortlist ``people`` into a ``Team`` with its evidence."""

    corpus: Corpus
    directory: Directory
    needs: list[Need]
    people: Indices
    problem: Problem
    lead: int | None
    remarks: Remarks

    def team(self, team: list[int]) -> Team:
        strengths = self.problem.strengths
        team = sorted(team, key=lambda m: (self.people[m] != self.lead, (-strengths[m]).clip(-1).tolist()))
        chains, groups = connections(self.corpus, self.people[team].tolist())
        missed = [self.needs[n] for n in np.flatnonzero(~self.problem.covered(team))]
        notices = [
            f"There is no seat left for “{need.text}”. Allow a larger team."
            for need in missed
            if need.strengths.any()
        ]
        if len(groups) > 1:
            parts = (" with ".join(self.corpus.author_names[m] for m in group) for group in groups)
            apart = f"No chain of up to {LONGEST_CHAIN} papers joins these parts of a team"
            notices.append(f"{apart}: {'; '.join(parts)}.")
        return Team(
            needs=[need.text for need in self.needs],
            members=[self._seat(team, member, chains) for member in team],
            uncovered=[need.text for need in missed],
            connections=chains,
            score=self.problem.points(team),
            unmatched=self.remarks.unmatched,
            notices=self.remarks.notices + notices,
        )

    def _seat(self, team: list[int], member: int, chains: list[Reason]) -> Seat:
        person = int(self.people[member])
        id = self.corpus.author_ids[person]
        reasons = [self._reason(need, person) for need in self.needs if need.strengths[person]]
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
            expert, rest = self._expert(int(self.people[other])), [*rest, other]
        else:
            needs = [need for need in self.needs if need.strengths[self.people[member]]]
            shares = sum((need.shares for need in needs), np.zeros(len(self.corpus.author_ids)))
            shares[self.people[team]] = 0
            if not shares.any() or not problem.spans_enough(rest):
                return None
            nearest = int(shares.argmax())
            evidence = [self._evidence(need, nearest) for need in needs if need.shares[nearest]]
            expert = self._expert(nearest) | {"covers": [], "evidence": evidence}
        lost = np.flatnonzero(problem.covered(team) & ~problem.covered(rest))
        return Alternate(**expert, loses=[self.needs[n].text for n in lost])

    def _expert(self, person: int) -> dict[str, Any]:
        evidence = [self._evidence(need, person) for need in self.needs if need.strengths[person]]
        profile = vars(self.directory.profile(person))
        return profile | {"covers": [each.need for each in evidence], "evidence": evidence}

    def _evidence(self, need: Need, person: int) -> Evidence:
        corpus = self.corpus
        works = [
            Work(corpus.paper_ids[paper], corpus.titles[paper], int(corpus.years[paper]) or None)
            for paper in self._best_papers(need, person)
        ]
        return Evidence(need.text, int(need.shares[person]), int(need.papers[person]), works)

    def _reason(self, need: Need, person: int) -> Reason:
        corpus, papers, count = self.corpus, self._best_papers(need, person), need.papers[person]
        cited = " and ".join(cite(corpus, paper) for paper in papers)
        link = ", among them" if count > len(papers) else ":"
        text = f"{count} paper{'s' * (int(count) > 1)} on {need.text}{link} {cited}."
        return Reason("paper", text, [corpus.author_ids[person]], [corpus.paper_ids[p] for p in papers])

    def _best_papers(self, need: Need, person: int) -> Indices:
        papers = row(self.corpus.works, person)
        freshness = np.exp(-self.corpus.ages[papers] / _MEMORY)
        return papers[largest(rounded(need.shown[papers] * freshness), _PAPERS)]


def connections(corpus: Corpus, team: list[int]) -> tuple[list[Reason], list[list[int]]]:
    """The shortest chains that join the members, by Kruskal's algorithm, and the groups that they make."""
    steps = {pair: n for pair in combinations(team, 2) if (n := _steps(corpus, *pair))}
    groups, reasons = {member: member for member in team}, []
    for one, other in sorted(steps, key=steps.__getitem__):
        if groups[one] != groups[other] and (chain := Introductions(corpus, one).chain_to(other)):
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
