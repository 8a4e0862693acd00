"""The ids of a record and of its authors, before anything is merged."""

from collections.abc import Iterable

from interfield.schema.records import Paper, Person, preference
from interfield.text.folding import short_digest, title_key
from interfield.text.names import name_of

TELLING_TITLE = 30
"""The fewest letters of a title that identifies a work. A shorter one, such as "Editorial", recurs."""


def own_id(record: Paper) -> str:
    """The id that a record would have alone. It is that of its paper, or one of the paper's aliases."""
    if record.id or record.doi:
        return record.id or f"doi:{record.doi}"
    names = sorted(name_of(person).slug for person in record.authors)
    return "paper:" + short_digest(title_key(record.title), record.year, names, record.volume, record.page)


def in_order_of_merging(record: Paper) -> tuple[str, str, int, list[str], str]:
    """Return a sort key that does not depend on which of several papers has kept a contested id."""
    id = own_id(record)
    return id.partition("~")[0], record.title, record.year or 0, [one.name for one in record.authors], id


def ids_of(mentions: Iterable[Person]) -> list[str]:
    """Return all the ids that the sources give these mentions, the preferred one first."""
    ids = set()
    for person in mentions:
        ids.add(person.id)
        if person.orcid or person.aliases:
            ids.update(person.aliases, [person.orcid and f"orcid:{person.orcid}"])
    ids.discard("")
    return sorted(ids, key=preference) if len(ids) > 1 else list(ids)
