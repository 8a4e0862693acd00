"""What people say of themselves, read from the graph, and a model laid out over a corpus that has it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from scipy.sparse import csr_array, vstack

from interfield.corpus.arrays import incidence, places_of, row
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.graph.bibliography_store import read_authors
from interfield.graph.database import Database
from interfield.models.encoder.encoder import Encoder
from interfield.models.model import Model
from interfield.resolution.roster import Matching
from interfield.resolution.statements import Statements
from interfield.schema.records import Corrections, Institution, Person
from interfield.workspace.store.model_conversion import RowIds, reindexed_weights


def matching_of(database: Database, corpus: Callable[[], Corpus], said: Corrections) -> Matching:
    """Match a roster to the graph's authors. ``corpus`` is called only if some row fits one."""
    return Matching(read_authors(database), said, lambda ids: _bylines(corpus(), ids))


def read_statements(database: Database, corpus: Corpus, said: Corrections) -> Statements:
    def present(id: str) -> str | None:
        return next((corpus.author_ids[at] for at in Directory(corpus).with_id(id)), None)

    return Statements(
        said, matching_of(database, lambda: corpus, said).matches() if said.roster else [], present
    )


def extended(model: Model, corpus: Corpus, stated: Corpus, encoder: Encoder | None) -> Model:
    """Lay the model of ``corpus`` out over ``stated``. The interests get vectors, but no topics or terms."""
    interests = [stated.titles[at] for at in np.flatnonzero(stated.is_stated).tolist()]
    stems = incidence(([at] for at in places_of(corpus.stems, stated.stems)), len(stated.stems))
    weights = reindexed_weights(model.topics, RowIds(corpus.author_ids, corpus.paper_ids), stated)
    topics = replace(model.topics, words=(model.topics.words @ stems).sorted_indices(), **weights._asdict())
    space, uses = model.space, model.terms.uses
    if space:
        vectors = (
            encoder.encode(interests)
            if encoder
            else np.zeros((len(interests), space.vectors.shape[1]), np.int8)
        )
        space = replace(space, vectors=np.vstack([space.vectors, vectors]))
    uses = vstack([uses, csr_array((len(interests), uses.shape[1]), dtype=uses.dtype)], format="csr")
    return replace(model, topics=topics, space=space, terms=replace(model.terms, uses=uses))


def _bylines(corpus: Corpus, ids: Collection[str]) -> Iterator[list[Person]]:
    """Yield the authors of these people's papers, each with every institution that they have named."""

    @cache
    def person(author: int) -> Person:
        places = tuple(Institution("", corpus.posts.ids[at]) for at in row(corpus.posts.latest, author))
        return Person("", corpus.author_ids[author], institutions=places)

    for paper in np.unique(corpus.works[places_of(ids, corpus.author_ids)].indices):
        yield list(map(person, row(corpus.teams, paper).tolist()))
