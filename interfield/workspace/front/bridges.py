"""Where fields meet."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from interfield.schema.bridges import Bridge, BridgeReport
from interfield.workspace.front.base import Base
from interfield.workspace.store.snapshot import Snapshot

if TYPE_CHECKING:
    from interfield.models.bridges.fields import Fields


class Bridges(Base):
    _fields: "Fields | None" = None

    def bridges(
        self, out: str | PathLike[str], between: Sequence[str] | None = None, *, top: int = 10
    ) -> BridgeReport:
        """Write the tables, plot and network of every pair of fields, or of the two in ``between``.

        It needs no trained model. ``top`` limits the brokers in the report, not those in the files.
        """
        from interfield.workspace.jobs import bridges

        return bridges.write(self._connection, self._current(self._fields_of), Path(out), between, top)

    def between(self, field: str, other: str, top: int = 10) -> Bridge:
        """The people who broker most between two fields, and the flows by year, without categories."""
        from interfield.workspace.jobs import bridges

        return bridges.one_pair(self._current(self._fields_of), (field, other), top)

    def close(self) -> None:
        super().close()
        self._fields = None

    def _fields_of(self, now: Snapshot) -> "Fields":
        """What all pairs share is counted once for each corpus."""
        from interfield.models.bridges.fields import Fields

        if self._fields is None or self._fields.corpus is not now.corpus:
            self._fields = Fields(now.corpus)
        return self._fields
