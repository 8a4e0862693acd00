"""Finding a proposal's applicants, and those whom the office lists, among the authors and on the roster.

Everyone who may be meant counts, since a lost reviewer costs less than a missed conflict.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np

from interfield.corpus.arrays import row
from interfield.corpus.directory import Directory
from interfield.schema.records import Person, is_made, namespace
from interfield.schema.roster import Listed
from interfield.text.folding import folded_words, name_key
from interfield.text.listing import listing
from interfield.text.names import FoldedName, name_of, without_extras

_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_ORCID = re.compile(
    r"(?:(?:https?://)?orcid(?:\.org/|:? ?))?\b(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])\b", re.I
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[<>]|mailto:")
_FEW_BEARERS = 5
"""If no more people have the family name of someone who is not found, any of them may be that person."""
_SHORTEST_TELLING_NAME = 4


@dataclass(frozen=True)
class Party:
    """One person as a proposal gives them, and all whom that may mean."""

    entry: str
    name: str
    """The author's name if they are found, and else the entry."""
    person: int | None = None
    """The author, if the entry leaves no doubt."""
    records: list[int] = field(default_factory=list)
    """The authors who are taken for them, so that their ties count. ``person`` is among them."""
    namesakes: list[int] = field(default_factory=list)
    """Those who have only a like name. They are set aside, but their ties do not count."""
    emails: list[str] = field(default_factory=list)
    """The addresses that the entry gives."""
    rows: list[Listed] = field(default_factory=list)
    """The rows of the roster that may be theirs, and that match no author."""
    unpublished: list[int] = field(default_factory=list)
    """Those with stated interests and no paper who may be them. They are set aside."""

    @property
    def keys(self) -> set[int | str]:
        """Two entries that share one of these may be one person."""
        return {*self.records, *self.emails, name_key(self.name)}


class _Published(Directory):
    """Finds only those who have a paper, so that a row of the roster never hides the author whom it means."""

    def matches(self, wanted: str) -> list[int]:
        return [at for at in super().matches(wanted) if self.corpus.published[at]]

    def lookalikes(self, name: str) -> list[int]:
        return [at for at in super().lookalikes(name) if self.corpus.published[at]]


