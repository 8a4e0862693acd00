"""Whom each row of a roster means: as the user has said, else by ORCID, id, e-mail or any of their names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from interfield.schema.records import Author, Corrections, Member, Person, namespace
from interfield.text.folding import name_key
from interfield.text.names import Name, name_of

_CANDIDATES_SHOWN = 4
_MOST_COMPARED = 2_000


def with_roster(authors: list[Author], said: Corrections) -> list[Author]:
    """Add the roster's details to the authors on it. Someone with two rows is in both departments."""
    rows: dict[str, list[Member]] = defaultdict(list)
    for row, found in zip(said.roster, Matching(authors, said).people(), strict=True):
        if isinstance(found, Author):
            rows[found.id].append(row)
    return [_listed(author, rows[author.id]) if author.id in rows else author for author in authors]


class Matching:
    def __init__(self, authors: Sequence[Author], said: Corrections) -> None:
        self._authors, self._roster, self._accepted = authors, said.roster, said.roster_matches

    def people(self) -> list[Author | str]:
        """Return each row's author, or why there is none. An e-mail that rows share is an office's."""
        sharing = Counter(email for email, _ in {(row.email, row.name) for row in self._roster})
        return [
            self._person(replace(row, email="") if sharing[row.email] > 1 else row) for row in self._roster
        ]

    def near(self, row: Member) -> list[Author]:
        """Return the people whom an unmatched row may mean, the likeliest first."""
        from rapidfuzz import fuzz

        name, key = name_of(Person(row.name)), name_key(row.name)
        lists = (self._by_word.get(word, []) for word in (*name.given, *name.family))
        sharing = {author.id: author for found in lists if len(found) <= _MOST_COMPARED for author in found}
        alike = [author for author in sharing.values() if any(map(name.resembles, names_of(author)))]
        found = {author.id: author for author in [*alike, *self._fitting(name)]}.values()
        ranked = sorted(found, key=lambda author: (-fuzz.ratio(key, name_key(author.name)), author.id))
        return ranked[:_CANDIDATES_SHOWN]

    def _person(self, row: Member) -> Author | str:
        name = name_of(Person(row.name))
        for key in (self._accepted.get(name_key(row.name), ""), row.orcid, row.id, row.email):
            found = self._keyed.get(key, [])
            # A staff number may happen to be some stranger's id in a database.
            if key == row.id and row.name:
                found = [one for one in found if any(own.family[-1] in name.slug for own in names_of(one))]
            if len(found) == 1:
                return found[0]
            if found:
                return _several(found, key)
        if not row.name:
            return "No loaded paper has this id. Add their name, or load their papers."
        fitting = self._fitting(name)
        possible = [author for author in fitting if not (author.orcid and row.orcid)]
        shown = [author for author in possible if names_of(author)[0].slug == name.slug]
        used = [author for author in possible if name.slug in (own.slug for own in names_of(author))]
        if len(found := shown or used or possible) > 1:
            return _several(found, "the name")
        if found:
            return found[0]
        if fitting:
            return f"{fitting[0].name} ({fitting[0].id}) has another ORCID. Check the row's."
        return "No loaded paper has this name. Check its spelling, or add an ORCID and fetch their papers."

    def _fitting(self, name: Name) -> list[Author]:
        """That Ana Ruiz has also signed as A. Ruiz does not make her Alba Ruiz."""

        def fits(author: Author) -> bool:
            names = names_of(author)
            return any(map(name.fits, [own for own in names if not own.initials_only] or names))

        return list(filter(fits, self._by_block.get(name.block, [])))

    @cached_property
    def _keyed(self) -> dict[str, list[Author]]:
        keyed = defaultdict(list)
        for author in self._authors:
            ids = [author.id, *author.aliases]
            # A sheet gives a source's id without Interfield's prefix.
            bare = [id.partition(":")[2] for id in ids if namespace(id)]
            for key in {*ids, *bare, author.orcid, author.email} - {""}:
                keyed[key].append(author)
        return keyed

    @cached_property
    def _by_block(self) -> dict[str, list[Author]]:
        blocks = defaultdict(list)
        for author in self._authors:
            for block in {name.block for name in names_of(author)}:
                blocks[block].append(author)
        return blocks

    @cached_property
    def _by_word(self) -> dict[str, list[Author]]:
        words = defaultdict(list)
        for author in self._authors:
            for word in {word for name in names_of(author) for word in name.whole_words}:
                words[word].append(author)
        return words


def names_of(author: Author) -> list[Name]:
    return [name_of(Person(name)) for name in (author.name, *author.names)]


def _several(found: list[Author], what: str) -> str:
    ids = ", ".join(author.id for author in found[:_CANDIDATES_SHOWN])
    ids += ", …" * (len(found) > _CANDIDATES_SHOWN)
    return f"{len(found)} people fit {what}: {ids}. Accept one, or merge them."


def _listed(author: Author, rows: list[Member]) -> Author:
    return replace(
        author,
        on_roster=True,
        department="; ".join(sorted({row.department for row in rows} - {""})),
        rank=next((row.rank for row in rows if row.rank), ""),
        email=next((row.email for row in rows if row.email), author.email),
        email_year=None if any(row.email for row in rows) else author.email_year,
    )
