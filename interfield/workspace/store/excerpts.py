"""Merging only what a change touches, in a bibliography that has an ``id_scheme``."""

from collections.abc import Callable, Collection, Iterable

import numpy as np

from interfield.corpus.arrays import place_of, places_of, row
from interfield.corpus.corpus import Corpus
from interfield.resolution.bibliography import merge_sources
from interfield.schema.records import Corrections, Excerpt, IdRegister, Paper, Source

Files = Callable[[Collection[str]], list[Source]]
"""Returns each file that is loaded once the change is made, with only the records that have some ids."""


def excerpt_of(
    corpus: Corpus,
    touched: Iterable[str],
    files: Files,
    before: Corrections,
    after: Corrections,
    register: IdRegister,
) -> Excerpt | None:
    """Merge the papers whose records or references are ``touched``, and their people, in their context.

    ``corpus`` is the bibliography before the change. A correction reaches every paper on which its people
    appear. So those papers are always merged, and any whose authors come out otherwise is touched too.
    Where an id turns out to be contested, ids do not settle everything, and there is no excerpt.
    """

    def records(ids: Collection[str]) -> list[Paper]:
        return [record for file in files(ids) for record in file.records]

    pinned = {
        id
        for said in (before, after)
        for theirs in said.people.values()
        for one in theirs
        for id in one.papers
    }
    corrected = {
        id for said in (before, after) for id in (*said.people, *said.merged_ids, *said.author_names)
    }
    corrected |= _known_as(corpus, corrected)
    if before.merged_ids:  # Someone whose only id was merged away has a made one.
        corrected |= {id for id in corpus.author_ids if id.startswith("name:")}
    papers = {*touched, *_repinned(before, after)}
    people = corrected | {person.id for record in records(papers) for person in record.authors}
    while True:
        people |= _known_as(corpus, people) | {id for paper in papers for id in _team(corpus, paper)}
        near = pinned | _written_by(corpus, people)
        cited = {id for record in records(papers) for id in record.references}
        merged = merge_sources(files(papers | near | cited), after, register)
        if merged.has_contested_ids:
            return None
        teams = {paper.id: [person.id for person in paper.authors] for paper in merged.papers}
        doubtful = teams.keys() - papers if before.people or after.people else ()
        moved = {id for id in doubtful if sorted(teams[id]) != _team(corpus, id)}
        papers |= moved
        writers = {id for paper in papers for id in (*teams.get(paper, ()), *_team(corpus, paper))}
        if writers <= people and not moved:
            return Excerpt(merged, frozenset(papers), frozenset(people))
        people |= writers


def _repinned(before: Corrections, after: Corrections) -> set[str]:
    pins = [{(id, one) for id, theirs in said.people.items() for one in theirs} for said in (before, after)]
    return {paper for _, authorship in pins[0] ^ pins[1] for paper in authorship.papers}


def _known_as(corpus: Corpus, aliases: Iterable[str]) -> set[str]:
    return {corpus.author_ids[corpus.alias_authors[at]] for at in places_of(aliases, corpus.alias_ids)}


def _team(corpus: Corpus, paper: str) -> list[str]:
    place = place_of(paper, corpus.paper_ids)
    return [] if place is None else [corpus.author_ids[one] for one in row(corpus.teams, place).tolist()]


def _written_by(corpus: Corpus, people: Iterable[str]) -> set[str]:
    papers = np.unique(corpus.works[places_of(people, corpus.author_ids)].indices)
    return {corpus.paper_ids[paper] for paper in papers.tolist()}
