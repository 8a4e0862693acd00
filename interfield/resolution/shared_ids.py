"""Telling apart the different works, or different people, that bear one id.

Two files may each number their papers ``p1``, ``p2``…, a book's chapters share its DOI, and a publisher may
print an ORCID beside the wrong author. Such an id is *contested*, and must not join its bearers.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from rapidfuzz import fuzz

from interfield.resolution.disjoint_sets import by_namespace
from interfield.resolution.records import ids_of, own_id
from interfield.schema.records import Paper, Person, Reference, is_made, is_own, namespace
from interfield.text.folding import folded_words, short_digest, title_key
from interfield.text.names import FoldedName, name_of

T = TypeVar("T")
Cited = TypeVar("Cited", bound=Paper | Reference)

_COMPARED = 50
"""A bearer is compared with this many of those before it, in alphabetical order, to keep the cost linear."""
_ALIKE_TITLES = 75
"""The similarity, out of 100, from which two titles under one of the user's own ids are one work's."""


def contested_dois(works: Iterable[Cited]) -> dict[str, list[list[Cited]]]:
    """For each DOI that several different works bear, the records of each work."""
    bearers: dict[str, list[Cited]] = defaultdict(list)
    for work in works:
        if work.doi and work.title:
            bearers[work.doi].append(work)
    found = {}
    for doi, same in bearers.items():
        if len(same) > 1 and len({title_key(work.title) for work in same}) > 1:
            in_order = sorted(same, key=lambda work: (title_key(work.title), repr(work)))
            if len(apart := _grouped(in_order, could_be_one)) > 1:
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


def are_two_people(one: Person, other: Person) -> bool:
    """Whether two authors with one family name are shown to be different by their ids or given names."""
    if one.id and other.id and namespace(one.id) == namespace(other.id):
        return one.id != other.id
    return name_of(one).contradicts(name_of(other))


class SharedIds:
    """Rewrites the records of some files so that each id has one bearer.

    The first bearer keeps an id that the user's files give, and the others get one such as ``p1~3fa2c1``.
    A database's id stays with whoever bears it most often, and is taken off the others.
    """

    def __init__(self, files: Sequence[Sequence[Paper]], keepers: dict[str, str]) -> None:
        """``files`` are in the order of loading. ``keepers`` is that of the ``IdRegister``."""
        self._files, self._earlier_keepers = files, keepers
        self.keepers: dict[str, str] = {}
        self._clashing_files: set[int] = set()
        self._paper_ids = self._new_paper_ids()
        self._person_ids = self._new_person_ids()

    def files(self) -> Sequence[Sequence[Paper]]:
        if not (self._paper_ids or self._person_ids):
            return self._files
        return [self._rewritten(file) for file in self._files]

    def _rewritten(self, file: Sequence[Paper]) -> list[Paper]:
        """A file's references mean its own paper of that id, if it has only one."""
        meant: dict[str, set[str]] = defaultdict(set)
        for record in file:
            meant[record.id].add(self._paper_ids.get(record.id, {}).get(record, record.id))
        cited = {id: new for id, (new, *others) in meant.items() if new and not others}

        def rewritten(record: Paper) -> Paper:
            def new(id: str) -> str:
                return self._paper_ids[id].get(record, id) if id in self._paper_ids else id

            id = own_id(record)
            return replace(
                record,
                id=record.id if new(id) == id else new(id),
                aliases=tuple(filter(None, map(new, record.aliases))),
                references=tuple(cited.get(id, id) for id in record.references),
                authors=tuple(map(self._rewritten_author, record.authors)),
            )

        return list(map(rewritten, file))

    def _rewritten_author(self, person: Person) -> Person:
        def new(id: str) -> str:
            return self._person_ids.get((id, name_of(person)), id)

        if all(new(id) == id for id in ids_of([person])):
            return person
        orcid = person.orcid if new(f"orcid:{person.orcid}") else ""
        aliases = tuple(filter(None, map(new, person.aliases)))
        return replace(person, id=new(person.id), orcid=orcid, aliases=aliases)

    def _new_paper_ids(self) -> dict[str, dict[Paper, str]]:
        """For each contested id, the new ids of the records that lose it."""
        bearers: dict[str, list[tuple[int, Paper]]] = defaultdict(list)
        for place, file in enumerate(self._files):
            for record in file:
                # `same_papers` settles contested DOIs.
                for id in (
                    (own_id(record), *record.aliases) if record.id or not record.doi else record.aliases
                ):
                    bearers[id].append((place, record))
        found = {}
        for id, records in bearers.items():
            if (len(records) > 1 or self._is_kept("paper", id)) and (new := self._settle_paper(id, records)):
                found[id] = new
        return found

    def _settle_paper(self, id: str, records: list[tuple[int, Paper]]) -> dict[Paper, str]:
        records.sort(key=lambda one: (_sign_of_work(one[1]), repr(one[1])))
        works = _grouped(records, lambda one, other: _is_one_work(id, one[1], other[1]))
        if len(works) > 1 and is_own(id):
            self._clashing_files.update(place for place, _ in records)
        if is_own(id) or is_made(id):
            signs = [[(place, _sign_of_work(record)) for place, record in work] for work in works]
            new_ids = self._shared_out("paper", id, signs)
        else:
            keeper = max(works, key=lambda work: len({record for _, record in work if record.id == id}))
            new_ids = [id if work is keeper else "" for work in works]
        return {
            record: new for work, new in zip(works, new_ids, strict=True) if new != id for _, record in work
        }

    def _new_person_ids(self) -> dict[tuple[str, FoldedName], str]:
        """For an id under one name, the id that takes its place. It is blank if none does."""
        bearers = _bearers_of(self._files, self._doubtful_person_ids())
        clashing = set(self._clashing_files)
        for id, named in bearers.items():
            if is_own(id) and len(_grouped(named, partial(_is_one_person, id, self._clashing_files))) > 1:
                files = {file for bearer in named for file in bearer.files}
                clashing |= files if len(files) > 1 else set()
        found: dict[tuple[str, FoldedName], str] = {}
        for id, named in bearers.items():
            people = _grouped(named, partial(_is_one_person, id, clashing))
            if is_own(id):
                signs = [[(min(bearer.files), bearer.name.slug) for bearer in person] for person in people]
                new_ids = self._shared_out("person", id, signs)
            else:
                keeper = max(people, key=lambda person: sum(bearer.mentions for bearer in person))
                new_ids = [id if person is keeper else "" for person in people]
            for person, new in zip(people, new_ids, strict=True):
                found |= {(id, bearer.name): new for bearer in person if new != id}
        return found

    def _doubtful_person_ids(self) -> set[str]:
        """The ids that stand beside several names, or were contested before. Most ids are neither."""
        first: dict[str, str] = {}
        found = set()
        for file in self._files:
            for record in file:
                for person in record.authors:
                    for id in ids_of([person]) if person.orcid or person.aliases else (person.id,):
                        if first.setdefault(id, person.name) != person.name:
                            found.add(id)
        return {*found, *(id for id in first if self._is_kept("person", id))} - {""}

    def _is_kept(self, kind: str, id: str) -> bool:
        return bool(self._earlier_keepers) and short_digest(kind, id) in self._earlier_keepers

    def _shared_out(self, kind: str, id: str, bearers: list[list[tuple[int, str]]]) -> list[str]:
        """Return an id for each bearer, who is given as the file and the sign of each of their records."""
        key = short_digest(kind, id)
        if len(bearers) == 1 and key not in self._earlier_keepers:
            return [id]
        first = min(sign for bearer in bearers for sign in bearer)[1]
        self.keepers[key] = kept = self._earlier_keepers.get(key) or short_digest(first)
        new_ids: list[str] = []
        for bearer in bearers:
            keeps = id not in new_ids and any(short_digest(sign) == kept for _, sign in bearer)
            new = id if keeps else f"{id}~{short_digest(min(bearer)[1], length=6)}"
            new_ids.append(f"{new}{len(new_ids)}" if new in new_ids else new)
        return new_ids


