"""Answers to queries for teams, from a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from interfield.answers.calls.candidates import Candidate
from interfield.answers.calls.needs import NO_SUBJECT, read_call
from interfield.answers.filters import Remarks, allowed
from interfield.answers.teams.gaps import Gaps
from interfield.answers.teams.needs import ENOUGH_PAPERS, Need
from interfield.answers.teams.presenting import TeamPresenter
from interfield.answers.teams.solving import Problem, best_teams, shortlist
from interfield.corpus.arrays import Mask
from interfield.corpus.directory import Directory
from interfield.errors import Cure, InterfieldError, Notice, NotReadyError
from interfield.schema.queries import Filters, TeamQuery
from interfield.schema.teams import CallNeeds, ProposedNeed, Team
from interfield.search.engine import Search
from interfield.search.showing import showing
from interfield.text.listing import listing
from interfield.text.tokens import searched


class TeamBuilder:
    def __init__(self, directory: Directory, search: Search) -> None:
        self.corpus, self.directory, self.search = directory.corpus, directory, search

    def need(self, text: str) -> Need:
        return Need.of(self.corpus, text, showing(self.search, text, self.search.everything))

    def propose(self, call: str) -> CallNeeds:
        """A need is listed even if no loaded paper shows it."""

        def counted(need: Candidate) -> ProposedNeed:
            papers = int(np.count_nonzero(showing(self.search, need.text).papers))
            return ProposedNeed(need.text, papers, need.sentence, need.required)

        read = read_call(call, self.search.meaning.encoder)
        if NO_SUBJECT in read.notices:
            raise InterfieldError(NO_SUBJECT)
        needs, others = list(map(counted, read.needs)), list(map(counted, read.others))
        return CallNeeds(needs, others, read.scope.ruled_out, read.scope.title, read.notices)

    def teams(self, query: TeamQuery) -> list[Team]:
        """At least one team, best first. It has no members if people only come near, or are outsiders."""
        if query.min_departments and not any(self.corpus.staff.departments):
            raise NotReadyError("Nobody's department is known.", Cure.LOAD_ROSTER)
        remarks = Remarks()
        lead = self.directory.author(query.lead) if query.lead else None
        kept = sorted({*map(self.directory.nameable, query.include), *([] if lead is None else [lead])})
        on_offer, outside = self._on_offer(query, kept, remarks)
        needs = [self.need(text) for text in _distinct(query.needs).values()]
        remarks.notices += filter(None, (self._notice(need, on_offer) for need in needs))
        if not all((need.covering & on_offer).any() for need in needs):
            remarks.notices += self.search.meaning.notices
        gaps = Gaps(self.directory, on_offer, outside)
        if not any((need.covering & on_offer).any() for need in needs):
            partly, partners = gaps.partly(needs, kept), gaps.outside(needs)
            if not (partly or partners):
                who = "Nobody who may be chosen" if any(need.covering.any() for need in needs) else "Nobody"
                raise InterfieldError(" ".join([f"{who} covers any of the needs.", *remarks.notices]))
            if not kept:
                texts = [need.text for need in needs]
                nobody = [need.text for need in needs if not need.covering.any()]
                return [
                    Team(
                        texts, [], texts, [], 0, remarks.unmatched, remarks.notices, partly, partners, nobody
                    )
                ]

        # A need that is left open earns nobody a seat, though someone who is kept may cover it.
        is_kept, left_open = np.isin(np.arange(len(on_offer)), kept), _distinct(query.leave_open)
        offered = [replace(need, covering=need.covering & on_offer) for need in needs]
        sought = [
            replace(need, covering=need.covering & is_kept) if _key(need.text) in left_open else need
            for need in offered
        ]
        if not (kept or any(need.covering.any() for need in sought)):
            raise InterfieldError("Every need that someone covers is left open. Leave fewer open.")
        people, problem = shortlist(self.corpus, sought, kept, query)
        teams = list(islice(best_teams(problem), query.teams))
        if not teams:
            raise InterfieldError(_too_few_departments(problem, query))
        if len(teams) < query.teams:
            remarks.notices.append("No further team covers as much with mostly other people.")
        presenter = TeamPresenter(gaps, needs, people, problem, lead, remarks)
        return [presenter.team(team) for team in teams]

    def _on_offer(self, query: TeamQuery, kept: list[int], remarks: Remarks) -> tuple[Mask, Mask]:
        """Return who may be in a team, and who is kept out only by a list or by their institution."""
        excluded = [self.directory.author(person) for person in query.exclude]
        if both := sorted(set(kept) & set(excluded)):
            name = self.corpus.author_names[both[0]]
            raise InterfieldError(f"{name} is both kept in the team and excluded. Choose one.")
        if query.size and len(kept) > query.size:
            raise InterfieldError(
                f"{len(kept)} people are kept in a team of at most {query.size}. "
                "Raise the size, or keep fewer."
            )
        on_offer = allowed(self.directory, query, remarks)
        anywhere = allowed(
            self.directory, Filters(active_since=query.active_since, not_at=query.not_at), Remarks()
        )
        on_offer[excluded], anywhere[excluded], on_offer[kept] = False, False, True
        return on_offer, anywhere & ~on_offer

    def _notice(self, need: Need, on_offer: Mask) -> str:
        text, words = need.text, searched(need.text)
        if not words:
            return f"No word of “{text}” says what it is about. Name a subject or a method."
        if not need.shown.any():
            unknown = [word for word in words if not self.corpus.concordance.knows(word)]
            cause = f"none holds {listing(unknown)}" if unknown else "none has its words together"
            return f"No paper shows “{text}”: {cause}. Try fewer or other words, or load papers on it."
        if (need.covering & on_offer & (need.papers == 0)).any() and not need.papers[on_offer].any():
            return f"Only stated interests cover “{text}”: nobody who may be chosen has a paper on it."
        if need.covering.any() and not need.papers[on_offer].any():
            return f"Only people who are left out have papers on “{text}”."
        if (need.covering & on_offer).any() and need.papers.max() < ENOUGH_PAPERS:
            return f"Nobody has more than one paper on “{text}”. Read it before you count on them."
        return ""


def _distinct(needs: Sequence[str]) -> dict[str, str]:
    distinct: dict[str, str] = {}
    for need in needs:
        distinct.setdefault(_key(need), need.strip())
    return distinct


def _key(need: str) -> str:
    return " ".join(need.casefold().split())


def _too_few_departments(problem: Problem, query: TeamQuery) -> str:
    wanted, known = problem.min_departments, problem.departments.shape[1]
    if known < wanted and query.among is None:
        return Notice(
            f"No team spans {wanted} departments: only the roster says who is in which, and those on it who "
            f"cover a need are in {known}.",
            Cure.ASK_AMONG_ROSTER,
        )
    if known < wanted:
        return (
            f"No team spans {wanted} departments: the people who cover a need are in {known}. "
            "Ask for fewer, add a need, or include someone from another department."
        )
    return f"No team of at most {problem.size} spans {wanted} departments. Raise the size, or ask for fewer."
