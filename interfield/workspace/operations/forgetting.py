"""Forgetting a person: erasing them from the graph and from the workspace's folder, and nobody else."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, takewhile
from pathlib import Path

from interfield.errors import Cure, NotFoundError
from interfield.resolution import history
from interfield.resolution.erasure import Eraser, marks_of, namesakes_of
from interfield.resolution.records import TELLING_TITLE, own_id
from interfield.resolution.roster import Matching, names_of
from interfield.resolution.roster_rows import row_id
from interfield.resolution.statements import ids_without_papers
from interfield.schema.details import Work
from interfield.schema.erasure import Erasure
from interfield.schema.records import (
    WITHOUT_PAPERS,
    Author,
    Authorship,
    Bibliography,
    Corrections,
    Fetch,
    Member,
    Paper,
    Person,
    Source,
)
from interfield.schema.reports import Totals
from interfield.text.folding import short_digest, title_key
from interfield.text.names import name_of
from interfield.workspace.jobs.queue import Queue
from interfield.workspace.operations import calls, contexts, questions
from interfield.workspace.store.cache import erase_copies
from interfield.workspace.store.changeset import Changeset, changing
from interfield.workspace.store.connection import Connection, local_server

log = logging.getLogger("interfield")


def preview(connection: Connection, id: str) -> Erasure | None:
    """Say what ``forget`` would do, and change nothing. None if the person is forgotten already."""
    changeset = Changeset(connection)
    if not (traces := _find(changeset, id)):
        return None
    author, papers = traces.author, sorted(traces.papers, key=lambda paper: -(paper.year or 0))
    bylines = [person for paper in papers for person in paper.authors if person.id == author.id]
    return Erasure(
        id=author.id,
        name=author.name,
        other_names=list(author.names),
        orcid=author.orcid,
        email=author.email,
        institutions=list(dict.fromkeys(at.name for person in bylines for at in person.institutions)),
        removed_papers=[Work(p.id, p.title, p.year) for p in papers if len(p.authors) == 1],
        shared_papers=[Work(p.id, p.title, p.year) for p in papers if len(p.authors) > 1],
        roster_rows=len(traces.rows),
        questions=sum(
            not questions.without_person(saved.query, traces.in_questions)
            for saved in questions.listed(connection)
        ),
        namesakes=[other.id for other in traces.namesakes],
        copies=list(map(str, _copies(connection.home))),
    )


def forget(connection: Connection, id: str) -> Totals:
    """Erase a person. Run again with the same id, it finishes what an interrupted run left in the folder."""
    with changing(connection) as changeset:
        if traces := _find(changeset, id):
            traces.erase(id)
            assert changeset.writer
            questions.erase(changeset.writer, traces.in_questions)
            calls.erase(changeset.writer, traces.ids)
            contexts.erase_replies(connection.home, traces.own_papers)
    erase_copies(connection.home)
    Queue(connection.home).erase()
    contexts.erase_full_texts(connection.home, changeset.corrections.forgotten)
    for copy in _copies(connection.home):
        log.warning("%s is from before, and may still hold them. Delete it if you do not need it.", copy)
    return changeset.totals


def undo(connection: Connection, id: str) -> Totals:
    """Undo ``forget``, so that later loads bring the person in again."""
    with changing(connection) as changeset:
        said = changeset.corrections
        if not (keys := list(takewhile(said.forgotten.__contains__, _keys(id)))):
            raise NotFoundError(f"Nobody was forgotten under the id {id!r}. Give the id that was used then.")
        forgotten = {key: marks for key, marks in said.forgotten.items() if key != keys[-1]}
        changeset.corrections = replace(said, forgotten=forgotten)
    return changeset.totals


def _keys(id: str) -> Iterator[str]:
    """Yield the keys of ``Corrections.forgotten`` for an id. Two files may use one id for two people."""
    yield short_digest(id)
    yield from (short_digest(id, number) for number in count(2))


def _find(changeset: Changeset, id: str) -> "_Traces | None":
    """Find what is stored of the person with this id, or None if they are forgotten already.

    The id of a forgotten person may since have become an alias of a namesake, who is left alone.
    """
    was_forgotten = short_digest(id) in changeset.corrections.forgotten
    bibliography = changeset.loaded()
    for author in bibliography.authors:
        if id == author.id or (id in author.aliases and not was_forgotten):
            return _Traces(changeset, bibliography, author)
    for row, made in ids_without_papers(changeset.corrections.roster).items():
        if id == made:
            return _Traces(
                changeset, bibliography, Author(id, row.name or row.id, orcid=row.orcid, email=row.email)
            )
    if was_forgotten:
        return None
    raise NotFoundError(f"No author has the id {id!r}.", Cure.FIND_AUTHORS)


def _copies(home: Path) -> list[Path]:
    return [*Queue(home).backups(), *local_server(home).home.earlier_data()]


class _Traces:
    """All that the stored files and corrections hold of one person."""

    def __init__(self, changeset: Changeset, bibliography: Bibliography, author: Author) -> None:
        self._changeset, self._bibliography, self.author = changeset, bibliography, author
        self.rows = self._rows_in(roster := changeset.corrections.roster)
        self.ids = {author.id, *author.aliases, *map(ids_without_papers(roster).__getitem__, self.rows)}
        self.papers = [p for p in bibliography.papers if any(one.id == author.id for one in p.authors)]
        self.own_papers = [paper for paper in self.papers if len(paper.authors) == 1]
        self.namesakes = namesakes_of(author, bibliography.authors)
        self.in_questions = self.ids | (set() if self.namesakes else {author.name, *author.names})
        """What identifies them in a saved question: their ids, and their names if nobody shares them."""
        self._paper_by_id = {id: paper for paper in self.papers for id in (paper.id, *paper.aliases)}
        self._new_paper_ids: dict[str, str] = {}

    def erase(self, id: str) -> None:
        """Remove them from files, corrections and history. Keep only digests, to recognise them later."""
        changeset, said = self._changeset, self._changeset.corrections
        changed = [kept for source in changeset.sources() if (kept := self._from_source(source))]
        changeset.put(changed)
        key = next(key for key in _keys(id) if key not in said.forgotten)
        chosen = (step.before.get("author_names", {}).get(id) for step in said.history for id in self.ids)
        names = {self.author.name, *self.author.names, *filter(None, chosen)}
        cleared = history.rewritten(said, self._from_corrections, names)
        changeset.corrections = replace(cleared, forgotten=said.forgotten | {key: self._marks})

    @cached_property
    def _marks(self) -> list[str]:
        return marks_of(self.author, self._bibliography, self.rows)

    def _rows_in(self, roster: list[Member]) -> list[Member]:
        if self.author.id.startswith(WITHOUT_PAPERS):
            return [row for row, id in ids_without_papers(roster).items() if id == self.author.id]
        said = replace(self._changeset.corrections, roster=roster)
        bylines = [paper.authors for paper in self._bibliography.papers]
        return Matching(self._bibliography.authors, said, lambda _: bylines).rows_of(self.author)

    @cached_property
    def _row_ids(self) -> set[str]:
        """The ids of their rows in this roster and the earlier ones, under which decisions are kept."""
        steps = self._changeset.corrections.history
        earlier = (step.before.get("roster", {}).get("") or [] for step in steps)
        rosters = [[Member(**row) for row in rows] for rows in earlier if rows]
        return {row_id(row) for rows in (self.rows, *map(self._rows_in, rosters)) for row in rows}

    def _from_source(self, source: Source) -> Source | None:
        """Return the source without them, or None if it holds nothing of them."""
        erase, records = Eraser({"": self._marks}, source.records), []
        # A record that only adds citing sentences to a paper names no author.
        gone = {key for paper in self.own_papers for key in _paper_keys(paper)}
        for record in source.records:
            if (kept := erase(record)) and (kept.authors or gone.isdisjoint(_paper_keys(kept))):
                records.append(kept)
                if kept.authors != record.authors:
                    self._new_paper_ids[own_id(record)] = own_id(kept)
        fetches = list(filter(None, map(self._from_fetch, source.fetches)))
        if (records, fetches) == (source.records, source.fetches):
            return None
        return replace(source, records=records, fetches=fetches)

    def _from_fetch(self, fetch: Fetch) -> Fetch | None:
        """Take their ids out of a request to OpenAlex. It is dropped if it asked for nobody else."""
        bare_ids, conditions = {id.partition(":")[2] for id in self.ids} - {""}, []
        for condition in filter(None, fetch.selection.get("filter", "").split(",")):
            name, _, values = condition.partition(":")
            if not (others := [value for value in values.split("|") if value not in bare_ids]):
                return None
            conditions.append(f"{name}:{'|'.join(others)}")
        selection = fetch.selection | ({"filter": ",".join(conditions)} if conditions else {})
        return replace(fetch, selection=selection)

    def _from_corrections(self, said: Corrections) -> Corrections:
        """Return the corrections without this person.

        A paper id that was made from its authors' names changes when one is removed, so it is updated too.
        """
        new_id, theirs = self._new_paper_ids.get, self._rows_in(said.roster) if said.roster else []
        return replace(
            said,
            roster=[row for row in said.roster if row not in theirs],
            people={
                id: [
                    replace(pin, papers=tuple(new_id(paper, paper) for paper in pin.papers))
                    for pin in pins
                    if not self._is_theirs(pin)
                ]
                for id, pins in said.people.items()
                if id not in self.ids
            },
            merged_ids={old: new for old, new in said.merged_ids.items() if self.ids.isdisjoint((old, new))},
            author_names={id: name for id, name in said.author_names.items() if id not in self.ids},
            statements={id: edit for id, edit in said.statements.items() if id not in self.ids},
            roster_matches={row: id for row, id in said.roster_matches.items() if id not in self.ids},
            roster_rejections={
                row: others
                for row, ids in said.roster_rejections.items()
                if row not in self._row_ids and (others := [id for id in ids if id not in self.ids])
            },
            discovered_domains={new_id(id, id): name for id, name in said.discovered_domains.items()},
            regrouped={new_id(id, id): name for id, name in said.regrouped.items()},
        )

    def _is_theirs(self, pin: Authorship) -> bool:
        """Whether a pinned authorship is theirs. Before a split it may have been pinned to a namesake."""
        if not (paper := next(filter(None, map(self._paper_by_id.get, pin.papers)), None)):
            return False
        name = name_of(Person(pin.name))
        others = [one for one in paper.authors if one.id != self.author.id and name.fits(name_of(one))]
        if others:  # Only the position tells two namesakes on one paper apart.
            return any(one.id == self.author.id for one in paper.authors[pin.position : pin.position + 1])
        return any(map(name.fits, names_of(self.author)))


def _paper_keys(paper: Paper) -> set[str]:
    title = title_key(paper.title)
    return {paper.id, *paper.aliases, paper.doi, title if len(title) >= TELLING_TITLE else ""} - {""}
