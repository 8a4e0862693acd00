"""The profile of an institution or of the roster: its strengths, what is growing, and its partners."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.special import bdtrc

from interfield.corpus.arrays import Floats, Indices, Mask, largest, rounded, row
from interfield.corpus.corpus import Corpus
from interfield.errors import AmbiguousError, Cure, NotReadyError
from interfield.models.terms import Terms
from interfield.models.vocabulary import Phrase, Vocabulary
from interfield.schema.institutions import Carrier, Growth, InstitutionProfile, Partner, Period, Strength
from interfield.text.listing import listing
from interfield.text.places import country_name, place_name

ROSTER = "roster"

_STRENGTHS, _CARRIERS, _GROWING, _PARTNERS = 8, 3, 5, 8
"""How many of each fit on one sheet."""
_FEWEST_PAPERS = 3
"""Fewer papers on a subject show neither strength nor growth."""
_SAME_PAPERS = 0.6
"""A subject is passed over if one that is named already has this share of its papers."""
_RECENT_YEARS = 5
_CHANCE = 0.02
"""A subject is growing if chance would make so many of its papers recent no more often than this."""
_HOME_SHARE = 0.2
"""An institution is the roster's own, and so no partner, if this share of its people work there."""


@dataclass(frozen=True)
class _Body:
    """What is profiled."""

    id: str
    name: str
    papers: Indices
    authors: Indices
    """With ``papers``, its authorships: each pair is a paper, and one of its people who wrote that."""
    present: Mask
    """The authors who are there now."""
    places: Indices
    """Its own institutions."""
    outside: Mask
    """Which of the corpus's addresses are a partner's."""
    notices: list[str]


def profile(corpus: Corpus, terms: Terms, wanted: str) -> InstitutionProfile:
    """Profile the institution with this name or id, or else the ``ROSTER``."""
    body = _roster(corpus) if wanted.strip().lower() == ROSTER else _institution(corpus, wanted)
    posts, counted = corpus.posts, ~(corpus.repeats | corpus.retracted)
    own = np.isin(np.arange(len(counted)), body.papers) & counted
    subjects = _Subjects(corpus, terms, own)
    strengths = [
        Strength(
            one.text,
            int(own[one.papers].sum()),
            int(counted[one.papers].sum()),
            _carriers(corpus, body, one, own),
        )
        for one in islice(subjects.strongest(), _STRENGTHS)
    ]
    dated = own & (corpus.years > 0)
    recent = dated & (corpus.years >= _start_of_recent(corpus.years[dated], corpus.now))
    growing = [
        Growth(one.text, int(recent[one.papers].sum()), int((dated & ~recent)[one.papers].sum()))
        for one in islice(subjects.growing(recent, dated), _GROWING)
    ]
    place = None if body.id == ROSTER else posts.employer(int(body.places[0]))
    partners, countries = _partners(corpus, body, own)
    return InstitutionProfile(
        body.id,
        body.name,
        place.city if place else "",
        place.country if place else "",
        len(np.unique(body.authors[own[body.papers]])),
        int(own.sum()),
        sorted(strengths, key=lambda one: -one.papers),
        growing,
        _period(corpus, recent),
        _period(corpus, dated & ~recent),
        partners,
        countries,
        body.notices,
    )


def _institution(corpus: Corpus, wanted: str) -> _Body:
    """Of several that fit the name, the largest is meant only if it is larger than the others together."""
    posts = corpus.posts
    found = sorted(((posts.employer(at), at) for at in posts.named(wanted)), key=lambda one: -one[0].people)
    (first, place), others = found[0], [one for one, _ in found[1:]]
    if first.people <= sum(one.people for one in others):
        lines = [
            f"  {one.id}: {', '.join(filter(None, [one.name, place_name(one.city, one.country)]))}"
            for one, _ in found[:10]
        ]
        heading = f"{len(found):,} institutions fit {wanted!r}. Give the id of the one you mean:"
        raise AmbiguousError("\n".join([heading, *lines]))
    names = listing([one.name for one in others], "; ")
    papers, authors, places = posts.authorships.T
    there, present = places == place, posts.current[:, [place]].sum(axis=1) > 0
    notices = [f"These also fit the name, and are not counted: {names}."] * bool(others)
    return _Body(
        first.id, first.name, papers[there], authors[there], present, np.array([place]), ~there, notices
    )


