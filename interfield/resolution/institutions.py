"""One id, one name and one place for each institution, however the records spell it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from interfield.resolution.duplicates import fullest
from interfield.resolution.institution_groups import InstitutionGroups, Spelling, main_domain
from interfield.schema.records import Corrections, Institution, Organisation, Person, preference
from interfield.text.emails import employer_domain
from interfield.text.folding import folded_words
from interfield.text.institution_names import InstitutionName, is_street
from interfield.text.institution_spelling import completed, is_abbreviated, spelt_out
from interfield.text.names import name_of
from interfield.text.places import country_of_domain

# Stored graphs hold ids that were made with these, so they never change.
_LEFT_OUT = frozenset(["the", "of", "at", "for", "and", "de", "di", "du", "des", "der", "zu"])
_STEMS = ("univ", "inst", "lab", "hosp", "coll", "acad", "sci", "med", "res", "calif", "sch")
_SHORT = {"tech": "technol", "nat": "natl", "cent": "ctr"} | {stem: stem for stem in _STEMS}
_LONGEST_KEY = 200
_ACRONYM_WEIGHT = 0.2
"""A name in words is shown rather than an acronym, unless hardly any record has it."""


def handle_of(place: Institution) -> str:
    """Return what a correction knows a record's institution by: its id, or else its name and place."""
    return place.id or (place.ror and f"ror:{place.ror}") or f"{place.name}|{place.city}|{place.country}"


def without_streets(person: Person) -> Person:
    """Drop the house numbers and streets that stored records have as institutions."""
    if not person.institutions:
        return person
    kept = tuple(at for at in person.institutions if at.id or at.ror or not is_street(at.name))
    return person if kept == person.institutions else replace(person, institutions=kept)


def institutions(people: Iterable[Person], said: Corrections) -> dict[Institution, Organisation]:
    """Map each institution, as the records of these people name it, to the merged one."""
    spellings = _spellings(people, said)
    groups = [[spellings[item] for item in items] for items in InstitutionGroups(spellings).groups()]
    owners = {one.pin: number for number, group in enumerate(groups) for one in group if one.pin}
    merged = [_organisation(group, number, owners, said) for number, group in enumerate(groups)]
    return {one.place: whole for group, whole in zip(groups, merged, strict=True) for one in group}


def _spellings(people: Iterable[Person], said: Corrections) -> list[Spelling]:
    """Return the spellings: those with an id first, and then by how many people use the name anywhere."""
    found: dict[Institution, Spelling] = {}
    for person in (person for person in people if person.institutions):
        slug, domain = name_of(person).slug, employer_domain(person.email)
        for place in person.institutions:
            one = found.get(place) or found.setdefault(place, _spelling(place, said))
            one.staff.add(slug)
            one.uses += 1
            one.beside.update(other for other in person.institutions if other.name != place.name)
            if domain and all(other.name == place.name for other in person.institutions):
                one.emails[slug] = min(domain, one.emails.get(slug, domain))
    staff, uses = defaultdict[str, set[str]](set), Counter[str]()
    for one in found.values():
        staff[one.place.name] |= one.staff
        uses[one.place.name] += one.uses

    def rank(one: Spelling) -> tuple[object, ...]:
        name = one.place.name
        return not one.ids, -len(staff[name]), -uses[name], name, -len(one.staff), one.place

    return sorted(found.values(), key=rank)


def _spelling(place: Institution, said: Corrections) -> Spelling:
    name = InstitutionName.of(place.name)
    by_name = "" if place.id or place.ror else said.institutions.get(place.name, "")
    pin = said.institutions.get(handle_of(place), by_name)
    is_settled = bool(pin or place.id or place.ror) or made_id(place.name) in said.institution_names
    return Spelling(place, name.in_city(place.city) if name.needs_city else name, pin, is_settled)


