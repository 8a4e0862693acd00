"""What each field makes of a need, where the asker should choose between them.

"A fair way to rank which farms to inspect" is about risk to a veterinarian, and about weighing criteria to a
decision analyst. No score tells which is meant.
"""

import numpy as np

from interfield.answers.recommend.query import ResolvedQuery
from interfield.corpus.arrays import Floats, Mask, largest, row
from interfield.models.naming import naming_terms
from interfield.models.ranker.context import Context
from interfield.schema.answers import FieldReading
from interfield.search import settings
from interfield.search.people import strengths
from interfield.search.showing import Showing

_PEOPLE = 3
_MOST_READINGS = 3


def field_readings(context: Context, query: ResolvedQuery) -> list[FieldReading]:
    if query.asked.target or query.asked.method != "best" or len(context.corpus.domain_names) < 2:
        return []
    rivals = (_rival_readings(context, query, need.shown) for need in query.needs)
    return [*_own_field(context, query), *next(filter(None, rivals), [])]


def reading_notices(readings: list[FieldReading]) -> list[str]:
    """Return a notice for the asker's own field, and one for the fields that read a need differently."""
    notices = [
        f"The best fit is in your own field, {own.domain}, where nobody was looked for: "
        f"{', '.join(person.name for person in own.people)}."
        for own in readings
        if own.own
    ]
    if rivals := [one for one in readings if not one.own]:
        ways = "; ".join(f"as “{one.term}” in {one.domain}" for one in rivals)
        notices.append(f"Fields read “{rivals[0].need}” differently: {ways}.")
    return notices


def _own_field(context: Context, query: ResolvedQuery) -> list[FieldReading]:
    """The asker's own field, if it was left out but has people who meet the needs, and better papers."""
    corpus, offered = context.corpus, [need.shown for need in query.needs]
    if not (query.remarks.left_out and offered) or query.author is None:
        return []
    homes = np.isin(np.arange(len(corpus.domain_names)), row(corpus.homes, query.author))
    people = corpus.members(homes, home=True) & query.allowed
    needs = query.request.needs_among(corpus.credits @ people > 0)
    people &= np.all([corpus.writers(need.papers > 0) for need in needs], axis=0)
    is_met_elsewhere = (query.eligible & (query.met == len(needs))).any()
    if not people.any() or (is_met_elsewhere and _weakest_fit(needs) <= _weakest_fit(offered)):
        return []
    votes = np.sum([need.votes for need in needs], axis=0)
    domain = int(np.argmax(votes @ corpus.domains * homes))
    named = " and ".join(need.need for need in needs)
    return _reading(context, named, domain, votes, people, own=True)


def _weakest_fit(needs: list[Showing]) -> float:
    """How well the best papers show the need that they show worst."""
    return min(need.papers[largest(need.papers, settings.PAPERS_OF_A_READING)].sum() for need in needs)


def _rival_readings(context: Context, query: ResolvedQuery, need: Showing) -> list[FieldReading]:
    """The fields whose nearest papers fit plain words about equally well, and are unlike each other's."""
    corpus, hits, search = context.corpus, need.hits, query.search
    if (
        hits.closeness is None
        or hits.phrase.holders.any()
        or len(hits.need.split()) > settings.LONGEST_REQUEST
    ):
        return []
    nearness = np.maximum(hits.closeness, 0) * (need.relevance > 0)
    papers = np.flatnonzero(nearness)
    members, nearest = corpus.domains[papers].T.tocsr(), {}
    for domain in np.flatnonzero(np.diff(members.indptr)).tolist():
        own = papers[row(members, domain)]
        nearest[domain] = own[largest(nearness[own], settings.PAPERS_OF_A_READING)]
    fits = {domain: nearness[own].sum() / settings.PAPERS_OF_A_READING for domain, own in nearest.items()}
    least = max(max(fits.values(), default=0) - settings.AS_GOOD_A_READING, settings.LEAST_READING)
    found, taken = [], list[Floats]()
    for domain in sorted((one for one in fits if fits[one] >= least), key=lambda one: -fits[one]):
        votes = np.zeros(len(nearness))
        votes[nearest[domain]] = nearness[nearest[domain]]
        direction = search.direction(votes)
        if all(direction @ other < settings.APART for other in taken):
            taken.append(direction)
            at_home = corpus.members(np.arange(len(corpus.domain_names)) == domain, home=True)
            found += _reading(context, need.need, domain, votes, query.eligible & at_home)
    return found[:_MOST_READINGS] if len(found) > 1 else []


def _reading(
    context: Context, need: str, domain: int, votes: Floats, among: Mask, *, own: bool = False
) -> list[FieldReading]:
    """Return a field's reading, or none if it has no term for it or nobody to name."""
    corpus = context.corpus
    people = largest(strengths(corpus, votes, settings.DISCOUNT) * among, _PEOPLE).tolist()
    terms = naming_terms(context.terms, votes**2, 1, corpus.titles) or [need] * own
    profiles = [context.directory.profile(person) for person in people]
    return [FieldReading(need, corpus.domain_names[domain], term, profiles, own) for term in terms if people]
