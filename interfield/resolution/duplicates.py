"""Deduplication of papers: records match by id or DOI, else by title, year and authors, and are combined."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from interfield.io.shelf import ShelvedWorks
from interfield.resolution.disjoint_sets import Exports, Groups, Index, by_export, by_namespace
from interfield.resolution.double_entries import with_double_entries_joined
from interfield.resolution.records import TELLING_TITLE, in_order_of_merging, own_id
from interfield.resolution.retractions import retraction_of
from interfield.resolution.shared_ids import are_two_people, contested_dois
from interfield.schema.records import Paper, Person, is_made, namespace, preference
from interfield.text.folding import folded_words, name_key, title_key
from interfield.text.names import name_of
from interfield.text.retractions import strongest, unmarked

Slot = tuple[Person, ...]
"""One author of a merged paper, as each of its records names them."""


def same_papers(records: Iterable[Paper], exports: Exports) -> list[list[Paper]]:
    """Group the records by paper, in an order that does not depend on the input's."""
    return with_double_entries_joined(_by_id_and_title(records, exports), exports)


def _by_id_and_title(records: Iterable[Paper], exports: Exports) -> list[list[Paper]]:
    by_id: dict[str, list[Paper]] = defaultdict(list)
    # Works that only share a DOI each get an id of their own, and a key in its place.
    records, parts, made_ids = list(records), dict[Paper, str](), dict[Paper, str]()
    for doi, works in contested_dois(records).items():
        for number, same in enumerate(works):
            made = own_id(replace(same[0], id="", doi=""))
            parts |= {replace(record, id=record.id or made): f"{doi} {number}" for record in same}
            made_ids |= dict.fromkeys(same, made)
    for record in records:
        if made_ids and not record.id and record in made_ids:
            record = replace(record, id=made_ids[record])
        by_id[own_id(record)].append(record)
    copies = [sorted(set(same), key=repr) if len(same) > 1 else same for same in by_id.values()]
    copies.sort(key=lambda same: in_order_of_merging(same[0]))
    spaces = {namespace(record.id) if record.id else None for same in copies for record in same}
    if len(spaces) == 1 and None not in spaces:
        return copies

    ids = [sorted({id for record in same for id in _ids(record, parts)}) for same in copies]
    groups = Groups(by_namespace(own) | by_export(own, exports) for own in ids)
    groups.join_by((id, item) for item, own in enumerate(ids) for id in own)
    titled: dict[str, list[int]] = defaultdict(list)
    for item, same in enumerate(copies):
        for title in {title_key(_matched_title(record)) for record in same}:
            titled[title].append(item)
    for _, items in sorted(entry for entry in titled.items() if len(entry[1]) > 1):
        _join_alike(groups, {item: copies[item][0] for item in items})
    return [
        [record for item in items for record in copies[item]] for items in groups.members(range(len(ids)))
    ]


def _matched_title(record: Paper) -> str:
    """One database may have marked a paper's title as retracted, and another not. A notice keeps its own."""
    return unmarked(record.title) if retraction_of(record) == "retracted" else record.title


def _ids(record: Paper, parts: dict[Paper, str]) -> list[str]:
    """Only a paper that was told apart from another with its DOI has both a DOI and a made id."""
    doi = f"{record.doi} {record.id}" if record.doi and record.id and is_made(record.id) else record.doi
    doi = parts.get(record, doi) if parts else doi
    return list(filter(None, [record.id, doi and f"doi:{doi}", *record.aliases]))


