"""The lock that lets one command at a time change the graph, and the writes made under it."""

import logging
import threading
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j.exceptions import ClientError

from interfield import cypher
from interfield.errors import UnavailableError
from interfield.graph.database import Database, run
from interfield.graph.state import MIGRATIONS, read_state, refuse_strangers

log = logging.getLogger("interfield")

_PATIENCE_SECONDS = 2
_SIDE_BY_SIDE = 3
_ATTEMPTS = 20


class Writer:
    """Runs write queries for the holder of the lock.

    The lock is an open transaction, ``last``, so the server frees it when its holder dies. What makes a
    change visible belongs in ``last``. Each earlier transaction first checks that it is still this writer's
    turn: one who lost the lock unawares, as in a restart of the server, then spoils nothing.
    """

    def __init__(self, database: Database, last: neo4j.Transaction) -> None:
        self.database = database
        self.last = last
        self._turn = uuid.uuid4().hex
        database.write("write/take_turn", turn=self._turn)

    def write(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a file's statements in one transaction, and get the rows of the last."""
        with self.database.transaction() as transaction:
            self._check_turn(transaction, "write/keep_turn")
            return run(transaction, name, **parameters)

    def write_each(self, name: str, batches: Iterable[dict[str, Any]]) -> None:
        """Run a query once for each batch of parameters. The next is prepared while the server works."""
        with ThreadPoolExecutor(1) as thread:
            pending: Future[Any] | None = None
            for parameters in batches:
                if pending:
                    pending.result()
                pending = thread.submit(self.write, name, **parameters)
            if pending:
                pending.result()

    def write_side_by_side(self, name: str, batches: Iterable[dict[str, Any]]) -> None:
        """Run a query once for each batch, several at a time. It may touch only a model that is out of sight.

        These do not lock the turn, or they would wait for each other. A later writer sweeps up what they add.
        """

        def write(parameters: dict[str, Any]) -> None:
            for attempts_left in reversed(range(_ATTEMPTS)):
                try:
                    with self.database.transaction() as transaction:
                        run(transaction, name, **parameters)
                        self._check_turn(transaction, "read/turn")
                    break
                except UnavailableError as error:
                    if not (attempts_left and "Deadlock" in getattr(error.__cause__, "code", "")):
                        raise

        with ThreadPoolExecutor(_SIDE_BY_SIDE) as threads:
            pending = deque[Future[None]]()
            for parameters in batches:
                pending.append(threads.submit(write, parameters))
                if len(pending) > _SIDE_BY_SIDE:
                    pending.popleft().result()
            for last in pending:
                last.result()

    def write_until_done(self, name: str) -> None:
        """Repeat a query that does a share of a large change, until it finds nothing to do."""
        while self.write(name)[0]["done"]:
            pass

    def _check_turn(self, transaction: neo4j.Transaction, query: str) -> None:
        if not run(transaction, query, turn=self._turn):
            raise UnavailableError(
                "The connection to Neo4j broke, and another command has written since. Run this one again."
            )


@contextmanager
def sole_writer(database: Database) -> Iterator[Writer]:
    """Wait until nobody else writes, bring the schema up to date, and yield a ``Writer``."""
    if not read_state(database).schema:
        _claim(database)
    with database.transaction() as lock:
        patience = threading.Timer(_PATIENCE_SECONDS, log.info, ["Waiting for another change to finish."])
        patience.start()
        try:
            run(lock, "write/lock")
        finally:
            patience.cancel()
        refuse_strangers(database, claimed=True)
        done = read_state(database).schema
        writer = Writer(database, lock)
        for version, migration in enumerate(MIGRATIONS[done:], done + 1):
            database.write_apart(migration)
            writer.write("write/state", changes={"schema": version})
        yield writer
        run(lock, "write/take_turn", turn=None)


def _claim(database: Database) -> None:
    """Create the state and the lock. Others may be doing the same, so the driver retries on a deadlock."""
    with database.session() as session:
        for statement in cypher.statements("write/claim"):
            try:
                session.execute_write(lambda tx, text: tx.run(text, id=uuid.uuid4().hex).consume(), statement)
            except ClientError as error:
                if "AlreadyExists" not in error.code:
                    raise
