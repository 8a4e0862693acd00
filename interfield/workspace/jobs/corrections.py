"""Listing a user's corrections, and undoing one."""

from collections import Counter

from interfield.graph import link_store
from interfield.graph.source_store import read_corrections
from interfield.graph.writer import sole_writer
from interfield.resolution import history
from interfield.schema.reports import Correction
from interfield.text.folding import short_digest
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection


def listed(connection: Connection) -> list[Correction]:
    """The latest first, and then the labels of links, which have no order."""
    connection.state()
    steps = reversed(history.steps(read_corrections(connection.database)))
    return [*(Correction(history.id_of(step), step.words) for step in steps), *_labels(connection)]


def undo(connection: Connection, id: str) -> None:
    connection.state()
    for label, ends in _labels(connection).items():
        if label.id == id:
            with sole_writer(connection.database) as writer:
                link_store.undo_label(writer, *ends)
            return
    with changing(connection) as changeset:
        changeset.corrections, step = history.undone(changeset.corrections, id)
        # A model follows its domain back to the old name, but cannot part two that were merged.
        taken = Counter(step.renamed_domains.values())
        left = changeset.corpus.domain_names
        changeset.renamed_domains = {
            new: old for old, new in step.renamed_domains.items() if taken[new] == 1 and new not in left
        }


def _labels(connection: Connection) -> dict[Correction, tuple[str, str]]:
    return {
        Correction(short_digest([source, target]), f"The link from “{citing}” to “{cited}” is {category}"): (
            source,
            target,
        )
        for source, citing, target, cited, category in link_store.set_by_users(connection.database)
    }
