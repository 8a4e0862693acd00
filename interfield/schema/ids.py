"""Namespaces of ids. Two different ids of one namespace are two people, or two papers."""

_NAMESPACES = (
    "",
    "openalex",
    "scopus",
    "wos",
    "pubmed",
    "dblp",
    "dblp-pid",
    "s2",
    "aminer",
    "researcherid",
    "orcid",
    "doi",
)
"""Of several ids for one thing, the one whose namespace comes first here names it."""
_MADE = ("name", "paper", "work", "institution")
"""Interfield makes these for whatever came with no id."""
_RANK = {name: rank for rank, name in enumerate(_NAMESPACES + _MADE)}


def namespace(id: str) -> str:
    """The prefix of an id. All ids without a known one share the namespace ``""``."""
    prefix, colon, _ = id.partition(":")
    return prefix if colon and prefix in _RANK else ""


def is_made(id: str) -> bool:
    return namespace(id) in _MADE


def preference(id: str) -> tuple[int, str]:
    return _RANK[namespace(id)], id
