"""Which spellings mean one institution, by ids, names, places, e-mail domains and the people who use them.

A correction or a source's id settles it. Otherwise two countries are two institutions. Within a country a
spelling joins a better known one whose name it fits, if it fits just one. The less the names say, the more
else has to agree: the city, the people or their e-mail domain.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from interfield.resolution.disjoint_sets import Groups
from interfield.schema.records import Institution, namespace
from interfield.text.institution_names import (
    LONGEST_NAME,
    OWN_KINDS,
    UNITS,
    InstitutionName,
    Likeness,
    hosts,
    institution_words,
    names_a_unit,
    spells,
)
from interfield.text.places import city_key, country_code, country_of_region, has_other_names

_MOST_COMPARED = 50
"""Of the spellings that share a word, a later one is compared with the best known only."""
_INITIALS = 8
"""Initials are so uneven that two agree by chance about once in this many times."""
_DOMINANCE = 4
"""A name with no place goes to the largest of its namesakes, if that is so many times the next in size."""
_LABORATORY = frozenset(["ctr", "lab", "res"])
_BODIES = frozenset(["acad", "coll", "hosp", "minist"])
_UNIT_STARTS = [(word,) for word in (*UNITS, "med")]
_UNIVERSITY_AND_TOWN = re.compile(r"\bUniversity [A-Z][a-z]+$")


@dataclass
class Spelling:
    """An institution as some records give it, with what those records say of its people."""

    place: Institution
    name: InstitutionName
    pin: str
    """The id of the institution that a correction puts it in."""
    is_settled: bool
    """Whether a source's id or a correction makes it a body of its own, and so no part of another."""
    staff: set[str] = field(default_factory=set)
    emails: dict[str, str] = field(default_factory=dict)
    """Each person's e-mail domain, from papers on which they give no other institution."""
    beside: set[Institution] = field(default_factory=set)
    """The others that someone names on the same paper, as a second post."""
    uses: int = 0
    is_part: bool = False
    """Whether it was found to be a school, hospital or centre of its institution."""

    @property
    def ids(self) -> list[str]:
        return list(filter(None, [self.place.id, self.place.ror and f"ror:{self.place.ror}"]))


@dataclass
class _Body:
    """What is known of a group of spellings so far."""

    staff: set[str]
    emails: dict[str, str]
    cities: set[str]
    countries: set[str]
    fullest: InstitutionName
    is_settled: bool

    @classmethod
    def of(cls, one: Spelling) -> "_Body":
        places = {city_key(one.place.city)} - {""}, {one.place.country} - {""}
        return cls(set(one.staff), dict(one.emails), *places, one.name, one.is_settled)

    @cached_property
    def domain(self) -> str:
        return main_domain(self.emails.values())[0]

    def absorb(self, other: "_Body") -> None:
        vars(self).pop("domain", None)
        self.staff |= other.staff
        self.emails |= other.emails
        self.is_settled |= other.is_settled
        self.cities |= other.cities
        self.countries |= other.countries
        self.fullest = max(self.fullest, other.fullest, key=lambda name: len(name.words))


def main_domain(emails: Iterable[str]) -> tuple[str, int]:
    """Return the domain that over half of the people have, and how many they are."""
    counts = Counter(emails)
    return next(((domain, n) for domain, n in counts.items() if 2 * n > counts.total()), ("", 0))


