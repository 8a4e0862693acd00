"""Teams for a funding call."""

from typing import TYPE_CHECKING, Any

from interfield.schema.display import Table
from interfield.schema.queries import TeamQuery
from interfield.schema.teams import Proposal, Team
from interfield.workspace.front.base import Base
from interfield.workspace.store.snapshot import Snapshot

if TYPE_CHECKING:
    from interfield.models.teams.builder import TeamBuilder


class Teams(Base):
    _builder: "TeamBuilder | None" = None

    def team(self, *needs: str, **options: Any) -> Table[Team]:
        """Different teams that cover the needs, best first. The options are the fields of ``TeamQuery``."""
        query = TeamQuery(needs=needs, **options)
        return Table(self._current(self._builder_for).teams(query))

    def propose_needs(self, text: str) -> Proposal:
        """The phrases of a call that the loaded papers can speak to, and those that they cannot."""
        return self._current(self._builder_for).propose(text)

    def close(self) -> None:
        super().close()
        self._builder = None

    def _builder_for(self, now: Snapshot) -> "TeamBuilder":
        from interfield.models.teams.builder import TeamBuilder

        if self._builder is None or self._builder.corpus is not now.corpus:
            self._builder = TeamBuilder(now.corpus)
        return self._builder
