"""Listing a user's corrections, and undoing one."""

from interfield.graph import link_store
from interfield.graph.source_store import read_corrections
from interfield.graph.writer import sole_writer
from interfield.resolution import history
from interfield.schema.reports import Correction
from interfield.text.folding import short_digest
from interfield.workspace.operations.catching_up import place_newcomers
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection


def listed(connection: Connection) -> list[Correction]:
    """List the corrections, the latest first. The labels that users gave to links come last, in no order."""
    connection.state()
    steps = reversed(history.steps(read_corrections(connection.database)))
    return [*(Correction(history.id_of(step), step.words) for step in steps), *_labels(connection)]


def undo(connection: Connection, id: str) -> None:
    """Undo a correction, and restore the topics of the people and papers that it brings back.

    If the model was trained after the correction, it has never seen them, so they are folded in.
    """
    before = connection.state()
    for label, ends in _labels(connection).items():
        if label.id == id:
            with sole_writer(connection.database) as writer:
                link_store.undo_label(writer, *ends)
            return
    with changing(connection) as changeset:
        changeset.corrections, _ = history.undone(changeset.corrections, id)
    if before.model_is_current:
        place_newcomers(connection)


def _labels(connection: Connection) -> dict[Correction, tuple[str, str]]:
    return {
        Correction(short_digest([source, target]), f"The link from “{citing}” to “{cited}” is {category}"): (
            source,
            target,
        )
        for source, citing, target, cited, category in link_store.set_by_users(connection.database)
    }
