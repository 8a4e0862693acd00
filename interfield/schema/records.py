"""Papers, people and links as files give them and as they are merged, their ids, and users' corrections.

An id from a known source begins with its namespace, as ``openalex:W1`` does. Two different ids of one
namespace are two people, or two papers.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

_NAMESPACES = (
    "",
    "openalex",
    "scopus",
    "wos",
    "pubmed",
    "dblp",
    "dblp-pid",
    "s2",
    "aminer",
    "researcherid",
    "orcid",
    "doi",
    "lens",
    "dimensions",
    "ror",
)
"""Of several ids for one thing, the one whose namespace comes first here names it."""
_MADE = ("name", "paper", "work", "institution")
"""Interfield makes these for whatever came with no id."""
_RANK = {name: rank for rank, name in enumerate(_NAMESPACES + _MADE)}


def namespace(id: str) -> str:
    """Return an id's prefix. All ids without a known one share the namespace ``""``."""
    prefix, colon, _ = id.partition(":")
    return prefix if colon and prefix in _RANK else ""


def is_made(id: str) -> bool:
    """Whether Interfield made the id up, for a record that came with none."""
    return namespace(id) in _MADE


def is_own(id: str) -> bool:
    """Whether the id is the user's own, such as ``p1``, and so may mean something else in another file."""
    return not namespace(id)


def preference(id: str) -> tuple[int, str]:
    """Return a sort key under which the id that should name a merged thing comes first."""
    return _RANK[namespace(id)], id


@dataclass(frozen=True, slots=True, order=True)
class Institution:
    name: str
    id: str = ""
    ror: str = ""
    """Its id in the Research Organization Registry, such as ``01xtthb56``."""
    city: str = ""
    country: str = ""
    """Its ISO 3166 code of two letters, such as ``NO``."""


@dataclass(frozen=True, slots=True)
class Organisation:
    """One institution of the merged bibliography. ``aliases`` are the other ids that mean it."""

    id: str
    name: str
    ror: str = ""
    aliases: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    """As the records name it, the best known first."""
    city: str = ""
    country: str = ""
    """The city and the country's ISO 3166 code that most of its addresses give."""

    def as_named(self) -> Institution:
        return Institution(self.name, self.id, self.ror, self.city, self.country)


@dataclass(frozen=True, slots=True)
class Person:
    """An author as one paper names them. In a merged bibliography ``id`` is always set."""

    name: str
    id: str = ""
    family: str = ""
    """The part of ``name`` that is the family name, where the format says which."""
    orcid: str = ""
    email: str = ""
    institutions: tuple[Institution, ...] = ()
    """Where they worked on this paper."""
    aliases: tuple[str, ...] = ()
    """Further ids of theirs."""


@dataclass(frozen=True, slots=True, order=True)
class Subject:
    """A source's own category for a paper."""

    scheme: str
    depth: int
    """0 for the scheme's coarsest level."""
    name: str


MARK = "[[link]]"
"""Stands for a link in its context."""


@dataclass(frozen=True, slots=True, order=True)
class Mention:
    """One place at which a text links to another."""

    context: str
    """Up to 50 words on either side of ``MARK``."""
    section: str = ""


@dataclass(frozen=True, slots=True)
class Reference:
    """A cited work, by whatever the citing record says of it."""

    id: str = ""
    doi: str = ""
    title: str = ""
    year: int | None = None
    author: str = ""
    """The first author's family name."""
    volume: str = ""
    page: str = ""
    """The first page, or the article's number."""
    text: str = ""
    """The entry as printed."""
    mentions: tuple[Mention, ...] = ()


Retraction = Literal["", "retracted", "notice"]
"""Whether a paper has been retracted or withdrawn, or is the notice that says so of another."""


@dataclass(frozen=True, slots=True)
class Paper:
    """A paper, either as a file gives it or merged from several such records."""

    title: str
    authors: tuple[Person, ...]
    id: str = ""
    abstract: str = ""
    year: int | None = None
    venue: str = ""
    volume: str = ""
    page: str = ""
    """The first page, or the article's number."""
    doi: str = ""
    cited_by: int | None = None
    """Times cited, by the source's own count."""
    domains: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    """The ids of cited works."""
    aliases: tuple[str, ...] = ()
    """Further ids of this paper."""
    works_cited: tuple[Reference, ...] = ()
    """Cited works that the record describes. Merging turns them into ``references``."""
    subjects: tuple[Subject, ...] = ()
    """Merging turns them into ``domains`` and ``keywords``."""
    merged: bool = False
    """Set in Interfield's own export. Such papers of one file, and their people, are told apart already."""
    retraction: Retraction = ""
    """Merging also reads it from the title, and marks the title with it."""
    index_terms: tuple[str, ...] = ()
    """Those of the ``keywords`` that only a database gave, such as MeSH headings or Keywords Plus."""

    @property
    def own_keywords(self) -> tuple[str, ...]:
        """The keywords that are not index terms: the authors' own, as far as the file tells."""
        indexed = set(self.index_terms)
        return tuple(word for word in self.keywords if word not in indexed)


@dataclass(frozen=True, slots=True)
class Member:
    """A row of a roster."""

    name: str = ""
    id: str = ""
    orcid: str = ""
    email: str = ""
    department: str = ""
    rank: str = ""
    known_as: str = ""
    """Their whole name with the given name that they go by, if that is another."""


