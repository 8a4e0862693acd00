"""Personas, which group the authorships that are surely one person's, and each author's id and name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from interfield.resolution.duplicates import Slot
from interfield.resolution.made_ids import MadeIds, Place
from interfield.resolution.records import ids_of
from interfield.schema.records import (
    Author,
    Authorship,
    IdRegister,
    Paper,
    Person,
    is_made,
    namespace,
    preference,
)
from interfield.text.folding import name_key
from interfield.text.names import FoldedName, name_of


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


def personas_of(
    papers: Sequence[Paper], teams: Sequence[Sequence[Slot]], pinned: dict[str, list[Authorship]]
) -> list[Persona]:
    """Group the authorships that share their sources' ids or a user's correction. Any other stays alone."""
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
            ids = (slot[0].id,) if len(slot) == 1 and slot[0].id else _main_ids(slot)
            pin = (pins.get((paper, position)) or heirs.get(ids[0] if ids else "", "")) if pins else ""
            key = pin or ids or (paper, position)
            persona = found.get(key) or found.setdefault(key, Persona(pin))
            persona.places.append((paper, position))
            for person in slot:
                persona.mentions.append(person)
                if person.email:
                    persona.emails += ((papers[paper].year or 0, person.email),)
    return list(found.values())


def _main_ids(slot: Slot) -> tuple[str, ...]:
    """The id that each source gives an author, the preferred first, or else an ORCID or the like."""
    return tuple(sorted({person.id for person in slot} - {""}, key=preference) or ids_of(slot)[:1])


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
    is_common: Callable[[FoldedName], bool],
    merged_ids: dict[str, str],
    register: IdRegister,
) -> tuple[list[Author], IdRegister]:
    """Return an author for each persona, and the register with their ids.

    An id goes to whom the user gave it, else to who had it before, else to the most published who bears it.
    """
    made = MadeIds(papers, [one.places for one in people], lambda at: _fullest_first(people[at]), register)
    owners = {person.pinned: at for at, person in enumerate(people) if person.pinned}
    owners |= {old: owners[new] for old, new in merged_ids.items() if new in owners and old not in owners}
    largest_first = sorted(range(len(people)), key=lambda at: -len(people[at].places))
    given = [(id, at) for at in largest_first for id in ids_of(people[at].mentions)]
    for id, at in chain(
        ((id, at) for id, at in given if not is_made(id)),
        made.held(),
        ((id, at) for id, at in given if is_made(id) and not made.was_issued(id)),
    ):
        owners.setdefault(id, at)

    named = set(owners.values())
    newcomers = {at: _fullest_first(people[at])[0] for at in largest_first if at not in named}
    bearers = Counter(name.slug for name in newcomers.values())
    for at, name in newcomers.items():
        id = f"name:{name.slug}"
        # Had the papers of its former holder stayed, a rare name would have joined them to these.
        passes_on = bearers[name.slug] == 1 and not name.initials_only and not is_common(name)
        if id in owners or (made.was_issued(id) and not passes_on):
            id = made.suffixed(at, id, owners.__contains__)
        owners[id] = at

    own: list[list[str]] = [[] for _ in people]
    for id, at in owners.items():
        own[at].append(id)
    authors = [_author(person, ids) for person, ids in zip(people, own, strict=True)]
    return authors, replace(register, made=made.registered(own))


def _fullest_first(person: Persona) -> list[FoldedName]:
    return sorted(set(map(name_of, person.mentions)), key=lambda name: (-len(name.slug), name))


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