class InstitutionGroups:
    """Groups spellings, which are given with the best known first."""

    def __init__(self, spellings: list[Spelling]) -> None:
        self._spellings = spellings
        rors = {one.place.id: one.ids[-1] for one in spellings if one.place.id and one.place.ror}
        self._groups = Groups(_namespaces(one, rors) for one in spellings)
        self._bodies = dict(enumerate(map(_Body.of, spellings)))
        self._cities = {city for body in self._bodies.values() for city in body.cities}
        self._by_key: dict[str, list[int]] = defaultdict(list)
        self._by_start: dict[str, list[int]] = defaultdict(list)
        """By the first four letters of each telling word."""
        self._distinct: list[int] = []
        """The best known spelling of each name in each country."""

    def groups(self) -> list[list[int]]:
        everyone, first = list(enumerate(self._spellings)), dict[object, int]()
        for item, one in everyone:
            for key in [(one.pin,)] if one.pin else one.ids:
                self._join(first.setdefault(key, item), item)
        sources = {namespace(one.ids[0]) if one.ids else None for one in self._spellings}
        if len(sources) > 1 or None in sources:
            for item, _ in everyone:
                self._take_off_town(item)
            self._join_equal_names()
            for item in self._distinct:
                self._join_by_name(item)
            for step in (self._join_host, self._join_parent):
                for item in self._unsettled():
                    step(item)
            self._join_short_forms()
            self._join_acronyms()
            self._forget_open_domains()
            for item in self._unsettled():
                self._join_relative(item)
            self._join_by_domain()
        return self._groups.members(range(len(everyone)))

    def _take_off_town(self, item: int) -> None:
        """An address with too few commas leaves its town in the name, where other addresses give it away."""
        one, body = self._spellings[item], self._body(item)
        words = one.name.words
        if one.place.city or len(words) < 4:
            return
        if country := not one.place.country and country_code(words[-1]):
            words = words[:-1]
        for size in (2, 1) if country or one.place.country else ():
            name = replace(one.name, words=words[:-size], cut_off=False)
            if (city := city_key(" ".join(words[-size:]))) in self._cities and name.telling:
                body.cities.add(city)
                one.name = replace(name, words=words) if name.is_university or name.needs_city else name
                return

    def _join_equal_names(self) -> None:
        """Those with a country come first, so that one without chooses among all its namesakes."""
        items = range(len(self._spellings))
        for item in sorted(items, key=lambda item: not self._spellings[item].place.country):
            one = self._spellings[item]
            namesakes = self._by_key[one.name.key]
            groups = list(map(self._groups.of, namesakes[: 4 * _MOST_COMPARED]))
            if self._groups.of(item) in groups:
                continue
            fitting = self._open_to(item, groups)
            if len(fitting) > 1:
                # If nothing chooses, those who spell it alike stay together, apart from all.
                unplaced = [other for other in fitting if not self._is_placed(other)]
                fitting = self._chosen(item, fitting) or unplaced[:1]
            for other in fitting:
                self._join(other, item)
            if not fitting:
                namesakes.append(item)
        self._distinct = sorted(item for namesakes in self._by_key.values() for item in namesakes)

    def _join_by_name(self, item: int) -> None:
        verdicts: dict[int, Likeness] = defaultdict(lambda: Likeness.NONE)
        for other in self._neighbours(item, least=2):
            group = self._groups.of(other)
            verdicts[group] = max(verdicts[group], self._likeness(item, other))
        if best := max(verdicts.values(), default=Likeness.NONE):
            self._join_one(item, [group for group, verdict in verdicts.items() if verdict == best])
        for start in self._spellings[item].name.starts:
            if len(self._by_start[start]) < _MOST_COMPARED:
                self._by_start[start].append(item)

    def _likeness(self, item: int, other: int) -> Likeness:
        name, theirs = self._spellings[item].name, self._spellings[other].name
        verdict = name.likeness(theirs)
        if verdict == Likeness.EQUAL or (name.needs_city and verdict < Likeness.SAME):
            return Likeness.NONE  # Namesakes have been judged already.
        # Two sisters may both go on from where a name was cut off.
        if theirs.cut_off and verdict > Likeness.POSSIBLE:
            verdict = min(verdict, max(name.likeness(self._body(other).fullest), Likeness.POSSIBLE))
        if (
            verdict == Likeness.PART
            and name.is_university
            and not OWN_KINDS.isdisjoint({*theirs.words} - {*name.words})
        ):
            return Likeness.NONE
        if verdict == Likeness.LIKELY and self._is_same_place(item, other):
            return verdict
        is_doubtful = Likeness.POSSIBLE <= verdict <= Likeness.LIKELY
        return Likeness.NONE if is_doubtful and not self._same_staff(item, other) else verdict

    def _is_same_place(self, item: int, other: int) -> bool:
        """In the United States, Miami University is not the University of Miami. Elsewhere it would be."""
        name, theirs = self._spellings[item].name, self._spellings[other].name
        if self._share_city(item, other):
            return True
        one, two = self._body(item), self._body(other)
        is_named_for_town = "".join(name.telling) in one.cities | two.cities
        is_near = (
            one.countries & two.countries or is_named_for_town or any(map(has_other_names, name.telling))
        )
        return (
            bool(is_near)
            and "US" not in one.countries | two.countries
            and sorted(name.words) == sorted(theirs.words)
        )

    def _join_host(self, item: int) -> None:
        """A school, hospital or centre that carries a university's name belongs to it."""
        one = self._spellings[item]
        for words, rest in self._hosts(item):
            known = self._open_to(item, self._named(words))
            is_unit = not rest or names_a_unit(words, rest)
            if self._join_one(
                item, [host for host in known if is_unit or self._lacks_comma(item, host, rest)]
            ):
                one.is_part = rest != ("res",)
                return
            if not self._named(words) and words[-1] == "univ" and rest[:1] in _UNIT_STARTS and is_unit:
                self._by_key["".join(words)].append(item)  # It stands for a university that no record names.
                return

    def _join_parent(self, item: int) -> None:
        """Any body's name may run on into its town, and a firm's into a laboratory's, as ``IBM Research``."""
        one = self._spellings[item]
        for head, rest in self._beginnings(item):
            is_lab = not _LABORATORY.isdisjoint([rest[0], rest[-1]]) and head.words == head.telling
            known = self._open_to(item, self._named(head.words))
            if self._join_one(item, [host for host in known if is_lab or self._is_at(host, rest)]):
                one.is_part = True
                return

    def _join_short_forms(self) -> None:
        """``Weizmann Institute`` is the one longer name that begins so. ``Fraunhofer Institute`` has many."""
        longer: dict[int, list[int]] = defaultdict(list)
        for item in self._unsettled():
            for head, rest in self._beginnings(item):
                is_joint = not _BODIES.isdisjoint(rest)
                for short in self._named(head.words) if len(head.words) > 1 and not is_joint else ():
                    longer[short].append(item)
        for short, items in longer.items():
            if len(set(map(self._groups.of, items))) == 1 and self._open_to(short, items):
                has_cities = self._body(short).cities and self._body(items[0]).cities
                if self._share_city(short, items[0]) or not has_cities:
                    self._join(short, items[0])

    def _beginnings(self, item: int) -> Iterator[tuple[InstitutionName, tuple[str, ...]]]:
        """Yield each start of a name that is a known name too, with the rest. Universities are left out."""
        name = self._spellings[item].name
        for end in range(min(len(name.words), LONGEST_NAME) - 1, 0, -1) if not name.is_university else ():
            head = InstitutionName(name.words[:end], "", False)
            if self._named(head.words) and head.telling and not self._is_a_place(head.telling):
                yield head, name.words[end:]

    def _hosts(self, item: int) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
        """Yield the words of each university that a spelling may belong to, and those after them."""
        one = self._spellings[item]
        words = one.name.words
        yield from (pair for pair in hosts(one.place.name) if pair[0] != words)
        if "univ" in words and "hosp" in words:  # As in University Hospital of Padua.
            rest = tuple(word for word in words if word not in ("univ", "hosp", "azienda"))
            yield from ((host, ()) for host in (("univ", *rest), (*rest, "univ")) if rest)
        elif "univ" not in words and not {"sch", "hosp"}.isdisjoint(words):
            # Harvard Medical School is Harvard's, but Boston Children's Hospital is only in Boston.
            for start in (words[:size] for size in (3, 2, 1) if not self._is_a_place(words[:size])):
                for host in self._open_to(item, self._named((*start, "univ"))):
                    is_near = self._share_city(item, host) or ("sch" in words and one.place.city)
                    if is_near or ("sch" in words and self._same_staff(item, host)):
                        yield (*start, "univ"), ()

    def _lacks_comma(self, item: int, host: int, rest: tuple[str, ...]) -> bool:
        """Whether the words after a university's name are the rest of its address."""
        place = self._spellings[item].place
        is_town = bool(place.country and not place.city and _UNIVERSITY_AND_TOWN.search(place.name))
        return (is_town and len(rest) == 1) or self._is_at(host, rest)

    def _is_at(self, group: int, words: tuple[str, ...]) -> bool:
        """Whether the words only say where a body is: its city, a region, a country or a postcode."""
        cities, reached = self._bodies[group].cities, {0}
        for start in range(len(words)):
            for end in range(start + 1, min(start + 4, len(words)) + 1) if start in reached else ():
                text = " ".join(words[start:end])
                is_wider = country_code(text) or (start and country_of_region(text))
                if city_key(text) in cities or is_wider or (text.isdigit() and len(text) > 2):
                    reached.add(end)
        return len(words) in reached

    def _is_a_place(self, words: tuple[str, ...]) -> bool:
        text = " ".join(words)
        return bool(city_key(text) in self._cities or country_code(text) or country_of_region(text))

    def _named(self, words: tuple[str, ...]) -> list[int]:
        return self._by_key.get("".join(words), [])[:_MOST_COMPARED]

    def _join_acronyms(self) -> None:
        """An acronym means the one body that uses it, or whose initials spell it there, or beyond chance."""
        using, by_initials = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
        for item, one in enumerate(self._spellings):
            using[one.name.acronym].append(item)
        for item in self._distinct:
            name = self._spellings[item].name
            for start in {name.initials[:2], name.key[:2]}:
                by_initials[start].append(item)
        for item in self._distinct:
            if not self._spellings[item].name.is_acronym:
                continue
            letters = self._spellings[item].name.acronym
            users = [other for other in using[letters] if not self._spellings[other].name.is_acronym]
            near = by_initials[letters[:2]][: 10 * _MOST_COMPARED]
            spelt = [other for other in near if spells(letters, self._spellings[other].name.words)]
            exact = [other for other in spelt if self._spellings[other].name.initials == letters]
            nearly = [other for other in spelt if len(self._spellings[other].name.words) + 1 == len(letters)]
            rare = 10 * len(self._spellings) < _INITIALS ** len(letters)
            colleagues = [other for other in users + spelt if self._same_staff(item, other)]
            local = [other for other in users + exact if self._share_city(item, other)]
            for others in (
                colleagues,
                local,
                users * (len(letters) > 3 or rare),
                exact * rare,
                nearly * rare,
            ):
                if len(fitting := self._open_to(item, others)) == 1:
                    self._join(fitting[0], item)
                    break
            # A body that is renamed often keeps its letters and gains one, as INRA did.
            for other in self._open_to(item, using[letters[:-1]] if len(letters) > 4 else ()):
                if self._share_city(item, other) or self._body(item).staff & self._body(other).staff:
                    self._join(other, item)

    def _forget_open_domains(self) -> None:
        """A domain that is spread over many bodies is a mail host's or an alliance's, and no employer's."""
        users: dict[str, Counter[int]] = defaultdict(Counter)
        for group, body in self._bodies.items():
            for domain in body.emails.values():
                users[domain][group] += 1
        spread = {domain for domain, at in users.items() if 3 * max(at.values()) < at.total()}
        for body in self._bodies.values():
            body.emails = {person: domain for person, domain in body.emails.items() if domain not in spread}

    def _join_relative(self, item: int) -> None:
        """Join a name to a longer or shorter form of it, if the place, the people or their e-mails agree."""
        related = [other for other in self._neighbours(item, least=1) if self._is_relative(item, other)]
        self._join_one(item, self._open_to(item, related))

    def _is_relative(self, item: int, other: int) -> bool:
        one, two = self._spellings[item], self._spellings[other]
        ours, theirs = self._body(item), self._body(other)
        if len(ours.staff) > len(theirs.staff) or two.place in one.beside or two.is_part:
            return False
        domain, their_domain = ours.domain, theirs.domain
        if domain and their_domain and domain != their_domain:
            return False
        shorter, longer = sorted((set(one.name.words), set(two.name.words)), key=len)
        is_nested = shorter < longer and one.name.is_university == two.name.is_university
        if (shorter < longer and not OWN_KINDS.isdisjoint(longer - shorter)) and one.name.is_university:
            return False
        # IZS Teramo is the IZS of Abruzzo and Molise, which is in Teramo.
        town = set(institution_words(one.place.city))
        core = set(one.name.words) - town
        is_by_town = bool(town) and town <= set(one.name.words) and core <= set(two.name.words)
        if is_by_town and self._share_city(item, other) and not one.name.is_university:
            return len(core & set(one.name.telling)) > 1 or two.name.is_acronym
        if one.name.is_university and self._share_city(item, other) and _adds_a_patron(one.name, two.name):
            return True
        if domain and domain == their_domain:
            return is_nested
        shared = len(ours.staff & theirs.staff)
        only_names_more = longer - shorter <= {*one.name.telling, *two.name.telling}
        is_akin = is_nested and only_names_more and not two.name.is_acronym
        is_akin |= len(set(one.name.telling) & set(two.name.telling)) > 1
        return is_akin and shared > 1 and 2 * shared >= len(ours.staff)

    def _join_by_domain(self) -> None:
        """A body joins a larger one whose e-mail domain its people have. A university joins only another."""
        users: dict[str, list[int]] = defaultdict(list)
        for group, body in sorted(self._bodies.items(), key=lambda pair: (-len(pair[1].staff), pair[0])):
            domain, people = main_domain(body.emails.values())
            if people > 1:
                users[domain].append(group)
        for owner, *others in users.values():
            name = self._spellings[owner].name
            for other in (other for other in others if not self._body(other).is_settled):
                theirs = self._spellings[other].name
                is_akin = self._share_city(owner, other) or not set(name.telling).isdisjoint(theirs.telling)
                is_akin &= self._spellings[owner].place not in self._spellings[other].beside
                if is_akin and name.is_university >= theirs.is_university and self._open_to(other, [owner]):
                    self._join(owner, other)
                    self._spellings[other].is_part = not theirs.is_acronym

    def _unsettled(self) -> Iterator[int]:
        return (item for item in self._distinct if not self._body(item).is_settled)

    def _neighbours(self, item: int, least: int) -> list[int]:
        """Those that it may join, and that share so many telling words with it, or their only one."""
        starts = self._spellings[item].name.starts
        shared = Counter(other for start in sorted(starts) for other in self._by_start[start])
        return [
            other
            for other, count in shared.items()
            if (count >= least or len(starts) == len(self._spellings[other].name.starts) == 1)
            and self._open_to(item, [other])
        ]

    def _open_to(self, item: int, others: Iterable[int]) -> list[int]:
        """The other groups of these spellings that neither an id nor a country keeps apart from this one."""
        ours, own = self._body(item).countries, self._groups.of(item)
        return [
            group
            for group in dict.fromkeys(map(self._groups.of, others))
            if group != own
            and not (ours and (theirs := self._bodies[group].countries) and ours.isdisjoint(theirs))
            and not self._groups.clash(own, group)
        ]

    def _chosen(self, item: int, groups: list[int]) -> list[int]:
        """Return the one of several groups that has its people or its city, or is far the largest."""
        for agree in (self._same_staff, self._share_city):
            if len(fitting := [group for group in groups if agree(item, group)]) == 1:
                return fitting
        one = self._spellings[item]
        first, second, *_ = sorted(groups, key=lambda group: -len(self._bodies[group].staff))
        is_namesake = first in map(self._groups.of, self._by_key[one.name.key][:_MOST_COMPARED])
        is_dominant = len(self._bodies[first].staff) >= _DOMINANCE * len(self._bodies[second].staff)
        return [first] if is_namesake and is_dominant and not one.place.city else []

    def _join_one(self, item: int, groups: list[int]) -> bool:
        for group in (chosen := self._chosen(item, groups) if len(groups) > 1 else groups):
            self._join(group, item)
        return bool(chosen)

    def _is_placed(self, group: int) -> bool:
        return bool(self._bodies[group].countries or self._groups.ids(group))

    def _share_city(self, item: int, other: int) -> bool:
        return not self._body(item).cities.isdisjoint(self._body(other).cities)

    def _same_staff(self, item: int, other: int) -> bool:
        """Whether a third of one group's people work at the other."""
        staff = self._body(item).staff
        return 3 * len(staff & self._body(other).staff) >= len(staff)

    def _body(self, item: int) -> _Body:
        return self._bodies[self._groups.of(item)]

    def _join(self, one: int, other: int) -> None:
        kept, gone = sorted(map(self._groups.of, (one, other)))
        if kept != gone and self._groups.join(kept, gone):
            self._bodies[kept].absorb(self._bodies.pop(gone))


def _adds_a_patron(*names: InstitutionName) -> bool:
    """Whether one name is the other after a person's, as in ``Georg August Univ Göttingen``."""
    shorter, longer = sorted(names, key=lambda name: len(name.words))
    size = len(longer.words) - len(shorter.words)
    is_personal = size > 0 and longer.words[:size] == longer.telling[:size]
    return is_personal and longer.words[size:] == shorter.words and len(longer.words) > 3


def _namespaces(one: Spelling, rors: dict[str, str]) -> dict[str, str]:
    """A correction overrules the ids, and ROR overrules a source that has two ids for one body."""
    spaces = {namespace(id): one.pin or rors.get(id, id) for id in one.ids}
    return spaces | ({"pinned": one.pin} if one.pin else {})
