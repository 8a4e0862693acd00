"""Measuring where fields meet, and drawing their map."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from interfield.errors import InterfieldError
from interfield.schema.bridges import Bridge, BridgeReport
from interfield.schema.maps import Map, Mapped
from interfield.workspace.methods.base import AnyPath
from interfield.workspace.methods.lookup import LookupMethods
from interfield.workspace.store.snapshot import Snapshot


class FieldMethods(LookupMethods):
    def between(self, field: str, other: str, top: int = 10) -> Bridge:
        """Get the people who do most to connect two fields, and the co-authorships and citations by year."""
        from interfield.workspace.operations import bridges

        return self._snapshots.read(lambda now: bridges.one_pair(now.fields, (field, other), top))

    def bridges(self, out: AnyPath, between: Sequence[str] | None = None, *, top: int = 10) -> BridgeReport:
        """Write the tables, plot and network of every pair of fields, or of the two in ``between``.

        It needs no trained model. ``top`` limits the brokers in the report, not those in the files.
        """
        from interfield.workspace.operations import bridges

        fields = self._snapshots.read(lambda now: now.fields)
        return bridges.write(self._connection, fields, Path(out), between, top, self.methods())

    def map(self, of: Mapped = "papers", mark: Sequence[str] = (), you: str | None = None) -> Map:
        """Place the papers, or the people, by meaning and ties. The same data give the same map.

        The people in ``mark`` are labelled with their names, and ``you`` with "You are here".
        """
        from interfield.fields.discovery.maps import map_of

        if of not in get_args(Mapped):
            raise InterfieldError(f"There is no map of {of!r}. Choose papers or people.")

        def drawn(now: Snapshot) -> Map:
            marked, find = [mark] if isinstance(mark, str) else mark, now.directory.author
            return map_of(now.corpus, now.layout, of, list(map(find, marked)), find(you) if you else None)

        return self._snapshots.read(drawn)
