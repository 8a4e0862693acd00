"""What an asker has in common with people of other fields, when the query has only their name."""

from functools import cached_property

import numpy as np

from interfield.corpus.arrays import Floats, Indices, Mask, largest, row, up_to_one
from interfield.models.ranker.context import Context
from interfield.search.people import strengths
from interfield.search.settings import DISCOUNT
from interfield.search.similarity import Similarity

_TERMS = 40
"""How many of the asker's terms are looked for in others' papers."""
_SINGLE_WORD = 0.3
"""The weight of a term of one word, which may well mean something else in another field."""
_NO_TERM = 1e-4
"""The weight of a paper that has none of the asker's terms, where one with the best of them has 1."""
_SHARPNESS = 3


class CommonGround:
    """The terms that an asker's ``own`` papers share with some of other people's, in titles or keywords."""

    def __init__(self, context: Context, similarity: Similarity, own: Indices, theirs: Mask) -> None:
        self._context, self._similarity = context, similarity
        self._own = own[~context.corpus.retracted[own]]
        self._theirs = theirs & ~context.corpus.retracted
        self._theirs[own] = False

    def scores(self) -> Floats:
        """Score each author by their papers that are like the asker's, and use the asker's terms."""
        likeness = self._similarity.to(self._similarity.of_papers(self._own)) * self._theirs
        papers = up_to_one(likeness) ** _SHARPNESS * (self._shared + _NO_TERM)
        return strengths(self._context.corpus, papers, DISCOUNT)

    def with_person(self, person: int) -> tuple[str, int, int] | None:
        """Return the best shared term, and the asker's and the person's latest separate papers with it."""
        corpus, terms = self._context.corpus, self._context.terms
        papers = row(corpus.works, person)
        own, papers = np.setdiff1d(self._own, papers), papers[self._shared[papers] > 0]
        if not len(papers):
            return None
        weights = self._weights * terms.uses[papers].sum(axis=0) ** 0.25 * (terms.uses[own].sum(axis=0) > 0)
        if not weights[term := int(np.argmax(weights))]:
            return None
        ours, theirs = (np.intersect1d(some, row(terms.users, term)) for some in (own, papers))
        phrase = self._context.vocabulary.of_term(term)
        assert phrase, "only a term that can name a subject has a weight"
        return (
            phrase.text,
            int(ours[np.argmax(corpus.years[ours])]),
            int(theirs[np.argmax(corpus.years[theirs])]),
        )

    @cached_property
    def _shared(self) -> Floats:
        """For each of the others' papers, the weight of the asker's terms in it."""
        terms = self._context.terms
        used = np.flatnonzero(self._weights)
        return (self._weights[used] @ terms.users[used] if len(used) else 0.0) * self._theirs

    @cached_property
    def _weights(self) -> Floats:
        terms = self._context.terms
        if not terms.phrases:
            return np.zeros(0)
        weights = (
            np.sqrt(terms.uses[self._own].sum(axis=0)) * terms.worth * np.where(terms.lone, _SINGLE_WORD, 1)
        )
        used = np.flatnonzero(weights)
        weights[used] *= terms.users[used] @ self._theirs > 0
        kept = [term for term in largest(weights, _TERMS).tolist() if self._context.vocabulary.of_term(term)]
        return up_to_one(weights * np.isin(np.arange(len(weights)), kept))
