"""Files in, and the bibliography out."""

from os import PathLike
from pathlib import Path
from typing import IO, Literal

from interfield.schema.records import Paper
from interfield.schema.reports import LoadedFile, LoadReport, Totals
from interfield.workspace.front.base import Base
from interfield.workspace.store.snapshot import published


class Files(Base):
    def load(
        self,
        *files: str | PathLike[str],
        domain: str | None = None,
        format: str | None = None,
        strict: bool = False,
        dry_run: bool = False,
    ) -> LoadReport:
        """Add the papers of files and folders, in ``domain`` if given.

        With ``strict``, one bad record stops it all. A dry run only counts, and needs no database.
        """
        from interfield.workspace.jobs import loading

        readings = loading.read_files(files, domain, self._connection.progress, format=format, strict=strict)
        return loading.rehearse(readings) if dry_run else loading.load(self._connection, readings)

    def unload(self, *files: str | PathLike[str]) -> Totals:
        """Remove what only these files brought."""
        from interfield.workspace.jobs import loading

        return loading.unload(self._connection, files)

    def files(self) -> list[LoadedFile]:
        from interfield.graph.source_store import list_sources

        self._connection.state()
        return list_sources(self._connection.database)

    def papers(self) -> list[Paper]:
        """The merged papers, by id."""
        return published(self._connection).papers

    def write_graphml(self, graph: Literal["coauthors", "citations"], stream: IO[bytes]) -> None:
        from interfield.exports.graphml import write_graphml

        write_graphml(published(self._connection), graph, stream)

    def backup(self, file: str | PathLike[str]) -> None:
        """Write all that the private server holds to one file. The server is stopped meanwhile."""
        from interfield.workspace.jobs import backups

        backups.back_up(self._connection, Path(file))
        self.close()

    def restore(self, file: str | PathLike[str]) -> Path | None:
        """Put a backup in place of the private server's graph. Gives the folder that keeps the old one."""
        from interfield.workspace.jobs import backups

        former = backups.restore(self._connection, Path(file))
        self.close()
        return former
