"""Corrections to which institution is which: merging, splitting and renaming."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from interfield.errors import Cure, InterfieldError, NotFoundError
from interfield.resolution.institutions import handle_of, institutions, made_id, numbered
from interfield.schema.records import Bibliography, Institution, Organisation, is_made
from interfield.workspace.operations.naming import new_name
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
        recorded = _as_recorded(changeset)
        pins |= dict.fromkeys(sorted(_handles(recorded, _places_of(recorded, *found))), kept.id)
        names = {id: name for id, name in said.institution_names.items() if id not in gone}
        changeset.corrections = replace(
            said, institutions=pins, institution_names=names | {kept.id: kept.name}
        )
        changeset.description = f"One institution: {' and '.join(one.name for one in found)}"
    return kept.id


def split(connection: Connection, id: str, spellings: Sequence[str]) -> str:
    """Make an institution of some of another's spellings, and return its id."""
    with changing(connection) as changeset:
        bibliography, said = changeset.loaded(), changeset.corrections
        whole = _institution(bibliography, id)
        if unknown := [spelling for spelling in spellings if spelling not in whole.spellings]:
            raise NotFoundError(f"{whole.name} has no spelling {unknown[0]!r}.", Cure.LIST_INSTITUTIONS)
        recorded = _as_recorded(changeset)
        places = _places_of(recorded, whole)
        moved = _handles(recorded, (place for place in places if place.name in spellings))
        staying = _handles(recorded, places) - moved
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
        pins = dict.fromkeys(sorted(staying), whole.id) | dict.fromkeys(sorted(moved), new)
        names = {id: name for id, name in said.institution_names.items() if name not in spellings}
        changeset.corrections = replace(said, institutions=said.institutions | pins, institution_names=names)
        changeset.description = f"Another institution than {whole.name}: {'; '.join(spellings)}"
    return new


def rename(connection: Connection, id: str, name: str) -> str:
    with changing(connection) as changeset:
        found, said = _institution(changeset.loaded(), id), changeset.corrections
        names = {id: old for id, old in said.institution_names.items() if id not in found.aliases}
        # A made id is pinned, or a namesake that is loaded later could take it, and the name with it.
        recorded = _as_recorded(changeset) if is_made(found.id) else {}
        pins = dict.fromkeys(sorted(_handles(recorded, _places_of(recorded, found))), found.id)
        changeset.corrections = replace(
            said, institutions=said.institutions | pins, institution_names=names | {found.id: new_name(name)}
        )
        changeset.description = f"{found.name} is called {new_name(name)}"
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


def _as_recorded(changeset: Changeset) -> dict[Institution, str]:
    """Map each institution as a record names it to the id of the merged institution that it belongs to."""
    said = changeset.corrections
    sources = (source for source in changeset.sources() if source.id not in said.replaced_files)
    people = (person for source in sources for paper in source.records for person in paper.authors)
    return {place: whole.id for place, whole in institutions(people, said).items()}


def _handles(recorded: dict[Institution, str], places: Iterable[Institution]) -> set[str]:
    """Return the keys under which a correction stores these institutions.

    One with no id, city or country is also keyed by its bare name, if no other institution has that name. So
    the correction still applies when its file is read again and gives a city.
    """
    bearers = defaultdict(set)
    for place, id in recorded.items():
        bearers[place.name].add(id)
    found = set()
    for place in places:
        is_bare = place == Institution(place.name) and len(bearers[place.name]) == 1
        found |= {handle_of(place), place.name} if is_bare else {handle_of(place)}
    return found


def _places_of(recorded: dict[Institution, str], *wholes: Organisation) -> list[Institution]:
    ids = {id for whole in wholes for id in (whole.id, *whole.aliases)}
    return [place for place, id in recorded.items() if id in ids]
