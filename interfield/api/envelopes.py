"""What the API's answers are wrapped in, so that each is an object to which keys can be added."""

from dataclasses import dataclass
from typing import Literal

from interfield.schema.answers import Answer, Domain, Profile
from interfield.schema.details import TopicSummary
from interfield.schema.links import Label
from interfield.schema.reports import LabelledLink
from interfield.schema.teams import Team


@dataclass(frozen=True)
class Teams:
    teams: list[Team]


@dataclass(frozen=True)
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
