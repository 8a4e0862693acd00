"""Where fields should meet and do not: topics that are near or cite each other, and share few authors.

A Poisson regression over all pairs of topics from different domains says how many people write on both, from
the two topics' sizes, their nearness and the citations between them. A gap has under three fifths of that.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import PoissonRegressor

from interfield.corpus.arrays import Floats, largest, rounded
from interfield.corpus.corpus import Corpus
from interfield.fields.discovery.points import by_text, unit
from interfield.models.model import Model
from interfield.models.topics.model import TopicModel
from interfield.schema.bridges import Gap, Side
from interfield.schema.details import Name

MOST_GAPS = 30

_PEOPLE = 3
_FEWEST_PAPERS = 10
_FEWEST_PAIRS = 20
_CLOSEST = 0.7
"""The quantile of nearness, or of the rate of citation, from which two topics belong together."""
_LEAST_EXPECTED = 2
_FEW = 0.6
_TIMES_EACH = 2
_MEMORY_YEARS = 5


def gaps_of(corpus: Corpus, model: Model) -> list[Gap]:
    pairs = TopicPairs(corpus, model.topics, by_text(corpus, model.space))

    def side(topic: int, other: int) -> Side:
        people = [
            Name(corpus.author_ids[one], corpus.author_names[one]) for one in pairs.best_placed(topic, other)
        ]
        domain = corpus.domain_names[model.topics.domains[topic]]
        return Side(model.topic_ids[topic], model.topic_labels[topic], domain, people)

    gaps = []
    for place, expected in islice(pairs.gaps(), MOST_GAPS):
        one, other = (int(topics[place]) for topics in pairs.pairs)
        counts = int(pairs.citations[place]), int(pairs.joint[place])
        nearness = round(float(pairs.nearness[place]), 2)
        gaps.append(Gap(side(one, other), side(other, one), nearness, *counts, round(expected, 1)))
    return gaps


class TopicPairs:
    """Each array has an entry for each pair of topics that are in different domains and not tiny."""

    def __init__(self, corpus: Corpus, topics: TopicModel, texts: Floats) -> None:
        self._corpus, self._texts = corpus, texts
        about = np.flatnonzero(np.diff(topics.about.indptr))
        cells = (about, topics.about[about].argmax(axis=1))
        self._main = csr_array((np.ones(len(about)), cells), topics.about.shape)
        self.writers = (corpus.works @ self._main).sign()
        """Authors by topics."""
        self._centres = unit(self._main.T @ texts)
        usable = (self._main.sum(axis=0) >= _FEWEST_PAPERS) & (topics.domains < len(corpus.domain_names))
        self.pairs = np.nonzero(
            np.triu(np.outer(usable, usable) & (topics.domains[:, None] != topics.domains))
        )
        cited = (self._main.T @ corpus.citations @ self._main).toarray()
        self.sizes = self.writers.sum(axis=0)[np.array(self.pairs)]
        self.nearness = (self._centres @ self._centres.T)[self.pairs]
        self.citations = (cited + cited.T)[self.pairs]
        self.joint = (self.writers.T @ self.writers).toarray()[self.pairs]

    def gaps(self) -> Iterator[tuple[int, float]]:
        """Yield the place of each gap and its expected authors, the widest first. No topic fills the list."""
        if len(self.joint) < _FEWEST_PAIRS or not self.joint.any():
            return
        chances = self.sizes.prod(axis=0)
        features = np.column_stack([np.log(chances), self.nearness, np.log1p(self.citations)])
        regression = PoissonRegressor(alpha=1e-4, solver="newton-cholesky").fit(features, self.joint)
        expected, rates = regression.predict(features), self.citations / chances
        near = self.nearness >= np.quantile(self.nearness, _CLOSEST)
        citing = (rates >= np.quantile(rates, _CLOSEST)) & (self.citations >= _LEAST_EXPECTED)
        wide = (near | citing) & (expected >= _LEAST_EXPECTED) & (self.joint < _FEW * expected)
        seen = Counter[int]()
        for place in largest(rounded(wide * (expected - self.joint) / np.sqrt(expected)), len(wide)):
            if all(seen[side[place]] < _TIMES_EACH for side in self.pairs):
                seen.update(side[place] for side in self.pairs)
                yield int(place), float(expected[place])

    def best_placed(self, topic: int, other: int) -> list[int]:
        """The people whose recent papers on a topic are nearest to the other one."""
        towards = np.maximum(self._texts @ self._centres[other], 0) ** 2
        papers = self._main[:, topic].toarray() * towards * self._corpus.freshness(_MEMORY_YEARS)
        scores = self._corpus.works @ (papers / np.sqrt(np.maximum(self._corpus.team_sizes, 1)))
        scores[self._corpus.groups] = 0
        return largest(rounded(scores), _PEOPLE).tolist()