def _roster(corpus: Corpus) -> _Body:
    posts, staff = corpus.posts, corpus.staff.authors
    if not len(staff):
        raise NotReadyError("No roster is loaded, or nobody on it has a loaded paper.", Cure.LOAD_ROSTER)
    works, present = corpus.works[staff].tocoo(), np.isin(np.arange(len(corpus.author_ids)), staff)
    homes = corpus.roster_homes(_HOME_SHARE)
    _, authors, places = posts.authorships.T
    notices = [
        f"Taken to be the roster's own, and not counted as a partner: {listing(posts.names_of(homes), '; ')}."
    ] * bool(len(homes))
    outside = ~present[authors] & ~np.isin(places, homes)
    return _Body(ROSTER, "The roster", works.col, staff[works.row], present, homes, outside, notices)


class _Subjects:
    """The subjects of some papers, among the corpus's terms."""

    def __init__(self, corpus: Corpus, terms: Terms, own: Mask) -> None:
        self._terms, self._vocabulary, self._own = terms, Vocabulary(corpus, terms), own

    def strongest(self) -> Iterator[Phrase]:
        """Those with the most papers come first, and more so if few others write on them."""
        used = self._counts(self._own)
        scores = used * (used / self._terms.papers) ** 0.25 * self._terms.worth
        return self._distinct(scores * (used >= _FEWEST_PAPERS))

    def growing(self, recent: Mask, dated: Mask) -> Iterator[Phrase]:
        """Those whose growth is least likely to be chance come first."""
        lately, ever = self._counts(recent), self._counts(dated)
        chance = bdtrc(lately - 1, ever, recent.sum() / max(dated.sum(), 1))
        return self._distinct(-np.log(chance + 1e-300) * ((chance <= _CHANCE) & (lately >= _FEWEST_PAPERS)))

    def _counts(self, papers: Mask) -> Indices:
        if not self._terms.phrases:
            return np.zeros(0, int)
        return np.bincount(
            self._terms.uses[np.flatnonzero(papers)].indices, minlength=len(self._terms.phrases)
        )

    def _distinct(self, scores: Floats) -> Iterator[Phrase]:
        named: dict[int, Phrase] = {}
        for term in largest(rounded(scores), len(scores)).tolist():
            papers = row(self._terms.users, term)
            papers = papers[self._own[papers]]
            if any(np.isin(papers, one.papers).mean() >= _SAME_PAPERS for one in named.values()):
                continue
            if self._terms.synonymous(np.array([term, *named]))[0, 1:].any():
                continue
            if (phrase := self._vocabulary.of_term(term)) and not any(map(phrase.repeats, named.values())):
                named[term] = phrase
                yield phrase


def _carriers(corpus: Corpus, body: _Body, subject: Phrase, own: Mask) -> list[Carrier]:
    authors = body.authors[np.isin(body.papers, subject.papers) & own[body.papers]]
    counts = np.bincount(authors, minlength=len(corpus.author_ids)) * (body.present & corpus.recommendable)
    return [
        Carrier(corpus.author_ids[one], corpus.author_names[one], int(counts[one]))
        for one in largest(counts, _CARRIERS)
    ]


def _start_of_recent(years: Indices, now: int) -> int:
    """The recent papers are those of the last five years, or of fewer if most papers are that new.

    >>> _start_of_recent(np.arange(2000, 2024), 2023), _start_of_recent(np.arange(2019, 2024), 2023)
    (2019, 2022)
    """
    if not len(years):
        return now
    last = min(int(years.max()), now)
    return min(max(last - _RECENT_YEARS, int(np.median(years))) + 1, last)


def _period(corpus: Corpus, papers: Mask) -> Period | None:
    years = corpus.years[papers]
    return Period(int(years.min()), int(years.max()), len(years)) if len(years) else None


def _partners(corpus: Corpus, body: _Body, own: Mask) -> tuple[list[Partner], list[Partner]]:
    """Count the joint papers by institution and by country.

    A second address of one of its own authors makes no partner, nor does the paper of a very large team.
    """
    posts, (papers, authors, places) = corpus.posts, corpus.posts.authorships.T.astype(np.int64)
    size = len(corpus.author_ids)
    is_own = np.isin(papers * size + authors, body.papers.astype(np.int64) * size + body.authors)
    joint = body.outside & ~is_own & (own & corpus.makes_ties)[papers]

    def tally(groups: Indices, count: int) -> Indices:
        return np.bincount(np.unique(papers[joint] * count + groups[joint]) % count, minlength=count)

    codes, country_of = np.unique(np.array(posts.countries, "U2"), return_inverse=True)
    abroad = ~np.isin(codes, ["", *(posts.countries[place] for place in body.places[:1])])
    by_place, by_country = tally(places, len(posts.ids)), tally(country_of[places], len(codes)) * abroad
    return [
        Partner(posts.ids[at], posts.names[at], posts.countries[at], int(by_place[at]))
        for at in largest(by_place, _PARTNERS)
    ], [
        Partner(code := str(codes[at]), country_name(code), code, int(by_country[at]))
        for at in largest(by_country, _PARTNERS)
    ]
