"""Saved questions, and what an update reports."""

from dataclasses import dataclass, field
from typing import Literal

from interfield.schema.answers import Collaborator, Profile
from interfield.schema.display import NotebookView
from interfield.schema.queries import Query


@dataclass(frozen=True)
class SavedQuestion:
    id: str
    text: str
    """The question in a line."""
    query: Query
    named: list[str]
    """The ids of everyone whom its answers have named."""


@dataclass(frozen=True)
class NewNames:
    question: str
    people: list[Collaborator]
    """The people who are new in the answer, each with only the reasons that cite a new paper."""
    query: Query

    def by_reason(self) -> dict[str, list[Collaborator]]:
        """Group the people who share their first reason, as a paper's authors do."""
        groups: dict[str, list[Collaborator]] = {}
        for person in self.people:
            groups.setdefault(person.reasons[0].text, []).append(person)
        return groups


@dataclass(frozen=True)
class NewBridge:
    """Two fields whose people have made new ties: they had papers before, but none together."""

    fields: list[str]
    ties: int
    is_first: bool
    """Whether these two fields had no tie at all."""
    people: list[Profile]
    """The two people of one new tie. It is the tie between the most published people."""
    paper: str
    title: str


@dataclass(frozen=True)
class UpdateReport(NotebookView):
    """What has changed since the last update."""

    date: str
    model: Literal["unchanged", "folded", "trained"]
    new_papers: int
    new_people: int
    people: list[Profile]
    """The new people with the largest shares of the new papers. A paper is shared among its authors."""
    bridges: list[NewBridge]
    fields_added: list[str]
    fields_removed: list[str]
    questions: list[NewNames] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """The files, fetches and questions that failed, each with its cause. The next update tries them again."""

    @property
    def has_news(self) -> bool:
        return bool(self.new_papers or self.fields_added or self.fields_removed or self.questions)

    def headline(self) -> str:
        """Say how much is new, and what became of the model."""
        papers = f"{self.new_papers:,} new paper{'s' * (self.new_papers != 1)}"
        people = f"{self.new_people:,} new {'person' if self.new_people == 1 else 'people'}"
        model = {
            "unchanged": "",
            "folded": " The model has taken them in."
            if self.new_papers
            else " The model is up to date again.",
            "trained": " The model was trained anew.",
        }
        return (f"{papers}, and {people}." if self.new_papers else "No paper is new.") + model[self.model]
