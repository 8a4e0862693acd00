"""A large first load, by Neo4j's importer. It gives the graph that a ``Changeset`` would."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from interfield.corpus.corpus import Corpus
from interfield.graph import source_store, tables
from interfield.graph.local import LocalServer, importing
from interfield.graph.state import State, is_blank
from interfield.graph.writer import sole_writer
from interfield.resolution.bibliography import merge_sources
from interfield.resolution.locality import id_scheme
from interfield.schema.records import Bibliography, Corrections, Source
from interfield.workspace.store.connection import Connection, local_server
from interfield.workspace.store.snapshot import Snapshot

log = logging.getLogger("interfield")

FEWEST_ENTRIES = 150_000
"""The importer is used from this many authors and references. With fewer, restarting Neo4j costs more."""
_SHORT_IMPORT = 300_000
"""With fewer papers than this, the import is over before Java's optimising compiler pays off."""
_TASK = "Writing the graph"


class Imported(NamedTuple):
    bibliography: Bibliography
    corpus: Corpus


def try_import(connection: Connection, sources: Sequence[Source]) -> Imported | None:
    """Import into an empty private server that nobody else is writing to. If None, nothing has changed."""
    records = (record for source in sources for record in source.records)
    entries = sum(len(one.authors) + len(one.references) + len(one.works_cited) for one in records)
    if entries < FEWEST_ENTRIES or not connection.is_private:
        return None
    server = local_server(connection.home)
    with server.if_alone() as alone:
        if not (alone and _is_blank(connection, server)):
            return None
        return _import(connection, server, list({source.id: source for source in sources}.values()))


def _import(connection: Connection, server: LocalServer, sources: list[Source]) -> Imported | None:
    bibliography = merge_sources(sources)
    if not tables.can_hold(bibliography, sources):
        return None
    connection.progress(_TASK, 0, 3)
    with server.home.scratch() as scratch, ThreadPoolExecutor(1) as meanwhile:
        scheme = None if bibliography.has_contested_ids else id_scheme(sources, Corrections())
        ids = tables.write_tables(scratch.folder, bibliography, sources, scheme)
        connection.progress(_TASK, 1, 3)
        brief = len(bibliography.papers) < _SHORT_IMPORT
        imported = meanwhile.submit(importing.import_tables, scratch, tables.OPTIONS, brief=brief)
        corpus = Corpus.of(bibliography)
        if not imported.result():
            log.warning("Neo4j's importer failed, so the papers are written the slower way.")
            return None
        connection.progress(_TASK, 2, 3)
        if not _is_blank(connection, server):  # Someone who was given the address may have written.
            return None
        with server.halted():
            importing.swap_in(scratch, server.home)
    Snapshot(connection, State(database=ids[0], revision=ids[1])).remember(corpus)
    server.start(connection.progress)
    with sole_writer(connection.database) as writer:
        source_store.store_register(writer.last, bibliography.register)
        connection.progress(_TASK, 3, 3)  # It has made the indexes.
    return Imported(bibliography, corpus)


def _is_blank(connection: Connection, server: LocalServer) -> bool:
    return not server.home.data.exists() or is_blank(connection.database)