@dataclass
class _Bearer:
    """The mentions of one id under one name."""

    name: FoldedName
    mentions: int = 0
    files: set[int] = field(default_factory=set)
    coauthors: set[FoldedName] = field(default_factory=set)


def _bearers_of(files: Sequence[Sequence[Paper]], ids: set[str]) -> dict[str, list[_Bearer]]:
    found: dict[str, dict[FoldedName, _Bearer]] = defaultdict(dict)
    for place, file in enumerate(files if ids else ()):
        for record in dict.fromkeys(r for r in file if not ids.isdisjoint(ids_of(r.authors))):
            # A person with only an id is named by it.
            for person in (one for one in record.authors if one.name != one.id):
                for id in ids.intersection(ids_of([person])):
                    bearer = found[id].setdefault(name := name_of(person), _Bearer(name))
                    bearer.mentions += 1
                    bearer.files.add(place)
                    others = (one for one in record.authors[:_COMPARED] if one is not person)
                    bearer.coauthors.update(map(name_of, others))
    return {
        id: sorted(named.values(), key=lambda one: (one.name.initials_only, one.name.family, one.name))
        for id, named in found.items()
    }


def _is_one_person(id: str, clashing_files: set[int], one: _Bearer, other: _Bearer) -> bool:
    """People marry, take nicknames and write in two scripts, so a changed name need not be another person.

    ``clashing_files`` are known to use their own ids for different things.
    """
    ours, theirs = one.name, other.name
    if ours.fits(theirs) or ours.slug.isascii() != theirs.slug.isascii():
        return True
    if theirs in one.coauthors:
        return False
    if ours.resembles(theirs):
        return True
    if not is_own(id):
        return ours.has_a_part_of(theirs)
    if not one.coauthors.isdisjoint(other.coauthors) and ours.has_a_part_of(theirs):
        return True
    if not clashing_files.isdisjoint(one.files | other.files):
        return False
    if one.files.isdisjoint(other.files):
        return ours.has_a_part_of(theirs) and not ours.contradicts(theirs)
    initials = [{word[0] for word in (*name.given, *name.family)} for name in (ours, theirs)]
    return not initials[0].isdisjoint(initials[1])


