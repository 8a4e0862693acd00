"""A large first load, by Neo4j's importer. It gives the graph that a ``Changeset`` would."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack

from interfield.corpus.corpus import Corpus
from interfield.graph import source_store, tables
from interfield.graph.local import LocalServer, importing
from interfield.graph.state import State, is_blank
from interfield.graph.vector_store import add_vectors
from interfield.graph.writer import sole_writer
from interfield.models.encoder import hub
from interfield.parallel import meanwhile
from interfield.resolution.bibliography import deduplicated, identified
from interfield.resolution.domains import with_domains
from interfield.schema.records import Bibliography, Corrections, IdRegister, Source
from interfield.workspace.store.connection import Connection, local_server
from interfield.workspace.store.head_start import compiling, encoding
from interfield.workspace.store.snapshot import Snapshot

log = logging.getLogger("interfield")

FEWEST_ENTRIES = 50_000
"""The importer is used from this many authors and references. With fewer, starting it costs more."""
_TASK = "Writing the graph"


def try_import(connection: Connection, sources: Sequence[Source], lean: bool) -> Bibliography | None:
    """Import into an empty private server that nobody else is writing to. If None, nothing has changed.

    A ``lean`` load makes no arrays and no vectors.
    """
    records = (record for source in sources for record in source.records)
    entries = sum(len(one.authors) + len(one.references) + len(one.works_cited) for one in records)
    if entries < FEWEST_ENTRIES or not connection.is_private:
        return None
    server = local_server(connection.home)
    with server.if_alone() as alone:
        if not (alone and _is_blank(connection, server)):
            return None
        return _import(connection, server, list({source.id: source for source in sources}.values()), lean)


def _import(
    connection: Connection, server: LocalServer, sources: list[Source], lean: bool
) -> Bibliography | None:
    with compiling(), ExitStack() as beside:
        downloaded = beside.enter_context(meanwhile(server.download, connection.progress))
        uncorrected = Corrections()
        distinct = deduplicated(sources, uncorrected, IdRegister())
        vectors = [] if lean else beside.enter_context(encoding(distinct.papers_to_encode()))
        bibliography = with_domains(identified(distinct, uncorrected), uncorrected)
        del distinct  # Its memory is needed for the tables.
        if not tables.can_hold(bibliography, sources):
            return None
        with server.home.scratch() as scratch:
            database, revision = tables.write_tables(scratch.folder, bibliography, sources)
            downloaded()
            connection.progress(_TASK, 1, 3)
            with meanwhile(lambda _: importing.import_tables(scratch, tables.OPTIONS)) as imported:
                corpus = None if lean else Corpus.of(bibliography)
                if not imported():
                    log.warning("Neo4j's importer failed, so the papers are written the slower way.")
                    return None
            connection.progress(_TASK, 2, 3)
            if not _is_blank(connection, server):  # Someone who was given the address may have written.
                return None
            with server.halted():
                importing.swap_in(scratch, server.home)
        if corpus:
            Snapshot(connection, State(database=database, revision=revision)).remember(corpus)
        server.start(connection.progress)
        with sole_writer(connection.database) as writer:
            source_store.store_register(writer.last, bibliography.register)
            beside.close()  # Stops the encoder.
            for block in vectors:
                add_vectors(writer, hub.DEFAULT.revision, *block)
            connection.progress(_TASK, 3, 3)  # It has made the indexes.
    return bibliography


def _is_blank(connection: Connection, server: LocalServer) -> bool:
    return not server.home.data.exists() or is_blank(connection.database)
