"""The walk inside the database: personalized PageRank, by the Graph Data Science library."""

from collections.abc import Mapping
from typing import Any

from neo4j.exceptions import ClientError

from interfield import limits
from interfield.errors import Cure, InterfieldError
from interfield.graph.database import Database
from interfield.text.folding import short_digest


def personalized_pagerank(
    database: Database,
    version: str,
    design: Mapping[str, Any],
    authors: Mapping[str, float],
    topics: Mapping[str, float],
) -> dict[str, float]:
    """Return each author's PageRank in the graph of ``design``, restarting at the weighted ids.

    The graph is projected first if this version of it is not in the server's memory.
    """
    if not database.read("walk/procedures"):
        raise InterfieldError(
            f"The server at {database.address.uri} lacks the Graph Data Science library, which the cypher "
            "engine needs. It is a plugin that you can install.",
            Cure.WALK_IN_PYTHON,
        )
    family = f"interfield-{version}-"
    name = family + short_digest(dict(design))
    if not database.read("walk/exists", name=name)[0]["exists"]:
        database.read("walk/drop_others", family=family)
        try:
            database.read("walk/project", name=name, largest_team=limits.LARGEST_TEAM, **design)
        except ClientError:  # Another reader may have made the same projection meanwhile.
            if not database.read("walk/exists", name=name)[0]["exists"]:
                raise
    (columns,) = database.read(
        "walk/pagerank", name=name, on_authors=dict(authors), on_topics=dict(topics), **design
    )
    return dict(zip(columns["ids"], columns["scores"], strict=True))
