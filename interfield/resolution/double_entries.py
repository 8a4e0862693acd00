"""Papers that were indexed twice, so that their records differ in an id, a page or the end of the DOI.

Web of Science and Scopus may keep an early-access record beside the final one, and give an article's number
for its page. So these records are matched on more evidence than ``duplicates.py`` asks of others.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from interfield.resolution.disjoint_sets import Exports, Groups, by_export, by_namespace
from interfield.resolution.records import TELLING_TITLE
from interfield.schema.records import Paper, namespace
from interfield.text.folding import folded_words, title_key
from interfield.text.names import name_of

_INDEXING_TWICE = ("scopus", "wos")
"""The namespaces in which two ids may be one paper's."""
_ISSN = re.compile(r"\d{4}-\d{3}[\dx]")
_OPENING = 200
"""How many letters of two abstracts are compared. Databases differ in the copyright line at the end."""
_MOST_ENTRIES = 5
"""More papers with one title and abstract are a series."""


def with_double_entries_joined(papers: list[list[Paper]], exports: Exports) -> list[list[Paper]]:
    """Take each paper's records, and join the papers that are one."""
    alike: dict[object, set[int]] = defaultdict(set)
    for item, records in enumerate(papers):
        for record in records:
            if namespace(record.id) in _INDEXING_TWICE:
                for mark in _marks(record):
                    alike[mark].add(item)
    pairs = {
        pair
        for items in alike.values()
        if len(items) <= _MOST_ENTRIES
        for pair in combinations(sorted(items), 2)
    }
    if not pairs:
        return papers
    groups, held = Groups(_sure_ids(records, exports) for records in papers), list(papers)
    for pair in sorted(pairs):
        one, other = sorted(map(groups.of, pair))
        both = list(product(held[one], held[other])) if one != other else []
        agree = any(_agree(*two) for two in both) and all(_may_share_doi(*two) for two in both)
        if agree and groups.join(one, other):
            held[one] = held[one] + held[other]
    return [records for item, records in enumerate(held) if groups.of(item) == item]


def _marks(record: Paper) -> Iterator[tuple[object, ...]]:
    """A long title and a year, with each further thing that tells a paper: DOI, place or abstract."""
    if len(title := title_key(record.title)) < TELLING_TITLE or not record.year:
        return
    opening = title_key(record.abstract[: 2 * _OPENING])[:_OPENING]
    for mark in ([record.doi], [record.volume, record.page], [opening * (len(opening) == _OPENING)]):
        if all(mark):
            yield title, record.year, *mark


def _sure_ids(records: list[Paper], exports: Exports) -> dict[str, str]:
    ids = sorted({id for record in records for id in (record.id, *record.aliases) if id})
    sure = (id for id in ids if namespace(id) not in (*_INDEXING_TWICE, "doi"))
    return by_namespace(sure) | by_export(ids, exports)


def _agree(one: Paper, other: Paper) -> bool:
    """Whether the volumes, the venues and the authors match. A larger team may have one name misspelt."""
    if one.volume.isdecimal() and other.volume.isdecimal() and one.volume != other.volume:
        return False
    shorter, longer = sorted((set(folded_words(record.venue)) for record in (one, other)), key=len)
    ours, theirs = ({name_of(person).family[-1] for person in record.authors} for record in (one, other))
    size = max(len(ours), len(theirs))
    return 4 * len(shorter & longer) >= 3 * len(shorter) and len(ours & theirs) >= size - (size > 2)


def _may_share_doi(one: Paper, other: Paper) -> bool:
    """Whether the DOIs are one, but for a page number or an ISSN that was run into it."""
    if not one.doi or not other.doi or one.doi == other.doi:
        return True
    if one.page and other.page and one.page != other.page:
        return False
    shorter, longer = sorted((one, other), key=lambda record: len(record.doi))
    if longer.doi.startswith(shorter.doi):
        return bool(_ISSN.fullmatch(rest := longer.doi.removeprefix(shorter.doi))) or rest == longer.page
    # An early-access record starts at page 1.
    return not shorter.page and shorter.doi.removesuffix("1") + longer.page == longer.doi
