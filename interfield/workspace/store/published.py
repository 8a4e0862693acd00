"""The bibliography as the last finished change left it."""

from interfield.graph.exporting import read_bibliography
from interfield.schema.records import Bibliography
from interfield.workspace.store.connection import Connection


def published(connection: Connection) -> Bibliography:
    """During a load, or after one that died, the graph is half written. The stored files never are."""
    while True:
        state = connection.state()
        if state.loading:
            from interfield.workspace.store.changeset import Holdings

            found = Holdings(connection.database).bibliography()
        else:
            found = read_bibliography(connection.database)
        if connection.state() == state:
            return found
