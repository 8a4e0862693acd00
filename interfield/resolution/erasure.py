"""Erasing a person from records, and recognising them in later loads without storing their name.

What is kept of a forgotten person is a set of *marks*, which are digests of facts about them. An author on a
record is that person if the record shows one of these:

- their id in a database, such as an ORCID;
- their name, together with one of their papers, a file's own id for them, or an e-mail address of theirs;
- their name alone, if nobody else is likely to bear it.

The papers that their namesakes had at the time are marked too, and are spared.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from interfield.resolution.name_frequency import NameFrequency
from interfield.resolution.records import TELLING_TITLE, ids_of, own_id
from interfield.resolution.roster import names_of
from interfield.schema.records import Author, Bibliography, Member, Paper, Person, Source, is_made, namespace
from interfield.text.folding import name_key, short_digest, title_key
from interfield.text.names import name_of
from interfield.text.retractions import unmarked

Fact = tuple[str | int, ...]

_FORMAT_2: Fact = ("format", 2)
"""A set of marks without this one is of the first format, which ``_EarlierMarks`` reads."""


def marks_of(author: Author, bibliography: Bibliography, rows: Iterable[Member] = ()) -> list[str]:
    """Return the marks by which to know an author, and these rows of the roster, again."""
    people = {one.id: one for one in bibliography.authors}
    others = [other for other in bibliography.authors if other is not author]
    forms, namesakes = _known_forms(author), {other.id for other in namesakes_of(author, others)}

    facts: list[Fact] = [_FORMAT_2, *(("row", *_row_key(row)) for row in rows)]
    facts += [("block", name.block) for name in names_of(author)] + [("form", form) for form in forms]
    for id in (id for id in (author.id, *author.aliases) if not is_made(id)):
        facts += [("namespace", namespace(id)), ("id" if namespace(id) else "file's id", id)]
    if author.email and not any(author.email == other.email for other in others):
        facts.append(("email", author.email))
    facts += [("rare", form) for form in _rare_forms(author, others)]
    for paper in bibliography.papers:
        team = [people[person.id] for person in paper.authors]
        if author in team:
            coauthors = (other for other in team if other is not author)
            shared = {form for other in coauthors for form in _known_forms(other) | _used_forms(other)}
            rank = _rank(paper.authors, team.index(author))
            for key in (*_ids(paper), *_descriptions(paper)):
                facts += [(key, form, rank) if form in shared else (key, form) for form in forms]
        if not namesakes.isdisjoint(person.id for person in team):
            facts += [("namesake", key) for key in _ids(paper)]
    return sorted({short_digest(*fact) for fact in facts})


def namesakes_of(author: Author, authors: Iterable[Author]) -> list[Author]:
    """Return the other people whom a record's spelling of this person's name could also mean."""
    forms = _known_forms(author)
    return [other for other in authors if other.id != author.id and not forms.isdisjoint(_used_forms(other))]


def without(forgotten: dict[str, list[str]], source: Source) -> Source:
    """Return the source without the forgotten people, and without the papers that they wrote alone."""
    if not forgotten:
        return source
    erase = Eraser(forgotten, source.records)
    return replace(source, records=[kept for record in source.records if (kept := erase(record))])


def is_forgotten(forgotten: dict[str, list[str]], member: Member) -> bool:
    """Whether a row of a roster is that of a forgotten person. A sheet gives ids without their prefix."""
    ids = tuple(prefix + member.id for prefix in ("openalex:", "scopus:", "") if member.id)
    person = Person(member.name, orcid=member.orcid, email=member.email)
    for marks in map(_read, forgotten.values()):
        if marks.has("row", *_row_key(member)) or marks.fit(Paper("", (person,)), 0):
            return True
        if any(marks.are_of_id(id, person) for id in ids):
            return True
    return False


class Eraser:
    """Takes the forgotten people off the records of one file."""

    def __init__(self, forgotten: dict[str, list[str]], records: Sequence[Paper]) -> None:
        self._everyone = [_read(marks, records) for marks in forgotten.values()]
        self._kinds = {type(marks) for marks in self._everyone}
        self._bearers: dict[str, list[int]] = defaultdict(list)
        for place, marks in enumerate(forgotten.values()):
            for mark in marks:
                self._bearers[mark].append(place)

    def __call__(self, record: Paper) -> Paper | None:
        """Return the record without them, or None if it has no other author.

        They go in the order in which they were forgotten, since a paper with no id is known by the authors
        that it had at the time.
        """
        clues = (clue for kind in self._kinds for one in record.authors for clue in kind.clues(record, one))
        for place in sorted({place for clue in clues for place in self._bearers.get(_digest(*clue), ())}):
            marks = self._everyone[place]
            kept = tuple(person for at, person in enumerate(record.authors) if not marks.fit(record, at))
            if not kept:
                return None
            record = replace(record, authors=kept)
        return record


class _Marks:
    """One forgotten person's marks, as they apply to the records of one file."""

    def __init__(self, marks: Iterable[str], records: Sequence[Paper]) -> None:
        self._marks, self._records = frozenset(marks), records

    @staticmethod
    def clues(record: Paper, person: Person) -> Iterator[Fact]:
        """Yield facts of which the marks hold at least one if they fit the person."""
        yield from (("block", name_of(person).block), ("form", name_key(person.name)))
        yield from (("id", id) for id in ids_of([person]))

    def has(self, *fact: str | int) -> bool:
        return _digest(*fact) in self._marks

    def fit(self, record: Paper, position: int) -> bool:
        """Whether the record's author at this position is the forgotten person."""
        person = record.authors[position]
        forms = [form for form in _shown_forms(person) if self.has("form", form)]
        has_id = any(self.are_of_id(id, person) for id in ids_of([person]))
        if not (forms or has_id):
            return False
        rank = _rank(record.authors, position)

        def wrote(keys: Iterable[str]) -> bool:
            return any(self.has(key, form) or self.has(key, form, rank) for key in keys for form in forms)

        if wrote(ids := _ids(record)):
            return True
        if forms and any(self.has("namesake", id) for id in ids):
            return False
        if has_id or self._has_another_id(person):
            return has_id
        is_rare = any(self.has("rare", form) for form in forms)
        return is_rare or self.has("email", person.email) or wrote(_descriptions(record))

    def are_of_id(self, id: str, person: Person) -> bool:
        """Another file may use an id such as ``a1`` for someone else, so the name has to agree as well."""
        is_named = not person.name or any(self.has("form", form) for form in _shown_forms(person))
        return self.has("id", id) or (is_named and self.has("file's id", id))

    def _has_another_id(self, person: Person) -> bool:
        return any(self.has("namespace", namespace(id)) for id in ids_of([person]))


