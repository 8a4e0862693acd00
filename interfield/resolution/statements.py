"""What each person says of themselves: the roster's cells, with the edits that were made on their page.

A row that matches no author is a person too, under an id that is made from the row.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from interfield.resolution.roster import RosterMatch
from interfield.resolution.roster_rows import are_one_person, by_name, row_id
from interfield.schema.records import WITHOUT_PAPERS, Corrections, Member, Statement, StatementEdit
from interfield.text.folding import short_digest
from interfield.text.interests import interests_in

Present = Callable[[str], str | None]
"""Gives the present id of the author who has or once had an id."""


def ids_without_papers(roster: list[Member]) -> dict[Member, str]:
    """Return the id under which each row's person goes while no author matches it.

    It comes from the name alone where that is enough, so that it outlives a promotion or a new address.
    """
    found: dict[Member, str] = {}
    for name, rows in by_name(roster).items():
        is_one = name and all(are_one_person(*pair) is not False for pair in combinations(rows, 2))
        found |= {
            row: WITHOUT_PAPERS + short_digest(name if is_one else row_id(row), length=10) for row in rows
        }
    return found


def digest_of(said: Corrections) -> str:
    """Digest all that the statements depend on apart from the papers. It is blank if nobody says anything."""
    if not (said.statements or any(row.interests or row.named is False for row in said.roster)):
        return ""
    return short_digest(repr((said.roster, said.roster_matches, said.roster_rejections, said.statements)))


class Statements:
    """``matches`` has one for each row of the roster."""

    def __init__(self, said: Corrections, matches: Sequence[RosterMatch], present: Present) -> None:
        self._said, self._rows = said, defaultdict[str, list[Member]](list)
        made, matched = ids_without_papers(said.roster), dict[str, str]()
        self._doubtful = defaultdict[str, list[str]](list)
        for row, match in zip(said.roster, matches, strict=True):
            self._rows[match.author.id if match.author else made[row]].append(row)
            self._doubtful[made[row]] += [one.id for one in (match.doubtful, *match.several) if one]
            matched |= {made[row]: match.author.id} if match.author else {}
        self._without_papers = self._rows.keys() & made.values()
        self._edits = defaultdict[str, list[str]](list)
        """The keys of each person's edits: a former id of theirs may have one too."""
        for key in said.statements:
            if owner := key if key in self._rows else matched.get(key) or present(key):
                self._edits[owner].append(key)

    def everyone(self) -> list[Statement]:
        """List those who say anything. A row's wish not to be named holds for all whom it may mean."""
        found = {id: self.of(id) for id in sorted({*self._rows, *self._edits})}
        for id in [other for one in found.values() if not one.named for other in self._doubtful[one.id]]:
            found[id] = replace(found.get(id) or Statement(id), named=False)
        return [one for one in found.values() if one.interests or not one.named]

    def of(self, id: str) -> Statement:
        """Edited interests hold until the roster has new ones. An edited wish holds whatever it says."""
        interests, named = self._by_roster(id)
        edits = [self._said.statements[key] for key in self._edits.get(id, [])]
        edited = [
            one.interests for one in edits if one.interests is not None and interests in ("", one.instead_of)
        ]
        wishes = [one.named for one in edits if one.named is not None]
        return Statement(
            id,
            interests_in("; ".join(edited) if edited else interests),
            all(wishes) if wishes else named,
            self._row_of(id) if id in self._without_papers else None,
        )

    def edited(self, id: str, interests: str | None, named: bool | None) -> Corrections:
        """Return the corrections with an edit. It keeps only what differs from the roster."""
        now, (listed, is_named) = self.of(id), self._by_roster(id)
        text = "; ".join(now.interests if interests is None else interests_in(interests))
        named = now.named if named is None else named
        edit = StatementEdit(
            None if text == listed else text, listed * (text != listed), None if named and is_named else named
        )
        others = {
            key: one for key, one in self._said.statements.items() if key not in self._edits.get(id, [])
        }
        return replace(self._said, statements=others | ({} if edit == StatementEdit() else {id: edit}))

    def _by_roster(self, id: str) -> tuple[str, bool]:
        rows = self._rows.get(id, [])
        interests = interests_in("; ".join(row.interests for row in rows))
        return "; ".join(interests), all(row.named is not False for row in rows)

    def _row_of(self, id: str) -> Member:
        """Someone with two rows is in both departments."""
        first = (rows := self._rows[id])[0]
        department = "; ".join(sorted({row.department for row in rows} - {""}))
        return replace(
            first, name=first.name or first.id or first.orcid or first.email, department=department
        )
