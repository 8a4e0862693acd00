"""Corrections to who is who: merging, splitting, renaming and confirming people."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from interfield import limits
from interfield.errors import Cure, InterfieldError, NotFoundError, NotReadyError
from interfield.graph.source_store import read_corrections
from interfield.loaders.tidy import clean
from interfield.schema.answers import Profile
from interfield.schema.records import Author, Authorship, Bibliography
from interfield.schema.reports import Doubt
from interfield.text.interests import interests_in
from interfield.workspace.operations.naming import new_name
from interfield.workspace.store.changeset import Changeset, changing
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot
from interfield.workspace.store.statements import read_statements


def review(now: Snapshot, roster: bool) -> list[Doubt]:
    """List the doubtful cases that the user has not settled: with ``roster``, only those of its people."""
    said, corpus = read_corrections(now.connection.database), now.corpus
    if roster and not said.roster:
        raise NotReadyError("There is no roster.", Cure.LOAD_ROSTER)
    ours = {corpus.author_ids[author] for author in corpus.staff.authors}
    open_ = (doubt for doubt in now.doubts if not all(id in said.people for id in doubt.authors))
    return [doubt for doubt in open_ if not roster or not ours.isdisjoint(doubt.authors)]


def merge_people(connection: Connection, ids: Sequence[str]) -> str:
    """Make one person of several, and return the id that they keep: the first one's."""
    if len(ids) < 2:
        raise InterfieldError("Give the ids of at least two people.")
    with changing(connection) as changeset:
        bibliography, said = changeset.papers_by(ids), changeset.corrections
        kept, *gone = people = list(dict.fromkeys(_author(bibliography, id).id for id in ids))
        theirs = [authorship for id in people for authorship in _authorships(changeset, bibliography, id)]
        changeset.corrections = replace(
            said,
            people={id: pins for id, pins in said.people.items() if id not in gone} | {kept: theirs},
            merged_ids={old: kept if new in gone else new for old, new in said.merged_ids.items()}
            | dict.fromkeys(gone, kept),
        )
        changeset.description = f"One person: {_names(bibliography, people)}"
    return kept


def split_person(connection: Connection, id: str, papers: Sequence[str]) -> str:
    """Move some of a person's papers to a new namesake, and return the namesake's id."""
    with changing(connection) as changeset:
        bibliography, said = changeset.papers_by([id]), changeset.corrections
        author = _author(bibliography, id)
        theirs = _authorships(changeset, bibliography, author.id)
        for paper in papers:
            if not any(paper in authorship.papers for authorship in theirs):
                raise NotFoundError(f"{author.name} wrote no paper with the id {paper!r}.", Cure.FIND_AUTHORS)
        moved = [authorship for authorship in theirs if set(papers) & set(authorship.papers)]
        if not 0 < len(moved) < len(theirs):
            raise InterfieldError(f"Give some of the papers of {author.name}, but not all of them.")
        ids = (f"{author.id}~{n}" for n in count(2))
        new = next(new for new in ids if not changeset.before.directory.with_id(new))
        kept = [authorship for authorship in theirs if authorship not in moved]
        changeset.corrections = replace(said, people=said.people | {author.id: kept, new: moved})
        changeset.description = (
            f"Not by {author.name}, but by a namesake: {len(moved)} of {len(theirs)} papers"
        )
    return new


def rename_person(connection: Connection, id: str, name: str) -> str:
    """Show a person under another name. Their papers are pinned to them, so no namesake gets the name."""
    with changing(connection) as changeset:
        bibliography, said = changeset.papers_by([id]), changeset.corrections
        id = _author(bibliography, id).id
        changeset.corrections = replace(
            said,
            people=said.people | {id: _authorships(changeset, bibliography, id)},
            author_names=said.author_names | {id: new_name(name)},
        )
        changeset.description = f"{_names(bibliography, [id])} is called {new_name(name)}"
    return id


def edit_statement(
    connection: Connection, person: Profile, interests: str | None, named: bool | None
) -> None:
    if len(interests or "") > limits.LONGEST_INTERESTS:
        raise InterfieldError(f"The interests are longer than {limits.LONGEST_INTERESTS:,} characters.")
    text = interests and "; ".join(map(clean, interests_in(interests)))
    with changing(connection) as changeset:
        statements = read_statements(connection.database, changeset.before.corpus, changeset.corrections)
        changeset.corrections = statements.edited(person.id, text, named)
        changeset.description = f"What {person.name} says of themselves"


def confirm_people(connection: Connection, ids: Sequence[str]) -> None:
    """Pin each person's present papers to them, so that no review lists them again."""
    if not ids:
        raise InterfieldError("Give the id of at least one person.")
    with changing(connection) as changeset:
        bibliography, said = changeset.papers_by(ids), changeset.corrections
        people = [_author(bibliography, id).id for id in ids]
        pins = {id: _authorships(changeset, bibliography, id) for id in people}
        changeset.corrections = replace(said, people=said.people | pins)
        kind = "Different people" if len(pins) > 1 else "Rightly one person"
        changeset.description = f"{kind}: {_names(bibliography, list(pins))}"


def _author(bibliography: Bibliography, id: str) -> Author:
    for author in bibliography.authors:
        if id == author.id or id in author.aliases:
            return author
    raise NotFoundError(f"No author has the id {id!r}.", Cure.FIND_AUTHORS)


def _names(bibliography: Bibliography, ids: Sequence[str]) -> str:
    return " and ".join(_author(bibliography, id).name for id in ids)


def _authorships(changeset: Changeset, bibliography: Bibliography, id: str) -> list[Authorship]:
    """Return a person's authorships on loaded papers, and those pinned to them on papers now unloaded."""
    author = _author(bibliography, id)
    renamed = author.names and author.name in changeset.corrections.author_names.values()
    loaded = {known for paper in bibliography.papers for known in (paper.id, *paper.aliases)}
    return [
        *(
            Authorship((paper.id, *paper.aliases), author.names[0] if renamed else author.name, position)
            for paper in bibliography.papers
            for position, person in enumerate(paper.authors)
            if person.id == id
        ),
        *(old for old in changeset.corrections.people.get(id, []) if loaded.isdisjoint(old.papers)),
    ]