def _organisation(
    group: list[Spelling], number: int, owners: dict[str, int], said: Corrections
) -> Organisation:
    """``owners`` says which group has each id so far. The best known group is the first to claim one."""

    def claimed(ids: Iterable[str]) -> str:
        return next((id for id in ids if owners.setdefault(id, number) == number), "")

    country = _commonest((one.place.country, one.uses) for one in group) or _country_by_emails(group)
    city = _commonest((one.place.city, one.uses) for one in group if one.place.country in ("", country))
    given = sorted({id for one in group for id in one.ids}, key=preference)
    parts = {one.name.key for one in group if one.is_part}
    made = [made_id(one.place.name) for one in sorted(group, key=lambda one: one.name.key in parts)]
    wanted = [*(one.pin for one in group if one.pin), *given, *made]
    # A better known namesake has the plain id, so this one's says where it is.
    where = city if InstitutionName.of(group[0].place.name).needs_city else country
    placed = [f"{made[0]}~{'-'.join(folded_words(where))}"] if where else []
    own = [id for id in dict.fromkeys(wanted) if claimed([id])]
    id, *aliases = own or [claimed(placed) or claimed(numbered(made[-1]))]
    renamed = next(filter(None, map(said.institution_names.get, (id, *aliases))), "")
    ror = next((one.place.ror for one in group if one.place.ror), "")
    spellings = tuple(dict.fromkeys(one.place.name for one in group))
    name = renamed or _best_name(group, country)
    return Organisation(id, name, ror, tuple(sorted(aliases)), spellings, city, country)


def _country_by_emails(group: list[Spelling]) -> str:
    """Where no address gives a country, the ending of the institution's own e-mail domain does."""
    domain, people = main_domain({slug: at for one in group for slug, at in one.emails.items()}.values())
    is_own = people > 2 or (people and any(_is_named_by(domain, one.name) for one in group))
    return country_of_domain(domain) if is_own else ""


def _is_named_by(domain: str, name: InstitutionName) -> bool:
    """Whether a domain is made from a name, as ``unipd.it`` is from ``Università di Padova``."""
    label = re.sub(r"^uni|[^a-z]", "", domain.partition(".")[0]) or "uni"
    if any(word.startswith(label[:5]) for word in (*name.telling, name.acronym)):
        return True
    letters = iter(name.key)
    return label[0] in name.initials and all(letter in letters for letter in label)


def _commonest(votes: Iterable[tuple[str, int]]) -> str:
    counts = Counter[str]()
    for value, uses in votes:
        counts[value] += uses
    return max(sorted(filter(None, counts)), key=counts.__getitem__, default="")


def _best_name(group: list[Spelling], country: str) -> str:
    """Return the name that most records give the whole body, as a person would write it."""
    parts = {one.name.key for one in group if one.is_part or {"univ", "ctr"} <= {*one.name.words}}
    uses = Counter[str]()
    for one in group:
        uses[one.name.key] += one.uses
    best = max(
        group,
        key=lambda one: (
            bool(one.ids),
            one.name.key not in parts,
            uses[one.name.key] * (_ACRONYM_WEIGHT if one.name.is_acronym else 1),
        ),
    )
    if best.ids:
        return fullest(one.place.name for one in group if one.ids and one.name.key == best.name.key)
    written = Counter[str]()
    for one in (one for one in group if one.name.key == best.name.key):
        written[one.place.name] += one.uses
    name = max(written, key=lambda name: (not is_abbreviated(name), written[name], name))
    if InstitutionName.of(name).needs_city and best.name.words != InstitutionName.of(name).words:
        city = _commonest((one.place.city, one.uses) for one in group)
        return spelt_out(name, country) + ("" if city in name else f", {city}")
    return spelt_out(completed(name, [one.place.name for one in group]), country)


def made_id(name: str) -> str:
    words = (word for word in folded_words(name) if word not in _LEFT_OUT)
    short = (next((to for start, to in _SHORT.items() if word.startswith(start)), word) for word in words)
    return f"institution:{'-'.join(short)[:_LONGEST_KEY]}"


def numbered(id: str) -> Iterator[str]:
    return (f"{id}~{number}" for number in count(2))
