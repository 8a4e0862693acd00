"""A bibliography as rows for Neo4j: each node's properties, and the edges that the node owns."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from interfield import limits
from interfield.schema.countries import present_country
from interfield.schema.records import Author, Bibliography, Mention, Organisation, Page, Paper, Reference

Row = dict[str, Any]

DIGEST_LENGTH = 16


class Rows:
    """Makes rows on demand, so that a large bibliography is never held twice."""

    def __init__(self, bibliography: Bibliography) -> None:
        self._loaded = {paper.id for paper in bibliography.papers}
        self._mentions = bibliography.mentions
        self.papers_of: dict[str, list[Paper]] = defaultdict(list)
        for paper in bibliography.papers:
            for person in paper.authors:
                self.papers_of[person.id].append(paper)
        self.venues = sorted({paper.venue for paper in bibliography.papers} - {""})
        self.domains = sorted({name for paper in bibliography.papers for name in paper.domains})

    def paper(self, paper: Paper) -> Row:
        """Return a paper's row, with its authorships, venue, domains and citations."""
        return {
            "id": paper.id,
            "properties": {
                "title": paper.title,
                "abstract": paper.abstract or None,
                "year": paper.year,
                "doi": paper.doi or None,
                "volume": paper.volume or None,
                "page": paper.page or None,
                "cited_by": paper.cited_by,
                "keywords": list(paper.keywords) or None,
                "aliases": list(paper.aliases) or None,
                # Left out where there is none, so that the digests of other papers stay as they were.
                **({"retraction": paper.retraction} if paper.retraction else {}),
                **({"index_terms": list(paper.index_terms)} if paper.index_terms else {}),
            },
            "authors": [person.id for person in paper.authors],
            "institutions": [[at.id for at in person.institutions] or None for person in paper.authors],
            "venue": paper.venue or None,
            "domains": list(paper.domains),
            "papers": [cited for cited in paper.references if cited in self._loaded],
            "references": [cited for cited in paper.references if cited not in self._loaded],
            "mentions": {id: _mentioned(found) for id, found in self._mentions.get(paper.id, {}).items()},
        }

    def author(self, author: Author) -> Row:
        """Return an author's row, with their domains, institutions and co-authors whose ids sort later."""
        domains: dict[str, int] = defaultdict(int)
        shared: dict[str, list[int | None]] = defaultdict(list)
        posts: dict[str, list[int | None]] = defaultdict(list)
        addresses: list[tuple[int, str]] = []
        for paper in self.papers_of[author.id]:
            for domain in paper.domains:
                domains[domain] += 1
            makes_ties = len(paper.authors) <= limits.LARGEST_TEAM and not paper.retraction
            for person in paper.authors:
                if person.id == author.id:
                    for place in person.institutions:
                        posts[place.id].append(paper.year)
                        addresses.append((paper.year or 0, place.country))
                elif makes_ties and person.id > author.id:
                    shared[person.id].append(paper.year)
        most = max(domains.values(), default=0)
        return {
            "id": author.id,
            "properties": {
                "name": author.name,
                "orcid": author.orcid or None,
                "email": author.email or None,
                "aliases": list(author.aliases) or None,
                "on_roster": author.on_roster or None,
                "department": author.department or None,
                "rank": author.rank or None,
                # Left out where there is none, so that the digests of such authors stay as they were.
                **({"names": list(author.names)} if author.names else {}),
                **({"email_year": author.email_year} if author.email_year else {}),
                **({"country": country} if (country := present_country(addresses)) else {}),
            },
            "domains": [[name, count, count == most] for name, count in domains.items()],
            "institutions": [[place, *_span(written)] for place, written in posts.items()],
            "coauthors": [[other, len(joint), *_span(joint)] for other, joint in shared.items()],
        }

    def reference(self, work: Reference) -> Row:
        properties = {"doi": work.doi, "title": work.title, "year": work.year, "text": work.text}
        properties |= {"author": work.author} if work.author else {}
        return {"id": work.id, "properties": {key: value or None for key, value in properties.items()}}

    def page(self, page: Page) -> Row:
        mentions = {link.id: _mentioned(link.mentions) for link in page.links}
        return {"id": page.id, "properties": {"title": page.title, "text": page.text}, "mentions": mentions}

    def institution(self, place: Organisation) -> Row:
        lists = {"aliases": list(place.aliases) or None, "spellings": list(place.spellings)}
        known = {"ror": place.ror or None, "city": place.city or None, "country": place.country or None}
        return {"id": place.id, "properties": {"name": place.name, **known, **lists}}


def digest(value: object) -> str:
    """Return a hash of a value's JSON, in hexadecimal."""
    return hashlib.blake2b(to_json(value), digest_size=DIGEST_LENGTH // 2).hexdigest()


def stamp(row: Row) -> str:
    """Return what a node keeps as ``digest``: that of its row, and then of the row without domains."""
    return digest(row) + (digest(row | {"domains": None}) if "domains" in row else "")


def sum_of(stamps: Iterable[str]) -> str:
    """Return the sum of the rows' digests, itself a digest."""
    return f"{sum(int(one[:DIGEST_LENGTH], 16) for one in stamps) % 2**64:016x}"


def _mentioned(mentions: tuple[Mention, ...]) -> dict[str, list[str]]:
    return {"contexts": [one.context for one in mentions], "sections": [one.section for one in mentions]}


def _span(years: list[int | None]) -> tuple[int | None, int | None]:
    known = sorted(filter(None, years))
    return (known[0], known[-1]) if known else (None, None)
