"""What the API takes, and the objects that its answers are wrapped in, to which keys can be added."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from flask import request
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from interfield import limits
from interfield.errors import InterfieldError
from interfield.schema.answers import Answer, Domain, Profile
from interfield.schema.details import Employer, TopicSummary
from interfield.schema.links import Label, LabelledLink
from interfield.schema.options import declared
from interfield.schema.papers import PaperQuery
from interfield.schema.queries import Query, ReviewerQuery, TeamQuery
from interfield.schema.reviewers import Reviewers
from interfield.schema.teams import Team
from interfield.workspace.operations.batch import PairRequest, Request, StrictModel, request_model

Short = Annotated[str, Field(max_length=limits.LONGEST_ID)]
Long = Annotated[str, Field(max_length=limits.LONGEST_TEXT)]


class _ListsInUrl(BaseModel):
    @field_validator(
        "among",
        *(one.name for one in declared(Query) if one.type == Sequence[str]),
        mode="before",
        check_fields=False,
    )
    @classmethod
    def _every_repeat(cls, _first: str, field: ValidationInfo) -> str | list[str]:
        """APIFlask passes on only the first value of a parameter."""
        given = request.args.getlist(field.field_name or "")
        return "roster" if (field.field_name, given) == ("among", ["roster"]) else given


class RequestInUrl(Request, _ListsInUrl):  # type: ignore[valid-type, misc]
    pass


class PairInUrl(PairRequest, _ListsInUrl):  # type: ignore[valid-type, misc]
    pass


PaperSearch = request_model("PaperSearch", PaperQuery)


class PaperSearchInUrl(PaperSearch, _ListsInUrl):  # type: ignore[valid-type, misc]
    pass


class Paging(BaseModel):
    model_config = ConfigDict(extra="forbid")
    limit: int = Field(20, ge=1, le=limits.MOST_ANSWERS)
    offset: int = Field(0, ge=0, le=2**31, description="The `next_offset` of the page before.")

    def page(self, found: list[Any]) -> tuple[list[Any], int | None]:
        """``found`` begins at the offset, and has more than ``limit`` items if there are more."""
        return found[: self.limit], self.offset + self.limit if len(found) > self.limit else None


class AuthorSearch(Paging):
    q: Short = Field("", description="The beginnings of the parts of a name.")


class InstitutionSearch(Paging):
    q: Short = Field("", description="The beginnings of words of its name, or its initials.")


class TopicSearch(Paging):
    limit: int = Field(200, ge=1, le=limits.MOST_ANSWERS)
    domain: Short = Field("", description="By default, all domains.")


class LinkSearch(Paging):
    limit: int = Field(100, ge=1, le=limits.MOST_ANSWERS)
    source: Short = Field("", description="The id of the citing paper or page.")
    target: Short = Field("", description="The id of the cited one. Give either, or both.")


class End(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    id: Short | None = None
    title: Long | None = None
    abstract: Long | None = None


class LinkToLabel(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    id: Short | None = None
    source: End | None = None
    target: End | None = None
    context: Long | None = Field(None, description="The words around the link, which `[[link]]` marks.")
    section: Short | None = None

    def record(self) -> dict[str, Any]:
        if not (self.context or (self.source and self.target)):
            raise InterfieldError('Give each link a "context", or a "source" and a "target".')
        return self.model_dump(exclude_none=True)


class LinksToLabel(LinkToLabel):
    """One link, or several in `links`."""

    links: list[LinkToLabel] | None = Field(None, max_length=limits.MOST_ANSWERS)

    def records(self) -> list[dict[str, Any]]:
        if self.links is None:
            return [self.record()]
        if self.context or self.source or self.target:
            raise InterfieldError('There is a link beside "links". Put it in that list.')
        return [link.record() for link in self.links]


class Proposed(StrictModel):
    id: Short = Field("", description="By default, its number.")
    text: Long
    applicants: list[Short] = Field([], description="Names, ids, e-mail addresses or ORCIDs.")
    conflicts: list[Short] = Field([], description="Those whom the office knows to have a conflict.")


TeamRequest = request_model("TeamRequest", TeamQuery)
ReviewerRequest = request_model("ReviewerRequest", ReviewerQuery, proposals=(list[Proposed], ...))


@dataclass(frozen=True)
class Reviews:
    proposals: list[Reviewers]


@dataclass(frozen=True)
class Institutions:
    institutions: list[Employer]
    next_offset: int | None


@dataclass(frozen=True)
class Teams:
    teams: list[Team]


@dataclass(frozen=True, kw_only=True)
class Reply(Answer):
    id: str | int | None


@dataclass(frozen=True)
class Authors:
    authors: list[Profile]
    next_offset: int | None


@dataclass(frozen=True)
class Topics:
    topics: list[TopicSummary]
    next_offset: int | None


@dataclass(frozen=True)
class Links:
    links: list[LabelledLink]
    next_offset: int | None
    notices: list[str]


@dataclass(frozen=True)
class Domains:
    domains: list[Domain]


@dataclass(frozen=True)
class Labels:
    labels: list[Label]
    notices: list[str]


@dataclass(frozen=True)
class Health:
    status: Literal["ok"]
    loaded: bool
    trained: bool
