"""Addresses that open Neo4j Browser with a query in its editor.

An address cannot carry parameters, so this is the one place where values are written into Cypher.
"""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote, urlencode

from interfield.cypher import query
from interfield.graph.local.home import LOOPBACK, USERNAME, Ports

FIRST_LOOK = query("browser/first_look")

_MOST_NODES = 60
"""Of each kind. A server takes an address of only so many bytes."""
# Browser cuts an address at & or #, and a query at a semicolon.
_UNSAFE = re.compile(r"[^\w .:/~()@,-]", re.ASCII)


def link(ports: Ports, statement: str) -> str:
    """Return the URL that opens Browser with the login filled in and ``statement`` in its editor."""
    login = {"dbms": f"bolt://{USERNAME}@{LOOPBACK}:{ports.bolt}", "db": "neo4j"}
    return f"{ports.browser}?{urlencode(login | {'cmd': 'edit', 'arg': statement}, quote_via=quote)}"


def subgraph(authors: Sequence[str], papers: Sequence[str], topics: Sequence[str]) -> str:
    """Return the Cypher that shows the nodes with these ids, and the edges between them."""
    kinds = {"authors": authors, "papers": papers, "topics": topics}
    return filled(
        query("browser/subgraph"), {k: list(dict.fromkeys(ids))[:_MOST_NODES] for k, ids in kinds.items()}
    )


def filled(statement: str, parameters: Mapping[str, object]) -> str:
    """Return the statement without its comments, and with each parameter's value in its place."""
    code = re.sub(r"^ *//.*\n", "", statement, flags=re.MULTILINE).strip()
    return re.sub(r"\$(\w+)", lambda found: literal(parameters[found[1]]), code)


def literal(value: object) -> str:
    """Write a value as a Cypher literal that is safe in a Browser URL."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if not isinstance(value, str):
        return "null" if value is None else str(value)
    return f"'{_UNSAFE.sub(_escaped, value)}'"


def _escaped(found: re.Match[str]) -> str:
    """Cypher decodes code points before it parses, so a quote or a backslash must not be written as one."""
    if found[0] == "'":
        return r"\'"
    if found[0] == "\\":
        return r"\\' + '"
    units = found[0].encode("utf-16-be", "replace").hex(" ", 2).split()
    return "".join(rf"\u{unit}" for unit in units)
