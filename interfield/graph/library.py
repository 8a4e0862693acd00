"""The queries in ``cypher/explore``. Each begins with its question, and a line for each parameter:

// $author: A name or an id.
// $top = 10: How many rows.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from interfield import cypher
from interfield.errors import Cure, InterfieldError, NotFoundError
from interfield.graph.database import Database

_PARAMETER = re.compile(r"^// \$(\w+)(?: = (\S+))?: (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    default: int | str | None
    """None for a required parameter, which is always text."""
    meaning: str


@dataclass(frozen=True)
class LibraryQuery:
    name: str
    question: str
    parameters: list[Parameter]
    text: str

    def run(self, database: Database, given: Mapping[str, Any]) -> list[dict[str, Any]]:
        return [row.data() for row in database.stream(f"explore/{self.name}", **self.values(given))]

    def values(self, given: Mapping[str, Any]) -> dict[str, Any]:
        names = [parameter.name for parameter in self.parameters]
        if unknown := [name for name in given if name not in names]:
            raise InterfieldError(
                f"{self.name} has no parameter {unknown[0]!r}. It takes: {', '.join(names)}."
            )
        return {parameter.name: _value(parameter, given.get(parameter.name)) for parameter in self.parameters}


def catalogue() -> list[LibraryQuery]:
    return [_read(path.stem) for path in sorted((cypher.FOLDER / "explore").glob("*.cypher"))]


def find(name: str) -> LibraryQuery:
    known = {entry.name: entry for entry in catalogue()}
    if name not in known:
        raise NotFoundError(f"There is no query {name!r}. Choose from: {', '.join(known)}.")
    return known[name]


def _read(name: str) -> LibraryQuery:
    text = cypher.query(f"explore/{name}")
    parameters = [
        Parameter(key, int(default) if default.isdecimal() else default or None, meaning)
        for key, default, meaning in _PARAMETER.findall(text)
    ]
    return LibraryQuery(name, text.partition("\n")[0].removeprefix("// "), parameters, text)


def _value(parameter: Parameter, given: Any) -> int | str:
    if given is None:
        if parameter.default is None:
            raise InterfieldError(
                f"The parameter {parameter.name} is missing: {parameter.meaning}", Cure.GIVE_PARAMETER
            )
        return parameter.default
    if not isinstance(parameter.default, int):
        return str(given)
    if not re.fullmatch("[0-9]{1,9}", str(given)):
        raise InterfieldError(f"{parameter.name} should be a whole number, not {given!r}.")
    return int(given)
