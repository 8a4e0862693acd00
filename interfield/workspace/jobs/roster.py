"""The roster: an institution's own people, with their departments."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from interfield.graph.bibliography_store import read_authors
from interfield.graph.source_store import read_corrections
from interfield.graph.state import read_state
from interfield.io.files import File
from interfield.loaders.sheets import read_members
from interfield.resolution.erasure import is_forgotten
from interfield.resolution.roster import match
from interfield.schema.records import Author, Member
from interfield.schema.reports import Listed
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection


def load(connection: Connection, sheet: str | PathLike[str]) -> list[Listed]:
    members = read_members(File(sheet))
    with changing(connection) as changeset:
        kept = [member for member in members if not is_forgotten(changeset.corrections.forgotten, member)]
        changeset.corrections = replace(changeset.corrections, roster=kept)
    return _listed(changeset.outcome.authors, kept)


def clear(connection: Connection) -> None:
    with changing(connection) as changeset:
        changeset.corrections = replace(changeset.corrections, roster=[])


def listed(connection: Connection) -> list[Listed]:
    read_state(connection.database)
    return _listed(read_authors(connection.database), read_corrections(connection.database).roster)


def openalex_ids(connection: Connection) -> tuple[list[str], list[str]]:
    """Return the roster's OpenAlex ids or ORCIDs, and the names of the people who have neither."""
    read_state(connection.database)
    roster, known, unknown = read_corrections(connection.database).roster, [], []
    for row, found in zip(roster, _matched(read_authors(connection.database), roster), strict=True):
        author = found if isinstance(found, Author) else Author("", "")
        ids = [
            id.removeprefix("openalex:") for id in (author.id, *author.aliases) if id.startswith("openalex:")
        ]
        ids += [row.id] * bool(re.fullmatch(r"A\d+", row.id))
        known += ids or list(filter(None, [row.orcid or author.orcid]))
        unknown += [row.name or row.id] * (not ids and not (row.orcid or author.orcid))
    return sorted(set(known)), unknown


def _listed(authors: Sequence[Author], roster: Sequence[Member]) -> list[Listed]:
    return [
        Listed(
            row.name or (found.name if isinstance(found, Author) else row.id or row.orcid or row.email),
            row.department,
            row.rank,
            row.email,
            row.orcid,
            *((found.id, "") if isinstance(found, Author) else (None, found)),
        )
        for row, found in zip(roster, _matched(authors, roster), strict=True)
    ]


def _matched(authors: Sequence[Author], roster: Sequence[Member]) -> list[Author | str]:
    """Match rows to authors, ignoring an e-mail address that several rows share, such as an office's."""
    names = Counter(email for email, _ in {(row.email, row.name) for row in roster})
    return match(authors, [replace(row, email="") if names[row.email] > 1 else row for row in roster])
