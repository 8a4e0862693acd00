"""Answers to queries for teams, from a corpus."""

from itertools import islice

from interfield.errors import Cure, InterfieldError, Notice, NotReadyError
from interfield.models.arrays import Mask
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.directory import Directory
from interfield.models.corpus.tfidf import Tfidf
from interfield.models.ranking.filters import Remarks, allowed
from interfield.models.teams.calls import propose
from interfield.models.teams.needs import Need
from interfield.models.teams.presenting import Presenter
from interfield.models.teams.solving import Problem, best_teams, shortlist
from interfield.schema.queries import TeamQuery
from interfield.schema.teams import Proposal, Team


class TeamBuilder:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.directory, self.tfidf = corpus, Directory(corpus), Tfidf(corpus)

    def propose(self, call: str) -> Proposal:
        return propose(self.corpus, self.tfidf, call)

    def teams(self, query: TeamQuery) -> list[Team]:
        """At least one team, best first."""
        if query.min_departments and not any(self.corpus.staff.departments):
            raise NotReadyError("Nobody's department is known.", Cure.LOAD_ROSTER)
        remarks = Remarks()
        lead = self.directory.author(query.lead) if query.lead else None
        kept = sorted({*map(self.directory.author, query.include), *([] if lead is None else [lead])})
        on_offer = self._on_offer(query, kept, remarks)
        needs = [Need.of(self.corpus, self.tfidf, text, on_offer) for text in _distinct(query)]
        remarks.notices += [need.notice for need in needs if need.notice]
        if not any(need.strengths.any() for need in needs):
            raise InterfieldError(" ".join(["Nobody covers any of the needs.", *remarks.notices]))

        people, problem = shortlist(self.corpus, needs, kept, query)
        teams = list(islice(best_teams(problem), query.teams))
        if not teams:
            raise InterfieldError(_too_few_departments(problem, query))
        if len(teams) < query.teams:
            remarks.notices.append("No further team covers as much with mostly other people.")
        presenter = Presenter(self.corpus, self.directory, needs, people, problem, lead, remarks)
        return [presenter.team(team) for team in teams]

    def _on_offer(self, query: TeamQuery, kept: list[int], remarks: Remarks) -> Mask:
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
        on_offer[excluded], on_offer[kept] = False, True
        return on_offer


def _distinct(query: TeamQuery) -> list[str]:
    needs: dict[str, str] = {}
    for need in query.needs:
        needs.setdefault(" ".join(need.casefold().split()), need.strip())
    return list(needs.values())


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
