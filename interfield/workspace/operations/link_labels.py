"""Labelling a link by hand, and reporting on the graph's labels."""

from interfield.errors import AmbiguousError, Cure, InterfieldError, NotFoundError, NotReadyError
from interfield.graph import link_store
from interfield.graph.database import Database
from interfield.graph.state import read_state
from interfield.graph.writer import sole_writer
from interfield.loaders.tidy import bare_doi
from interfield.schema.links import LinkReport
from interfield.workspace.store.connection import Connection


def set_label(
    connection: Connection, source: str, target: str, category: str | None, grade: str | None
) -> None:
    if grade and not category:
        raise InterfieldError("A grade goes with a category. Give both.")
    with sole_writer(connection.database) as writer:
        source = end_named(connection.database, source)
        if not link_store.set_label(writer, source, target, category or None, grade or None):
            raise NotFoundError(f"{source} has no link to {target!r}.", Cure.LIST_LINKS)


def link_report(connection: Connection, source: str | None, top: int) -> LinkReport:
    database = connection.database
    read_state(database)
    source = end_named(database, source) if source else None
    report = link_store.read_report(database, source, top)
    if not report.influential:
        which = f"No link from {source}" if source else "No link"
        raise NotReadyError(f"{which} has a label.", Cure.LABEL_LINKS)
    return report


def end_named(database: Database, wanted: str) -> str:
    """Return the id of the one paper or page with this id, DOI, or part of a title."""
    found = link_store.find_ends(database, wanted, bare_doi(wanted) or None)
    if not found:
        raise NotFoundError(f"No paper or page has the id, DOI or title {wanted!r}.")
    if len(found) > 1:
        lines = "".join(f"\n  {id}: {title}" for id, title in found)
        raise AmbiguousError(f"Several titles hold {wanted!r}. Give the id of the one you mean:{lines}")
    return found[0][0]