class _EarlierMarks(_Marks):
    """Marks of the first format, which tied neither an e-mail address to a name nor a title to a paper.

    On a paper with a short title, such as "Editorial", the whole name has to agree.
    """

    _NAMESPACES = ("", "openalex", "scopus", "dblp", "dblp-pid", "s2", "aminer", "researcherid", "orcid")

    @staticmethod
    def clues(record: Paper, person: Person) -> Iterator[Fact]:
        name = name_of(person)
        yield from (("id", id) for id in (*ids_of([person]), person.email))
        yield from (("name", name.slug), ("initials", name.block))
        for key in (f"title:{title_key(record.title)}", *_ids(record)):
            yield from ((key, name.slug), (key, name.block))

    def fit(self, record: Paper, position: int) -> bool:
        person = record.authors[position]
        name, title = name_of(person), title_key(record.title)
        if any(self.has("id", id) for id in ids_of([person])):
            return True
        if any(self.has(id, form) for id in _ids(record) for form in (name.slug, name.block)):
            return True
        if self._has_another_id(person):
            return False
        if self.has("id", person.email) and self._may_own_address(person):
            return True
        return (
            self.has(f"title:{title}", name.slug)
            or (len(title) >= TELLING_TITLE and self.has(f"title:{title}", name.block))
            or self.has("name", name.slug)
            or (name.initials_only and self.has("initials", name.block))
        )

    def are_of_id(self, id: str, person: Person) -> bool:
        return self.has("id", id)

    def _may_own_address(self, person: Person) -> bool:
        """Someone with no source's id left the ids that were made from their names, which settle it.

        Otherwise the address is taken for an office's if the file gives it to several names.
        """
        name = name_of(person)
        shorter = (name.given, name.given[:1], tuple(word[0] for word in name.given[:1]))
        if any(self.has("id", f"name:{name._replace(given=given).slug}") for given in shorter):
            return True
        had_id = any(self.has("namespace", space) for space in self._NAMESPACES)
        return (had_id or name.initials_only) and len(self._users[person.email]) < 2

    @cached_property
    def _users(self) -> dict[str, set[str]]:
        """The initial and family name of everybody who gives each address."""
        users = defaultdict(set)
        for person in (person for record in self._records for person in record.authors if person.email):
            users[person.email].add(name_of(person).block)
        return users


