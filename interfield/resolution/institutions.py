"""One id and one name for each institution."""

from collections import defaultdict
from collections.abc import Iterable

from interfield.resolution.duplicates import fullest
from interfield.schema.records import Institution
from interfield.text.folding import institution_words

_LONGEST_KEY = 200


def institutions(named: Iterable[Institution]) -> dict[Institution, Institution]:
    """Map each institution as a record names it to the merged one, such as ``Univ Oslo`` to its full name."""
    keys = {place: _key(place.name) for place in set(named)}
    ids: dict[str, set[str]] = defaultdict(set)
    for place, key in keys.items():
        if place.id:
            ids[key].add(place.id)
    same: dict[str, list[Institution]] = defaultdict(list)
    for place, key in keys.items():
        same[place.id or (min(ids[key]) if len(ids[key]) == 1 else f"institution:{key}")].append(place)
    names = {id: fullest(place.name for place in places) for id, places in same.items()}
    return {place: Institution(names[id], id) for id, places in same.items() for place in places}


def _key(name: str) -> str:
    return "-".join(institution_words(name))[:_LONGEST_KEY]