@dataclass(frozen=True, slots=True)
class Author:
    """One person of the merged bibliography. ``aliases`` are the other ids that mean them."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    orcid: str = ""
    email: str = ""
    on_roster: bool = False
    department: str = ""
    rank: str = ""
    email_year: int | None = None
    """The year of the paper that gives the address. None for one from the roster."""
    names: tuple[str, ...] = ()
    """The other names that their papers use, the commonest first."""

    def as_named(self) -> Person:
        """Return the author as a merged paper lists them, without the ids made from their name."""
        aliases = tuple(id for id in self.aliases if not is_made(id) and namespace(id) != "orcid")
        return Person(self.name, self.id, orcid=self.orcid, email=self.email, aliases=aliases)


@dataclass(frozen=True, slots=True)
class Page:
    """A page of a wiki, or either end of a link."""

    id: str = ""
    title: str = ""
    text: str = ""
    links: tuple[Reference, ...] = ()
    """Each has the id of another page, and its mentions."""
    redirect: str = ""
    """The id of the page that this one stands for."""


@dataclass(frozen=True, slots=True)
class Link:
    """One mention with both its ends: what link models learn from, and label."""

    id: str
    source: Page
    target: Page
    context: str = ""
    section: str = ""
    category: str = ""
    grade: str = ""
    """The category and the grade are set in training data only."""


@dataclass(frozen=True)
class IdRegister:
    """Who has had which id, so that no id passes to somebody else."""

    made: dict[str, list[list[str]]] = field(default_factory=dict)
    """For each made id of a person, marks of the authorships that each change gave them, oldest first."""
    keepers: dict[str, str] = field(default_factory=dict)
    """For the digest of an id that several papers or people have borne, a digest of the one that keeps it."""


@dataclass(frozen=True)
class Bibliography:
    """Papers, people and the cited works that are not loaded, after merging. Each is sorted by id."""

    papers: list[Paper]
    authors: list[Author]
    references: list[Reference] = field(default_factory=list)
    mentions: dict[str, dict[str, tuple[Mention, ...]]] = field(default_factory=dict)
    """By the citing paper's id, and then the cited work's."""
    pages: list[Page] = field(default_factory=list)
    institutions: list[Organisation] = field(default_factory=list)
    register: IdRegister = field(default_factory=IdRegister, compare=False)
    """The one that it was merged with, brought up to date."""
    has_contested_ids: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Excerpt:
    """All that a change touches. An id that the ``bibliography`` lacks is that of something that is gone."""

    bibliography: Bibliography
    """It also has the other papers of these authors, and those that these papers cite."""
    papers: frozenset[str]
    authors: frozenset[str]


@dataclass(frozen=True)
class Fetch:
    """A request to OpenAlex that a file answered, and that ``update`` repeats."""

    selection: dict[str, str]
    date: str
    complete: bool
    """Whether all the works that matched were saved."""
    domain: str | None = None


@dataclass(frozen=True)
class Source:
    """One file's records, as read. The id is a digest of the file, so a renamed copy is the same source."""

    id: str
    name: str
    records: list[Paper]
    pages: list[Page] = field(default_factory=list)
    notes: list[str] = field(default_factory=list, compare=False)
    """How the file was read, and what of it was left out."""
    fetches: list[Fetch] = field(default_factory=list, compare=False)
    path: str = field(default="", compare=False)
    """Where the file was when it was first loaded. It is blank for an upload."""
    deleted: list[str] = field(default_factory=list)
    """The ids of records that their database has deleted. They are left out, whichever file has them."""


DEMO = "demo"
"""The id of the source that holds the made-up bibliography."""


@dataclass(frozen=True)
class Authorship:
    """One name on one paper. The paper is known by any of its ids, since a load may change the first."""

    papers: tuple[str, ...]
    name: str
    position: int
    """From 0. It tells two namesakes on one paper apart."""


@dataclass(frozen=True)
class Vocabulary:
    """What a discovered field's papers say, by which later papers are placed."""

    weights: dict[str, float]
    """By stem."""
    least: float
    """The fit that nearly all of its own papers reach."""


@dataclass(frozen=True)
class Step:
    """One correction, and what it replaced."""

    words: str
    before: dict[str, dict[str, Any]]
    """For each field of ``Corrections`` and each key that changed, the former JSON, or None."""
    renamed_domains: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Corrections:
    people: dict[str, list[Authorship]] = field(default_factory=dict)
    """For a person's id, authorships that are certainly theirs, and so nobody else's."""
    merged_ids: dict[str, str] = field(default_factory=dict)
    """For the id of a person who was merged into another, the other's."""
    forgotten: dict[str, list[str]] = field(default_factory=dict)
    """For the digest of a forgotten person's id, the digests that tell them in a record."""
    venue_domains: dict[str, list[str]] = field(default_factory=dict)
    """By the venue's folded name."""
    discovered_domains: dict[str, str] = field(default_factory=dict)
    """By the paper's id."""
    domain_names: dict[str, str] = field(default_factory=dict)
    """For a domain as its source names it, the name that it goes by."""
    roster: list[Member] = field(default_factory=list)
    roster_matches: dict[str, str] = field(default_factory=dict)
    """For the id of a row of the roster, or the ``name_key`` of all rows of a name, whom it means."""
    roster_rejections: dict[str, list[str]] = field(default_factory=dict)
    """For the id of a row of the roster, the ids of the people whom it does not mean."""
    author_names: dict[str, str] = field(default_factory=dict)
    """For a person's id, the name that they are shown under."""
    institutions: dict[str, str] = field(default_factory=dict)
    """For a source's id of an institution, or else its name and place, the id of the one that it is."""
    institution_names: dict[str, str] = field(default_factory=dict)
    """By id."""
    regrouped: dict[str, str] = field(default_factory=dict)
    """By the paper's id, a discovered domain that overrules whatever its records say."""
    vocabularies: dict[str, Vocabulary] = field(default_factory=dict)
    """By those domains' names."""
    replaced_files: dict[str, str] = field(default_factory=dict)
    """For the id of a file that is stored but no longer used, that of its corrected version."""
    history: list[Step] = field(default_factory=list)
    """The oldest first."""
