"""Who may be named at all, whatever is asked: by a list, by institution, and by when they last published."""

from dataclasses import dataclass, field

import numpy as np

from interfield.corpus.arrays import Mask
from interfield.corpus.directory import Directory
from interfield.errors import Cure, InterfieldError, NotFoundError, NotReadyError
from interfield.schema.queries import Filters
from interfield.text.listing import listing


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
