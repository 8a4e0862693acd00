"""Finding people and domains by what a user types."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from interfield.corpus.arrays import Indices, place_of, places_of, row
from interfield.corpus.corpus import Corpus
from interfield.corpus.packing import indexed
from interfield.errors import AmbiguousError, Cure, InterfieldError, NotFoundError
from interfield.schema.answers import Domain, Profile
from interfield.schema.records import Person
from interfield.text.folding import fold, folded_words, name_key
from interfield.text.names import name_of

_CANDIDATES_SHOWN = 10
_MOST_CANDIDATES = 50
"""The most people who are considered for one inexact name, or for one word of it."""


class Roster(NamedTuple):
    """The result of looking up a list of names: the authors found, and the entries that failed."""

    entries: tuple[str, ...]
    people: list[int]
    unknown: list[str]
    ambiguous: list[str]


class Directory:
    """Looks up a corpus's authors and domains by id, by name, or by part of a name."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._last_roster = Roster((), [], [], [])

    def author(self, wanted: str) -> int:
        """Return the index of the one author with this id or name, or raise an error with suggestions."""
        found = self.matches(wanted)
        if len(found) == 1:
            return found[0]
        if found:
            lines = [f"  {self.profile(author).line()}" for author in found[:_CANDIDATES_SHOWN]]
            heading = f"{len(found)} people are called {wanted!r}. Give the id of the one you mean:"
            raise AmbiguousError("\n".join([heading, *lines]))
        near = self.search(wanted, 5) or _nearest(name_key(wanted), self.corpus.name_keys)
        names = "; ".join(dict.fromkeys(self.corpus.author_names[author] for author in near))
        cure = f"The nearest names: {names}." if names else "Check the spelling, or load their papers."
        raise NotFoundError(f"No author is called {wanted!r}. {cure}")

    def nameable(self, wanted: str) -> int:
        """Return an author as ``author`` does, but refuse one who does not wish to be named."""
        if (author := self.author(wanted)) in self.corpus.stated.unnamed:
            raise InterfieldError("That person does not wish to be named in answers. Choose someone else.")
        return author

    def with_id(self, id: str) -> list[int]:
        """The one author, if any, who has this id or once had it."""
        aliases = self.corpus.alias_authors[places_of([id], self.corpus.alias_ids)]
        return places_of([id], self.corpus.author_ids) or aliases.tolist()

    def matches(self, wanted: str) -> list[int]:
        """The person with this id, else all with this name, the most published first."""
        corpus = self.corpus
        if found := self.with_id(wanted.strip()):
            return found
        if not folded_words(wanted):
            return []
        key, spoken = name_key(wanted), _given_name_first(wanted)
        shown = [(author, corpus.author_names[author]) for author in self._named(key)]
        used = self._also_named.get(key, [])
        # "Wei Li" and "Li Wei" share a key. Someone whose name is in the order typed is meant first.
        in_order = ([one for one in named if _given_name_first(one[1]) == spoken] for named in (shown, used))
        return self._by_paper_count(
            [author for author, _ in next(filter(None, (*in_order, shown, used)), [])]
        )

    def candidates(self, wanted: str) -> tuple[list[int], bool]:
        """Return the authors whom a name or id may mean, and whether the match is exact."""
        corpus, spoken = self.corpus, _given_name_first(wanted)
        found = self.matches(wanted)
        named = [(author, corpus.author_names[author]) for author in self._named(name_key(wanted))]
        named += self._also_named.get(name_key(wanted), [])
        names = [_given_name_first(name) for author, name in named if author in found]
        if found and (not names or spoken in names):
            return found, True
        near = self.search(wanted, _MOST_CANDIDATES) if spoken else []
        near += [] if near[len(found) :] else _nearest(name_key(wanted), corpus.name_keys)
        return list(dict.fromkeys(near)), False

    def lookalikes(self, name: str) -> list[int]:
        """People whose name fits this one or may be another spelling of it, the most published first."""
        wanted, (_, owners) = name_of(Person(name)), self._keys
        lists = sorted((self._keys_near(word) for word in wanted.whole_words), key=len)
        rarest = next(filter(None, lists), [])
        sharing = {key for found in lists if len(found) <= _MOST_CANDIDATES for key in found}.union(rarest)
        named = ((owners[key], name_of(Person(self._name_at(key)))) for key in sorted(sharing))
        alike = {author for author, one in named if wanted.fits(one) or wanted.resembles(one)}
        return self._by_paper_count(sorted(alike))

    def roster(self, names: Iterable[str]) -> Roster:
        """Look up a list of names and ids. The result is cached, since a batch repeats the same list."""
        entries, roster = tuple(names), self._last_roster
        if entries != roster.entries:
            found = {entry: self.matches(entry) for entry in map(str.strip, entries) if entry}
            self._last_roster = roster = Roster(
                entries,
                people=[people[0] for people in found.values() if len(people) == 1],
                unknown=[entry for entry, people in found.items() if not people],
                ambiguous=[entry for entry, people in found.items() if len(people) > 1],
            )
        return roster

    def search(self, typed: str, count: int) -> list[int]:
        """Return the people whose names have a part beginning with each typed word, most papers first.

        A typed word that is in nobody's name is also tried as a misspelling.
        """
        words = sorted(set(folded_words(typed)), key=len, reverse=True)
        if not words:
            return self._by_paper_count(list(range(len(self.corpus.author_ids))))[:count]
        text, starts = self._listing
        hits = [hit.start() for hit in re.finditer(f" {re.escape(words[0])}", text)]
        keys, owners = self._keys
        candidates = np.unique(np.searchsorted(starts, hits, side="right") - 1).tolist()
        unknown = (word for word in words if not re.search(f" {re.escape(word)}( |$)", text))
        near = defaultdict(set, {word: set(self._keys_near(word)) for word in unknown})
        found = [
            owners[at]
            for at in sorted({*candidates, *near[words[0]]})
            if all(f" {word}" in f" {keys[at]}" or at in near[word] for word in words[1:])
        ]
        return list(dict.fromkeys(self.matches(typed) + self._by_paper_count(found)))[:count]

    def domain(self, wanted: str) -> int:
        return domain_among(self.corpus.domain_names, wanted)

    def domains(self) -> list[Domain]:
        corpus = self.corpus
        counts = (
            matrix.count_nonzero(axis=0).tolist()
            for matrix in (corpus.domains, corpus.memberships, corpus.homes)
        )
        return list(map(Domain, corpus.domain_names, *counts))

    def profile(self, author: int) -> Profile:
        corpus = self.corpus
        papers = row(corpus.works, author)
        latest = papers[np.argsort(-corpus.years[papers], kind="stable")[:1]].tolist()
        return Profile(
            id=corpus.author_ids[author],
            name=corpus.author_names[author],
            homes=[corpus.domain_names[domain] for domain in row(corpus.homes, author)],
            papers=len(papers),
            last_year=int(corpus.years[latest].sum()) or None,
            latest_paper="".join(corpus.titles[paper] for paper in latest),
            works_at=corpus.posts.names_of(row(corpus.posts.current, author)) if latest else [],
            email=corpus.emails[author],
            email_year=int(corpus.email_years[author]) or None,
            orcid=corpus.orcids[author],
            country=str(corpus.posts.author_countries[author]) if latest else "",
            stated_interests=[corpus.titles[at] for at in corpus.interests_of(author)],
            **corpus.staff.particulars(author),
        )

    def _by_paper_count(self, authors: list[int]) -> list[int]:
        """Sort authors by their number of papers, the most first."""
        starts, places = self.corpus.works.indptr, np.array(authors, np.intp)
        ordered: list[int] = places[np.argsort(starts[places] - starts[places + 1], kind="stable")].tolist()
        return ordered

    def _keys_near(self, word: str) -> list[int]:
        """Return the indices in ``_keys`` of the names that have this word, allowing for typing errors."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        typos = (len(word) >= 4) + (len(word) >= 8)
        near = process.extract(
            word, self._by_word.keys(), scorer=OSA.distance, score_cutoff=typos, limit=None
        )
        return [key for one, _, _ in near for key in self._by_word[one]]

    def _name_at(self, key: int) -> str:
        shown = self.corpus.author_names
        return shown[key] if key < len(shown) else self.corpus.other_names[key - len(shown)]

    def _named(self, key: str) -> list[int]:
        """Return the authors whose main name has this key."""
        order, key_of = self._by_name, self.corpus.name_keys.__getitem__
        found: list[int] = order[
            bisect_left(order, key, key=key_of) : bisect_right(order, key, key=key_of)
        ].tolist()
        return found

    @indexed
    def _by_name(self) -> Indices:
        """The authors, sorted by name key."""
        keys = list(self.corpus.name_keys)
        return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int32)

    @cached_property
    def _also_named(self) -> dict[str, list[tuple[int, str]]]:
        """For each name key, the authors who have it as a further name, with that name."""
        named: dict[str, list[tuple[int, str]]] = {}
        for author, name in zip(
            self.corpus.other_name_authors.tolist(), self.corpus.other_names, strict=True
        ):
            named.setdefault(name_key(name), []).append((author, name))
        return named

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        """For each word, the indices in ``_keys`` of the names that have it."""
        names_with: dict[str, list[int]] = {}
        for place, key in enumerate(self._keys[0]):
            for word in key.split():
                names_with.setdefault(word, []).append(place)
        return names_with

    @cached_property
    def _keys(self) -> tuple[list[str], list[int]]:
        """The keys of all authors' main and further names, and the author of each."""
        corpus = self.corpus
        owners = [*range(len(corpus.author_ids)), *corpus.other_name_authors.tolist()]
        return [*corpus.name_keys, *map(name_key, corpus.other_names)], owners

    @cached_property
    def _listing(self) -> tuple[str, Indices]:
        """All name keys joined into one string, and where each begins. A string is searched faster."""
        keys, _ = self._keys
        return " " + " ".join(keys), np.cumsum([0, *(len(key) + 1 for key in keys)])


def domain_among(names: list[str], wanted: str) -> int:
    """Return the index of a domain among sorted names, ignoring case and punctuation."""
    if (exact := place_of(wanted, names)) is not None:
        return exact
    for domain, name in enumerate(names):
        if folded_words(name) == folded_words(wanted):
            return domain
    if not names:
        raise NotFoundError(f"No domain is called {wanted!r}: the papers have none.", Cure.NAME_DOMAINS)
    near = _nearest(fold(wanted), [fold(name) for name in names], least=0, count=8)
    cure = f"The nearest names: {'; '.join(names[domain] for domain in near)}."
    raise NotFoundError(f"No domain is called {wanted!r}. {cure}")


def _given_name_first(name: str) -> list[str]:
    """Return a name's words with the given name first, so that ``Li, Wei`` equals ``Wei Li``."""
    last, _, first = name.partition(",")
    return folded_words(f"{first} {last}")


def _nearest(wanted: str, keys: Sequence[str], least: int = 60, count: int = 5) -> list[int]:
    from rapidfuzz import fuzz, process

    found = process.extract(wanted, list(keys), scorer=fuzz.ratio, limit=count, score_cutoff=least)
    return [place for _, _, place in found]
