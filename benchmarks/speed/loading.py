"""Files into an empty Neo4j."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import neo4j

from benchmarks.speed.racing import Result, timed
from benchmarks.workspaces import Sandbox, sandbox
from interfield.cypher import statements
from interfield.graph.state import MIGRATIONS
from interfield.limits import LARGEST_TEAM
from interfield.progress import silent
from interfield.schema.records import Bibliography
from interfield.workspace.operations.loading import merged, read_files
from interfield.workspace.store.connection import local_server

_ONE_PAPER = Path(__file__).with_name("one_paper.cypher").read_text(encoding="utf-8")
_CENSUS = "MATCH ()-[edge:!HAS_PART]->() RETURN type(edge), count(*)"


def races(files: list[Path]) -> Iterator[Result]:
    """Ours is the whole command, on a server that runs. The peer's records are read and merged for it."""
    rows = list(_rows(merged(read_files(files, None, silent))))
    censuses = []

    def into_empty(load: Callable[[Sandbox, neo4j.Session], None]) -> float:
        with sandbox() as box:
            address = local_server(box.home).start()
            driver = neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password))
            with driver, driver.session(database=address.database) as session:
                seconds = timed(lambda: load(box, session))()
                censuses.append(dict(session.run(_CENSUS).values()))
        return seconds

    def paper_by_paper(_: Sandbox, session: neo4j.Session) -> None:
        for statement in statements(MIGRATIONS[0]):
            session.run(statement).consume()
        for row in rows:
            session.run(_ONE_PAPER, row).consume()

    def ours(box: Sandbox, _: neo4j.Session) -> None:
        box.run("load", *files)

    # The peer takes many minutes, so it runs once, between two of ours.
    before, theirs, after = map(into_empty, (ours, paper_by_paper, ours))
    if any(census != censuses[0] for census in censuses):
        raise SystemExit(f"The two ways gave different graphs: {censuses}")
    work, peer = f"Loading {len(rows):,} papers into Neo4j", "one MERGE transaction a paper"
    yield Result(
        work, peer, 10, [before, after], [theirs] * 2, f"{sum(censuses[0].values()):,} edges either way."
    )


def _rows(bibliography: Bibliography) -> Iterator[dict[str, Any]]:
    loaded = {paper.id for paper in bibliography.papers}
    works: dict[str, Counter[str]] = defaultdict(Counter)
    for paper in bibliography.papers:
        for person in paper.authors:
            works[person.id].update(paper.domains)
    for paper in bibliography.papers:
        team = sorted(person.id for person in paper.authors)
        yield {
            "id": paper.id,
            "properties": {"title": paper.title, "abstract": paper.abstract or None, "year": paper.year},
            "venues": [paper.venue] * bool(paper.venue),
            "domains": list(paper.domains),
            "papers": [id for id in paper.references if id in loaded],
            "references": [id for id in paper.references if id not in loaded],
            "pairs": list(combinations(team, 2)) if len(team) <= LARGEST_TEAM else [],
            "authors": [
                {
                    "id": person.id,
                    "name": person.name,
                    "position": position,
                    "institutions": [place.id for place in person.institutions],
                    "domains": [
                        [
                            name,
                            works[person.id][name],
                            works[person.id][name] == max(works[person.id].values()),
                        ]
                        for name in paper.domains
                    ],
                }
                for position, person in enumerate(paper.authors, 1)
            ],
        }
