"""How the members of a team could meet."""

from itertools import combinations

import numpy as np

from interfield.models.arrays import row
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.introductions import Introductions
from interfield.models.corpus.prose import introduction
from interfield.schema.answers import Reason

LONGEST_CHAIN = 3


def connections(corpus: Corpus, team: list[int]) -> tuple[list[Reason], list[list[int]]]:
    """The shortest chains that join the members, by Kruskal's algorithm, and the groups that they make."""
    steps = {pair: n for pair in combinations(team, 2) if (n := _steps(corpus, *pair))}
    groups, reasons = {member: member for member in team}, []
    for one, other in sorted(steps, key=steps.__getitem__):
        if groups[one] != groups[other] and (chain := Introductions(corpus, one).chain_to(other)):
            groups = {m: groups[one] if group == groups[other] else group for m, group in groups.items()}
            reasons.append(introduction(corpus, chain, corpus.author_names[one]))
    return reasons, [[m for m in team if groups[m] == group] for group in dict.fromkeys(groups.values())]


def _steps(corpus: Corpus, one: int, other: int) -> int | None:
    """It looks from both ends, so that strangers do not cost a search of the whole network."""
    ours, theirs = row(corpus.coauthors, one), row(corpus.coauthors, other)
    if other in ours:
        return 1
    if np.isin(ours, theirs).any():
        return 2
    return LONGEST_CHAIN if np.isin(corpus.coauthors[ours].indices, theirs).any() else None
