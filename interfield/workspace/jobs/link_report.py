"""Tables II to IV of the second paper, for the loaded graph."""

from interfield.errors import AmbiguousError, NotFoundError, NotReadyError
from interfield.graph.database import Database
from interfield.graph.state import read_state
from interfield.loaders.tidy import bare_doi
from interfield.schema.reports import LabelledLink, LinkReport, TopicCategories, TopicPair
from interfield.workspace.store.connection import Connection


def link_report(connection: Connection, source: str | None, top: int) -> LinkReport:
    database = connection.database
    read_state(database)
    source = end_named(database, source) if source else None
    influential = [LabelledLink(**row) for row in database.read("links/influential", source=source, top=top)]
    if not influential:
        which = f"No link from {source}" if source else "No link"
        raise NotReadyError(
            f"{which} has a label. Run `interfield links extract`, then `interfield links label`."
        )
    return LinkReport(
        [TopicPair(**row) for row in database.read("links/topic_pairs", top=top)],
        [
            TopicCategories(topic, links, {name: round(100 * count / links, 1) for name, count in categories})
            for topic, categories, links, _ in database.read("links/topic_categories", top=2 * top)
        ],
        influential,
    )


def end_named(database: Database, wanted: str) -> str:
    """The id of the one paper or page with this id, DOI, or part of a title."""
    found = database.read("links/find", wanted=wanted, doi=bare_doi(wanted) or None)
    found = [row for row in found if row["exact"]] or found
    if not found:
        raise NotFoundError(f"No paper or page has the id, DOI or title {wanted!r}.")
    if len(found) > 1:
        lines = "".join(f"\n  {row['id']}: {row['title']}" for row in found)
        raise AmbiguousError(f"Several titles hold {wanted!r}. Give the id of the one you mean:{lines}")
    return str(found[0]["id"])
