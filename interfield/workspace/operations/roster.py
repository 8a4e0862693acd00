"""The roster: an institution's own people, with their departments."""

import re
from dataclasses import replace
from os import PathLike
from weakref import WeakKeyDictionary

from interfield.errors import Cure, InterfieldError
from interfield.graph.bibliography_store import read_authors
from interfield.graph.source_store import read_corrections
from interfield.graph.state import read_state
from interfield.io.files import File
from interfield.loaders.sheets import read_members
from interfield.resolution import roster_rows
from interfield.resolution.erasure import is_forgotten
from interfield.resolution.roster import Matching, RosterMatch
from interfield.resolution.statements import ids_without_papers
from interfield.schema.records import Author, Corrections, Member, Statement
from interfield.schema.roster import Listed, Near
from interfield.text.interests import interests_in
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot
from interfield.workspace.store.statements import matching_of

_LISTED: WeakKeyDictionary[Snapshot, tuple[Corrections, list[Listed]]] = WeakKeyDictionary()
"""Caches each snapshot's rows, with the corrections that gave them, which can change within a snapshot."""


def load(connection: Connection, sheet: str | PathLike[str]) -> None:
    members = read_members(File(sheet))
    with changing(connection) as changeset:
        kept = [member for member in members if not is_forgotten(changeset.corrections.forgotten, member)]
        changeset.corrections = roster_rows.with_rows(changeset.corrections, kept)
        changeset.description = f"The roster in {File(sheet).path.name}"


def clear(connection: Connection) -> None:
    with changing(connection) as changeset:
        changeset.corrections = replace(
            changeset.corrections, roster=[], roster_matches={}, roster_rejections={}
        )
        changeset.description = "No roster"


def accept(connection: Connection, name: str, id: str) -> None:
    """Match the row with this name or id to a person. The match also applies to later rosters."""
    with changing(connection) as changeset:
        rows = roster_rows.rows_called(changeset.corrections.roster, name)
        changeset.corrections = roster_rows.with_accepted(changeset.corrections, rows, id)
        changeset.description = f"A match for {_label(rows)} on the roster"


def reject(connection: Connection, name: str, id: str | None) -> None:
    """Rule out a person as a row's match. With no ``id``, rule out its present or doubtful match."""
    with changing(connection) as changeset:
        said, now = changeset.corrections, changeset.before
        rows, authors = roster_rows.rows_called(said.roster, name), read_authors(connection.database)
        if id:
            people = dict.fromkeys(rows, next((one for one in authors if one.id == id), Author(id, "")))
        else:
            matches = zip(said.roster, _matching(now, said).matches(), strict=True)
            people = {
                one: who for one, match in matches if one in rows and (who := match.author or match.doubtful)
            }
        if not people:
            raise InterfieldError(f"{_label(rows)} has no match to reject.", Cure.LIST_ROSTER)
        for member, person in people.items():
            said = roster_rows.with_rejected(said, member, [person.id, *person.aliases])
        changeset.corrections, changeset.description = (
            said,
            f"A rejected match for {_label(rows)} on the roster",
        )


def listed(now: Snapshot) -> list[Listed]:
    """List the roster's rows, each with its match or its candidates."""
    said = read_corrections(now.connection.database)
    if not said.roster:
        return []
    if (known := _LISTED.get(now)) and known[0] == said:
        return known[1]
    matching = _matching(now, said)

    made = ids_without_papers(said.roster)
    stated = {one.id: one for one in now.statements} if now.state.revision else {}

    def shown(author: Author) -> Near:
        return Near(author.id, author.name, now.directory.profile(now.directory.author(author.id)).about())

    def listing(member: Member, match: RosterMatch) -> Listed:
        author = match.author
        near = [] if author else [*filter(None, [match.doubtful]), *matching.near(member)]
        id = author.id if author else made[member]
        as_loaded = Statement(id, interests_in(member.interests), member.named is not False)
        statement = stated.get(id, Statement(id)) if now.state.revision else as_loaded
        return Listed(
            member.name or (author.name if author else member.id or member.orcid or member.email),
            *(member.department, member.rank, member.email, member.orcid),
            author=author.id if author else None,
            why_not=match.why_not,
            near=list(map(shown, dict.fromkeys(near))),
            match=shown(author) if author else None,
            row=roster_rows.row_id(member),
            id=id,
            interests=statement.interests,
            named=statement.named,
        )

    _LISTED[now] = said, (rows := list(map(listing, said.roster, matching.matches())))
    return rows


def openalex_ids(connection: Connection) -> tuple[list[str], list[str]]:
    """Return the roster's OpenAlex ids or ORCIDs, and the names of the people who have neither."""
    now = Snapshot(connection, read_state(connection.database))
    said, known, unknown = read_corrections(connection.database), [], []
    matches = _matching(now, said).matches()
    for member, match in zip(said.roster, matches, strict=True):
        author = match.author or Author("", "")
        ids = [
            id.removeprefix("openalex:") for id in (author.id, *author.aliases) if id.startswith("openalex:")
        ]
        ids += [member.id] * bool(re.fullmatch(r"A\d+", member.id))
        known += ids or list(filter(None, [member.orcid or author.orcid]))
        unknown += [member.name or member.id] * (not ids and not (member.orcid or author.orcid))
    return sorted(set(known)), unknown


def _matching(now: Snapshot, said: Corrections) -> Matching:
    return matching_of(now.connection.database, lambda: now.corpus, said)


def _label(rows: list[Member]) -> str:
    first = rows[0]
    department = f" ({first.department})" if first.department and len(rows) == 1 else ""
    return (first.name or first.id or first.orcid or first.email) + department