def _is_one_work(id: str, one: Paper, other: Paper) -> bool:
    """A database's id is trusted further than the user's own, which may be only a row's number."""
    if is_made(id) and not (one.id and other.id):
        ours, theirs = (
            by_namespace(person.id for person in p.authors[:1] if person.id) for p in (one, other)
        )
        return all(theirs.get(space, id) == id for space, id in ours.items())
    if not is_own(id) or (one.doi and one.doi == other.doi):
        return could_be_one(one, other)
    titles = [" ".join(folded_words(record.title)) for record in (one, other)]
    words, others = ({w for p in r.authors for w in folded_words(p.name) if len(w) > 1} for r in (one, other))
    same_people = not (words and others) or not words.isdisjoint(others)
    return same_people and (not all(titles) or fuzz.token_set_ratio(*titles) >= _ALIKE_TITLES)


def _sign_of_work(record: Paper) -> str:
    return " ".join([title_key(record.title), *(one.id or name_of(one).block for one in record.authors[:1])])


def _grouped(items: Iterable[T], is_same: Callable[[T, T], bool]) -> list[list[T]]:
    """Put each item with the first earlier one that it is the same as."""
    groups: list[list[T]] = []
    for item in items:
        if group := next((one for one in groups[-_COMPARED:] if is_same(one[0], item)), None):
            group.append(item)
        else:
            groups.append([item])
    return groups


def _first_author(work: Paper | Reference) -> set[str]:
    name = work.author if isinstance(work, Reference) else "".join(one.name for one in work.authors[:1])
    return {word for word in folded_words(name) if len(word) > 1}
