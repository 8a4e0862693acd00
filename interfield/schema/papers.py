"""A search for papers, and what it finds. ``dataclasses.asdict`` of the result is its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypedDict

from interfield.errors import InterfieldError
from interfield.schema.answers import Reading, Term
from interfield.schema.details import Name, Work
from interfield.schema.display import NotebookView
from interfield.schema.options import Option
from interfield.schema.queries import Keywords, Needs, Query, Text, Without


@dataclass(frozen=True, kw_only=True)
class PaperQuery:
    """Its words are read as those of a ``Query`` are."""

    text: Text = None
    needs: Needs = ()
    without: Without = ()
    keywords: Keywords = None
    target: Annotated[str | None, Option("List only papers of this domain.")] = None
    since: Annotated[int | None, Option("List only papers of this year or later.", "YEAR")] = None
    top: Annotated[int, Option("How many papers to list.")] = 10

    def __post_init__(self) -> None:
        if not (self.text or self.needs or self.keywords):
            raise InterfieldError("Say what the papers should be about.")
        self.as_query()

    def as_query(self) -> Query:
        return Query(
            text=self.text, needs=self.needs, without=self.without, keywords=self.keywords, top=self.top
        )


class PaperKeywords(TypedDict, total=False):
    needs: Sequence[str]
    without: Sequence[str]
    keywords: str | None
    target: str | None
    since: int | None
    top: int


@dataclass(frozen=True)
class FoundPaper(Work):
    venue: str
    relevance: float
    """From 0 to 1. With several needs it is the mean."""
    shows: list[str]
    """The needs that it shows. With none, it is only near them."""
    quote: str
    """Its best sentence. It stands letter for letter in the title, abstract or keywords."""
    doi: str = ""
    authors: list[Name] = field(default_factory=list)


@dataclass(frozen=True)
class FoundPapers(NotebookView):
    papers: list[FoundPaper]
    """Best first."""
    match: Literal["strong", "weak"]
    """Strong only if the first paper shows every need."""
    reading: Reading
    terms: list[Term]
    """The field's own words for the needs."""
    notices: list[str]
