"""Where people work: their institutions by their papers, and their departments by the roster."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from interfield.errors import NotFoundError
from interfield.models.arrays import Indices, incidence, place_of
from interfield.schema.records import Author, Institution, Paper
from interfield.text.folding import institution_words


@dataclass(frozen=True)
class Staff:
    """The authors who are on the roster, in order, and what it says of each."""

    authors: Indices
    departments: list[str]
    ranks: list[str]
    emails: list[str]

    @classmethod
    def of(cls, everyone: Sequence[Author]) -> Self:
        listed = [author for author in everyone if author.on_roster]
        places = np.flatnonzero([author.on_roster for author in everyone])
        return cls(
            places, [a.department for a in listed], [a.rank for a in listed], [a.email for a in listed]
        )

    def particulars(self, author: int) -> dict[str, str]:
        at = int(np.searchsorted(self.authors, author))
        listed = at < len(self.authors) and self.authors[at] == author
        columns = {"department": self.departments, "rank": self.ranks, "email": self.emails}
        return {name: column[at] if listed else "" for name, column in columns.items()}


@dataclass(frozen=True)
class Posts:
    ids: list[str]
    names: list[str]
    current: csr_array
    """Authors by institutions: those on their papers of the latest year in which any names one."""

    @classmethod
    def of(cls, papers: Sequence[Paper], author_at: dict[str, int]) -> Self:
        by_year: dict[int, dict[int, set[Institution]]] = defaultdict(lambda: defaultdict(set))
        for paper in papers:
            for person in paper.authors:
                if person.institutions:
                    by_year[author_at[person.id]][paper.year or 0].update(person.institutions)
        names = {place.id: place.name for years in by_year.values() for at in years.values() for place in at}
        column = {id: place for place, id in enumerate(sorted(names))}
        now = {author: [column[at.id] for at in years[max(years)]] for author, years in by_year.items()}
        current = incidence((now.get(author, ()) for author in range(len(author_at))), len(column))
        return cls(list(column), [names[id] for id in column], current)

    def named(self, wanted: str) -> list[int]:
        """The institution with this id, else those with this very name, else those with all its words."""
        if not self.ids:
            raise NotFoundError(
                "The papers name no institutions. Load an export that has them, such as OpenAlex's."
            )
        for id in (wanted, f"openalex:{wanted}"):
            if (place := place_of(id, self.ids)) is not None:
                return [place]
        words, keys = set(institution_words(wanted)), [set(institution_words(name)) for name in self.names]
        found = [place for place, key in enumerate(keys) if words and words <= key]
        if found:
            return [place for place in found if keys[place] == words] or found
        from rapidfuzz import fuzz, process, utils

        near = process.extract(wanted, self.names, scorer=fuzz.WRatio, processor=utils.default_process)
        names = "; ".join(name for name, _, _ in near)
        raise NotFoundError(f"No institution is called {wanted!r}. The nearest names: {names}.")
