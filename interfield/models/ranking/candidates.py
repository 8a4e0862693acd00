"""The few hundred candidates whom a ranker looks at, gathered from the walk, the topics and the text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from interfield.models.arrays import Floats, Indices, Mask, largest, row
from interfield.models.ranking import features
from interfield.models.ranking.context import Basis
from interfield.models.ranking.rankers import Ranker
from interfield.models.walk.random_walk import WalkDesign

WALK = WalkDesign("collaborative", topic_share=0.15, memory=3)
"""CTL's graph, with a shorter memory."""

_BY_PLAIN_SCORE = 250
_BY_TEXT = 150
_ASKERS_WORDS = 40


@dataclass(frozen=True)
class Slate:
    plain: Floats
    """Every author's score without a ranker: the walk for an asker, similar papers' votes for a text."""
    people: Indices
    describe: Callable[[], features.Features]

    def scores(self, ranker: Ranker) -> Floats:
        """The candidates in the ranker's order, and then all the others in the plain one."""
        if not ranker.weights or not len(self.people):
            return self.plain
        learned = np.zeros(len(self.plain))
        learned[self.people] = ranker.shares(self.describe())
        return _then(learned, self.plain)


def for_asker(basis: Basis, author: int, papers: Indices, walked: Floats) -> Callable[[Mask], Slate]:
    """A slate for any who are eligible. ``papers`` say what the asker works on."""
    corpus, recent = basis.corpus, basis.traits.recent
    words = (csr_array(recent[papers][None]) @ basis.space.papers[papers]).sorted_indices()
    kept = largest(words.data, _ASKERS_WORDS)
    likeness = words.data[kept] @ basis.space.index[words.indices[kept]]
    by_text = corpus.works @ (likeness * likeness * recent)
    known, plain = np.unique(corpus.teams[row(corpus.works, author)].indices), _then(walked, by_text)

    def among(eligible: Mask) -> Slate:
        strangers = eligible.copy()
        strangers[known] = False
        gathered = [largest(walked * strangers, _BY_PLAIN_SCORE), largest(by_text * strangers, _BY_TEXT)]
        people = np.unique(np.concatenate([known[eligible[known]], *gathered]))
        return Slate(plain, people, partial(features.of_asker, basis, people, author, walked, likeness))

    return among


def for_text(basis: Basis, stems: Indices, eligible: Mask) -> Slate:
    works, traits = basis.corpus.works, basis.traits
    likeness = basis.space.likeness(basis.space.vector(stems))
    votes = works @ (likeness * likeness * likeness * traits.recent)
    # Whoever publishes much nearby is a likely author, even with no one paper that is close.
    nearby = (works @ (likeness * traits.recent) + 0.01 * likeness.max() * traits.output) * (votes > 0)
    people = np.union1d(largest(votes * eligible, _BY_PLAIN_SCORE), largest(nearby * eligible, _BY_TEXT))
    return Slate(votes, people, partial(features.of_text, basis, people, stems, likeness, votes))


def _then(first: Floats, rest: Floats) -> Floats:
    """The scores of ``first``. Whoever has none there follows, in the order of ``rest``."""
    if not rest.any():
        return first
    return np.where(first > 0, first, rest * (first.min(where=first > 0, initial=1) / 2 / rest.max()))
