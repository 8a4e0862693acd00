"""The bibliography in the graph: written as a difference, and read back.

Every node carries a digest of its properties and of the edges that it owns. It stays blank until the last of
those edges is written, so a load that dies leaves nothing that the next one takes for finished. Nodes are
deleted last, when no edge needs them.

The revision is the sum of the digests.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter, itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from interfield.graph import set_aside
from interfield.graph.database import Database, batches, run
from interfield.graph.rows import DIGEST_LENGTH, Row, Rows, stamp, sum_of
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
from interfield.schema.reports import Totals

T = TypeVar("T", Author, Organisation, Page, Paper, Reference)

_BATCH = 2_000
MERGE_RULES = 2
"""Raise it when the same files would merge otherwise. The next change or training then merges all anew."""


class _Difference(Generic[T]):
    """How the nodes of one label differ from some items, as sets of ids."""

    def __init__(
        self, database: Database, label: str, items: Iterable[T], to_row: Callable[[T], Row]
    ) -> None:
        stored: dict[str, str] = {}
        for columns in database.stream(f"read/{label}_digests"):
            stored.update(zip(columns["ids"], columns["digests"], strict=True))
        self._items: Iterable[T] = items
        self._to_row: Callable[[T], Row] = to_row
        self.changed: set[str] = set()
        self.stale: set[str] = set()
        """Those of the ``changed`` that are not new."""
        self.moved: set[str] = set()
        """They differ only in their domains, and do not count as ``changed``."""
        self.digest = sum_of(self._compared(stored))
        self.gone = sorted(stored)

    def rows(self, ids: Container[str]) -> Iterator[Row]:
        rows = (self._to_row(item) for item in self._items if item.id in ids)
        return (row | {"digest": stamp(row)} for row in rows)

    def _compared(self, stored: dict[str, str]) -> Iterator[str]:
        """Yield each item's stamp, and take its stored one out."""
        for item in self._items:
            old, new = stored.pop(item.id, None), stamp(self._to_row(item))
            yield new
            if old is None:
                self.changed.add(item.id)
            elif old[:DIGEST_LENGTH] == new[:DIGEST_LENGTH]:
                continue
            elif old[DIGEST_LENGTH:] and old[DIGEST_LENGTH:] == new[DIGEST_LENGTH:]:
                self.moved.add(item.id)
            else:
                self.changed.add(item.id)
                self.stale.add(item.id)


class _Step(NamedTuple):
    query: str
    nodes: _Difference[Any]
    ids: set[str]
    keys: Sequence[str]
    """The keys of a row that the query needs. No others are sent."""
    unfinished: bool = False
    """Whether a later step has edges to add to these nodes."""


class Differences:
    """How the graph differs from a bibliography, label by label."""

    def __init__(self, database: Database, bibliography: Bibliography) -> None:
        self.bibliography = bibliography
        self.rows = rows = Rows(bibliography)
        self.authors = _Difference(database, "author", bibliography.authors[::-1], rows.author)
        self.papers = _Difference(database, "paper", bibliography.papers, rows.paper)
        self.references = _Difference(database, "reference", bibliography.references, rows.reference)
        self.institutions = _Difference(database, "institution", bibliography.institutions, rows.institution)
        self.pages = _Difference(database, "page", bibliography.pages, rows.page)


