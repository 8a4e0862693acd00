"""The bibliography in the graph: written as a difference, and read back.

Every node carries a digest of its properties and of the edges that it owns. It stays blank until the last of
those edges is written, so a load that dies leaves nothing that the next one takes for finished. Nodes are
deleted last, when no edge needs them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter, itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from interfield.graph.database import Database, batches, run
from interfield.graph.rows import Row, Rows, digest
from interfield.graph.user_labels import place_labels, save_labels
from interfield.graph.writer import Writer
from interfield.progress import Progress
from interfield.schema.records import (
    Author,
    Bibliography,
    Institution,
    Organisation,
    Page,
    Paper,
    Person,
    Reference,
)

T = TypeVar("T", Author, Organisation, Page, Paper, Reference)

_BATCH = 2_000


class _Difference(Generic[T]):
    """For one label: the indices of the ``changed`` items, and the ids that are ``stale`` or ``gone``."""

    def __init__(
        self, database: Database, label: str, items: Sequence[T], to_row: Callable[[T], Row]
    ) -> None:
        stored: dict[str, str] = {}
        for columns in database.stream(f"read/{label}_digests"):
            stored.update(zip(columns["ids"], columns["digests"], strict=True))
        self.items: Sequence[T] = items
        self.changed: list[int] = []
        self.stale: set[str] = set()
        self.digests = [""] * len(items)
        """A new node's digest is blank until its row has been made."""
        self._to_row: Callable[[T], Row] = to_row
        for place, item in enumerate(items):
            if (old := stored.pop(item.id, None)) is None:
                self.changed.append(place)
            elif old != self.row(place)["digest"]:
                self.changed.append(place)
                self.stale.add(item.id)
        self.gone = sorted(stored)

    def row(self, place: int) -> Row:
        row = self._to_row(self.items[place])
        self.digests[place] = self.digests[place] or digest(row)
        return row | {"digest": self.digests[place]}


class _Step(NamedTuple):
    query: str
    nodes: _Difference[Any]
    places: Sequence[int]
    keys: Sequence[str]
    """The keys of a row that the query needs. No others are sent."""
    unfinished: bool = False
    """Whether a later step has edges to add to these nodes."""


def write_bibliography(writer: Writer, bibliography: Bibliography, progress: Progress) -> str:
    """Write what differs from the graph, and return the revision to ``publish``."""
    database, rows = writer.database, Rows(bibliography)
    authors = _Difference(database, "author", bibliography.authors, rows.author)
    papers = _Difference(database, "paper", bibliography.papers, rows.paper)
    references = _Difference(database, "reference", bibliography.references, rows.reference)
    institutions = _Difference(database, "institution", bibliography.institutions, rows.institution)
    pages = _Difference(database, "page", bibliography.pages, rows.page)
    rewritten = [*papers.stale, *papers.gone, *pages.stale, *pages.gone]
    labels = place_labels(save_labels(writer, rewritten), bibliography)

    citing, others = list[int](), list[int]()
    for place in papers.changed:
        paper = papers.items[place]
        (citing if paper.references or paper.id in papers.stale else others).append(place)
    of_paper = ["properties", "authors", "institutions", "venue", "domains"]
    steps = [
        _Step("references", references, references.changed, ["properties"]),
        _Step("institutions", institutions, institutions.changed, ["properties"]),
        _Step(
            "authors", authors, authors.changed[::-1], ["properties", "domains", "institutions", "coauthors"]
        ),
        _Step("papers", papers, others, of_paper),
        _Step("papers", papers, citing, of_paper, unfinished=True),
        _Step("citations", papers, citing, ["papers", "references", "mentions"]),
        _Step("pages", pages, pages.changed, ["properties"], unfinished=True),
        _Step("page_links", pages, pages.changed, ["mentions"]),
    ]
    done, total = 0, sum(len(step.places) for step in steps)

    def parameters(step: _Step) -> Iterator[dict[str, Any]]:
        nonlocal done
        for batch in batches(step.places, _BATCH):
            ids = [step.nodes.items[place].id for place in batch]
            yield {
                "rows": [_sent(step, step.nodes.row(place)) for place in batch],
                "stale": [id for id in ids if id in step.nodes.stale],
                "labels": {id: labels[id] for id in ids if id in labels},
            }
            done += len(batch)
            progress("Writing the graph", done, total)

    kinds: dict[str, _Difference[Any]] = {
        "papers": papers,
        "authors": authors,
        "references": references,
        "institutions": institutions,
    }
    gone = {name: kind.gone for name, kind in kinds.items()} | {"pages": pages.gone}
    if total or any(gone.values()):
        writer.write("write/state", changes={"loading": True})
        writer.write("write/names", venues=rows.venues, domains=rows.domains)
    for step in steps:
        writer.write_each(f"write/{step.query}", parameters(step))
    for start in range(0, max(map(len, gone.values())), _BATCH):
        writer.write("write/remove", **{name: ids[start : start + _BATCH] for name, ids in gone.items()})
    save_labels(writer, labels)  # Under the ids that their ends have now.
    return digest([digest(kind.digests) for kind in kinds.values()]) if bibliography.papers else ""


