"""Forgetting a person: erasing them from the graph and from the workspace's folder."""

import re
from collections.abc import Sequence
from dataclasses import replace

from interfield.errors import Cure, NotFoundError
from interfield.resolution.erasure import marks_of, without
from interfield.resolution.history import without_traces
from interfield.resolution.roster import Matching
from interfield.schema.records import Author, Bibliography, Paper, Source
from interfield.schema.reports import Totals
from interfield.text.folding import short_digest, title_key
from interfield.workspace.background.queue import Queue
from interfield.workspace.jobs import contexts, questions
from interfield.workspace.store.cache import erase_copies
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection


def forget(connection: Connection, id: str) -> Totals:
    with changing(connection) as changeset:
        bibliography, said = changeset.loaded(), changeset.corrections
        if short_digest(id) not in said.forgotten:
            author = _author(bibliography, id)
            gone, ids = {short_digest(id): marks_of(author, bibliography)}, (author.id, *author.aliases)
            alone = [p for p in bibliography.papers if [person.id for person in p.authors] == [author.id]]
            cleared = (_without_papers(alone, without(gone, source)) for source in changeset.sources())
            changeset.put([_without_fetches(author, source) for source in cleared])
            assert changeset.writer
            questions.erase(changeset.writer, [*ids, author.name, *author.names])
            contexts.erase_replies(connection.home, alone)
            changeset.corrections = replace(
                said,
                forgotten=said.forgotten | gone,
                roster=[
                    row
                    for row, found in zip(
                        said.roster, Matching(bibliography.authors, said).people(), strict=True
                    )
                    if found != author
                ],
                people={pin: theirs for pin, theirs in said.people.items() if pin != author.id},
                merged_ids={old: new for old, new in said.merged_ids.items() if new != author.id},
                author_names={of: name for of, name in said.author_names.items() if of not in ids},
                roster_matches={row: of for row, of in said.roster_matches.items() if of not in ids},
                history=without_traces(said.history, [*ids, author.name, *author.names]),
            )
    erase_copies(connection.home)
    Queue(connection.home).erase()
    contexts.erase_full_texts(connection.home, changeset.corrections.forgotten)
    return changeset.totals


def remember(connection: Connection, id: str) -> Totals:
    """Undo ``forget``, so that later loads bring the person in again."""
    with changing(connection) as changeset:
        forgotten = dict(changeset.corrections.forgotten)
        if forgotten.pop(short_digest(id), None) is None:
            raise NotFoundError(f"Nobody was forgotten under the id {id!r}. Give the id that was used then.")
        changeset.corrections = replace(changeset.corrections, forgotten=forgotten)
    return changeset.totals


def _without_papers(papers: Sequence[Paper], source: Source) -> Source:
    """Drop these papers' records that name no author, such as those that only add citing sentences."""

    def keys(paper: Paper) -> set[str]:
        return {paper.id, *paper.aliases, paper.doi, title_key(paper.title)} - {""}

    gone = {key for paper in papers for key in keys(paper)}
    return replace(source, records=[r for r in source.records if r.authors or gone.isdisjoint(keys(r))])


def _without_fetches(author: Author, source: Source) -> Source:
    """Drop the requests that select works by any of this person's ids."""
    keys = {id.partition(":")[2] for id in (author.id, *author.aliases)}
    kept = (
        one for one in source.fetches if keys.isdisjoint(re.split("[:|,]", one.selection.get("filter", "-")))
    )
    return replace(source, fetches=list(kept))


def _author(bibliography: Bibliography, id: str) -> Author:
    for author in bibliography.authors:
        if id == author.id or id in author.aliases:
            return author
    raise NotFoundError(f"No author has the id {id!r}.", Cure.FIND_AUTHORS)
