"""The tools. Their docstrings and descriptions are written for a model that has never seen Interfield."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from interfield.assistant import advice, results
from interfield.assistant.citing import Citer, named, someone
from interfield.errors import InterfieldError
from interfield.exports.answer_layout import labs
from interfield.schema.answers import NoKnownWordError
from interfield.schema.calls import Call
from interfield.schema.reviewers import Submission
from interfield.text.dates import deadline_in
from interfield.workspace import Workspace

Needs = Annotated[
    list[str],
    Field(description="One short subject each, in the papers' language, such as 'avian influenza'."),
]
Without = Annotated[list[str] | None, Field(description="Subjects that are not wanted.")]
Countries = Annotated[
    list[str] | None, Field(description="Where the people work now: English names or ISO codes.")
]
Who = Annotated[str, Field(description="A person's id from an earlier result, or their name.")]
Problem = Annotated[
    str | None, Field(description="The user's own subject in one sentence, without the needs.")
]
InField = Annotated[str | None, Field(description="Look only in this field. `overview` lists them.")]
StaffOnly = Annotated[bool, Field(description="Name only the office's own staff.")]
Top = Annotated[int, Field(ge=1, le=20, description="The most to list.")]

_LISTED = 8
_AUTHORS = 4
_SUBJECTS = 2
_PEOPLE_OF_A_LAB = 3
"""A lab takes one place in a list, so more people are asked for than are listed."""
_MOST_CITED = 20
"""With many needs fewer people are listed, so that an answer cites no more papers than this."""


class Tools:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def all(self) -> list[Callable[..., BaseModel]]:
        return [getattr(self, name) for name in vars(Tools) if not name.startswith("_") and name != "all"]

    def overview(self) -> results.Contents:
        """Say what is loaded: how many papers and people, their years, language and fields.

        Call it first. Nobody outside these papers can be found.
        """
        workspace = self._workspace
        loaded, fields = workspace.overview(), workspace.domains()
        return results.Contents(
            papers=loaded.papers,
            people=loaded.authors,
            years=[year for year in (loaded.first_year, loaded.last_year) if year],
            language=loaded.language,
            fields=[results.FieldSize(name=field.name, papers=field.papers) for field in fields],
            staff=loaded.on_roster,
            notices=workspace.notices(),
        )

    def search_papers(
        self,
        text: Annotated[
            str, Field(description="A subject, a question or an abstract, in the papers' language.")
        ],
        without: Without = None,
        field: InField = None,
        since: Annotated[int | None, Field(description="The earliest year.")] = None,
        top: Top = 10,
    ) -> results.Papers:
        """Find papers by meaning, each with its best sentence. Cite only the papers that come back.

        Use it too to learn what a field calls something: `terms` has the papers' own words.
        """
        try:
            found = self._workspace.search_papers(
                text, without=without or (), target=field, since=since, top=top
            )
        except NoKnownWordError as error:
            return results.Papers(match="weak", papers=[], notices=[error.cause], next_step=advice.REWORD)
        citer = Citer(self._workspace)
        papers = [
            results.FoundPaper(
                **vars(citer.cite(paper.id, paper.quote)),
                authors=list(map(named, paper.authors[:_AUTHORS])),
                shows_it=len(paper.shows) == len(found.reading.needs),
            )
            for paper in found.papers
        ]
        return results.Papers(
            match=found.match,
            papers=papers,
            terms=[term.phrase for term in found.terms],
            notices=found.notices,
            next_step=advice.REWORD * (found.match == "weak"),
        )

    def paper(self, id: Annotated[str, Field(description="From an earlier result.")]) -> results.Paper:
        """Get one paper with its abstract and its authors, to check a match or to write about it."""
        found, cited = self._workspace.paper(id), Citer(self._workspace).cite(id, with_abstract=True)
        return results.Paper(**vars(cited), venue=found.venue, authors=list(map(named, found.authors[:30])))

    def find_people(
        self,
        needs: Needs,
        without: Without = None,
        countries: Countries = None,
        asker: Annotated[
            str | None, Field(description="The user's name or id, if they have papers here.")
        ] = None,
        problem: Problem = None,
        field: InField = None,
        staff_only: StaffOnly = False,
        early_career: bool = False,
        top: Top = 10,
    ) -> results.People:
        """Find people who meet ALL the needs, each with the paper and the sentence that prove it.

        Split the request into needs, and translate them into the papers' language. A field's own term works
        better than a description. Keep the user's own subject out of the needs, and give it as `problem`.
        With an `asker`, people come from other fields than the asker's, and the needs may be an empty list.
        Name only the people who come back. If different people may cover the needs, use `build_team`.
        """
        top = min(top, max(_MOST_CITED // max(len(needs), 1), 1))
        try:
            answer = self._workspace.recommend(
                asker,
                text=problem,
                needs=needs,
                without=without or (),
                countries=countries or (),
                target=field,
                among=_among(staff_only),
                early_career=early_career,
                top=_PEOPLE_OF_A_LAB * top,
            )
        except NoKnownWordError as error:
            answer = error.answer
        citer = Citer(self._workspace)
        return results.People(
            match=answer.match,
            needs=answer.reading.needs,
            unmet=answer.unmet,
            people=list(map(citer.lab, labs(answer.collaborators)[:top])),
            two_together=[citer.lab([person]) for person in answer.pair],
            coauthors=list(map(named, answer.coauthors[:_AUTHORS])),
            other_readings=[
                results.OtherReading(field=one.domain, term=one.term, people=list(map(named, one.people)))
                for one in answer.field_readings
            ],
            terms=[term.phrase for term in answer.terms],
            notices=answer.notices,
            next_step=advice.after(answer),
        )

    def person(self, who: Who) -> results.Person:
        """Get one person: where they work, their latest papers and their closest co-authors.

        Give a full name or an id. If several people have the name, the error lists their ids, and if nobody
        has, it lists the nearest names to call again with.
        """
        career, citer = self._workspace.career(who), Citer(self._workspace)
        if not career.named:
            raise InterfieldError("This person has asked not to be named. Do not suggest them to the user.")
        coauthors = (one for one in career.coauthors if self._workspace.career(one.id).named)
        return results.Person(
            **vars(someone(career)),
            papers=career.papers,
            orcid=career.orcid,
            latest_papers=[citer.cite(work.id) for work in career.works[:_LISTED]],
            closest_coauthors=list(map(named, islice(coauthors, _LISTED))),
        )

    def two_people(
        self, asker: Who, partner: Who, needs: Needs | None = None, problem: Problem = None
    ) -> results.TwoPeople:
        """Get all that a letter to a partner needs: subjects, papers with abstracts, and a go-between.

        Pass on the needs and the problem that led to the partner. Then write the letter yourself: the
        sender's problem, the one paper that made them write, and a small request. Claim no other tie.
        """
        found = self._workspace.together(asker, partner, needs=needs or (), text=problem)
        citer, subjects = Citer(self._workspace), found.together[:_SUBJECTS]
        papers = dict.fromkeys(id for subject in subjects for id in (*subject.theirs[:1], *subject.yours[:1]))
        return results.TwoPeople(
            asker=someone(found.asker),
            partner=someone(found.partner),
            subjects=[
                results.JointSubject(
                    subject=one.subject, partners_papers=one.theirs[:1], askers_papers=one.yours[:1]
                )
                for one in subjects
            ],
            papers=[citer.cite(id, with_abstract=True) for id in papers],
            introduction=citer.steps(found.chains[0]) if found.chains else [],
            notices=found.notices,
            next_step=advice.NO_SUBJECT * (not subjects),
        )

    def build_team(
        self,
        needs: Needs,
        lead: Who | None = None,
        size: Annotated[int | None, Field(description="The most people, counting the lead.")] = None,
        exclude: list[Who] | None = None,
        countries: Countries = None,
        staff_only: StaffOnly = False,
    ) -> results.Team:
        """Find the fewest people who between them cover the needs, each with papers on their part."""
        (team,) = self._workspace.team(
            *needs,
            lead=lead,
            size=size,
            exclude=exclude or (),
            countries=countries or (),
            among=_among(staff_only),
            teams=1,
        )
        return results.Team(
            members=list(map(Citer(self._workspace).member, team.members)),
            uncovered=team.uncovered,
            notices=team.notices,
            next_step=advice.UNCOVERED * bool(team.uncovered),
        )

    def find_reviewers(
        self,
        proposal: Annotated[str, Field(description="Its title and abstract, in the papers' language.")],
        applicants: Annotated[
            list[str] | None, Field(description="Their names or ids. Give them all.")
        ] = None,
        countries: Countries = None,
        staff_only: StaffOnly = False,
        top: Top = 5,
    ) -> results.Reviewers:
        """Find reviewers who know a proposal's subject, and have no conflict with its applicants."""
        submission = Submission("the proposal", proposal, applicants or ())
        (found,) = self._workspace.reviewers(
            submission, countries=countries or (), among=_among(staff_only), top=top
        )
        conflicts = found.conflicts[:_LISTED]
        return results.Reviewers(
            match=found.match,
            reviewers=list(map(Citer(self._workspace).reviewer, found.reviewers)),
            conflicts=[
                results.Conflicted(
                    id=one.id, name=one.name, why=list(dict.fromkeys(tie.kind for tie in one.why))
                )
                for one in conflicts
            ],
            notices=found.notices,
            next_step=advice.NO_REVIEWER * (found.match == "weak"),
        )

    def staff_for_call(
        self,
        text: Annotated[
            str, Field(description="The funding call's scope or whole text, in the papers' language.")
        ],
        title: str = "",
        staff_only: StaffOnly = False,
        top: Top = 5,
    ) -> results.StaffForCall:
        """Say who should hear of a funding call, with evidence. It names nobody if nobody fits."""
        call = Call("the call", text, title, deadline_in(text))
        found = self._workspace.calls(call, among=_among(staff_only), top=top, all=True)
        (matched,), citer = found.calls, Citer(self._workspace)
        most = max(_MOST_CITED // top, 1)
        return results.StaffForCall(
            needs=[need.text for need in matched.needs],
            deadline=matched.deadline,
            closed=matched.closed,
            people=[
                citer.candidate(one, [e for e in one.evidence if e.met][:most]) for one in matched.people
            ],
            notices=[*matched.notices, *found.notices],
            next_step=advice.NOBODY_FOR_A_CALL * (not matched.people),
        )


def _among(staff_only: bool) -> Literal["roster"] | None:
    return "roster" if staff_only else None
