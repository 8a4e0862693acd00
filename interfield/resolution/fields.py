"""Several records of one paper as one, field by field."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from interfield.resolution.duplicates import own_id
from interfield.schema.ids import namespace, preference
from interfield.schema.records import Paper, Person
from interfield.text.folding import folded_words
from interfield.text.names import name_of

Slot = tuple[Person, ...]
"""One author of a merged paper, as each of its records names them."""


def combine(records: Sequence[Paper]) -> Paper:
    """The fullest value of each field. ``slots`` says more of the authors."""
    id, *aliases = sorted({own_id(record) for record in records}, key=preference)
    first = records[0]
    if len(records) == 1 and not first.aliases:
        return first if first.id else replace(first, id=id)
    return Paper(
        id=id,
        title=fullest(r.title for r in records),
        authors=max((r.authors for r in records), key=len),
        abstract=fullest(r.abstract for r in records),
        year=min((r.year for r in records if r.year), default=None),
        venue=fullest(r.venue for r in records),
        volume=fullest(r.volume for r in records),
        page=fullest(r.page for r in records),
        doi=max(r.doi for r in records),
        cited_by=max((r.cited_by for r in records if r.cited_by is not None), default=None),
        domains=tuple({name for r in records for name in r.domains}),
        keywords=tuple({word for r in records for word in r.keywords}),
        references=tuple({cited for r in records for cited in r.references}),
        aliases=tuple(sorted({*aliases, *(alias for r in records for alias in r.aliases)} - {id})),
        works_cited=tuple(dict.fromkeys(work for r in records for work in r.works_cited)),
        subjects=tuple(sorted({subject for r in records for subject in r.subjects})),
    )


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
    """The longest list of authors, with what the other records say of each of them."""
    base, *others = sorted((record.authors for record in records), key=len, reverse=True)
    found: list[Slot] = [(person,) for person in base]
    if not others:
        return found
    places: dict[str, set[int]] = defaultdict(set)
    for at, person in enumerate(base):
        for key in filter(None, (person.id, name_of(person).block)):
            places[key].add(at)
    for team in others:
        taken: set[int] = set()
        for position, person in enumerate(team):
            # Nobody is like an author with whom they share neither id, initial and family name, nor position.
            free = {position, *places[person.id], *places[name_of(person).block]} - taken
            likenesses = ((_likeness(person, found[at], at == position), -at) for at in free)
            likeness, place = max(likenesses, default=(0, 0))
            if likeness:
                taken.add(-place)
                found[-place] += (person,)
                if person.id:
                    places[person.id].add(-place)
    return found


def _likeness(person: Person, slot: Slot, in_place: bool) -> int:
    ids = [other.id for other in slot if other.id and namespace(other.id) == namespace(person.id)]
    if person.id and ids:
        return 4 * (person.id in ids)
    if name_of(person).fits(name_of(slot[0])):
        return 2 + in_place
    # Databases cut a double name differently, or turn it round.
    return in_place and any(len(w) > 1 and w in folded_words(slot[0].name) for w in folded_words(person.name))
