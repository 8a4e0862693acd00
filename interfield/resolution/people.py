"""Personas, which group the authorships that are surely one person's, and each author's id and name.

Someone with no source's id is ``name:jiawei-han``, or ``name:jiawei-han~3fa2c1`` if a namesake has more
papers. The digits come from a title, so any id that an earlier load gave them is among their aliases.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from interfield.resolution.duplicates import Slot
from interfield.schema.records import Author, Authorship, Paper, Person, namespace, preference
from interfield.text.folding import name_key, short_digest, title_key
from interfield.text.names import Name, name_of

Place = tuple[int, int]
"""A paper, and a position in its list of authors."""


@dataclass(slots=True)
class Persona:
    """Authorships that belong to one person, with every record's mention of them."""

    pinned: str = ""
    """The id under which the user has fixed these authorships."""
    places: list[Place] = field(default_factory=list)
    mentions: list[Person] = field(default_factory=list)
    emails: tuple[tuple[int, str], ...] = ()
    """Each with the year in which it was used."""

    def absorb(self, other: "Persona") -> "Persona":
        self.pinned = self.pinned or other.pinned
        self.places += other.places
        self.mentions += other.mentions
        self.emails += other.emails
        return self

    @property
    def papers(self) -> list[int]:
        return [paper for paper, _ in self.places]


def ids_of(mentions: Iterable[Person]) -> list[str]:
    """Return all the ids that the sources give these mentions, the preferred one first."""
    ids = set()
    for person in mentions:
        ids.add(person.id)
        if person.orcid or person.aliases:
            ids.update(person.aliases, [person.orcid and f"orcid:{person.orcid}"])
    ids.discard("")
    return sorted(ids, key=preference) if len(ids) > 1 else list(ids)


def personas_of(
    papers: Sequence[Paper], teams: Sequence[Sequence[Slot]], pinned: dict[str, list[Authorship]]
) -> list[Persona]:
    """Group the authorships that share a source's id or a user's correction. Any other stays alone."""
    pins = _pinned_places(papers, teams, pinned) if pinned else {}
    holders: dict[str, Counter[str]] = defaultdict(Counter)
    for (paper, position), pin in pins.items():
        for id in ids_of(teams[paper][position]):
            holders[id][pin] += 1
    # A source's id that the user has split stays with the person who kept it, else with the larger part.
    heirs = {
        id: id if id in pins else max(sorted(pins), key=pins.__getitem__) for id, pins in holders.items()
    }

    found: dict[object, Persona] = {}
    for paper, team in enumerate(teams):
        for position, slot in enumerate(team):
            id = slot[0].id if len(slot) == 1 and slot[0].id else next(iter(ids_of(slot)), "")
            pin = (pins.get((paper, position)) or heirs.get(id, "")) if pins else ""
            key = (pin,) if pin else id or (paper, position)
            persona = found.get(key) or found.setdefault(key, Persona(pin))
            persona.places.append((paper, position))
            for person in slot:
                persona.mentions.append(person)
                if person.email:
                    persona.emails += ((papers[paper].year or 0, person.email),)
    return list(found.values())


def _pinned_places(
    papers: Sequence[Paper], teams: Sequence[Sequence[Slot]], pinned: dict[str, list[Authorship]]
) -> dict[Place, str]:
    """An authorship whose paper is not loaded waits until it is."""
    paper_at = {id: place for place, paper in enumerate(papers) for id in (paper.id, *paper.aliases)}
    pins: dict[Place, str] = {}
    for pin, authorships in sorted(pinned.items()):
        for authorship in authorships:
            paper = next((paper_at[id] for id in authorship.papers if id in paper_at), None)
            if paper is not None and (position := _position(authorship, teams[paper])) is not None:
                pins[paper, position] = pin
    return pins


def _position(authorship: Authorship, team: Sequence[Slot]) -> int | None:
    """Where the name fits, nearest to where it stood. Someone who has changed their name fits nowhere."""
    name = name_of(Person(authorship.name))
    fitting = [at for at, slot in enumerate(team) if any(name.fits(name_of(person)) for person in slot)]
    unmoved = authorship.position if authorship.position < len(team) else None
    return min(fitting, key=lambda at: abs(at - authorship.position), default=unmoved)


