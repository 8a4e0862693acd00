"""The people in a row of a sheet of proposals, under whatever headings an office has given them."""

import re
from collections import defaultdict

from interfield.loaders.parsing.addresses import EMAIL
from interfield.loaders.parsing.bylines import people_in
from interfield.loaders.parsing.tables import Row
from interfield.schema.records import Person

_ROLE = (
    r"(?:(?:co|lead|main|principal|primary|chief|other|additional|project)*"
    r"(?:applicant|investigator|pi|lead|leader|proposer|author|researcher)|coi|team(?:member)?|collaborator)s?"
)
_PART = (
    r"(?:full)?names?|(?P<given>(?:first|given|fore)names?)|(?P<family>(?:last|family|sur)name)"
    r"|(?P<key>e?mails?(?:address(?:es)?)?|orcids?(?:ids?)?)"
)
_APPLICANT = re.compile(rf"(?:names?of(?:the)?)?(?P<role>{_ROLE}\d*)(?:{_PART})?(?P<number>\d*)")
"""Fits a heading without its spaces and punctuation, such as "Co-applicant 2 e-mail"."""
_CONFLICT = re.compile(
    r"(?:known|declared)?conflicts?(?:ofinterests?)?\d*|coi|exclude|excludedreviewers?|reviewerstoexclude"
    r"|(?:opposed|nonpreferred)reviewers?|reviewerstoavoid"
)
_REMARK = re.compile(r"\s*\([^()@]*\)")
_ORCID = re.compile(r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]")


def applicants_in(row: Row) -> list[str]:
    """An address or an ORCID in a column of its own is joined to the name, where it is clear whose."""
    roles: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for at, heading in enumerate(row.header.keys):
        if not _is_of_conflicts(row, at) and (found := _APPLICANT.fullmatch(heading)):
            part = next((part for part in ("given", "family", "key") if found[part]), "name")
            roles[found["role"].removesuffix("s") + found["number"]][part].append(row.first_of([at]))
    entries: list[str] = []
    for cells in roles.values():
        names = [name for cell in cells["name"] for name in entries_in(cell)]
        names += filter(None, [" ".join([*cells["given"], *cells["family"]]).strip()])
        for cell in cells["key"]:
            keys = list(filter(None, re.split(r"[;,|\s]+", cell)))
            if len(keys) == len(names):
                names = [f"{name} <{key}>" for name, key in zip(names, keys, strict=True)]
            else:
                entries += keys
        entries += names
    return entries


def conflicts_in(row: Row) -> list[str]:
    columns = (at for at in range(len(row.header.keys)) if _is_of_conflicts(row, at))
    return [name for at in columns for name in entries_in(row.first_of([at]))]


def entries_in(cell: str) -> list[str]:
    """Split a cell into people. A remark in brackets, such as an institution, is dropped.

    >>> entries_in("Bo Ek (Oslo, Norway), Ann Lee"), entries_in("bo@example.org, ann@example.org")
    (['Bo Ek', 'Ann Lee'], ['bo@example.org', 'ann@example.org'])
    """
    cell = _REMARK.sub(lambda remark: remark[0] if _ORCID.search(remark[0]) else "", cell)
    cell = re.sub(rf"((?:{EMAIL.pattern}|{_ORCID.pattern})[>)]?)\s*(?:,|\sand\s)", r"\1;", cell)
    return [person.name for person in people_in(cell, Person)] if cell.strip() else []


def _is_of_conflicts(row: Row, at: int) -> bool:
    """A "COI" is a conflict of interest, and a "Co-I" a co-investigator."""
    return bool(_CONFLICT.fullmatch(row.header.keys[at])) and not row.header.names[at].lower().startswith(
        ("co-i", "co i")
    )
