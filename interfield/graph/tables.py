"""A whole graph as the CSV files that ``neo4j-admin database import`` reads.

It is the graph that ``cypher/write`` makes of the same rows, published, and waiting only for its indexes.
"""

import csv
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from interfield.graph import parts
from interfield.graph.bibliography_store import published_as
from interfield.graph.rows import Row, Rows, stamp, sum_of
from interfield.graph.source_store import packed
from interfield.schema.records import Bibliography, Source

_BETWEEN = "\x1f"
"""Parts the items of a list. No record has a control character."""
_SIGNED = [str(byte - 256 * (byte > 127)) for byte in range(256)]
_YEARS = "first_year:long last_year:long"
_NODES = {
    "Paper": "id digest title abstract year:long doi volume page cited_by:long"
    " keywords:string[] index_terms:string[] aliases:string[] retraction",
    "Author": "id digest name orcid email aliases:string[] names:string[] email_year:long country",
    "Institution": "id digest name ror city country aliases:string[] spellings:string[]",
    "Venue": "name digest",
    "Domain": "name digest",
    "Reference": "id digest doi title year:long text author",
    "Part": "name index:long bytes:byte[]",
    "Source": "id digest name records:long notes:string[] fetches path loaded_at:datetime",
    "Interfield": "role database schema:long revision loading:boolean merge_rules:long",
}
_EDGES = {
    "WROTE": "position:long institutions:string[]",
    "PUBLISHED_IN": "",
    "IN_DOMAIN": "",
    "CITES": "",
    "WORKS_IN": "papers:long home:boolean",
    "AFFILIATED_WITH": _YEARS,
    "COAUTHOR": f"papers:long {_YEARS}",
    "HAS_PART": "",
}
OPTIONS = (
    "--id-type=actual",
    "--array-delimiter=U+001F",
    "--legacy-style-quoting=false",
    "--read-buffer-size=16m",
    *(f"--nodes={label}={label}.csv" for label in _NODES),
    *(f"--relationships={kind}={kind}.csv" for kind in _EDGES),
)


def can_hold(bibliography: Bibliography, sources: Sequence[Source]) -> bool:
    """The tables have no pages and no citing sentences, and each row is one line."""
    texts = (text for source in sources for text in (source.name, source.path, *source.notes))
    return not (bibliography.pages or bibliography.mentions) and all(map(str.isprintable, texts))


class _Tables:
    """Nodes are numbered as they are written, in the order of ``_NODES``."""

    def __init__(self, folder: Path, files: ExitStack) -> None:
        def table(name: str, header: str) -> Callable[[Iterable[Any]], object]:
            stream = files.enter_context((folder / f"{name}.csv").open("w", encoding="utf-8", newline=""))
            # Only quotes tell a blank digest from none.
            quoting: Any = csv.QUOTE_NONNUMERIC if name in ("Venue", "Domain") else csv.QUOTE_MINIMAL
            (write := csv.writer(stream, quoting=quoting, lineterminator="\n").writerow)(header.split())
            return write

        self._nodes = {label: table(label, f":ID {columns}") for label, columns in _NODES.items()}
        self._keys = {label: [one.partition(":")[0] for one in _NODES[label].split()] for label in _NODES}
        self.edges = {kind: table(kind, f":START_ID :END_ID {columns}") for kind, columns in _EDGES.items()}
        self._numbers = count()
        self.revision = sum_of([])

    def node(self, label: str, properties: dict[str, Any]) -> int:
        values = map(properties.get, self._keys[label])
        number = next(self._numbers)
        self._nodes[label]([number, *[_BETWEEN.join(one) if type(one) is list else one for one in values]])
        return number

    def row(self, label: str, row: Row) -> int:
        self.revision = sum_of([self.revision, own := stamp(row)])
        return self.node(label, {"id": row["id"], "digest": own, **row["properties"]})


def write_tables(folder: Path, bibliography: Bibliography, sources: Sequence[Source]) -> tuple[str, str]:
    """Write the tables, and return the new database's id and its revision."""
    rows, numbers = Rows(bibliography), count()
    kinds = bibliography.papers, bibliography.authors, bibliography.institutions
    papers, authors, places = ({item.id: next(numbers) for item in items} for items in kinds)
    venues, domains = ({name: next(numbers) for name in names} for names in (rows.venues, rows.domains))
    # With the papers' own strings as its keys, the ids of millions of works are not held twice.
    works = {id: 0 for paper in bibliography.papers for id in paper.references}
    works.update((work.id, next(numbers)) for work in bibliography.references)
    with ExitStack() as files:
        tables = _Tables(folder, files)
        edges = tables.edges
        for row in map(rows.paper, bibliography.papers):
            paper = tables.row("Paper", row)
            for position, (id, at) in enumerate(zip(row["authors"], row["institutions"], strict=True), 1):
                edges["WROTE"]((authors[id], paper, position, at and _BETWEEN.join(at)))
            if row["venue"]:
                edges["PUBLISHED_IN"]((paper, venues[row["venue"]]))
            for name in row["domains"]:
                edges["IN_DOMAIN"]((paper, domains[name]))
            for cited in (*map(papers.get, row["papers"]), *map(works.get, row["references"])):
                edges["CITES"]((paper, cited))
        for row in map(rows.author, bibliography.authors):
            author = tables.row("Author", row)
            for name, written, home in row["domains"]:
                edges["WORKS_IN"]((author, domains[name], written, "true" if home else "false"))
            for id, *years in row["institutions"]:
                edges["AFFILIATED_WITH"]((author, places[id], *years))
            for id, *tie in row["coauthors"]:
                edges["COAUTHOR"]((author, authors[id], *tie))
        for row in map(rows.institution, bibliography.institutions):
            tables.row("Institution", row)
        for label, names in (("Venue", venues), ("Domain", domains)):
            for name in names:
                tables.node(label, {"name": name, "digest": ""})
        for row in map(rows.reference, bibliography.references):
            tables.row("Reference", row)
        _write_sources(tables, sources)
        database, revision = uuid.uuid4().hex, tables.revision
        state = {"role": "state", "database": database, "schema": 0, **published_as(revision)}
        tables.node("Interfield", state | {"loading": "false"})
    return database, revision


def _write_sources(tables: _Tables, sources: Sequence[Source]) -> None:
    """All parts come before the first source, so that only one file's contents are held at a time."""
    now, written = {"loaded_at": datetime.now(UTC).isoformat()}, []
    for properties, contents in map(packed, sources):
        written.append((properties, [tables.node("Part", _signed(part)) for part in parts.split(contents)]))
    for properties, numbers in written:
        source = tables.node("Source", properties | now)
        for number in numbers:
            tables.edges["HAS_PART"]((source, number))


def _signed(part: dict[str, Any]) -> dict[str, Any]:
    return part | {"bytes": [_SIGNED[byte] for byte in part["bytes"]]}
