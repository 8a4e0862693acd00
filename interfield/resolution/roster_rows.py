"""The rows of a roster: which of them are one person, and what the user has decided about each.

Decisions are kept by the row's id, a digest of its cells, so two rows with one name are decided apart.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import combinations

from interfield.errors import AmbiguousError, Cure, NotFoundError
from interfield.schema.records import Corrections, Member
from interfield.text.folding import name_key, short_digest, title_key


def row_id(row: Member) -> str:
    cells = name_key(row.name), row.id, row.orcid, row.email, title_key(row.department), title_key(row.rank)
    return f"row:{short_digest(*cells, length=10)}"


def are_one_person(row: Member, other: Member) -> bool | None:
    """Whether two rows of a like name are one person's. None if no ORCID, e-mail or id is in both."""
    if row.orcid and other.orcid:
        return row.orcid == other.orcid
    agreeing = [a == b for a, b in ((row.email, other.email), (row.id, other.id)) if a and b]
    return any(agreeing) if agreeing else None


def rows_called(roster: Iterable[Member], wanted: str) -> list[Member]:
    """Return the row with this id, or the rows with this name unless they are different people's."""
    key = name_key(wanted)
    found = [row for row in roster if wanted.strip() == row_id(row) or (key and key == name_key(row.name))]
    if not found:
        raise NotFoundError(f"No row of the roster has the name or the id {wanted!r}.", Cure.LIST_ROSTER)
    if any(are_one_person(*pair) is False for pair in combinations(found, 2)):
        lines = [
            f"  {row_id(row)}: {', '.join(filter(None, [row.department, row.email, row.id]))}"
            for row in found
        ]
        heading = f"{len(found)} rows have the name {wanted!r}. Give the id of the one you mean:"
        raise AmbiguousError("\n".join([heading, *lines]))
    return found


def accepted_for(said: Corrections, row: Member) -> str:
    """Return the id of the person whom the user has said a row means, if any."""
    return said.roster_matches.get(row_id(row)) or said.roster_matches.get(name_key(row.name), "")


def with_accepted(said: Corrections, rows: Iterable[Member], person: str) -> Corrections:
    return replace(said, roster_matches=said.roster_matches | dict.fromkeys(map(row_id, rows), person))


def with_rejected(said: Corrections, row: Member, ids: Collection[str]) -> Corrections:
    """Record that a row does not mean the person who has these ids, even if that match was accepted."""
    key = row_id(row)
    matches = _by_row(said, [one for one in said.roster if name_key(one.name) == name_key(row.name)])
    rejected = sorted({*said.roster_rejections.get(key, []), *ids})
    return replace(
        said,
        roster_matches={one: id for one, id in matches.items() if one != key or id not in ids},
        roster_rejections=said.roster_rejections | {key: rejected},
    )


def with_rows(said: Corrections, roster: list[Member]) -> Corrections:
    """Replace the roster. A row whose cells have changed, as after a promotion, keeps its decisions.

    A wish not to be named outlives a sheet that has no column for it.
    """
    matches, rejections = _by_row(said, said.roster), dict(said.roster_rejections)
    before, after = by_name(said.roster), by_name(roster)
    wishes = {}
    for name, rows in after.items():
        for row in rows:
            if earlier := _predecessor(row, before.get(name, []), is_alone=len(rows) == 1):
                old, new = row_id(earlier), row_id(row)
                matches |= {new: matches[old]} if old in matches else {}
                rejections |= {new: rejections[old]} if old in rejections else {}
                wishes[row] = earlier.named
    roster = [replace(row, named=wishes.get(row)) if row.named is None else row for row in roster]
    return replace(said, roster=roster, roster_matches=matches, roster_rejections=rejections)


def _by_row(said: Corrections, rows: list[Member]) -> dict[str, str]:
    """Return the accepted matches, with those that are stored by name given to each of these rows instead."""
    names = {name_key(row.name) for row in rows}
    kept = {key: id for key, id in said.roster_matches.items() if key not in names}
    return kept | {row_id(row): id for row in rows if (id := accepted_for(said, row))}


def by_name(roster: list[Member]) -> dict[str, list[Member]]:
    rows = defaultdict(list)
    for row in roster:
        rows[name_key(row.name)].append(row)
    return rows


def _predecessor(row: Member, earlier: list[Member], is_alone: bool) -> Member | None:
    """Find the same person's row among those of that name in the roster before."""
    if same := [one for one in earlier if row_id(one) == row_id(row)]:
        return same[0]
    if sure := [one for one in earlier if are_one_person(row, one)]:
        return sure[0]
    if is_alone and len(earlier) == 1 and row.name:  # An address changes more often than a namesake arrives.
        return None if are_one_person(replace(row, email=""), earlier[0]) is False else earlier[0]
    in_department = [one for one in earlier if title_key(one.department) == title_key(row.department)]
    return (
        in_department[0]
        if len(in_department) == 1 and are_one_person(row, in_department[0]) is None
        else None
    )