def _read(marks: list[str], records: Sequence[Paper] = ()) -> _Marks:
    return (_Marks if _digest(*_FORMAT_2) in marks else _EarlierMarks)(marks, records)


_digest = lru_cache(1 << 17)(short_digest)


def _shown_forms(person: Person) -> list[str]:
    """The forms of a name on a record. It fits a person if one of them is among their ``_known_forms``."""
    name = name_of(person)
    given = "".join(word for word in name.given if len(word) > 1)
    short = f"initials:{name.block}" if name.initials_only else f"given:{given} {name.family[-1]}"
    return [name_key(person.name), short, f"any:{name.block}"]


def _used_forms(author: Author) -> set[str]:
    return {form for text in (author.name, *author.names) for form in _shown_forms(Person(text))}


def _known_forms(author: Author) -> set[str]:
    """``Wei Wang`` may appear as ``W. Wang``. Someone known only as ``W. Wang`` may have any given name."""
    names = names_of(author)
    forms = _used_forms(author) | {f"initials:{name.block}" for name in names}
    if all(name.initials_only for name in names):
        return forms
    return forms - {f"any:{name.block}" for name in names}


def _rare_forms(author: Author, others: Sequence[Author]) -> Iterator[str]:
    """Yield the forms of a person's name that nobody else is likely to bear."""
    names, near = names_of(author), [name for other in others for name in names_of(other)]
    main, frequency = names[0], NameFrequency([*names, *near])
    for text, name in zip((author.name, *author.names), names, strict=True):
        is_rare = not frequency.is_common(name) and not any(map(name.fits, near))
        if is_rare and (name == main or not name.initials_only):
            yield name_key(text)
    initial = main._replace(given=tuple(word[0] for word in main.given[:1]))
    if not frequency.is_common(initial) and not any(name.block == main.block for name in near):
        yield f"initials:{main.block}"


def _rank(team: Sequence[Person], position: int) -> int:
    """Count the earlier authors with the same initial and family name, to tell two ``W. Wang`` apart."""
    return sum(name_of(person).block == name_of(team[position]).block for person in team[:position])


def _ids(paper: Paper) -> list[str]:
    return list(filter(None, [own_id(paper), paper.doi and f"doi:{paper.doi}", *paper.aliases]))


def _descriptions(paper: Paper) -> list[str]:
    """What tells a paper in another database's record. A short title such as "Editorial" recurs."""
    return [
        _description(paper, title_key(title)) for title in dict.fromkeys([paper.title, unmarked(paper.title)])
    ]


def _description(paper: Paper, title: str) -> str:
    if len(title) >= TELLING_TITLE:
        return f"title:{title}"
    team = sorted(name_of(person).block for person in paper.authors)
    return repr((title, paper.year, paper.volume, paper.page, team))


def _row_key(row: Member) -> tuple[str, ...]:
    return name_key(row.name), row.id, row.orcid, row.email or row.department
