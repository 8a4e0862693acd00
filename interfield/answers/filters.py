"""Who may be named at all, whatever is asked: by a list, by institution, and by when they last published."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from interfield.corpus.arrays import Mask
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.errors import Cure, InterfieldError, NotFoundError, NotReadyError
from interfield.schema.queries import EARLY_CAREER, Filters
from interfield.text.listing import listing
from interfield.text.places import known_country

_FIRST_PAPERS, _YEARS_UNSEEN = 0.05, 2
"""A career is only known to be new if it begins so many years after this share of its field's papers."""


@dataclass
class Remarks:
    """What came up while a query was looked up, for the reader of its answer."""

    notices: list[str] = field(default_factory=list)
    unknown_words: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def allowed(directory: Directory, filters: Filters, remarks: Remarks) -> Mask:
    kept = (
        _listed(directory, filters, remarks)
        & _active(directory, filters, remarks)
        & _placed(directory, filters, remarks)
        & _in_countries(directory.corpus, filters, remarks)
        & _early_in_career(directory.corpus, filters, remarks)
    )
    return kept & directory.corpus.recommendable


def _listed(directory: Directory, filters: Filters, remarks: Remarks) -> Mask:
    kept = np.full(len(directory.corpus.author_ids), filters.among is None)
    if filters.among is None:
        return kept
    if isinstance(filters.among, str):
        if not len(directory.corpus.staff.authors):
            raise NotReadyError("No roster is loaded, or nobody on it has a loaded paper.", Cure.LOAD_ROSTER)
        kept[directory.corpus.staff.authors] = True
        return kept
    _, people, unknown, ambiguous = directory.roster(filters.among)
    notices = []
    if unknown:
        notices.append(f"These entries of the list match nobody: {listing(unknown, '; ')}.")
    if ambiguous:
        notices.append(
            f"These entries each match several people, and need an id: {listing(ambiguous, '; ')}."
        )
    if not people:
        cure = (
            "That leaves nobody to choose among. Give one name or id a line, as the loaded papers have it. "
            "A sheet of several columns is loaded as a roster."
        )
        raise InterfieldError(" ".join([*notices, cure]))
    remarks.notices += notices
    remarks.unmatched = unknown + ambiguous
    kept[people] = True
    return kept


def _active(directory: Directory, filters: Filters, remarks: Remarks) -> Mask:
    corpus = directory.corpus
    if filters.active_since is None:
        return np.ones(len(corpus.author_ids), bool)
    if not corpus.now:
        raise InterfieldError(
            "The papers have no years, so nobody is known to be active.", Cure.ASK_WITHOUT_YEAR
        )
    if filters.active_since > (latest := int(corpus.years.max())):
        remarks.notices.append(f"Nobody is active since {filters.active_since}: the papers end in {latest}.")
    return corpus.last_years >= filters.active_since


def _placed(directory: Directory, filters: Filters, remarks: Remarks) -> Mask:
    posts = directory.corpus.posts
    kept = np.ones(len(directory.corpus.author_ids), bool)
    for wanted, there in ((filters.at, True), (filters.not_at, False)):
        if wanted:
            try:
                places = posts.named(wanted)
            except NotFoundError as error:
                if there:
                    raise
                remarks.notices.append(f"Nobody was left out for their institution. {error}")
                return kept
            kept &= (posts.current[:, places].sum(axis=1) > 0) == there
            if len(places) > 1:
                names = listing(posts.names_of(places), "; ")
                remarks.notices.append(f"{wanted!r} is taken to mean all of these: {names}.")
    if filters.not_at and not filters.at and (unknown := int((np.diff(posts.current.indptr) == 0).sum())):
        remarks.notices.append(
            f"People whose papers name no institution are not left out. There are {unknown:,}."
        )
    return kept


def country_codes(countries: Iterable[str]) -> list[str]:
    """Return the codes of countries that are given by name or by code."""
    codes = {country: known_country(country.strip()) for country in countries}
    if unknown := [repr(country) for country, code in codes.items() if not code]:
        raise InterfieldError(
            f"No country is called {listing(unknown)}. Give its English name, or its code of two letters."
        )
    return list(dict.fromkeys(codes.values()))


def _in_countries(corpus: Corpus, filters: Filters, remarks: Remarks) -> Mask:
    countries = corpus.posts.author_countries
    if not filters.countries:
        return np.ones(len(countries), bool)
    there = np.isin(countries, country_codes(filters.countries))
    if unknown := int((countries == "").sum()):
        remarks.notices.append(f"People whose papers name no country are left out. There are {unknown:,}.")
    return there


def _early_in_career(corpus: Corpus, filters: Filters, remarks: Remarks) -> Mask:
    if not filters.early_career:
        return np.ones(len(corpus.author_ids), bool)
    if not corpus.now:
        remarks.notices.append("The papers have no years, so nobody is known to be early in their career.")
        return np.zeros(len(corpus.author_ids), bool)
    recent, dated = corpus.now - EARLY_CAREER + 1, corpus.years > 0
    old = dated & (corpus.years < recent)
    # Whoever is in the first loaded years of a field may have been there for decades.
    for in_field in (dated, *((column > 0) & dated for column in corpus.domains.T.toarray())):
        if in_field.any():
            begun = np.quantile(corpus.years[in_field], _FIRST_PAPERS)
            old |= in_field & (corpus.years < begun + _YEARS_UNSEEN)
    remarks.notices.append(
        f"Early-career means a first loaded paper of {recent} or later, and not among the first of its "
        "field. They may have older papers elsewhere."
    )
    return corpus.writers(dated) & ~corpus.writers(old)