class PartyFinder:
    def __init__(self, directory: Directory, roster: Sequence[Listed] = ()) -> None:
        self._corpus, self._roster = directory.corpus, roster
        self._directory = directory if self._corpus.published.all() else _Published(self._corpus)
        self._party = cache(self._find)

    def parties(self, entries: Iterable[str]) -> list[Party]:
        """Look people up by id, e-mail address, ORCID or any spelling of their name."""
        return list(map(self._party, dict.fromkeys(filter(None, map(str.strip, entries)))))

    def notice(self, party: Party) -> str:
        """Say what is uncertain about who someone is, or nothing."""
        if party.person is not None:
            return ""
        if party.records:
            return f"“{party.entry}” is taken to mean {self._named(party.records)}. An id would settle it."
        risk = f"Set aside for a like name: {self._named(party.namesakes)}. " * bool(party.namesakes)
        return (
            f"No loaded paper is known to be by “{party.entry}”, so their ties cannot be told. {risk}"
            "If they publish under another name, they may be named here: give that name or their id."
        )

    def _named(self, people: list[int]) -> str:
        corpus = self._corpus
        return listing([f"{corpus.author_names[one]} ({corpus.author_ids[one]})" for one in people], "; ")

    def _find(self, entry: str) -> Party:
        corpus, published = self._corpus, self._corpus.published
        unpublished = [at for at in self._directory.with_id(entry) if not published[at]]
        party = self._among_authors(next((corpus.author_names[at] for at in unpublished), entry))
        names = [_parsed(name) for name in (party.name, *(one.name for one in party.rows))]
        alike = [
            at
            for at in np.flatnonzero(~published).tolist()
            if any(
                name.fits(own := _parsed(corpus.author_names[at])) or name.resembles(own) for name in names
            )
        ]
        return replace(party, unpublished=alike)

    def _among_authors(self, entry: str) -> Party:
        directory = self._directory
        emails = [email.lower() for email in _EMAIL.findall(entry)]
        orcids = ["-".join(parts).upper() for parts in _ORCID.findall(entry)]
        name = _BRACKETS.sub(" ", _ORCID.sub("", _EMAIL.sub("", entry)))
        name = without_extras(" ".join(name.split()).strip(" ,;:"))[0]
        keyed = directory.with_id(entry) or self._with_keys([*orcids, *emails])
        rows = [one for key in (*orcids, *emails) for one in self._rows_by_key.get(key, [])]
        names = [name] if folded_words(name) and not directory.with_id(entry) else []
        names += [one.name for one in rows if not one.author]
        named = [author for one in names for author in directory.matches(one)]
        # An address may be a laboratory's, so the name beside it counts too, unless it is the same person's.
        records = [one for one in keyed if one in named] or [*keyed, *named]
        person = records[0] if len(set(records)) == 1 else None
        if not records:
            records = [author for one in names for author in directory.lookalikes(one)]
            records = records or [author for one in names for author in self._short_for(one)]
            records = records or [author for email in emails for author in self._spelt_in(email)]
        if person is None:
            namesakes = [author for one in names for author in directory.lookalikes(one)]
            namesakes += [] if records else [author for one in names for author in self._of_family(one)]
        else:
            names.append(self._corpus.author_names[person])
            alike = [one for one in directory.lookalikes(names[-1]) if self._may_be(person, one)]
            records += [one for one in alike if self._shares_a_tie(person, one)]
            namesakes = [one for one in alike if not self._are_told_apart(person, one)]
        rows = self._open_rows(rows, names if person is None else [], records)
        records += [at for one in rows for near in one.near for at in directory.with_id(near.id)] * (
            not records
        )
        return Party(
            entry,
            entry if person is None else self._corpus.author_names[person],
            person,
            list(dict.fromkeys(records)),
            [one for one in dict.fromkeys(namesakes) if one not in records],
            emails,
            rows,
        )

    def _with_keys(self, keys: list[str]) -> list[int]:
        """The authors with these ORCIDs or addresses, by their papers or by the roster."""
        ids = [one.author for key in keys for one in self._rows_by_key.get(key, []) if one.author]
        by_id = [at for id in (*ids, *(f"orcid:{key}" for key in keys)) for at in self._directory.with_id(id)]
        return list(dict.fromkeys([*(at for key in keys for at in self._by_key.get(key, [])), *by_id]))

    def _open_rows(self, keyed: list[Listed], names: list[str], records: list[int]) -> list[Listed]:
        """The unmatched rows that have their address, wait for a record of theirs, or fit these names."""
        ids = {self._corpus.author_ids[author] for author in records}
        wanted = [_parsed(name) for name in names]
        return [
            one
            for one in self._unmatched_rows
            if one in keyed
            or any(near.id in ids for near in one.near)
            or any(name.fits(own := _parsed(one.name)) or name.resembles(own) for name in wanted)
        ]

    def _spelt_in(self, email: str) -> list[int]:
        """Those whose name an address spells, as ``ann.lee@`` or ``azubiaga@`` does."""
        words = re.findall(r"[a-z]+", " ".join(folded_words(email.partition("@")[0][:64])))
        letters, found = "".join(words), list[int]()
        for cut in range(len(letters)):
            for family, given in ((letters[cut:], letters[:cut]), (letters[: cut + 1], letters[cut + 1 :])):
                if len(family) >= _SHORTEST_TELLING_NAME or (given and family in words):
                    found += [one for one in self._by_family.get(family, []) if self._goes_by(one, given)]
        return found

    def _goes_by(self, author: int, letters: str) -> bool:
        """Whether the letters are a given name of theirs, its beginning, or their initials."""
        name = _parsed(self._corpus.author_names[author])
        forms = ("".join(name.given), "".join(word[0] for word in name.given))
        return any(form.startswith(letters) for form in forms) or (
            name.resembles(name._replace(given=(letters,))) or name.fits(name._replace(given=(letters,)))
        )

    def _short_for(self, text: str) -> list[int]:
        """The few of a family name whose given name this may stand for, as Rick does for Rickard."""
        name, names = _parsed(text), self._corpus.author_names
        found = [
            one
            for one in self._by_family.get(name.family[-1], [])
            if not name.contradicts(_parsed(names[one]))
        ]
        return found if len(found) <= _FEW_BEARERS else []

    def _of_family(self, text: str) -> Iterator[int]:
        """The few who bear a family name, or of many, those whose given name it does not rule out."""
        name = _parsed(text)
        for word in name.whole_words[-1:] + list(name.given[1:]):
            bearers = self._by_family.get(word, [])
            for one in bearers:
                if len(bearers) <= _FEW_BEARERS or not name.contradicts(
                    _parsed(self._corpus.author_names[one])
                ):
                    yield one

    def _may_be(self, person: int, other: int) -> bool:
        """Two people on one paper are two people."""
        return other != person and other not in row(self._corpus.coauthors, person)

    def _shares_a_tie(self, person: int, other: int) -> bool:
        ties = (self._corpus.coauthors, self._corpus.posts.latest)
        return any(
            not set(row(matrix, person).tolist()).isdisjoint(row(matrix, other).tolist()) for matrix in ties
        )

    def _are_told_apart(self, person: int, other: int) -> bool:
        """Whether each has an ORCID, or an id from the same source."""
        one, two = (self._corpus.author_ids[author] for author in (person, other))
        has_orcids = bool(self._corpus.orcids[person] and self._corpus.orcids[other])
        return has_orcids or (namespace(one) == namespace(two) and not is_made(one))

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        owners = defaultdict(list)
        for column in (map(str.lower, self._corpus.emails), self._corpus.orcids):
            for author, key in enumerate(column):
                if key and self._corpus.published[author]:
                    owners[key].append(author)
        return owners

    @cached_property
    def _by_family(self) -> dict[str, list[int]]:
        bearers = defaultdict(list)
        for author in np.flatnonzero(self._corpus.published).tolist():
            family = _parsed(self._corpus.author_names[author]).family
            for word in {family[-1], "".join(family)}:
                bearers[word].append(author)
        return bearers

    @cached_property
    def _rows_by_key(self) -> dict[str, list[Listed]]:
        rows = defaultdict(list)
        for one in self._roster:
            for key in filter(None, (one.email, one.orcid)):
                rows[key].append(one)
        return rows

    @cached_property
    def _unmatched_rows(self) -> list[Listed]:
        return [one for one in self._roster if not one.author]


def _parsed(name: str) -> FoldedName:
    return name_of(Person(name))
