"""Which records are one paper: those with one id, else one DOI, else one title, year and team."""

from collections import defaultdict
from collections.abc import Iterable

from interfield.resolution.disjoint_sets import Groups, by_namespace
from interfield.schema.ids import namespace
from interfield.schema.records import Paper
from interfield.text.folding import folded_words, short_digest, title_key
from interfield.text.names import name_of

TELLING_TITLE = 30
"""Letters. A shorter title, such as "Editorial", comes back every year, and tells no work by itself."""


def own_id(record: Paper) -> str:
    """The id that a record would have alone. It is that of its paper, or one of the paper's aliases."""
    if record.id or record.doi:
        return record.id or f"doi:{record.doi}"
    names = sorted(name_of(person).slug for person in record.authors)
    return "paper:" + short_digest(title_key(record.title), record.year, names, record.volume, record.page)


def same_papers(records: Iterable[Paper]) -> list[list[Paper]]:
    """The records of each paper, in an order that does not depend on the one that they came in."""
    by_id: dict[str, list[Paper]] = defaultdict(list)
    for record in records:
        by_id[own_id(record)].append(record)
    copies = [sorted(set(same), key=repr) if len(same) > 1 else same for _, same in sorted(by_id.items())]
    spaces = {namespace(record.id) if record.id else None for same in copies for record in same}
    if len(spaces) == 1 and None not in spaces:
        return copies

    ids = [sorted({id for record in same for id in _ids(record)}) for same in copies]
    groups = Groups(map(by_namespace, ids))
    groups.join_by((id, item) for item, own in enumerate(ids) for id in own)
    titled: dict[str, list[int]] = defaultdict(list)
    for item, same in enumerate(copies):
        for title in {title_key(record.title) for record in same}:
            titled[title].append(item)
    for _, items in sorted(entry for entry in titled.items() if len(entry[1]) > 1):
        _join_alike(groups, {item: copies[item][0] for item in items})
    return [
        [record for item in items for record in copies[item]] for items in groups.members(range(len(ids)))
    ]


def _ids(record: Paper) -> list[str]:
    return list(filter(None, [record.id, record.doi and f"doi:{record.doi}", *record.aliases]))


def _join_alike(groups: Groups, records: dict[int, Paper]) -> None:
    """Records with one title are compared if their first authors share a name word, in whatever order."""
    led_by: dict[str, list[int]] = defaultdict(list)
    for item in sorted(records, key=lambda item: (not records[item].authors, not records[item].year)):
        record = records[item]
        words = [word for person in record.authors[:1] for word in folded_words(person.name) if len(word) > 1]
        earlier = sorted({other for word in words or list(led_by) for other in led_by[word]})
        # One join each, or a record with no year would be a bridge between two years.
        if not any(_alike(record, records[other]) and groups.join(item, other) for other in earlier):
            for word in words:
                led_by[word].append(item)


def _alike(one: Paper, other: Paper) -> bool:
    for ours, theirs in ((one.volume, other.volume), (one.page, other.page)):
        if ours.isdecimal() and theirs.isdecimal() and ours != theirs:
            return False
    # Databases differ on whether a paper came out when it went online, or in print.
    two_databases = bool(one.id or other.id) and len(title_key(one.title)) >= TELLING_TITLE
    if one.year and other.year and abs(one.year - other.year) > two_databases:
        return False
    if not (one.authors and other.authors):
        return len(title_key(one.title)) >= TELLING_TITLE
    ours_, theirs_ = ({name_of(person).family[-1] for person in paper.authors} for paper in (one, other))
    return 2 * len(ours_ & theirs_) > min(len(ours_), len(theirs_))
