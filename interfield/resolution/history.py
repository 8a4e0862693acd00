"""The corrections as a list of steps, each of which can be undone.

A step keeps the former value of every key that it changed. So it can be undone out of turn, unless a later
one has changed the same key.
"""

import json
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from interfield.errors import Cure, InterfieldError, NotFoundError
from interfield.schema.records import Corrections, Step
from interfield.text.folding import short_digest

_Keyed = dict[str, dict[str, Any]]

_CORRECTIONS = TypeAdapter(Corrections)
_KINDS = {
    "Earlier corrections of who is who": ("people", "merged_ids", "author_names"),
    "Earlier corrections of institutions": ("institutions", "institution_names"),
    "Fields that were given by venue": ("venue_domains",),
    "Fields that were found in the papers": ("discovered_domains", "regrouped", "vocabularies"),
    "Earlier names of fields": ("domain_names",),
    "The roster": ("roster", "roster_matches", "roster_rejections"),
    "What people say of themselves": ("statements",),
}
"""What a step can change, by the words for what no step accounts for. Erasure leaves no step."""


def id_of(step: Step) -> str:
    return short_digest(json.dumps([step.words, step.before], sort_keys=True))


def steps(said: Corrections) -> list[Step]:
    """List the steps, the oldest first. Corrections that were stored with no history come before them."""
    known, keyed = {key for step in said.history for key in _keys(step)}, _keyed(said)
    earlier = (
        Step(words, {name: {key: None for key in keyed[name] if (name, key) not in known} for name in names})
        for words, names in _KINDS.items()
    )
    return [*(step for step in earlier if any(step.before.values())), *said.history]


def recorded(before: Corrections, after: Corrections, words: str) -> Corrections:
    """Return ``after`` with a step that leads back to ``before``, if they differ."""
    changed = _changes(_keyed(before), _keyed(after))
    return replace(after, history=[*steps(before), Step(words, changed)]) if changed else after


def undone(said: Corrections, id: str) -> tuple[Corrections, Step]:
    """Return the corrections without one step, and that step."""
    history = steps(said)
    place = max((at for at, step in enumerate(history) if id_of(step) == id), default=None)
    if place is None:
        raise NotFoundError(f"No correction has the id {id!r}. It may be undone.", Cure.LIST_CORRECTIONS)
    step = history.pop(place)
    keys = set(_keys(step))
    for later in reversed(history[place:]):
        if not keys.isdisjoint(_keys(later)):
            raise InterfieldError(f"A later correction rests on this one. First undo: {later.words}.")
    restored = _corrections({name: now | step.before.get(name, {}) for name, now in _keyed(said).items()})
    return replace(restored, forgotten=said.forgotten, history=history), step


def rewritten(
    said: Corrections, edit: Callable[[Corrections], Corrections], names: Collection[str] = ()
) -> Corrections:
    """Apply an edit to the corrections and to every earlier state of them, as if it had always held.

    A step that then changes nothing is dropped. A correction of people whose words hold one of the ``names``
    is described by the ids that it still concerns.
    """
    state, kept = _keyed(said), list[Step]()
    for step in reversed(said.history):
        # Only the step's own keys are edited, so that the cost does not grow with the other corrections.
        later = {name: {key: state[name].get(key) for key in keys} for name, keys in step.before.items()}
        old, new = (_keyed(edit(_corrections(keyed))) for keyed in (step.before, later))
        if changed := _changes(old, new):
            people = " and ".join(changed.get("people", {}) | changed.get("author_names", {}))
            is_named = any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", step.words) for name in names)
            words = f"A correction of {people}" if people and is_named else step.words
            kept.append(replace(step, words=words, before=changed))
        for name, keys in step.before.items():
            state[name] |= keys
    return replace(edit(said), history=kept[::-1])


def _changes(old: _Keyed, new: _Keyed) -> _Keyed:
    """Return the old value, or None, of each key that differs."""
    return {
        name: {key: old[name].get(key) for key in old[name] | now if old[name].get(key) != now.get(key)}
        for name, now in new.items()
        if now != old[name]
    }


def _corrections(keyed: _Keyed) -> Corrections:
    fields: dict[str, Any] = {
        name: {key: value for key, value in keys.items() if value is not None} for name, keys in keyed.items()
    }
    return _CORRECTIONS.validate_python(fields | {"roster": fields.get("roster", {}).get("", [])})


def _keyed(said: Corrections) -> _Keyed:
    """The roster is replaced as a whole, so it counts as one key."""
    fields = _CORRECTIONS.dump_python(said, mode="json", exclude={"forgotten", "history"})
    return fields | {"roster": {"": fields["roster"]} if said.roster else {}}


def _keys(step: Step) -> Iterator[tuple[str, str]]:
    return ((name, key) for name, keys in step.before.items() for key in keys)
