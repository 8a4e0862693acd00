"""Loading and unloading files, exporting the bibliography, and backups."""

from collections.abc import Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import IO, Literal

from interfield.graph import source_store
from interfield.schema import reports
from interfield.schema.records import Paper
from interfield.workspace.methods.base import AnyPath, WorkspaceBase, writes
from interfield.workspace.store.snapshot import published


class FileMethods(WorkspaceBase):
    def load(
        self,
        *files: AnyPath,
        domain: str | None = None,
        format: str | None = None,
        strict: bool = False,
        dry_run: bool = False,
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
        executor: Executor | None = None,
        look_up_dois: bool = False,
    ) -> reports.LoadReport:
        """Add the papers of files, folders and zip archives, in ``domain`` if given.

        With ``strict``, one bad record stops it all. A dry run only counts, and needs no database.
        ``columns`` has a table's heading for some fields, as in ``{"title": "Titel"}``.
        ``look_up_dois`` sends the DOIs of PDFs to OpenAlex, and loads its records of those papers too.
        An ``executor`` reads the files, and this process then keeps their abstracts out of memory.

        >>> workspace.load(papers, dry_run=True).papers
        300
        """
        from interfield.workspace.operations import loading, pdfs

        readings = loading.read_files(
            files,
            domain,
            self._connection.progress,
            format=format,
            strict=strict,
            encoding=encoding,
            columns=columns,
            executor=executor,
        )
        if look_up_dois:
            readings += pdfs.looked_up(readings, domain, self._connection.progress)
        if dry_run:
            return loading.rehearse(readings)
        with self._connection.busy():
            return loading.load(self._connection, readings, lean=executor is not None)

    @writes
    def unload(self, *files: AnyPath) -> reports.Unloaded:
        """Remove what only these files brought. Each is a path, or a name or id that ``files`` lists."""
        from interfield.workspace.operations import unloading

        return unloading.unload(self._connection, files)

    def files(self) -> list[reports.LoadedFile]:
        """List the files that are loaded."""
        self._connection.state()
        return source_store.list_sources(self._connection.database)

    def papers(self) -> list[Paper]:
        """List the merged papers, by id."""
        return published(self._connection).papers

    def write_graphml(self, graph: Literal["coauthors", "citations"], stream: IO[bytes]) -> None:
        """Write the network of co-authors or of citations, as Gephi reads it."""
        from interfield.exports.graphml import write_graphml

        write_graphml(published(self._connection), graph, stream)

    def backup(self, file: AnyPath) -> None:
        """Write all that the private server holds to one file. The server is stopped meanwhile."""
        from interfield.workspace.operations import backups

        backups.back_up(self._connection, Path(file))
        self.close()

    def restore(self, file: AnyPath) -> Path | None:
        """Put a backup in place of the private server's graph, and get the folder that keeps the old one."""
        from interfield.workspace.operations import backups

        former = backups.restore(self._connection, Path(file))
        self.close()
        return former
