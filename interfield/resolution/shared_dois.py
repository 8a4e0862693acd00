"""Works that bear one DOI and are not one work: a book's chapters, or a reference with another's DOI."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from interfield.schema.records import Paper, Reference
from interfield.text.folding import folded_words, title_key

Work = TypeVar("Work", bound=Paper | Reference)

_COMPARED = 50
"""A work is compared with so many of those before it, in the order of their titles."""


def contested(works: Iterable[Work]) -> dict[str, list[list[Work]]]:
    """For each DOI that several different works bear, the records of each work."""
    bearers: dict[str, list[Work]] = defaultdict(list)
    for work in works:
        if work.doi and work.title:
            bearers[work.doi].append(work)
    found = {}
    for doi, same in bearers.items():
        if len(same) > 1 and len({title_key(work.title) for work in same}) > 1:
            apart: list[list[Work]] = []
            for work in sorted(same, key=lambda work: (title_key(work.title), repr(work))):
                if one := next((one for one in apart[-_COMPARED:] if could_be_one(one[0], work)), None):
                    one.append(work)
                else:
                    apart.append([work])
            if len(apart) > 1:
                found[doi] = apart
    return found


def could_be_one(one: Paper | Reference, other: Paper | Reference) -> bool:
    """Unlike titles may be a translation, or a reference that was cut badly, if all else agrees."""
    if not (one.title and other.title):
        return True
    keys = sorted((title_key(one.title), title_key(other.title)), key=len)
    ours, theirs = ({word for word in folded_words(work.title) if len(word) > 3} for work in (one, other))
    authors = [_first_author(work) for work in (one, other)]
    same_author = not all(authors) or not authors[0].isdisjoint(authors[1])
    if keys[0] == keys[1] or (same_author and keys[0] in keys[1]):
        return True
    other_year = one.year and other.year and abs(one.year - other.year) > 1
    other_page = one.page.isdecimal() and other.page.isdecimal() and one.page != other.page
    return (same_author and not (other_year or other_page)) or len(ours & theirs) > 0.8 * len(ours | theirs)


def _first_author(work: Paper | Reference) -> set[str]:
    name = work.author if isinstance(work, Reference) else "".join(one.name for one in work.authors[:1])
    return {word for word in folded_words(name) if len(word) > 1}
