"""The institutions of a corpus: who worked at each and when, and finding one by what a user types."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from interfield.corpus.arrays import Indices, incidence, largest, row
from interfield.errors import NotFoundError
from interfield.schema.countries import present_country
from interfield.schema.details import Employer
from interfield.schema.records import Bibliography, Organisation
from interfield.text.folding import folded_words
from interfield.text.institution_names import InstitutionName, Likeness, institution_words, spells


@dataclass(frozen=True)
class Posts:
    """The institutions, sorted by id, and the authors who have worked at each."""

    ids: list[str]
    names: list[str]
    aliases: list[list[str]]
    spellings: list[list[str]]
    cities: list[str]
    countries: list[str]
    """Each institution's ISO 3166 country code. An unknown country or city is blank."""
    author_countries: NDArray[np.str_]
    """The code of the country in which each author works now, or a blank."""
    current: csr_array
    """Authors by institutions: 1 where the author works now, going by their latest year with an address."""
    latest: csr_array
    """Authors by institutions: the index of the author's latest paper from there, plus 1 so that it is never
    0.
    """
    authorships: Indices
    """A row for each author's address on each paper: the paper, the author and the institution."""

    @classmethod
    def of(cls, bibliography: Bibliography, author_at: dict[str, int]) -> Self:
        papers, known = bibliography.papers, {one.id: one for one in bibliography.institutions}
        posts: dict[int, dict[str, tuple[int, int]]] = defaultdict(dict)
        places: dict[str, Organisation] = {}
        addresses: dict[int, list[tuple[int, str]]] = defaultdict(list)
        authorships: list[tuple[int, int, str]] = []
        for number, paper in enumerate(papers):
            for person in paper.authors:
                for at in person.institutions:
                    authorships.append((number, author_at[person.id], at.id))
                    own = posts[author_at[person.id]]
                    own[at.id] = max(own.get(at.id, (0, 0)), (paper.year or 0, number + 1))
                    addresses[author_at[person.id]].append((paper.year or 0, at.country))
                    places[at.id] = known.get(at.id) or Organisation(
                        at.id, at.name, city=at.city, country=at.country
                    )
        column = {id: place for place, id in enumerate(sorted(places))}
        everyone = [posts.get(author, {}) for author in range(len(author_at))]
        latest = incidence((map(column.__getitem__, own) for own in everyone), len(column))
        latest.data[:] = [own[id][1] for own in everyone for id in sorted(own)]
        now = ([column[id] for id in own if own[id][0] == max(own.values())[0]] for own in everyone)
        countries = np.zeros(len(author_at), "U2")
        countries[list(addresses)] = list(map(present_country, addresses.values()))
        listed = [places[id] for id in column]
        return cls(
            list(column),
            [one.name for one in listed],
            [list(one.aliases) for one in listed],
            [list(one.spellings or [one.name]) for one in listed],
            [one.city for one in listed],
            [one.country for one in listed],
            countries,
            incidence(now, len(column)),
            latest,
            np.array(sorted({(*by, column[id]) for *by, id in authorships}), np.int32).reshape(-1, 3),
        )

    @classmethod
    def unknown(cls, authors: int) -> Self:
        """Return the value for a corpus with this many authors and no institutions."""
        nowhere = csr_array((authors, 0), dtype=np.int32)
        return cls(
            [], [], [], [], [], [], np.zeros(authors, "U2"), nowhere, nowhere, np.zeros((0, 3), np.int32)
        )

    def named(self, wanted: str) -> list[int]:
        """Find institutions by id, else by name, else by all the words given, else by initials, or raise."""
        if not self.ids:
            raise NotFoundError(
                "The papers name no institutions. Load an export that has them, such as OpenAlex's."
            )
        bare = wanted.strip().removeprefix("https://").removeprefix("ror.org/")
        for id in (wanted, f"openalex:{bare}", f"ror:{bare}"):
            if id in self._by_id:
                return [self._by_id[id]]
        name = InstitutionName.of(wanted)
        words = set(name.words)
        for fits in (
            lambda one: name.words in (one.words, (one.acronym,)),
            lambda one: words <= set(one.words),
            lambda one: name.words == (one.initials,),
            lambda one: bool(words & set(one.telling)) and name.likeness(one) >= Likeness.PART,
        ):
            if words and (found := [at for at, names in enumerate(self._parsed) if any(map(fits, names))]):
                return found
        from rapidfuzz import fuzz, process, utils

        near = process.extract(wanted, self.names, scorer=fuzz.WRatio, processor=utils.default_process)
        names = "; ".join(name for name, _, _ in near)
        raise NotFoundError(f"No institution is called {wanted!r}. The nearest names: {names}.")

    def search(self, typed: str, count: int) -> list[Employer]:
        """Suggest institutions for partly typed words or an acronym. Among equal matches the largest is
        first.
        """
        pairs = [
            (f" {word}", f" {short}") for word in folded_words(typed) for short in institution_words(word)
        ]
        letters = "".join(folded_words(typed))

        def fit(place: int) -> int:
            names = self._parsed[place]
            if any(letters in (one.acronym or None, one.initials) for one in names):
                return 3
            if all(word in self._texts[place] or short in self._texts[place] for word, short in pairs):
                return 2
            return any(spells(letters, one.words) for one in names) and len(letters) > 3

        fits = np.array([fit(place) if letters else 1 for place in range(len(self.ids))])
        scores = (fits > 0) * (fits * (self._people.max(initial=0) + 1) + self._people)
        return [self.employer(place) for place in largest(scores, count)]

    def employer(self, place: int) -> Employer:
        name, people = self.names[place], int(self._people[place])
        where = self.cities[place], self.countries[place]
        return Employer(self.ids[place], name, self.spellings[place], people, *where)

    def latest_paper(self, author: int, place: int) -> int:
        at = self.latest.indptr[author] + np.searchsorted(row(self.latest, author), place)
        return int(self.latest.data[at]) - 1

    def names_of(self, places: Sequence[int] | Indices) -> list[str]:
        return [self.names[place] for place in places]

    @cached_property
    def _people(self) -> Indices:
        return np.bincount(self.latest.indices, minlength=len(self.ids))

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {id: at for at, own in enumerate(self.ids) for id in (own, *self.aliases[at])}

    @cached_property
    def _parsed(self) -> list[set[InstitutionName]]:
        return [
            set(map(InstitutionName.of, [name, *self.spellings[at]])) for at, name in enumerate(self.names)
        ]

    @cached_property
    def _texts(self) -> list[str]:
        """Each institution's words, in full and abbreviated, as one string with a space before each word."""
        return [
            " ".join(
                ["", *folded_words(" ".join([name, *written])), *(w for one in parsed for w in one.words)]
            )
            for name, written, parsed in zip(self.names, self.spellings, self._parsed, strict=True)
        ]
