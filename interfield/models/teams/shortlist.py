"""The people among whom the solver chooses, and what it has to know of them."""

from collections import Counter

import numpy as np

from interfield.models.arrays import Indices, incidence, largest
from interfield.models.corpus.corpus import Corpus
from interfield.models.teams.needs import Need
from interfield.models.teams.solving import Problem
from interfield.schema.teams import TeamQuery
from interfield.text.folding import title_key

_STRONGEST = 15
_OF_A_KIND = 3


def shortlist(
    corpus: Corpus, needs: list[Need], kept: list[int], query: TeamQuery
) -> tuple[Indices, Problem]:
    """The strongest for each need, the strongest near those who are kept, and the strongest of each kind.

    A kind is a set of needs covered and, where they count, of departments. As every kind is listed, the cut
    never costs the first team a need or adds a seat to it.
    """
    able = np.flatnonzero(sum(need.strengths for need in needs))
    strengths = np.column_stack([need.strengths[able] for need in needs])
    departments = _departments(corpus) if query.min_departments else {}
    coauthors = corpus.coauthors[kept].indices
    near_kept = np.isin(able, np.append(coauthors, corpus.coauthors[coauthors].indices))

    listed = set(kept)
    for column in strengths.T:
        for scores in (column, column * near_kept):
            listed.update(able[largest(scores, _STRONGEST)].tolist())
    kinds = Counter[tuple[bytes, frozenset[str]]]()
    for place in np.argsort(-strengths.sum(axis=1), kind="stable"):
        kind = (strengths[place] > 0).tobytes(), departments.get(able[place], frozenset())
        kinds[kind] += 1
        if kinds[kind] <= _OF_A_KIND:
            listed.add(int(able[place]))

    people = np.array(sorted(listed))
    theirs = [departments.get(person, frozenset()) for person in people]
    names = sorted(frozenset().union(*theirs))
    ties = corpus.coauthors[people]
    direct = ties[:, people].toarray() > 0
    return people, Problem(
        strengths=np.column_stack([need.strengths[people] for need in needs]),
        coauthors=direct,
        near=(direct | ((ties @ ties.T).toarray() > 0)) & ~np.eye(len(people), dtype=bool),
        departments=incidence((map(names.index, own) for own in theirs), len(names)).toarray() > 0,
        kept=np.isin(people, kept),
        size=query.size or len(kept) + len(needs) + (query.min_departments or 0),
        min_departments=query.min_departments or 0,
    )


def _departments(corpus: Corpus) -> dict[int, frozenset[str]]:
    """Someone with a joint appointment is in both. Case and punctuation do not make another department."""
    listed = zip(corpus.staff.authors.tolist(), corpus.staff.departments, strict=True)
    return {author: frozenset(map(title_key, names.split("; "))) for author, names in listed if names}
