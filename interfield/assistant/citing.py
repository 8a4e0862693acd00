"""Interfield's answers in the short form of ``results``, with a DOI for each paper."""

import textwrap
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from interfield.assistant import results
from interfield.schema.answers import Collaborator, NeedEvidence, Profile, Reason
from interfield.schema.details import Name
from interfield.schema.reviewers import Reviewer
from interfield.schema.teams import Seat
from interfield.workspace import Workspace

_LONGEST_ABSTRACT = 2_000
_LONGEST_TITLE = 250
_LAB_MATES = 3


def named(person: Profile | Name) -> results.Named:
    return results.Named(id=person.id, name=person.name)


def someone(person: Profile) -> results.Someone:
    return results.Someone(
        id=person.id,
        name=person.name,
        institution="".join(person.works_at[:1]),
        department=person.department,
        country=person.country,
        field="".join(person.homes[:1]),
        email=person.email,
    )


class Citer:
    """It serves one answer, and looks each paper up once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._paper = workspace, cache(workspace.paper)

    def cite(self, id: str, sentence: str = "", *, with_abstract: bool = False) -> results.Citation:
        paper = self._paper(id)
        quoted = results.Quoted(
            title=textwrap.shorten(paper.title, _LONGEST_TITLE, placeholder="…"),
            sentence="" if sentence.strip("…") in paper.title else sentence,
            abstract=textwrap.shorten(paper.abstract * with_abstract, _LONGEST_ABSTRACT, placeholder="…"),
        )
        return results.Citation(
            id=id, doi=paper.doi, year=paper.year, retracted=bool(paper.retraction), quoted=quoted
        )

    def candidate(self, person: Profile, evidence: Iterable[NeedEvidence]) -> results.Candidate:
        found = results.Candidate(**vars(someone(person)))
        for one in evidence:
            if not one.met:
                found.lacks.append(one.need)
            elif one.paper:
                found.meets.append(
                    results.Shown(need=one.need, papers=one.papers, paper=self.cite(one.paper, one.quote))
                )
            else:
                found.meets.append(results.Shown(need=one.need, quoted=one.quote))
        return found

    def lab(self, people: list[Collaborator]) -> results.Candidate:
        """The first of some people who mostly write together, with the names of the next few."""
        person, *mates = people
        found = self.candidate(person, person.evidence)
        if not person.evidence:  # The last reason only says when they last published.
            found.meets = self._papers_in(person.reasons[:-1], 1)
        found.lab_mates = list(map(named, mates[:_LAB_MATES]))
        for reason in person.reasons:
            if reason.kind == "introduction" and len(reason.papers) == 2:
                found.introduced_by = named(self._workspace.author(reason.authors[1]))
        return found

    def member(self, person: Seat) -> results.Candidate:
        meets = [
            results.Shown(
                need=one.need,
                papers=one.papers,
                paper=self.cite(one.works[0].id) if one.works else None,
                quoted=one.stated,
            )
            for one in person.evidence
        ]
        return results.Candidate(**vars(someone(person)), meets=meets)

    def reviewer(self, person: Reviewer) -> results.Candidate:
        stated = [results.Shown(quoted=one.text) for one in person.reasons if one.kind == "stated"]
        return results.Candidate(
            **vars(someone(person)), meets=[*self._papers_in(person.reasons, 2), *stated]
        )

    def steps(self, chain: Reason) -> list[results.Step]:
        people = [named(self._workspace.author(id)) for id in chain.authors]
        return [
            results.Step(between=list(two), joint_paper=self.cite(paper))
            for two, paper in zip(pairwise(people), chain.papers, strict=True)
        ]

    def _papers_in(self, reasons: list[Reason], most: int) -> list[results.Shown]:
        ids = [reason.papers[0] for reason in reasons if reason.kind == "paper" and reason.papers]
        return [results.Shown(paper=self.cite(id)) for id in ids[:most]]
