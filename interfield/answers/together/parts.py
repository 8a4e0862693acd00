"""The two parts of a subject, as people's papers give them: a term each, and the paper that shows it."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from interfield.corpus.arrays import Floats, Indices, cells, largest, rounded, row
from interfield.models.encoder.encoder import unit
from interfield.models.ranker.context import Context
from interfield.models.vocabulary import Phrase
from interfield.search.people import freshness
from interfield.search.similarity import Similarity

_PAPERS = 60
"""How many of a person's newest papers are read."""
_TERMS_READ, _TERMS_KEPT = 40, 5
"""How many of their best terms are looked at, and how many usable ones are kept."""
_SHARPNESS = 0.1
"""A paper or a term whose cosine is higher by this much weighs e times as much."""
_SPECIFIC = 0.3
"""With no need to go by, a term counts less by this power of the number of papers that use it."""
_SINGLE_WORD = 0.6
"""The factor for a term of one word, which says less than a phrase."""


@dataclass(frozen=True)
class Part:
    """A method, a speciality or a problem, with the paper that shows it. A stated problem may have none."""

    phrase: Phrase
    paper: int | None
    score: float = 1


@dataclass(frozen=True)
class Parts:
    context: Context
    similarity: Similarity
    unwanted: list[Phrase]

    def newest(self, author: int) -> Indices:
        """Return an author's newest papers that count as evidence."""
        corpus, papers = self.context.corpus, row(self.context.corpus.works, author)
        papers = papers[~(corpus.retracted[papers] | corpus.repeats[papers])]
        return papers[np.argsort(corpus.ages[papers], kind="stable")[:_PAPERS]]

    def weights(self, papers: Indices, others: Indices) -> Floats:
        """Weigh some papers by how new they are, how small their team is, and how near to some others."""
        corpus, recent = self.context.corpus, freshness(self.context.corpus, others)
        alike = self.similarity.between(papers, others) @ recent / recent.sum()
        return freshness(corpus, papers) / np.sqrt(corpus.team_sizes[papers]) * np.exp(alike / _SHARPNESS)

    def of(self, papers: Indices, weights: Floats, bearing: Floats | None = None) -> list[Part]:
        """Return the best usable terms of some papers, each with the weightiest paper whose title has it.

        ``bearing`` is each term's relevance to a need. A term may then stand in the authors' keywords too.
        """
        corpus, terms, space = self.context.corpus, self.context.terms, self.context.space
        if not terms.phrases:
            return []
        order = np.argsort(-rounded(weights), kind="stable")
        places, used, _ = cells(terms.uses, papers[order])
        distinct, numbers = np.unique(used, return_inverse=True)
        scores = np.bincount(numbers, weights[order][places], len(distinct)) ** 1.5 * terms.worth[distinct]
        scores *= np.where(terms.lone[distinct], _SINGLE_WORD, 1)
        scores *= terms.papers[distinct] ** -_SPECIFIC if bearing is None else bearing[distinct]
        if terms.space:  # A term should be typical of these papers, and no aside in one of them.
            centre = unit(weights @ (space.units(papers) - space.centre / 2))
            scores *= np.exp(terms.space.units(distinct) @ centre / _SHARPNESS)
        scores = rounded(scores)

        def part(at: int) -> Part | None:
            phrase = self.context.vocabulary.of_term(int(distinct[at]))
            if phrase and not any(map(phrase.repeats, self.unwanted)):
                for paper in papers[order][places[numbers == at]].tolist():
                    keywords = "" if bearing is None else corpus.keywords[paper]
                    if phrase.is_in(corpus.titles[paper]) or phrase.is_in(keywords):
                        return Part(phrase, paper, scores[at] / scores.max())
            return None

        return list(islice(filter(None, map(part, largest(scores, _TERMS_READ))), _TERMS_KEPT))
