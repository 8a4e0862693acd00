"""The walk, computed in the database: arrays of restart weights in, and arrays of scores out."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from interfield.corpus.arrays import Floats
from interfield.corpus.corpus import Corpus
from interfield.graph.database import Database
from interfield.graph.pagerank import personalized_pagerank
from interfield.models.walk.random_walk import WalkDesign


@dataclass(frozen=True)
class CypherEngine:
    database: Database
    version: str
    corpus: Corpus
    topic_ids: list[str]

    def __call__(self, design: WalkDesign, restarts: Floats) -> Floats:
        ids, parameters = self.corpus.author_ids, {**asdict(design), "freshness": self._freshness(design)}
        walks = []
        for restart in restarts.T:
            authors, topics = _by_id(ids, restart[: len(ids)]), _by_id(self.topic_ids, restart[len(ids) :])
            scores = personalized_pagerank(self.database, self.version, parameters, authors, topics)
            walks.append([scores.get(author, 0.0) for author in ids])
        return np.array(walks).T

    def _freshness(self, design: WalkDesign) -> dict[str, float]:
        if design.memory is None:
            return {}
        years, first = np.unique(self.corpus.years, return_index=True)
        return dict(zip(map(str, years), self.corpus.freshness(design.memory)[first].tolist(), strict=True))


def _by_id(ids: Sequence[str], weights: Floats) -> dict[str, float]:
    return {ids[place]: float(weights[place]) for place in np.flatnonzero(weights).tolist()}
