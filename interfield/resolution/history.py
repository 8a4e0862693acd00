"""The corrections as a list of steps, each of which can be undone.

A step keeps the former value of every key that it changed. So it can be undone out of turn, unless a later
one has changed the same key.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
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
    "The roster": ("roster", "roster_matches"),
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


def recorded(before: Corrections, after: Corrections, words: str, renamed: Mapping[str, str]) -> Corrections:
    """Return ``after`` with a step that leads back to ``before``, if they differ."""
    old, new = _keyed(before), _keyed(after)
    changed = {
        name: {key: old[name].get(key) for key in old[name] | new[name] if old[name].get(key) != now.get(key)}
        for name, now in new.items()
        if now != old[name]
    }
    return replace(after, history=[*steps(before), Step(words, changed, dict(renamed))]) if changed else after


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
    fields: dict[str, Any] = {
        name: {key: value for key, value in (now | step.before.get(name, {})).items() if value is not None}
        for name, now in _keyed(said).items()
    }
    restored = _CORRECTIONS.validate_python(fields | {"roster": fields["roster"].get("", [])})
    return replace(restored, forgotten=said.forgotten, history=history), step


def without_traces(history: Iterable[Step], traces: Iterable[str]) -> list[Step]:
    """Drop the steps that hold any of a person's ids or names, and those that hold a former roster."""
    wanted = [json.dumps(trace)[1:-1] for trace in traces if trace]
    texts = ((step, json.dumps([step.words, step.before])) for step in history)
    return [
        step
        for step, text in texts
        if "roster" not in step.before and not any(trace in text for trace in wanted)
    ]


def _keyed(said: Corrections) -> _Keyed:
    """The roster is replaced as a whole, so it counts as one key."""
    fields = _CORRECTIONS.dump_python(said, mode="json", exclude={"forgotten", "history"})
    return fields | {"roster": {"": fields["roster"]} if said.roster else {}}


def _keys(step: Step) -> Iterator[tuple[str, str]]:
    return ((name, key) for name, keys in step.before.items() for key in keys)
