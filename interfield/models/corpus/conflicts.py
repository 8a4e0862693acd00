"""Conflicts of interest that a bibliography can show, each with its evidence, and those that it cannot."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property

import numpy as np
from scipy.sparse import csr_array

from interfield.models.arrays import Indices, Mask, cells, row
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.directory import Directory
from interfield.models.corpus.introductions import cite, listing
from interfield.schema.reviewers import Conflict, ConflictKind

_APPRENTICESHIP = 5
"""The first years of a career, in which someone's papers show who supervised them."""
_SUPERVISED_PAPERS = 2
_SENIORITY = 2
_SMALL_TEAM = 3
_PAPERS = 3


@dataclass(frozen=True)
class Parties:
    """The people with a stake in one proposal, as far as they could be found."""

    applicants: dict[int, str]
    """Each with the sentence that says why they are taken for one."""
    listed: dict[int, str]
    notices: list[str]


class Ties:
    """Who has a conflict with whom, looking back so many ``years`` from the end of the papers."""

    def __init__(self, directory: Directory, years: int) -> None:
        self._directory, self._corpus, self._since = directory, directory.corpus, directory.corpus.now - years
        self._doubles = cache(self._find_doubles)

    def parties(self, applicants: Iterable[str], listed: Iterable[str] = ()) -> Parties:
        """All who may be meant by a name count: a lost reviewer costs less than a missed conflict."""
        notices: list[str] = []
        found = Parties(
            self._meant(applicants, "an applicant", notices),
            self._meant(listed, "on the office's list of conflicts", notices),
            notices,
        )
        unplaced = [one for one in found.applicants if not len(self._places(one))]
        if unplaced and self._corpus.posts.ids:
            names = listing([self._corpus.author_names[one] for one in unplaced], "; ")
            notices.append(f"The papers name no institution for {names}, so their colleagues cannot be told.")
        return found

    def conflicted(self, parties: Parties) -> Mask:
        found = np.zeros(len(self._corpus.author_ids), bool)
        found[[*parties.applicants, *parties.listed]] = True
        for applicant in parties.applicants:
            found[self.coauthors(applicant)] = True
            found[cells(self._staff, self._places(applicant))[1]] = True
            found[row(self._mentors, applicant)] = found[row(self._students, applicant)] = True
            found[self._departments.get(self._department(applicant), [])] = True
        return found

    def why(self, parties: Parties, person: int) -> list[Conflict]:
        if person in parties.applicants:
            return [Conflict("applicant", parties.applicants[person], [])]
        listed = [Conflict("listed", parties.listed[person], [])] if person in parties.listed else []
        return listed + [one for applicant in parties.applicants for one in self._between(applicant, person)]

    def coauthors(self, person: int) -> Indices:
        """Those who wrote with someone within the years."""
        papers = row(self._corpus.works, person)
        return cells(self._corpus.teams, papers[self._recent[papers]])[1]

    @cached_property
    def blind_spots(self) -> list[str]:
        """Say which conflicts these papers cannot show for anyone."""
        corpus, notices = self._corpus, []
        if not corpus.now:
            notices.append(
                "The papers have no years, so every co-author counts, and supervisors cannot be told."
            )
        elif corpus.now < date.today().year - 1:
            notices.append(f"The papers end in {corpus.now}, so later ties cannot be told.")
        if not corpus.posts.ids:
            notices.append("The papers name no institutions, so colleagues cannot be told.")
        return notices

    def _meant(self, names: Iterable[str], role: str, notices: list[str]) -> dict[int, str]:
        corpus, meant = self._corpus, dict[int, str]()
        for name in filter(None, map(str.strip, names)):
            found = self._directory.matches(name)
            if len(found) == 1:
                doubles = self._doubles(found[0])
                meant = (
                    dict.fromkeys(doubles, f"May be {corpus.author_names[found[0]]}, who is {role}.") | meant
                )
                meant[found[0]] = f"Is {role}."
                continue
            alike = found or self._directory.lookalikes(name)
            meant = dict.fromkeys(alike, f"May be {name}, who is {role}.") | meant
            if alike:
                people = listing(
                    [f"{corpus.author_names[one]} ({corpus.author_ids[one]})" for one in alike], "; "
                )
                notices.append(f"“{name}” is taken to mean {people}. An id would settle it.")
            else:
                notices.append(f"No loaded paper is by “{name}”, so their ties cannot be told.")
        return meant

    def _find_doubles(self, person: int) -> list[int]:
        """Possible other records of someone: a like name, with a co-author or an institution shared."""
        corpus = self._corpus
        return [
            other
            for other in self._directory.lookalikes(corpus.author_names[person])
            if other != person
            and other not in row(corpus.coauthors, person)
            and any(len(_both(ties, person, other)) for ties in (corpus.coauthors, corpus.posts.latest))
        ]

    def _between(self, applicant: int, person: int) -> Iterator[Conflict]:
        corpus, name = self._corpus, self._corpus.author_names[applicant]
        joint = _both(corpus.works, applicant, person)
        joint = joint[np.argsort(-corpus.years[joint], kind="stable")]
        if person in row(self._mentors, applicant):
            early = joint[self._early[joint] & (corpus.ends[joint, 0] == applicant)]
            yield self._shown("supervisor", f"May have supervised {name}, as senior author of", early)
        if person in row(self._students, applicant):
            early = joint[self._early[joint] & (corpus.ends[joint, 0] == person)]
            yield self._shown("student", f"May have studied under {name}, the senior author of", early)
        if len(recent := joint[self._recent[joint]]):
            yield self._shown("coauthor", f"Wrote with {name}:", recent)
        for place in _both(self._posts, applicant, person):
            papers = [corpus.posts.latest_paper(one, place) for one in (person, applicant)]
            years = " and ".join(str(corpus.years[paper] or "no year") for paper in papers)
            text = f"Shares {corpus.posts.names[place]} with {name}, by papers of {years}."
            yield Conflict("colleague", text, [corpus.paper_ids[paper] for paper in dict.fromkeys(papers)])
        if (department := self._department(applicant)) and department == self._department(person):
            yield Conflict("colleague", f"Is in {department} with {name}, by the roster.", [])

    def _shown(self, kind: ConflictKind, opening: str, papers: Indices) -> Conflict:
        more = f" and {len(papers) - 1} more" * (len(papers) > 1)
        ids = [self._corpus.paper_ids[paper] for paper in papers[:_PAPERS]]
        return Conflict(kind, f"{opening} {cite(self._corpus, papers[0])}{more}.", ids)

    def _places(self, person: int) -> Indices:
        return row(self._posts, person)

    def _department(self, person: int) -> str:
        return self._corpus.staff.particulars(person)["department"]

    @cached_property
    def _recent(self) -> Mask:
        return (self._corpus.years >= self._since) | (self._corpus.years == 0)

    @cached_property
    def _posts(self) -> csr_array:
        """Authors by institutions: the present one, however old its paper, and the recent ones."""
        recent = self._corpus.posts.latest.copy()
        recent.data = self._recent[recent.data - 1].astype(np.int32)
        return (recent + self._corpus.posts.current).sorted_indices()

    @cached_property
    def _staff(self) -> csr_array:
        return self._posts.T.tocsr()

    @cached_property
    def _departments(self) -> dict[str, list[int]]:
        staff, found = self._corpus.staff, dict[str, list[int]]()
        for person, department in zip(staff.authors.tolist(), staff.departments, strict=True):
            if department:
                found.setdefault(department, []).append(person)
        return found

    @cached_property
    def _early(self) -> Mask:
        """The papers from the first years of their first author."""
        corpus = self._corpus
        return (corpus.years > 0) & (corpus.years < _first_years(corpus)[corpus.ends[:, 0]] + _APPRENTICESHIP)

    @cached_property
    def _mentors(self) -> csr_array:
        """Students by supervisors: who began earlier, and is a senior author of their early papers."""
        corpus, papers = self._corpus, np.flatnonzero(self._early & ~self._corpus.repeats)
        at, authors, _ = cells(corpus.teams, papers)
        (students, last), began = corpus.ends[papers[at]].T, _first_years(corpus)
        senior = (authors == last) | (corpus.team_sizes[papers[at]] <= _SMALL_TEAM)
        senior &= began[authors] <= began[students] - _SENIORITY
        pairs = (np.ones(senior.sum()), (students[senior], authors[senior]))
        return csr_array(pairs, shape=(len(began), len(began))) >= _SUPERVISED_PAPERS

    @cached_property
    def _students(self) -> csr_array:
        return self._mentors.T.tocsr()


def _first_years(corpus: Corpus) -> Indices:
    years = np.where(corpus.years > 0, corpus.years, corpus.now)
    return np.minimum.reduceat(years[corpus.works.indices], corpus.works.indptr[:-1])


def _both(matrix: csr_array, one: int, other: int) -> Indices:
    shared = set(row(matrix, one).tolist()).intersection(row(matrix, other).tolist())
    return np.array(sorted(shared), np.intp)
