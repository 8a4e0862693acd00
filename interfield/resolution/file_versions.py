"""Whether a changed file is a corrected version of an earlier one, or a new export under the same name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from interfield.schema.records import Paper, is_own
from interfield.text.folding import title_key

_MISTYPED = 0.15
"""The share of a title's letters that a correction may change."""
_MOST_COMPARED = 500
"""Of the records that are not found as they were, so many are searched for under a corrected title."""


class Overlap(NamedTuple):
    held: int
    """How many of the earlier records the later file still has, corrected or not."""
    is_corrected: bool


def overlap(earlier: Sequence[Paper], later: Sequence[Paper]) -> Overlap:
    """A corrected version holds more than half of the earlier one.

    Nobody types a database's ids in by hand. So a file that has lost some and gained others is a new export,
    however much the two have in common.
    """
    old, new = ({key for record in records for key in _keys(record)} for records in (earlier, later))
    lost = [record for record in earlier if new.isdisjoint(_keys(record))]
    gained = [record for record in later if old.isdisjoint(_keys(record))]
    titles = {at: title_key(record.title) for at, record in enumerate(gained)}
    held = len(earlier) - len(lost)
    for record in (record for record in lost[:_MOST_COMPARED] if not _is_from_a_database(record)):
        title = title_key(record.title)
        near = process.extractOne(title, titles, scorer=OSA.normalized_distance, score_cutoff=_MISTYPED)
        if near and re.findall(r"\d+", title) == re.findall(r"\d+", near[0]):  # Part 1 is no slip for Part 2.
            held += 1
            del titles[near[2]]
    is_export = any(map(_is_from_a_database, lost)) and any(map(_is_from_a_database, gained))
    return Overlap(held, 2 * held > len(earlier) and not is_export)


def _keys(record: Paper) -> list[str]:
    """The user's own ids are left out, since another export may number its rows alike."""
    if _is_from_a_database(record):
        return [record.id]
    return [title_key(record.title), *filter(None, [record.doi])]


def _is_from_a_database(record: Paper) -> bool:
    return not is_own(record.id)
