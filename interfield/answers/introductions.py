"""Who could introduce whom: shortest chains of co-authors, and the sentences that tell of them."""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from interfield.corpus.arrays import Indices, row
from interfield.corpus.corpus import Corpus
from interfield.schema.answers import Reason

_MEMORY = 5
_UNREACHED = -1


class Chain(NamedTuple):
    """Paper i was written by authors i and i + 1."""

    authors: list[int]
    papers: list[int]


class Introductions:
    """Shortest chains of co-authors from one author, by a breadth-first search that widens on demand.

    No chain passes through someone who does not wish to be named.
    """

    def __init__(self, corpus: Corpus, start: int) -> None:
        self._corpus, self._start = corpus, start
        self._steps = np.full(len(corpus.author_ids), _UNREACHED, np.int32)
        self._steps[start] = 0
        # The step that crosses each paper. Only that one can: it meets the whole team.
        self._crossed = np.full(len(corpus.paper_ids), _UNREACHED, np.int32)
        self._frontier: Indices = np.array([start])

    def steps_to(self, person: int) -> int | None:
        """1 for a co-author, 2 for a co-author of theirs, and None if no chain leads there."""
        while self._steps[person] == _UNREACHED and len(self._frontier):
            self._widen()
        return None if self._steps[person] == _UNREACHED else int(self._steps[person])

    def chain_to(self, person: int, avoiding: Collection[int] = ()) -> Chain | None:
        """Return the shortest chain with the largest product of tie strengths. Ids break a draw.

        Return None if there is none, or if all of that length pass one of the people to avoid.
        """
        steps = self.steps_to(person)
        if steps is None:
            return None
        # Back from the person a step at a time, keeping the best way onward from everyone who is met.
        onward = {person: (0.0, Chain([person], []))}
        for _ in range(steps):
            nearer: dict[int, tuple[float, Chain]] = {}
            for author, (rest, chain) in sorted(onward.items()):
                if author in avoiding:
                    continue
                for coauthor, papers in self._ties_back(author).items():
                    strength = round(rest + math.log(sum(papers.values())), 9)
                    if coauthor not in nearer or strength > nearer[coauthor][0]:
                        paper = max(papers, key=lambda paper: (self._corpus.years[paper], papers[paper]))
                        nearer[coauthor] = strength, Chain([coauthor, *chain.authors], [paper, *chain.papers])
            onward = nearer
        return onward[self._start][1] if onward else None

    def _widen(self) -> None:
        corpus, steps = self._corpus, self._steps[self._frontier[0]] + 1
        is_asker = self._frontier == self._start
        papers = corpus.works[
            self._frontier[is_asker | ~np.isin(self._frontier, corpus.stated.unnamed)]
        ].indices
        crossing = (self._crossed[papers] == _UNREACHED) & corpus.makes_ties[papers]
        self._crossed[papers[crossing]] = steps
        met = corpus.teams[np.flatnonzero(self._crossed == steps)].indices
        self._steps[met[self._steps[met] == _UNREACHED]] = steps
        self._frontier = np.flatnonzero(self._steps == steps)

    def _ties_back(self, author: int) -> dict[int, dict[int, float]]:
        """The co-authors who are a step nearer the start, each with what every joint paper adds to the tie.

        A paper adds more the newer it is, and the smaller its team.
        """
        corpus, ties = self._corpus, defaultdict[int, dict[int, float]](dict)
        papers, steps = row(corpus.works, author), self._steps[author]
        for paper in papers[self._crossed[papers] == steps].tolist():
            team = row(corpus.teams, paper)
            for coauthor in team[self._steps[team] == steps - 1].tolist():
                if coauthor == self._start or coauthor not in corpus.stated.unnamed:
                    ties[coauthor][paper] = math.exp(-corpus.ages[paper] / _MEMORY) / (len(team) - 1)
        return ties


def title(corpus: Corpus, paper: int) -> str:
    return f"“{corpus.titles[paper].removesuffix('.')}”"


def cite(corpus: Corpus, paper: int) -> str:
    year = corpus.years[paper]
    return title(corpus, paper) + f" ({year})" * bool(year)


def stated(corpus: Corpus, person: int, interest: int) -> Reason:
    """Word one of a person's stated interests as a reason. It cites no paper."""
    return Reason("stated", f"States an interest in {title(corpus, interest)}.", [corpus.author_ids[person]])


def introduction(corpus: Corpus, chain: Chain, opening: str) -> Reason:
    """Word a chain as a reason. ``opening`` starts the sentence, and ends by naming the first author."""
    names = (corpus.author_names[author] for author in chain.authors[1:])
    steps = (f"wrote {cite(corpus, p)} with {name}" for p, name in zip(chain.papers, names, strict=True))
    return Reason(
        "introduction",
        f"{opening} {', who '.join(steps)}.",
        authors=[corpus.author_ids[author] for author in chain.authors],
        papers=[corpus.paper_ids[paper] for paper in chain.papers],
    )


def introduced(corpus: Corpus, chain: Chain) -> Reason:
    """Word a chain for the one whom it starts from."""
    steps, nearest = len(chain.papers), corpus.author_names[chain.authors[1]]
    openings = {1: "You", 2: f"{nearest} could introduce you: you"}
    return introduction(corpus, chain, openings.get(steps, f"{steps} steps away, by way of {nearest}: you"))
