"""Authorships that are surely one person's: by an id, or because the user said so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from interfield.resolution.fields import Slot
from interfield.schema.corrections import Authorship
from interfield.schema.ids import preference
from interfield.schema.records import Paper, Person
from interfield.text.names import name_of

Place = tuple[int, int]
"""A paper, and a position in its list of authors."""


@dataclass(slots=True)
class Persona:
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
    """All that their sources call them, the preferred id first."""
    ids = {id for p in mentions for id in (p.id, p.orcid and f"orcid:{p.orcid}", *p.aliases) if id}
    return sorted(ids, key=preference)


def personas_of(
    papers: Sequence[Paper], teams: Sequence[Sequence[Slot]], pinned: dict[str, list[Authorship]]
) -> list[Persona]:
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
            pin = pins.get((paper, position)) or heirs.get(id, "")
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
