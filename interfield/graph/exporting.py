"""The bibliography, read back from the graph."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter, itemgetter

from interfield.graph.database import Database
from interfield.schema.records import Author, Bibliography, Institution, Paper, Person


def read_bibliography(database: Database) -> Bibliography:
    """Papers and people. The cited works that are not loaded are there by their ids alone."""
    authors = read_authors(database)
    papers = _papers(database, {author.id: author.as_named() for author in authors})
    return Bibliography(sorted(papers, key=attrgetter("id")), authors)


def read_authors(database: Database) -> list[Author]:
    rows = database.stream("read/authors")
    return sorted(
        (Author(id, name, tuple(aliases), *rest) for id, name, aliases, *rest in rows), key=attrgetter("id")
    )


def _papers(database: Database, people: dict[str, Person]) -> Iterator[Paper]:
    places = {id: Institution(name, id) for name, id in database.stream("read/institutions")}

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
