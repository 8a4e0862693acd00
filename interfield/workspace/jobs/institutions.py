"""Corrections to which institution is which: merging, splitting and renaming."""

from collections.abc import Sequence
from dataclasses import replace

from interfield.errors import Cure, InterfieldError, NotFoundError
from interfield.resolution.institutions import handle_of, made_id, numbered
from interfield.schema.records import Bibliography, Institution, Organisation
from interfield.workspace.jobs.naming import new_name
from interfield.workspace.store.changeset import Changeset, changing
from interfield.workspace.store.connection import Connection


def merge(connection: Connection, ids: Sequence[str]) -> str:
    """Make one institution of several, and return the id that it keeps: the first one's."""
    with changing(connection) as changeset:
        bibliography, said = changeset.loaded(), changeset.corrections
        found = list(dict.fromkeys(_institution(bibliography, id) for id in ids))
        if len(found) < 2:
            raise InterfieldError("Give the ids of at least two different institutions.")
        kept, gone = found[0], {id for one in found[1:] for id in (one.id, *one.aliases)}
        pins = {handle: kept.id if id in gone else id for handle, id in said.institutions.items()}
        pins |= {handle_of(place): kept.id for one in found for place in _as_recorded(changeset, one)}
        names = {id: name for id, name in said.institution_names.items() if id not in gone}
        changeset.corrections = replace(
            said, institutions=pins, institution_names=names | {kept.id: kept.name}
        )
        changeset.words = f"One institution: {' and '.join(one.name for one in found)}"
    return kept.id


def split(connection: Connection, id: str, spellings: Sequence[str]) -> str:
    """Make an institution of some of another's spellings, and return its id."""
    with changing(connection) as changeset:
        bibliography, said = changeset.loaded(), changeset.corrections
        whole = _institution(bibliography, id)
        if unknown := [spelling for spelling in spellings if spelling not in whole.spellings]:
            raise NotFoundError(f"{whole.name} has no spelling {unknown[0]!r}.", Cure.LIST_INSTITUTIONS)
        places = _as_recorded(changeset, whole)
        moved = {handle_of(place) for place in places if place.name in spellings}
        staying = set(map(handle_of, places)) - moved
        if not (moved and staying):
            raise InterfieldError(
                f"Give some of the spellings of {whole.name}, but not all. "
                "Those that share a source's id go together."
            )
        taken = {one.id for one in bibliography.institutions} | set(said.institutions.values())
        own = [*sorted(moved & set(whole.aliases)), made_id(spellings[0])]
        new = next((id for id in own if id not in taken), "") or next(
            id for id in numbered(own[-1]) if id not in taken
        )
        pins = dict.fromkeys(staying, whole.id) | dict.fromkeys(moved, new)
        names = {id: name for id, name in said.institution_names.items() if name not in spellings}
        changeset.corrections = replace(said, institutions=said.institutions | pins, institution_names=names)
        changeset.words = f"Another institution than {whole.name}: {'; '.join(spellings)}"
    return new


def rename(connection: Connection, id: str, name: str) -> str:
    with changing(connection) as changeset:
        found, said = _institution(changeset.loaded(), id), changeset.corrections
        names = {id: old for id, old in said.institution_names.items() if id not in found.aliases}
        changeset.corrections = replace(said, institution_names=names | {found.id: new_name(name)})
        changeset.words = f"{found.name} is called {new_name(name)}"
    return found.id


def _institution(bibliography: Bibliography, wanted: str) -> Organisation:
    everyone = bibliography.institutions
    found = [one for one in everyone if wanted in (one.id, *one.aliases)] or [
        one for one in everyone if wanted in (one.name, *one.spellings)
    ]
    if len(found) != 1:
        cause = (
            f"Several institutions are called {wanted!r}."
            if found
            else f"No institution has the id {wanted!r}."
        )
        raise NotFoundError(cause, Cure.LIST_INSTITUTIONS)
    return found[0]


def _as_recorded(changeset: Changeset, whole: Organisation) -> set[Institution]:
    ids = {whole.id, *whole.aliases}
    people = (
        person for source in changeset.sources() for paper in source.records for person in paper.authors
    )
    named = {place for person in people for place in person.institutions if place.name in whole.spellings}
    return {place for place in named if handle_of(place) in (place.name, *ids)}