def publish(writer: Writer, revision: str) -> None:
    """Drop the unused venues and domains, and show the revision to readers, when the writer commits."""
    run(writer.last, "write/remove_names")
    run(writer.last, "write/state", changes={"revision": revision, "loading": False})


def count_papers(database: Database) -> int:
    return int(database.read("read/paper_count")[0]["papers"])


def _sent(step: _Step, row: Row) -> Row:
    sent = {key: row[key] for key in ("id", *step.keys)} | {
        "digest": "" if step.unfinished else row["digest"]
    }
    if "properties" in sent and row["id"] not in step.nodes.stale:  # There is nothing for a null to remove.
        sent["properties"] = {key: value for key, value in row["properties"].items() if value is not None}
    return sent


def read_bibliography(database: Database) -> Bibliography:
    """Return the graph's papers and authors. A cited work that is not loaded appears only as an id."""
    authors = read_authors(database)
    institutions = [
        Organisation(id, name, ror, tuple(aliases), tuple(spellings))
        for id, name, ror, aliases, spellings in database.stream("read/institutions")
    ]
    people = {author.id: author.as_named() for author in authors}
    places = {place.id: place.as_named() for place in institutions}
    papers = sorted(_papers(database, people, places), key=attrgetter("id"))
    return Bibliography(papers, authors, institutions=institutions)


def read_authors(database: Database) -> list[Author]:
    rows = database.stream("read/authors")
    found = (
        replace(Author(id, name, tuple(aliases), *rest), names=tuple(names))
        for id, name, aliases, names, *rest in rows
    )
    return sorted(found, key=attrgetter("id"))


def _papers(database: Database, people: dict[str, Person], places: dict[str, Institution]) -> Iterator[Paper]:
    def named(author: str, at: list[str] | None) -> Person:
        employers = tuple(places[id] for id in at or () if id in places)
        return replace(people[author], institutions=employers) if employers else people[author]

    for row in database.stream("read/papers"):
        id, title, abstract, year, doi, keywords, aliases, volume, page, cited_by, venue, *edges = row
        authors, domains, references = edges
        yield Paper(
            id=id,
            title=title,
            # A load that runs meanwhile may have added people. The caller notices it, and reads again.
            authors=tuple(named(id, at) for _, id, at in sorted(authors, key=itemgetter(0)) if id in people),
            abstract=abstract,
            year=year,
            venue=venue,
            volume=volume,
            page=page,
            doi=doi,
            cited_by=cited_by,
            domains=tuple(sorted(domains)),
            keywords=tuple(keywords),
            references=tuple(sorted(references)),
            aliases=tuple(aliases),
        )
