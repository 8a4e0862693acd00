"""The one seam to Neo4j: named queries with parameters go in, and failures come out as messages."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError, TransientError

from interfield.cypher import query, statements
from interfield.errors import Cure, UnavailableError

T = TypeVar("T")

_CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Address:
    """A Neo4j server and its login. The password never shows in ``repr``."""

    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str = "neo4j"

    @classmethod
    def from_environment(cls, prefix: str = "NEO4J") -> "Address | None":
        """Read the address in ``NEO4J_URI``, ``_USERNAME``, ``_PASSWORD`` and ``_DATABASE``, if any."""
        names = ("uri", "username", "password", "database")
        given = {name: value for name in names if (value := os.environ.get(f"{prefix}_{name.upper()}"))}
        return cls(**given) if "uri" in given else None


class Database:
    """A pool of connections to one database. Nothing is retried, so a server that is down shows at once.

    ``server_pid`` returns a private server's process id, or None once it is told to stop. A failure during
    which that changes is put down to the stop.
    """

    def __init__(self, address: Address, server_pid: Callable[[], int | None] = lambda: 0) -> None:
        self._server_pid = server_pid
        self._connect(address)

    def move_to(self, address: Address) -> None:
        """Reconnect to the same database, which has restarted, perhaps with another port or password."""
        old = self._driver
        self._connect(address)
        old.close()

    def _connect(self, address: Address) -> None:
        self.address = address
        try:
            _ = urlsplit(address.uri).port  # The driver would not check it until it connects.
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=2 * _CONNECT_SECONDS,  # for a server that is frozen
                liveness_check_timeout=1,  # so that the pool outlives a restart, which takes longer
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (ConfigurationError, ValueError) as error:
            given = "hold no login" if "@" in address.uri else f"not {address.uri!r}"
            raise UnavailableError(f"NEO4J_URI should look like bolt://HOST:7687, and {given}.") from error

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Return all rows of a named query."""
        return list(self.stream(name, **parameters))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Yield the rows of a named query, as they arrive. The server refuses it if it writes."""
        with self.session(neo4j.READ_ACCESS) as session:
            yield from session.run(query(name), parameters)

    def write(self, name: str, /, **parameters: Any) -> None:
        """Run a file's statements in one transaction."""
        with self.transaction() as transaction:
            run(transaction, name, **parameters)

    def write_apart(self, name: str) -> None:
        """Run each statement on its own, as changes of schema and ``IN TRANSACTIONS`` require."""
        with self.session() as session:
            for statement in statements(name):
                session.run(statement).consume()

    @contextmanager
    def transaction(self) -> Iterator[neo4j.Transaction]:
        """Open a transaction without a time limit, committed if the block ends well."""
        with self.session() as session, session.begin_transaction(timeout=0) as transaction:
            yield transaction

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        """Open a session whose failures are raised as ``UnavailableError``."""
        with (
            self._explained(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=access,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
                fetch_size=20_000,
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        uri, pid = self.address.uri, self._server_pid()
        try:
            yield
        except AuthError as error:
            raise UnavailableError(
                f"Neo4j at {uri} refused the login of {self.address.username!r}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except (DriverError, Neo4jError) as error:
            if pid is None or pid != self._server_pid():
                raise UnavailableError("Neo4j was stopped before this had finished.", Cure.RESUME) from error
            if isinstance(error, DriverError):
                raise UnavailableError(f"Neo4j does not answer at {uri}.", Cure.START_DATABASE) from error
            if error.code == "Neo.ClientError.Database.DatabaseNotFound":
                cure = "Correct NEO4J_DATABASE."
            elif error.code == "Neo.ClientError.Transaction.TransactionHookFailed":
                cure = "If the server has a size cap, as Aura's free tier has, load less or use a larger one."
            elif isinstance(
                error, TransientError | neo4j.exceptions.DatabaseError | neo4j.exceptions.Forbidden
            ):
                cure = (
                    "If it was stopped, start it. If its disk is full, make room and restart it. "
                    "Else see its log. Then run this again."
                )
            else:
                raise
            raise UnavailableError(f"Neo4j at {uri} says: {error.message} {cure}") from error


def run(transaction: neo4j.Transaction, name: str, /, **parameters: Any) -> list[neo4j.Record]:
    """Run a file's statements in an open transaction, and get the rows of the last."""
    for statement in statements(name):
        needed = {key: value for key, value in parameters.items() if f"${key}" in statement}
        rows = list(transaction.run(statement, needed))
    return rows


def batches(rows: Iterable[T], size: int) -> Iterator[list[T]]:
    """Split ``rows`` into lists of at most ``size``."""
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch
