"""Institutions that are kept apart, but that may be one employer under two names."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import product

from interfield.corpus.posts import Posts
from interfield.text.institution_names import InstitutionName, Likeness, institution_words, spells
from interfield.text.places import city_key, country_code, in_english

_SHORTEST_STEM = 4


class LikeInstitutions:
    def __init__(self, posts: Posts) -> None:
        self._posts = posts
        self._like = cache(self._find)
        self._names = cache(self._parse)

    def of(self, place: int) -> dict[int, tuple[str, str]]:
        """Return the institutions that may be the same employer, each with the two names that are alike."""
        return self._like(place)

    def common_city(self, place: int, other: int) -> str:
        cities = self._posts.cities
        return cities[place] if city_key(cities[place]) == city_key(cities[other]) else ""

    def _find(self, place: int) -> dict[int, tuple[str, str]]:
        candidates = {other for clue in self._clues(place) for other in self._by_clue[clue]}
        return {
            other: names
            for other in sorted(candidates - {place})
            if (names := self._like_names(place, other))
        }

    def _like_names(self, place: int, other: int) -> tuple[str, str] | None:
        if len({self._posts.countries[place], self._posts.countries[other]} - {""}) > 1:
            return None
        are_alike = self._test(place, other)
        pairs = product(self._names(place).items(), self._names(other).items())
        return next(((ours, theirs) for (one, ours), (two, theirs) in pairs if are_alike(one, two)), None)

    def _test(self, place: int, other: int) -> Callable[[InstitutionName, InstitutionName], bool]:
        """A slight likeness is enough in one city. In two, it takes a name that spans several sites."""
        if city := self.common_city(place, other):
            return partial(_are_alike_in_a_city, city=set(map(in_english, institution_words(city))))
        towns = {city_key(self._posts.cities[at]) for at in (place, other)}
        if "" in towns:
            return lambda *pair: _have_like_acronyms(*pair) or _are_alike_anywhere(*pair)
        return lambda one, two: (
            _have_like_acronyms(one, two)
            or _share_a_long_name(one, two)
            or _are_called_after(one, two, towns)
        )

    def _parse(self, place: int) -> dict[InstitutionName, str]:
        """A city in a name is put into English, so that "Padova Univ" has the words of "Univ Padua"."""
        names: dict[InstitutionName, str] = {}
        for text in (self._posts.names[place], *self._posts.spellings[place]):
            name = InstitutionName.of(text)
            names.setdefault(replace(name, words=tuple(map(in_english, name.words))), text)
        return names

    def _clues(self, place: int) -> set[str]:
        """Two institutions are compared only if they share a city, or the beginning of a word or acronym."""
        words = (word for name in self._names(place) for word in (*name.telling, name.acronym, name.initials))
        return {city_key(self._posts.cities[place]), *(word[:_SHORTEST_STEM] for word in words)} - {""}

    @cached_property
    def _by_clue(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place in range(len(self._posts.ids)):
            for clue in self._clues(place):
                places[clue].append(place)
        return places


def _are_alike_in_a_city(one: InstitutionName, other: InstitutionName, city: set[str]) -> bool:
    """The name of the city or the country tells nothing, unless neither body has another."""
    if _have_like_acronyms(one, other) or _are_alike_anywhere(one, other):
        return True
    kinds = [set(name.words) - set(name.telling) for name in (one, other)]
    ours, theirs = (
        [w for w in name.telling if w not in city and not country_code(w)] for name in (one, other)
    )
    if not ours and not theirs:
        return not kinds[0].isdisjoint(kinds[1])
    shared = sum(any(_are_one_word(word, their) for their in theirs) for word in ours)
    return (
        shared >= min(2, len(ours) or 1, len(theirs) or 1)
        or _abbreviates(one, other)
        or _abbreviates(other, one)
    )


def _abbreviates(one: InstitutionName, other: InstitutionName) -> bool:
    """Whether a word of the first stands for the other's first words, as IZS does."""
    starts = (other.words[:length] for length in range(3, len(other.words) + 1))
    return any(spells(word, start) for start in starts for word in (*one.telling, one.acronym))


def _are_alike_anywhere(one: InstitutionName, other: InstitutionName) -> bool:
    """Whether one name holds the other, or they differ only as spellings do."""
    return bool(one.telling and other.telling) and (
        set(one.words) <= set(other.words)
        or set(other.words) <= set(one.words)
        or max(one.likeness(other), other.likeness(one)) >= Likeness.POSSIBLE
    )


def _are_called_after(one: InstitutionName, other: InstitutionName, towns: set[str]) -> bool:
    """Whether both are named after one of their towns, as a university and its outlying campus are."""
    return not towns.isdisjoint(set(one.words) & set(other.words)) and _are_alike_anywhere(one, other)


def _share_a_long_name(one: InstitutionName, other: InstitutionName) -> bool:
    """As an institute's seats in two towns do."""
    return (
        min(len(one.telling), len(other.telling)) >= 3
        and max(one.likeness(other), other.likeness(one)) >= Likeness.PART
    )


def _have_like_acronyms(one: InstitutionName, other: InstitutionName) -> bool:
    """A body that is renamed may gain a letter, as INRA did."""
    shorter, longer = sorted((one.acronym, other.acronym), key=len)
    return len(shorter) >= _SHORTEST_STEM and shorter in (longer, longer[:-1])


def _are_one_word(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return one == other or (len(shorter) >= _SHORTEST_STEM and longer.startswith(shorter))
