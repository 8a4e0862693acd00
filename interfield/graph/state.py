"""The database's state: its id, its schema, the revision of its papers and its live model."""

from dataclasses import dataclass

from interfield import cypher
from interfield.errors import Cure, InterfieldError, Notice
from interfield.graph.database import Database

MIGRATIONS = sorted(f"migrations/{path.stem}" for path in (cypher.FOLDER / "migrations").glob("*.cypher"))
"""The schema's version is the number of these that have run. Each can safely run twice."""

NOTHING_LOADED = Notice("The database is empty.", Cure.LOAD)
UNFINISHED = Notice("A change to the papers is under way, or was cut short.", Cure.REPAIR)
STALE = Notice("The papers have changed since the model was trained.", Cure.TRAIN)


@dataclass(frozen=True)
class State:
    """What a reader needs to know before it trusts its cache."""

    database: str = ""
    schema: int = 0
    revision: str = ""
    """A digest of the bibliography, empty when nothing is loaded."""
    loading: bool = False
    """A load is under way, or died: the graph is somewhere between two revisions."""
    model: str | None = None
    model_is_current: bool = False
    """Whether this revision holds just what the model was trained on, and the model is whole."""
    written: int | None = None
    """When the model was written. The same one written anew has other nodes, and may have other labels."""
    losses: int = 0
    """How often it has lost edges. A revision that comes back does not bring them back."""
    statements: str = ""
    """A digest of what people say of themselves, which no node holds. It is blank if nobody says anything."""

    @property
    def notices(self) -> list[str]:
        """What every answer from this state has to be read with."""
        if self.loading:
            return [UNFINISHED]
        return [STALE] if self.model and self.revision and not self.model_is_current else []


def read_state(database: Database) -> State:
    """Return the state, or raise if another program or a newer Interfield wrote the database."""
    rows = database.read("read/state")
    if not rows:
        refuse_strangers(database, claimed=False)
        return State()
    state = State(**rows[0])
    if state.schema > len(MIGRATIONS):
        raise InterfieldError(
            f"A newer Interfield wrote this graph: its schema is version {state.schema}, "
            f"and this one knows up to {len(MIGRATIONS)}. Upgrade Interfield."
        )
    return state


def refuse_strangers(database: Database, claimed: bool) -> None:
    if rows := database.read("read/strangers", claimed=claimed):
        raise InterfieldError(
            f"The database at {database.address.uri} holds :{':'.join(rows[0]['labels'])} nodes that "
            "Interfield did not write, so it was left untouched. Name an empty database in NEO4J_URI and "
            "NEO4J_DATABASE, or unset NEO4J_URI to use a private one."
        )


def is_blank(database: Database) -> bool:
    """Whether the database holds nothing, not even a correction or an index of the user's."""
    return not (database.read("read/occupants") or database.read("read/foreign_indexes"))