def write_bibliography(
    writer: Writer, differences: Differences, progress: Progress, *, reversible: bool = False
) -> str:
    """Write what differs from the graph, and return the revision to ``publish``.

    A ``reversible`` change sets aside what models have learned about all that it removes.
    """
    database, bibliography, rows = writer.database, differences.bibliography, differences.rows
    authors, papers, pages = differences.authors, differences.papers, differences.pages
    references, institutions = differences.references, differences.institutions
    rewritten = [*papers.stale, *papers.gone, *pages.stale, *pages.gone]
    labels = place_labels(save_labels(writer, rewritten), bibliography)

    with_references = {paper.id for paper in bibliography.papers if paper.references}
    citing = papers.stale | (papers.changed & with_references)
    of_paper = ["properties", "authors", "institutions", "venue", "domains"]
    steps = [
        _Step("references", references, references.changed, ["properties"]),
        _Step("institutions", institutions, institutions.changed, ["properties"]),
        _Step("authors", authors, authors.changed, ["properties", "domains", "institutions", "coauthors"]),
        _Step("papers", papers, papers.changed - citing, of_paper),
        _Step("papers", papers, citing, of_paper, unfinished=True),
        _Step("citations", papers, citing, ["papers", "references", "mentions"]),
        _Step("author_domains", authors, authors.moved, ["domains"]),
        _Step("paper_domains", papers, papers.moved, ["domains"]),
        _Step("pages", pages, pages.changed, ["properties"], unfinished=True),
        _Step("page_links", pages, pages.changed, ["mentions"]),
    ]
    done, total = 0, sum(len(step.ids) for step in steps)

    def parameters(step: _Step) -> Iterator[dict[str, Any]]:
        nonlocal done
        for batch in batches(step.nodes.rows(step.ids) if step.ids else (), _BATCH):
            ids, sent = [row["id"] for row in batch], [_sent(step, row) for row in batch]
            stale = [id for id in ids if id in step.nodes.stale]
            yield {
                "untied": _keep_ties(database, sent, stale) if step.nodes is authors and stale else [],
                "rows": sent,
                "stale": stale,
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
    if reversible:
        set_aside.take_labels(writer, rewritten, bibliography, {*papers.gone, *references.gone})
        set_aside.take_topic_edges(writer, gone)
    for step in steps:
        writer.write_each(f"write/{step.query}", parameters(step))
    for start in range(0, max(map(len, gone.values())), _BATCH):
        writer.write("write/remove", **{name: ids[start : start + _BATCH] for name, ids in gone.items()})
    save_labels(writer, labels)  # Under the ids that their ends have now.
    set_aside.put_back(writer, bibliography)
    return sum_of(kind.digest for kind in kinds.values()) if bibliography.papers else ""


def publish(writer: Writer, revision: str) -> None:
    """Drop the unused venues and domains, and show the revision to readers, when the writer commits."""
    run(writer.last, "write/remove_names")
    run(writer.last, "write/state", changes=published_as(revision))


def publish_statements(writer: Writer, digest: str) -> None:
    run(writer.last, "write/state", changes={"statements": digest or None})


def published_as(revision: str) -> dict[str, Any]:
    return {"revision": revision, "loading": False, "merge_rules": MERGE_RULES}


def was_merged_by_earlier_rules(database: Database) -> bool:
    return bool(database.read("read/earlier_rules", rules=MERGE_RULES))


def read_totals(database: Database) -> Totals:
    return Totals(**database.read("read/counts")[0])


def read_domains(database: Database) -> list[str]:
    return [row[0] for row in database.stream("read/domains")]


def _sent(step: _Step, row: Row) -> Row:
    sent = {key: row[key] for key in ("id", *step.keys)} | {
        "digest": "" if step.unfinished else row["digest"]
    }
    if "properties" in sent and row["id"] not in step.nodes.stale:  # There is nothing for a null to remove.
        sent["properties"] = {key: value for key, value in row["properties"].items() if value is not None}
    return sent


def _keep_ties(database: Database, authors: list[Row], stale: list[str]) -> list[list[Any]]:
    """Take the ties that the graph has out of the rows, and return those that it should no longer have.

    A new paper changes few of its authors' many ties.
    """
    stored = {id: set(map(tuple, ties)) for id, ties in database.stream("read/ties", ids=stale)}
    untied = []
    for row in authors:
        if had := stored.get(row["id"]):
            if others := [tie[0] for tie in had.difference(map(tuple, row["coauthors"]))]:
                untied.append([row["id"], others])
            row["coauthors"] = [tie for tie in row["coauthors"] if tuple(tie) not in had]
    return untied


def read_bibliography(
    database: Database, paper_ids: list[str] | None = None, author_ids: list[str] | None = None
) -> Bibliography:
    """Return the graph's papers and authors, or some. A cited work that is not loaded is only an id."""
    authors = read_authors(database, author_ids)
    institutions = [
        Organisation(id, name, ror, tuple(aliases), tuple(spellings), city, country)
        for id, name, ror, aliases, spellings, city, country in sorted(
            database.stream("read/institutions"), key=itemgetter(0)
        )
    ]
    people = {author.id: author.as_named() for author in authors}
    places = {place.id: place.as_named() for place in institutions}
    papers = sorted(_papers(database, paper_ids, people, places), key=attrgetter("id"))
    return Bibliography(papers, authors, institutions=institutions)


def read_authors(database: Database, ids: list[str] | None = None) -> list[Author]:
    rows = database.stream("read/authors", ids=ids)
    found = (
        replace(Author(id, name, tuple(aliases), *rest), names=tuple(names))
        for id, name, aliases, names, *rest in rows
    )
    return sorted(found, key=attrgetter("id"))


def _papers(
    database: Database, ids: list[str] | None, people: dict[str, Person], places: dict[str, Institution]
) -> Iterator[Paper]:
    def named(author: str, at: list[str] | None) -> Person:
        employers = tuple(places[id] for id in at or () if id in places)
        return replace(people[author], institutions=employers) if employers else people[author]

    for row in database.stream("read/papers", ids=ids):
        id, title, abstract, year, doi, keywords, aliases, volume, page, cited_by, *rest = row
        retraction, index_terms, venue, authors, domains, references = rest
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
            retraction=retraction,
            domains=tuple(sorted(domains)),
            keywords=tuple(keywords),
            index_terms=tuple(index_terms),
            references=tuple(sorted(references)),
            aliases=tuple(aliases),
        )