def authors_of(
    people: Sequence[Persona],
    papers: Sequence[Paper],
    is_common: Callable[[Name], bool],
    merged_ids: dict[str, str],
) -> list[Author]:
    """Return an author for each persona. An id that several could claim goes to the most published."""
    owners = {person.pinned: at for at, person in enumerate(people) if person.pinned}
    owners |= {old: owners[new] for old, new in merged_ids.items() if new in owners and old not in owners}

    def claim(at: int, ids: Iterable[str]) -> None:
        for id in ids:
            owners.setdefault(id, at)

    largest_first = sorted(range(len(people)), key=lambda at: -len(people[at].places))
    for at in largest_first:
        claim(at, ids_of(people[at].mentions))
    unidentified = {at: names for at in largest_first if (names := _unidentified(people[at]))}
    for at, names in unidentified.items():
        claim(at, (f"name:{name.slug}" for name in names))
    named = set(owners.values())
    attempts: dict[str, Iterator[int]] = defaultdict(count)
    for at in (at for at in largest_first if at in unidentified or at not in named):
        names = unidentified.get(at, [])
        if at not in named or any(owners[f"name:{name.slug}"] != at or is_common(name) for name in names):
            claim(at, _numbered(people[at], papers, owners, attempts))

    own: list[list[str]] = [[] for _ in people]
    for id, at in owners.items():
        own[at].append(id)
    return [_author(person, ids) for person, ids in zip(people, own, strict=True)]


def _unidentified(person: Persona) -> list[Name]:
    """The names under which they appear without an id, the fullest first."""
    names = {name_of(mention) for mention in person.mentions if not mention.id}
    return sorted(names, key=lambda name: (-len(name.slug), name))


def _numbered(
    person: Persona, papers: Sequence[Paper], taken: dict[str, int], attempts: dict[str, Iterator[int]]
) -> Iterator[str]:
    """Yield a free id for each of their papers, earliest first. ``attempts`` resumes a namesake's search."""
    written = sorted((papers[at] for at in person.papers), key=lambda paper: (paper.year or 0, paper.id))
    for name in _unidentified(person) or [name_of(person.mentions[0])]:
        for title in dict.fromkeys(title_key(paper.title) for paper in written):
            untried = attempts[f"{name.slug} {title}"]
            ids = (f"name:{name.slug}~{short_digest(title, attempt, length=6)}" for attempt in untried)
            yield next(id for id in ids if id not in taken)


def _author(person: Persona, ids: list[str]) -> Author:
    orcids = [id.removeprefix("orcid:") for id in ids if namespace(id) == "orcid"]
    year, email = max(person.emails, default=(0, ""))
    name, *others = _names(person.mentions)
    return Author(
        id=ids[0],
        name=name,
        names=tuple(others),
        aliases=tuple(sorted(ids[1:])),
        orcid=orcids[0] if orcids else "" if person.pinned else max(m.orcid for m in person.mentions),
        email=email,
        email_year=year or None,
    )


def renamed(author: Author, names: dict[str, str]) -> Author:
    """Give an author the name that the user chose for any of their ids. They still answer to the others."""
    name = next(filter(None, map(names.get, (author.id, *author.aliases))), "")
    if not name or name == author.name:
        return author
    return replace(author, name=name, names=tuple(n for n in (author.name, *author.names) if n != name))


def _names(mentions: list[Person]) -> list[str]:
    """Their different names, each in its best spelling. The commonest with a whole given name is first."""
    names = [mention.name for mention in mentions]
    if names.count(names[0]) == len(names):
        return names[:1]
    spellings = Counter(names)
    uses, best = Counter[str](), dict[str, str]()
    for text in sorted(
        spellings, key=lambda n: (not n.isupper(), not n.isascii(), "," not in n, spellings[n], n)
    ):
        uses[name_key(text)] += spellings[text]
        best[name_key(text)] = text
    whole = {name_key(one.name) for one in mentions if not name_of(one).initials_only}
    order = sorted(best, key=lambda key: (key in whole, uses[key], len(key), key), reverse=True)
    return [best[key] for key in order]