def _join_alike(groups: Groups, records: dict[int, Paper]) -> None:
    """Join each of one title's records to the first that is alike, looking only at those that could be.

    Two teams match on more than half of the smaller one. So a name in the rarer half of one is in the other,
    and the index has a block for each name as ``any`` of a team, and as one of its ``rarer`` half.
    """
    teams = _families(records)
    frequency = Counter(name for team in teams.values() for name in team)
    earlier, entries = Index(), dict[int, tuple[list[object], dict[str, object]]]()
    for item in sorted(records, key=lambda item: (not records[item].authors, not records[item].year)):
        record, team = records[item], sorted(teams[item], key=frequency.__getitem__)
        if not team and not _is_telling(record):
            continue
        rarer = team[: (len(team) + 1) // 2]
        blocks = [*product(["any"], rarer), *product(["rarer"], team)] if team else ["all"]
        fields = groups.ids(item) | _place(record)
        years = [{"year": record.year + gap} for gap in (0, -1, 1)] if record.year else [{}]
        found = earlier.find(blocks, *(fields | year for year in years))
        # One join each, or a record with no year would be a bridge between two years.
        for other in found:
            if _alike(record, records[other], teams[item], teams[other]) and groups.join(item, other):
                earlier.remove(other, *entries[other])
                entries[other][1].update(groups.ids(item))  # The group may have gained ids.
                earlier.add(other, *entries[other])
                break
        else:
            if _first_author(record):
                entries[item] = (
                    ["all", *product(["any"], team), *product(["rarer"], rarer)],
                    {**fields, **years[0]},
                )
                earlier.add(item, *entries[item])


def _alike(one: Paper, other: Paper, ours: set[str], theirs: set[str]) -> bool:
    """Whether the years and the authors match. The index has already compared volumes and pages."""
    # Databases differ on whether a paper came out when it went online, or in print.
    two_databases = bool(one.id or other.id) and _is_telling(one)
    if one.year and other.year and abs(one.year - other.year) > two_databases:
        return False
    if (words := _first_author(one)) and words.isdisjoint(_first_author(other)):
        return False
    return not ours or 2 * len((ours & theirs) - _borne_by_others(one, other)) > min(len(ours), len(theirs))


def _borne_by_others(one: Paper, other: Paper) -> set[str]:
    """The family names that the two records share, but give to different people."""
    theirs: dict[str, list[Person]] = defaultdict(list)
    for person in other.authors:
        theirs[name_of(person).family[-1]].append(person)
    families = [(name_of(person).family[-1], person) for person in one.authors]
    same = {family for family, ours in families if not all(are_two_people(ours, p) for p in theirs[family])}
    return {family for family, _ in families if theirs[family]} - same


def _is_telling(record: Paper) -> bool:
    return len(title_key(record.title)) >= TELLING_TITLE


def _place(record: Paper) -> dict[str, str]:
    """What two records of one paper cannot differ in: volume and page, and the id of a sole author."""
    place = {key: value for key in ("volume", "page") if (value := getattr(record, key)).isdecimal()}
    sole = [person.id for person in record.authors if person.id and len(record.authors) == 1]
    return place | {f"author {namespace(id)}": id for id in sole}


def _families(records: dict[int, Paper]) -> dict[int, set[str]]:
    """Each record's family names. A name that one record has turned round takes the first one's order."""
    known: dict[str, str] = {}
    return {
        item: {
            known.setdefault(name_key(person.name), name_of(person).family[-1]) for person in record.authors
        }
        for item, record in records.items()
    }


def _first_author(record: Paper) -> set[str]:
    return {word for person in record.authors[:1] for word in folded_words(person.name) if len(word) > 1}


def combine(records: Sequence[Paper]) -> Paper:
    """Merge one paper's records, taking the fullest value of each field. ``slots`` aligns their authors."""
    first = records[0]
    retraction = strongest(map(retraction_of, records))
    if len(records) == 1 and not first.aliases and retraction == first.retraction:
        return first if first.id else replace(first, id=own_id(first))
    id, *aliases = sorted({own_id(record) for record in records}, key=preference)
    own_keywords = {word.casefold() for r in records for word in r.own_keywords}
    sure = _surest(records)
    return Paper(
        id=id,
        title=fullest(r.title for r in sure),
        authors=max((r.authors for r in sure), key=len),
        abstract=fullest(r.abstract for r in sure) or fullest(r.abstract for r in records),
        year=min((r.year for r in sure if r.year), default=0)
        or min((r.year for r in records if r.year), default=None),
        venue=fullest(r.venue for r in records),
        volume=fullest(r.volume for r in records),
        page=fullest(r.page for r in records),
        doi=max((r.doi for r in records), key=lambda doi: (bool(doi), -len(doi), doi)),
        cited_by=max((r.cited_by for r in records if r.cited_by is not None), default=None),
        domains=tuple({name for r in records for name in r.domains}),
        keywords=tuple({word for r in records for word in r.keywords}),
        index_terms=tuple({w for r in records for w in r.index_terms if w.casefold() not in own_keywords}),
        references=tuple({cited for r in records for cited in r.references}),
        aliases=tuple(sorted({*aliases, *(alias for r in records for alias in r.aliases)} - {id})),
        works_cited=ShelvedWorks(dict.fromkeys(work for r in records for work in r.works_cited)),
        subjects=tuple(sorted({subject for r in records for subject in r.subjects})),
        retraction=retraction,
    )


def _surest(records: Sequence[Paper]) -> Sequence[Paper]:
    """What was read from a PDF counts only where no other record names the authors."""
    stated = [record for record in records if not record.guessed]
    return stated if any(record.authors for record in stated) else records


def with_sole_aliases(papers: list[Paper]) -> list[Paper]:
    """An id that two papers claim stays with the one whose id it is, else with the first."""
    taken = {paper.id for paper in papers}
    for place, paper in enumerate(papers):
        if not taken.isdisjoint(paper.aliases):
            papers[place] = replace(paper, aliases=tuple(id for id in paper.aliases if id not in taken))
        taken.update(paper.aliases)
    return papers


def fullest(texts: Iterable[str]) -> str:
    """The longest text that is not all in capitals, if there is one."""
    return max(texts, key=lambda text: (bool(text), not text.isupper(), len(text), text), default="")


def slots(records: Sequence[Paper]) -> list[Slot]:
    """Align the records' authors with the longest list, and return each position's mentions.

    Someone whom only a shorter list names comes after the others.
    """
    if len(records) == 1:
        return list(zip(records[0].authors))
    base, *others = sorted((record.authors for record in _surest(records)), key=len, reverse=True)
    found: list[Slot] = [(person,) for person in base]
    places: dict[str, set[int]] = defaultdict(set)
    for at, person in enumerate(base):
        for key in filter(None, (person.id, name_of(person).block)):
            places[key].add(at)
    for team in others:
        taken: set[int] = set()
        for position, person in enumerate(team):
            # Nobody is like an author with whom they share neither id, initial and family name, nor position.
            free = {position, *places[person.id], *places[name_of(person).block]} - taken
            similarities = ((_similarity(person, found[at], at == position), -at) for at in free)
            similarity, place = max(similarities, default=(0, 0))
            at = -place if similarity else len(found)
            found[at : at + 1] = [(*found[at], person) if similarity else (person,)]
            taken.add(at)
            for key in filter(None, (person.id, name_of(person).block)):
                places[key].add(at)
    return found


def _similarity(person: Person, slot: Slot, in_place: bool) -> int:
    ids = (other.id for other in slot if other.id and namespace(other.id) == namespace(person.id))
    if person.id and (id := next(ids, None)):  # A slot never holds two ids of one namespace.
        return 4 * (person.id == id)
    ours, theirs = name_of(person), name_of(slot[0])
    if ours.fits(theirs):
        return 2 + in_place
    # Databases misspell a name, cut a double one differently, turn it round, or write it in another script.
    return in_place and (ours.has_a_part_of(theirs) or ours.slug.isascii() != theirs.slug.isascii())
