"""How domains collaborate, counted from the papers: the two observations that open the CTL paper."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import triu

from interfield.evaluation.tasks import Pair
from interfield.models.corpus.corpus import Corpus
from interfield.models.topics.model import TopicModel
from interfield.models.training import training_homes

_SHUFFLES = 50


class Trend(NamedTuple):
    """The pairs of people, one at home in each domain, who wrote together in a year."""

    pair: Pair
    year: int
    existing: int
    """Those who had written together before."""
    new: int
    percent: float
    """Both kinds, among all that year's pairs of co-authors who are at home in the two domains."""


class TopicPairs(NamedTuple):
    """A pair of topics collaborates when it holds the main topics of two co-authors, one of each domain."""

    pair: Pair
    topics: int
    coauthor_pairs: int
    topic_pairs: int
    percent: float
    percent_by_chance: float
    """With the partners shuffled. Few co-authors can reach only few pairs of topics, whatever they do."""


def trend(corpus: Corpus, pairs: Iterable[Pair]) -> Iterator[Trend]:
    """Figure 1."""
    homes, years = training_homes(corpus), np.unique(corpus.years).tolist()
    ties = {year: triu(corpus.ties(1.0 * (corpus.years == year)), format="csr") for year in years}
    for pair in pairs:
        inside = np.isin(homes, _places(corpus, pair))
        earlier: set[tuple[int, int]] = set()
        for year in years:
            one, other = ties[year].nonzero()
            within = inside[one] & inside[other]
            across = within & (homes[one] != homes[other])
            now = set(zip(one[across], other[across], strict=True))
            percent = 100 * len(now) / max(within.sum(), 1)
            yield Trend(pair, year, len(now & earlier), len(now - earlier), percent)
            earlier |= now


def topic_pairs(
    corpus: Corpus, model: TopicModel, topics: int, pairs: Iterable[Pair], seed: int
) -> Iterator[TopicPairs]:
    """The share of the pairs of topics that collaborate, in a model with ``topics`` topics a domain."""
    homes, random = training_homes(corpus), np.random.default_rng(seed)
    at_home = model.interests.tocoo(copy=True)
    at_home.data *= model.domains[at_home.col] == homes[at_home.row]
    main, placed = at_home.argmax(axis=1), at_home.sum(axis=1) > 0
    one, other = corpus.coauthors.nonzero()
    for pair in pairs:
        source, target = (placed & (homes == domain) for domain in _places(corpus, pair))
        across = source[one] & target[other]
        ours, theirs = main[one[across]], main[other[across]]
        met = len(set(zip(ours, theirs, strict=True)))
        by_chance = [len(set(zip(ours, random.permutation(theirs), strict=True))) for _ in range(_SHUFFLES)]
        percents = (100 * float(count) / topics**2 for count in (met, np.mean(by_chance)))
        yield TopicPairs(pair, topics, len(ours), topics**2, *percents)


def _places(corpus: Corpus, pair: Pair) -> list[int]:
    return [corpus.domain_names.index(name) for name in pair if name]
