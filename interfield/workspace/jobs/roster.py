"""The roster: an institution's own people, with their departments."""

import re
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from interfield.errors import Cure, NotFoundError
from interfield.graph.bibliography_store import read_authors
from interfield.graph.source_store import read_corrections
from interfield.graph.state import read_state
from interfield.io.files import File
from interfield.loaders.sheets import read_members
from interfield.resolution.erasure import is_forgotten
from interfield.resolution.roster import Matching
from interfield.schema.records import Author, Corrections, Member
from interfield.schema.reports import Listed, Near
from interfield.text.folding import name_key
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection


def load(connection: Connection, sheet: str | PathLike[str]) -> list[Listed]:
    members = read_members(File(sheet))
    with changing(connection) as changeset:
        kept = [member for member in members if not is_forgotten(changeset.corrections.forgotten, member)]
        changeset.corrections = replace(changeset.corrections, roster=kept)
        changeset.words = f"The roster in {File(sheet).path.name}"
    return _listed(changeset.outcome.authors, changeset.corrections)


def clear(connection: Connection) -> None:
    with changing(connection) as changeset:
        changeset.corrections = replace(changeset.corrections, roster=[], roster_matches={})
        changeset.words = "No roster"


def accept(connection: Connection, name: str, id: str) -> list[Listed]:
    """Say whom the rows with this name mean. It holds for later rosters too."""
    with changing(connection) as changeset:
        said, key = changeset.corrections, name_key(name)
        if not key or key not in (name_key(row.name) for row in said.roster):
            raise NotFoundError(f"No row of the roster has the name {name!r}.", Cure.LIST_ROSTER)
        changeset.corrections = replace(said, roster_matches=said.roster_matches | {key: id})
        changeset.words = f"A match for {name} on the roster"
    return _listed(changeset.outcome.authors, changeset.corrections)


def listed(connection: Connection) -> list[Listed]:
    read_state(connection.database)
    return _listed(read_authors(connection.database), read_corrections(connection.database))


def openalex_ids(connection: Connection) -> tuple[list[str], list[str]]:
    """Return the roster's OpenAlex ids or ORCIDs, and the names of the people who have neither."""
    read_state(connection.database)
    said, known, unknown = read_corrections(connection.database), [], []
    for row, found in zip(
        said.roster, Matching(read_authors(connection.database), said).people(), strict=True
    ):
        author = found if isinstance(found, Author) else Author("", "")
        ids = [
            id.removeprefix("openalex:") for id in (author.id, *author.aliases) if id.startswith("openalex:")
        ]
        ids += [row.id] * bool(re.fullmatch(r"A\d+", row.id))
        known += ids or list(filter(None, [row.orcid or author.orcid]))
        unknown += [row.name or row.id] * (not ids and not (row.orcid or author.orcid))
    return sorted(set(known)), unknown


def _listed(authors: Sequence[Author], said: Corrections) -> list[Listed]:
    matching = Matching(authors, said)

    def listed(row: Member, found: Author | str) -> Listed:
        details = row.department, row.rank, row.email, row.orcid
        if isinstance(found, Author):
            return Listed(row.name or found.name, *details, found.id, "")
        near = [Near(author.id, author.name) for author in matching.near(row)] if row.name else []
        return Listed(row.name or row.id or row.orcid or row.email, *details, None, found, near)

    return list(map(listed, said.roster, matching.people()))
