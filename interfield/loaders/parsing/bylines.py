"""Give addresses, e-mails and ids, which exports list apart from the authors, to the right people."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import islice

from interfield import limits
from interfield.schema.records import Institution, Person
from interfield.text.folding import folded_words
from interfield.text.names import name_of

_SHORTEST_TELLING_NAME = 4
_LONGEST_MAILBOX = 64


class FamilyNames:
    """The folded family names of a paper's authors, to be looked for in e-mails."""

    def __init__(self, names: Iterable[str]) -> None:
        self.positions: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(names):
            self.positions[name].append(position)
        self._lengths = set(map(len, self.positions)) - {0}

    def within(self, letters: str) -> set[str]:
        letters = letters[:_LONGEST_MAILBOX]
        parts = {letters[at : at + n] for n in self._lengths for at in range(len(letters) - n + 1)}
        return parts & self.positions.keys()


class Byline:
    """A paper's authors. What could belong to two of them is given to neither."""

    def __init__(self, people: Iterable[Person]) -> None:
        # One too many is enough to have the record skipped.
        self.people = list(islice(people, limits.MOST_AUTHORS + 1))
        self._names = [name_of(person) for person in self.people]
        self._blocks: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(self._names):
            self._blocks[name.block].append(position)

    def find(self, person: Person) -> int | None:
        """The position of the one author who goes by this name."""
        name = name_of(person)
        if len(self._blocks[name.block]) > limits.MOST_NAMESAKES:
            return None
        fitting = [at for at in self._blocks[name.block] if self._names[at].fits(name)]
        return _only(fitting if len(fitting) < 2 else [at for at in fitting if self._names[at] == name])

    def owner(self, email: str) -> int | None:
        """The position of the one author whose family name is in the e-mail."""
        words = folded_words(email.partition("@")[0])
        spelt = self._families.within("".join(words))
        telling = [name for name in spelt if len(name) >= _SHORTEST_TELLING_NAME or name in words]
        return _only(self._families.positions[telling[0]]) if len(telling) == 1 else None

    def give(
        self,
        position: int | None,
        institutions: tuple[Institution, ...] = (),
        email: str = "",
        orcid: str = "",
        aliases: tuple[str, ...] = (),
    ) -> None:
        if position is not None:
            person = self.people[position]
            self.people[position] = replace(
                person,
                institutions=person.institutions + institutions,
                email=person.email or email,
                orcid=person.orcid or orcid,
                aliases=person.aliases + aliases,
            )

    def share(self, addresses: list[tuple[Institution, ...]]) -> None:
        """Addresses that name nobody are everybody's if there is one author, or one organisation."""
        if len(set(addresses)) == 1 or len(self.people) == 1:
            places = tuple(dict.fromkeys(place for address in addresses for place in address))
            for position in range(len(self.people)):
                self.give(position, places)

    @cached_property
    def _families(self) -> FamilyNames:
        return FamilyNames(name.family[-1] for name in self._names)


def _only(positions: list[int]) -> int | None:
    return positions[0] if len(positions) == 1 else None
