"""Whom each row of a roster means: by ORCID, else id, else e-mail, else name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from interfield.schema.records import Author, Member, Person, namespace
from interfield.text.names import name_of

_CANDIDATES_SHOWN = 4


def with_roster(authors: list[Author], roster: Sequence[Member]) -> list[Author]:
    """Add the roster's details to the authors on it. Someone with two rows is in both departments."""
    rows: dict[str, list[Member]] = defaultdict(list)
    for row, found in zip(roster, match(authors, roster), strict=True):
        if isinstance(found, Author):
            rows[found.id].append(row)
    return [_listed(author, rows[author.id]) if author.id in rows else author for author in authors]


def match(authors: Sequence[Author], roster: Sequence[Member]) -> list[Author | str]:
    """Return for each row of the roster its author, or a message on why there is none."""
    if not roster:
        return []
    keyed: dict[str, list[Author]] = defaultdict(list)
    blocks: dict[str, list[Author]] = defaultdict(list)
    for author in authors:
        ids = [author.id, *author.aliases]
        # A sheet gives a source's id without Interfield's prefix.
        bare = [id.partition(":")[2] for id in ids if namespace(id)]
        for key in {*ids, *bare, author.orcid, author.email} - {""}:
            keyed[key].append(author)
        blocks[name_of(Person(author.name)).block].append(author)
    return [_person(row, keyed, blocks) for row in roster]


def _person(row: Member, keyed: dict[str, list[Author]], blocks: dict[str, list[Author]]) -> Author | str:
    name = name_of(Person(row.name))
    for key in (row.orcid, row.id, row.email):
        found = keyed.get(key, [])
        # A staff number may happen to be some stranger's id in a database.
        if key == row.id and row.name:
            found = [author for author in found if name_of(Person(author.name)).family[-1] in name.slug]
        if len(found) == 1:
            return found[0]
        if found:
            return _several(found, key)
    if not row.name:
        return "No loaded paper has this id. Add their name, or load their papers."
    fitting = [author for author in blocks.get(name.block, []) if name.fits(name_of(Person(author.name)))]
    possible = [author for author in fitting if not (author.orcid and row.orcid)]
    exact = [author for author in possible if name_of(Person(author.name)).slug == name.slug]
    if len(found := exact or possible) > 1:
        return _several(found, "the name")
    if found:
        return found[0]
    if fitting:
        return f"{fitting[0].name} ({fitting[0].id}) has another ORCID. Check the row's."
    return "No loaded paper has this name. Check its spelling, or add an ORCID and fetch their papers."


def _several(found: list[Author], what: str) -> str:
    ids = ", ".join(author.id for author in found[:_CANDIDATES_SHOWN])
    ids += ", …" * (len(found) > _CANDIDATES_SHOWN)
    return f"{len(found)} people fit {what}: {ids}. Put the right id in the sheet, or merge them."


def _listed(author: Author, rows: list[Member]) -> Author:
    return replace(
        author,
        on_roster=True,
        department="; ".join(sorted({row.department for row in rows} - {""})),
        rank=next((row.rank for row in rows if row.rank), ""),
        email=next((row.email for row in rows if row.email), author.email),
        email_year=None if any(row.email for row in rows) else author.email_year,
    )
