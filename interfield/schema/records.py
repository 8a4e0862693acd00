"""Papers, people and links as files give them and as they are merged, their ids, and users' corrections.

An id from a known source begins with its namespace, as ``openalex:W1`` does. Two different ids of one
namespace are two people, or two papers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

from pydantic import GetPydanticSchema, PlainSerializer

T = TypeVar("T")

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
"""If a person or paper has several ids, the one whose namespace comes first here is its main id."""
_MADE = ("name", "paper", "work", "institution")
"""The namespaces of the ids that Interfield makes up for records that have none."""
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
    """Return a sort key that puts the main id of a merged person or paper first."""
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
    """The names that the records give it, the best known first."""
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
class SubjectCategory:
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


@dataclass(unsafe_hash=True, slots=True)
class Reference:
    """A cited work, by whatever the citing record says of it.

    Never change one. It is not frozen only because millions are made, and freezing makes that slow.
    """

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


Works = Annotated[
    Sequence[Reference],
    GetPydanticSchema(lambda _, schema_of: schema_of(tuple[Reference, ...])),
    PlainSerializer(tuple, tuple[Reference, ...]),
]
"""A tuple of works, or the ``ShelvedWorks`` that stand for one."""

Retraction = Literal["", "retracted", "notice"]
"""Whether a paper has been retracted or withdrawn, or is the notice that says so of another."""


class Recalled(str):
    """A text that was read from outside memory. ``again`` reads it anew."""

    again: Callable[[], str]


def _keeping_no_recalled_abstract(kind: type[T]) -> type[T]:
    """Have a paper keep only the way to a ``Recalled`` abstract. Whoever asks for it gets the text."""
    slot = vars(kind)["abstract"]

    def read(paper: T) -> str:
        held = slot.__get__(paper)
        return held if isinstance(held, str) else held()

    def write(paper: T, text: str) -> None:
        slot.__set__(paper, text.again if isinstance(text, Recalled) else text)

    kind.abstract = property(read, write)  # type: ignore[attr-defined]
    return kind


@_keeping_no_recalled_abstract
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
    works_cited: Works = field(default=(), hash=False)
    """Cited works that the record describes. Merging turns them into ``references``."""
    subjects: tuple[SubjectCategory, ...] = ()
    """The source's own categories. Merging turns them into ``domains`` and ``keywords``."""
    merged: bool = False
    """Set in Interfield's own export: the papers and people of that file are already deduplicated."""
    retraction: Retraction = ""
    """Merging also reads it from the title, and marks the title with it."""
    index_terms: tuple[str, ...] = ()
    """Those of the ``keywords`` that only a database gave, such as MeSH headings or Keywords Plus."""
    guessed: bool = False
    """Read from a PDF. Its title, authors and year give way to those of any other record of the paper."""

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
    """Their full name with the given name that they prefer, if the roster has one."""
    interests: str = ""
    """What they say that they work on, with semicolons between the entries."""
    named: bool | None = None
    """Whether they wish to be named in answers. None if no sheet has had such a column."""


@dataclass(frozen=True)
class StatementEdit:
    """What was entered on a person's page. A field that is None is left to the roster."""

    interests: str | None = None
    instead_of: str = ""
    """The roster's interests at the time."""
    named: bool | None = None


@dataclass(frozen=True)
class Statement:
    """What the person with this id says of themselves."""

    id: str
    interests: list[str] = field(default_factory=list)
    named: bool = True
    row: Member | None = None
    """Their row of the roster, if it matches no author."""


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
    """One mention of a page by another, with both pages. Link models learn from these, and label them."""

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
    """A record of who has had each id, which keeps ids stable and stops one from passing to someone else."""

    made: dict[str, list[list[str]]] = field(default_factory=dict)
    """For each made-up id of a person, digests of the authorships that each change added, oldest first."""
    keepers: dict[str, str] = field(default_factory=dict)
    """For an id that several papers or people have claimed, the one that keeps it. Both are digests."""


@dataclass(frozen=True)
class Bibliography:
    """Papers and people, sorted by id, and the cited works that are not loaded, after merging."""

    papers: list[Paper]
    authors: list[Author]
    references: Works = ()
    mentions: dict[str, dict[str, tuple[Mention, ...]]] = field(default_factory=dict)
    """By the citing paper's id, and then the cited work's."""
    pages: list[Page] = field(default_factory=list)
    institutions: list[Organisation] = field(default_factory=list)
    register: IdRegister = field(default_factory=IdRegister, compare=False)
    """The register of ids, as this merge has updated it."""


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


WITHOUT_PAPERS = "roster:"
"""Begins the id of someone on the roster whom no author matches."""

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
class FieldVocabulary:
    """The typical words of a discovered field. Papers that are loaded later join the field that they fit."""

    weights: dict[str, float]
    """The weight of each stem."""
    least: float
    """The fit that nearly all of its own papers reach."""


@dataclass(frozen=True)
class Step:
    """One entry of the undo history: a correction's description, and the values that it replaced."""

    words: str
    before: dict[str, dict[str, Any]]
    """For each field of ``Corrections`` and each key that changed, the former JSON, or None."""
    renamed_domains: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Corrections:
    """Everything that users have corrected. It is applied each time that the files are merged."""

    people: dict[str, list[Authorship]] = field(default_factory=dict)
    """For a person's id, authorships that are certainly theirs, and so nobody else's."""
    merged_ids: dict[str, str] = field(default_factory=dict)
    """For the id of a person who was merged into another, the other's."""
    forgotten: dict[str, list[str]] = field(default_factory=dict)
    """For the digest of a forgotten person's id, the digests by which a record of them is recognised."""
    venue_domains: dict[str, list[str]] = field(default_factory=dict)
    """For a venue's folded name, the domains that the user gave it."""
    discovered_domains: dict[str, str] = field(default_factory=dict)
    """For the id of a paper whose records have no domain, the domain that was discovered for it."""
    domain_names: dict[str, str] = field(default_factory=dict)
    """For a domain as its source names it, the name that it goes by."""
    roster: list[Member] = field(default_factory=list)
    roster_matches: dict[str, str] = field(default_factory=dict)
    """For a roster row's id, or the ``name_key`` of all rows with one name, the id of the matching person."""
    roster_rejections: dict[str, list[str]] = field(default_factory=dict)
    """For the id of a row of the roster, the ids of the people whom it does not mean."""
    statements: dict[str, StatementEdit] = field(default_factory=dict)
    """For a person's id, their interests and their wish as they were entered on their page."""
    author_names: dict[str, str] = field(default_factory=dict)
    """For a person's id, the name that they are shown under."""
    institutions: dict[str, str] = field(default_factory=dict)
    """For an institution's id in a source, or else its name and place, the id of the merged institution."""
    institution_names: dict[str, str] = field(default_factory=dict)
    """For an institution's id, the name that it is shown under."""
    regrouped: dict[str, str] = field(default_factory=dict)
    """By the paper's id, a discovered domain that overrules whatever its records say."""
    vocabularies: dict[str, FieldVocabulary] = field(default_factory=dict)
    """For each of the domains in ``regrouped``, its typical words."""
    replaced_files: dict[str, str] = field(default_factory=dict)
    """For the id of a file that is stored but no longer used, that of its corrected version."""
    history: list[Step] = field(default_factory=list)
    """The undo history, the oldest step first."""
