"""What the graph holds on one person, topic or paper, and on the bibliography as a whole."""

from dataclasses import dataclass

from interfield.schema.answers import Profile, Topic
from interfield.schema.display import NotebookView
from interfield.schema.records import Retraction
from interfield.schema.reports import LoadedFile, SelfCheck


@dataclass(frozen=True)
class Name:
    """A person's id and name."""

    id: str
    name: str


@dataclass(frozen=True)
class Work(NotebookView):
    """A paper, as lists and reasons show it."""

    id: str
    title: str
    year: int | None


@dataclass(frozen=True)
class Post:
    """An institution, and the years of a person's papers from there."""

    id: str
    name: str
    first_year: int | None
    last_year: int | None


@dataclass(frozen=True)
class Employer(NotebookView):
    """An institution, with every way in which the records spell it."""

    id: str
    name: str
    spellings: list[str]
    people: int
    """How many have a paper from there."""
    city: str = ""
    """The one that most of its addresses give."""
    country: str = ""
    """Its ISO 3166 code of two letters. This and the city are empty where they are not known."""


@dataclass(frozen=True)
class Tie(Name):
    """A co-author."""

    papers: list[str]
    """The ids of the joint papers, the latest first."""


@dataclass(frozen=True)
class Career(Profile):
    institutions: list[Post]
    works: list[Work]
    """Both lists begin with the latest."""
    interests: list[Topic]
    """A topic's score is its share of their work."""
    coauthors: list[Tie]
    """The closest first."""
    named: bool = True
    """Whether they wish to be named in answers."""


@dataclass(frozen=True)
class TopicSummary(NotebookView):
    id: str
    label: str
    domain: str
    words: list[str]
    collaborative: bool
    """Whether people of different domains write on it together."""


@dataclass(frozen=True)
class Specialist(Name):
    papers: int
    share: float
    """The share of their work that is on this topic."""


@dataclass(frozen=True)
class TopicDetails(TopicSummary):
    experts: list[Specialist]
    works: list[Work]
    aligned: list[Topic]
    """Other domains' topics whose people have written with this one's. A score is an edge's weight."""


@dataclass(frozen=True)
class PaperDetails(Work):
    abstract: str
    doi: str
    venue: str
    domains: list[str]
    keywords: list[str]
    cited_by: int | None
    """Times cited, by the source's own count."""
    authors: list[Name]
    topics: list[Topic]
    retraction: Retraction = ""


@dataclass(frozen=True)
class Meeting:
    """Two topics of different domains whose people have written together."""

    topic: str
    label: str
    other: str
    other_label: str
    weight: float


@dataclass(frozen=True)
class ModelSummary:
    id: str
    trained_at: str
    topics: int
    current: bool
    """Whether it was trained on the papers as they are now."""
    checks: dict[str, SelfCheck]


@dataclass(frozen=True)
class Overview(NotebookView):
    papers: int
    authors: int
    citations: int
    first_year: int | None
    last_year: int | None
    on_roster: int
    institutions: int
    files: list[LoadedFile]
    model: ModelSummary | None
    pages: int = 0
    """How many wiki pages are loaded."""
    without_domain: int = 0
    """How many papers are in no domain."""
    language: str = "English"
    """That of most titles."""


@dataclass(frozen=True)
class Captions:
    """The authors' names, the papers and the topics' labels that some reasons cite, each by id."""

    authors: dict[str, str]
    papers: dict[str, Work]
    topics: dict[str, str]
