"""When an answer falls short: what is missing, and the two people who together would meet every need."""

import numpy as np

from interfield.answers.recommend.query import ResolvedQuery
from interfield.corpus.arrays import Floats, Indices, Mask, largest
from interfield.corpus.corpus import Corpus
from interfield.schema.answers import WEAK
from interfield.text.listing import listing


def complementary(query: ResolvedQuery, scores: Floats) -> Indices:
    """Return the best two people who meet all the needs between them, if nobody does alone."""
    people = np.flatnonzero((scores > 0) & (query.met > 0))
    people = people[largest(scores[people], len(people))]
    # Each person's needs are the bits of a number, and the best person with each such set stands for it.
    sets = sum(need.met[people].astype(int) << at for at, need in enumerate(query.needs))
    kinds, firsts = np.unique(sets, return_index=True)
    everything = (1 << len(query.needs)) - 1
    ones, others = np.nonzero(kinds[:, None] | kinds == everything)
    if everything in kinds or not len(ones):
        return people[:0]
    best = np.argmin(firsts[ones] + firsts[others])
    return people[np.sort(firsts[[ones[best], others[best]]])]


def what_is_missing(
    corpus: Corpus, query: ResolvedQuery, unmet: list[str], first: list[int], pair: Indices
) -> list[str]:
    """Return the notice of a weak match, given the needs that the ``first`` person, if any, does not meet."""
    if not unmet:
        return []
    lacking = [need.shown.need for need in query.needs if not (need.met & query.eligible).any()]
    if len(lacking) == len(query.needs):
        weak = f"Weak match: nobody{scope_of(query)} fits this well." if scope_of(query) else WEAK
        return [weak + " These people are only the nearest." * bool(first)]
    if lacking:
        return [f"Weak match: nobody{scope_of(query)} has a paper that shows {_quoted(lacking)}."]
    if (query.eligible & (query.met == len(query.needs))).any():
        return [f"Weak match: no paper of the first person shows {_quoted(unmet)}."]
    together = " and ".join(corpus.author_names[person] for person in pair)
    return [
        f"Weak match: nobody{scope_of(query)} meets every need."
        + f" {together} would together." * bool(together)
    ]


def why_short(query: ResolvedQuery, named: int, apart: Mask) -> list[str]:
    """Say why fewer people are named than were asked for. Those ``apart`` are listed as co-authors."""
    if named == query.asked.top:
        return []
    but = ", apart from existing co-authors" * bool((query.eligible & apart).any())
    if named < (eligible := int((query.eligible & ~apart).sum())):
        return [
            f"Nothing ties this query to {eligible - named:,} of the {eligible:,} who could be named{but}."
        ]
    has = "has a paper that bears on this" if query.needs else "can be named"
    return [f"Nobody{' else' * bool(named)}{scope_of(query)} {has}{but}."]


def scope_of(query: ResolvedQuery) -> str:
    """Say among whom people were looked for, after a space, or nothing if that was everyone."""
    asked, reading = query.asked, query.request.reading
    scope = " beyond your shortlist" if len(query.kept) else ""
    if asked.target:
        scope += f" in {asked.target}"
    elif query.remarks.left_out:
        scope += " outside your own field"
    filters = (asked.among, asked.active_since, asked.at, asked.not_at, asked.without_colleagues)
    exclusions = (asked.source, asked.dismiss, asked.independent_of, reading.without)
    if any(filters) or any(exclusions) or reading.countries or reading.early_career:
        scope += " who passes the filters"
    return scope


def _quoted(needs: list[str]) -> str:
    return listing([f"“{need}”" for need in needs], " or ")
