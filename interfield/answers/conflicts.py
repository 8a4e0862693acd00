"""Conflicts of interest that a bibliography can show, each with its evidence, and those that it cannot."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from interfield.answers.introductions import cite
from interfield.answers.like_institutions import LikeInstitutions
from interfield.answers.parties import Party, PartyFinder
from interfield.corpus.arrays import Indices, Mask, cells, columns_of, row
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.schema.reviewers import Conflict, ConflictKind
from interfield.schema.roster import Listed
from interfield.text.departments import departments_in
from interfield.text.emails import employer_domain
from interfield.text.listing import listing

_APPRENTICESHIP = 5
"""The first years of a career, in which someone's papers show who supervised them."""
_SUPERVISED_PAPERS = 2
_SENIORITY = 2
_SMALL_TEAM = 3
_PAPERS = 3


@dataclass(frozen=True)
class Parties:
    """The people with a stake in one proposal, as far as they could be found."""

    applicants: list[Party]
    named: dict[int, Conflict]
    """Those who are, or may be, an applicant or on the office's list."""
    notices: list[str]
    coapplicants: dict[int, Conflict] = field(default_factory=dict)
    """Those who apply together with one of its applicants in another proposal."""


class Ties:
    """Who has a conflict with whom, looking back so many ``years`` from the end of the papers.

    With the ``roster``, its rows that match no author count too. In an ``internal`` round, colleagues are
    those of one department, and not of one institution.
    """

    def __init__(
        self, directory: Directory, years: int, roster: Sequence[Listed] = (), internal: bool = False
    ) -> None:
        self._directory, self._corpus, self._since = directory, directory.corpus, directory.corpus.now - years
        self._roster, self._finder = roster, PartyFinder(directory, roster)
        self._like, self._internal = LikeInstitutions(self._corpus.posts), internal

    def parties(self, applicants: Iterable[str], listed: Iterable[str] = ()) -> Parties:
        """Find a proposal's applicants, and those whom the office lists as having a conflict."""
        applying, barred = self._finder.parties(applicants), self._finder.parties(listed)
        notices = list(filter(None, map(self._finder.notice, [*applying, *barred])))
        records = dict.fromkeys(one for party in applying for one in party.records)
        unplaced = [self._corpus.author_names[one] for one in records if not len(self._places(one))]
        if self._internal:
            if unlisted := [party.name for party in applying if not self._departments_of(party)]:
                names = listing(unlisted, "; ")
                notices.append(
                    f"The roster gives no department for {names}, so their colleagues cannot be told."
                )
        elif unplaced and self._corpus.posts.ids:
            names = listing(unplaced, "; ")
            notices.append(f"The papers name no institution for {names}, so their colleagues cannot be told.")
        named = _cast(barred, "listed", "on the office's list of conflicts")
        return Parties(applying, named | _cast(applying, "applicant", "an applicant"), notices)

    def in_a_round(self, proposals: Sequence[tuple[str, Parties]]) -> list[Parties]:
        """Give each proposal, which comes with its id, those who apply with its applicants in the others."""
        partners: dict[int | str, dict[int, Conflict]] = defaultdict(dict)
        for id, parties in proposals:
            for party in parties.applicants:
                others = [other for other in parties.applicants if other is not party]
                cast = _cast(others, "coapplicant", f"an applicant of proposal {id}, with {party.name}")
                for key in party.keys:
                    partners[key].update(cast)

        def of(parties: Parties) -> dict[int, Conflict]:
            keys = (key for party in parties.applicants for key in sorted(party.keys, key=str))
            return {
                one: why for key in keys for one, why in partners[key].items() if one not in parties.named
            }

        return [replace(parties, coapplicants=of(parties)) for _, parties in proposals]

    def conflicted(self, parties: Parties) -> Mask:
        found = np.zeros(len(self._corpus.author_ids), bool)
        found[[*parties.named, *parties.coapplicants]] = True
        for party in parties.applicants:
            for applicant in party.records:
                places = self._places(applicant).tolist()
                places += [other for place in places for other in self._like.of(place)]
                found[self._coauthors(applicant)] = True
                found[columns_of(self._staff, np.array(places, np.intp))] = True
                found[row(self._mentors, applicant)] = found[row(self._students, applicant)] = True
            for department in self._departments_of(party):
                found[list(self._departments.get(department, {}))] = True
            for domain in self._domains_of(party):
                found[self._by_domain.get(domain, [])] = True
        return found

    def why(self, parties: Parties, person: int) -> list[Conflict]:
        named = parties.named.get(person)
        if named and named.kind == "applicant":
            return [named]
        found = list(filter(None, [named, parties.coapplicants.get(person)]))
        for party in parties.applicants:
            ties = [one for applicant in party.records for one in self._between(applicant, person)]
            ties += self._in_a_department(party, person)
            if not any(one.kind == "colleague" for one in ties):
                ties += self._likely_colleague(party, person)[:1]
            found += [one for one in ties if one not in found]
        return found

    def _coauthors(self, person: int) -> Indices:
        """Those who wrote with someone within the years."""
        papers = row(self._corpus.works, person)
        return columns_of(self._corpus.teams, papers[self._recent[papers]])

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
        if not corpus.posts.ids and not self._internal:
            notices.append("The papers name no institutions, so colleagues cannot be told.")
        return notices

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
            if not corpus.published[person]:
                why = f"they are on the roster, and most of its people are at {corpus.posts.names[place]}"
                yield Conflict("colleague", f"May be a colleague of {name}: {why}.", [])
                continue
            papers = [corpus.posts.latest_paper(one, place) for one in (person, applicant)]
            years = " and ".join(str(corpus.years[paper] or "no year") for paper in papers)
            text = f"Shares {corpus.posts.names[place]} with {name}, by papers of {years}."
            yield Conflict("colleague", text, [corpus.paper_ids[paper] for paper in dict.fromkeys(papers)])

    def _in_a_department(self, party: Party, person: int) -> Iterator[Conflict]:
        for key, (department, is_sure) in self._departments_of(party).items():
            if person not in (members := self._departments.get(key, {})):
                continue
            if members[person]:
                text = f"May be {members[person]}, whom the roster lists in {department}"
                text += f" with {party.name}." if is_sure else f", where {party.name} may be too."
            else:
                text = f"{'Is' if is_sure else 'May be'} in {department} with {party.name}, by the roster."
            yield Conflict("colleague", text, [])

    def _likely_colleague(self, party: Party, person: int) -> list[Conflict]:
        """A like institution, or one employer's e-mail domain."""
        corpus, posts, found = self._corpus, self._corpus.posts, []
        for applicant in party.records:
            for theirs in self._places(applicant).tolist():
                for ours in sorted(set(self._like.of(theirs)).intersection(self._places(person).tolist())):
                    city = self._like.common_city(ours, theirs)
                    their_name, our_name = self._like.of(theirs)[ours]
                    text = (
                        f"May be a colleague of {corpus.author_names[applicant]}: their institutions go by "
                        f"“{our_name}” and “{their_name}”{f', both in {city}' * bool(city)}."
                    )
                    papers = [
                        posts.latest_paper(*one)
                        for one in ((person, ours), (applicant, theirs))
                        if corpus.published[one[0]]
                    ]
                    found.append(
                        Conflict("colleague", text, [corpus.paper_ids[at] for at in dict.fromkeys(papers)])
                    )
        if owner := self._domains_of(party).get(domain := employer_domain(corpus.emails[person])):
            text = f"May be a colleague of {owner}: both have an e-mail address at {domain}."
            found.append(Conflict("colleague", text, []))
        return found

    def _shown(self, kind: ConflictKind, opening: str, papers: Indices) -> Conflict:
        more = f" and {len(papers) - 1} more" * (len(papers) > 1)
        ids = [self._corpus.paper_ids[paper] for paper in papers[:_PAPERS]]
        return Conflict(kind, f"{opening} {cite(self._corpus, papers[0])}{more}.", ids)

    def _places(self, person: int) -> Indices:
        return row(self._posts, person)

    def _departments_of(self, party: Party) -> dict[str, tuple[str, bool]]:
        """Their departments by key: each one's name, and whether it is certainly theirs."""
        listed = [(one.department, False) for one in party.rows]
        for record in reversed(party.records):
            listed.append((self._corpus.staff.particulars(record)["department"], record == party.person))
        return {
            key: (name, is_sure) for cell, is_sure in listed for key, name in departments_in(cell).items()
        }

    def _domains_of(self, party: Party) -> dict[str, str]:
        """The employers' domains of their addresses, each with the name under which it is known."""
        if self._internal:
            return {}
        corpus = self._corpus
        owners = [(one.email, one.name) for one in party.rows] + [
            (email, party.name) for email in party.emails
        ]
        owners += [(corpus.emails[record], corpus.author_names[record]) for record in reversed(party.records)]
        return {domain: name for email, name in owners if (domain := employer_domain(email))}

    @cached_property
    def _by_domain(self) -> dict[str, list[int]]:
        people = defaultdict(list)
        for person, email in enumerate(self._corpus.emails):
            if email:
                people[employer_domain(email)].append(person)
        return people

    @cached_property
    def _recent(self) -> Mask:
        return (self._corpus.years >= self._since) | (self._corpus.years == 0)

    @cached_property
    def _posts(self) -> csr_array:
        """Authors by institutions: the present one, however old its paper, and the recent ones."""
        if self._internal:
            return csr_array(self._corpus.posts.current.shape, dtype=np.int32)
        recent = self._corpus.posts.latest.copy()
        recent.data = self._recent[recent.data - 1].astype(np.int32)
        return (recent + self._corpus.posts.current).sorted_indices()

    @cached_property
    def _staff(self) -> csr_array:
        return self._posts.T.tocsr()

    @cached_property
    def _departments(self) -> dict[str, dict[int, str]]:
        """Each department's people. One whose match is not accepted yet comes with the name in the row."""
        staff, found = self._corpus.staff, defaultdict[str, dict[int, str]](dict)
        members = [
            (person, one.department, one.name)
            for one in self._roster
            for near in one.near
            for person in self._directory.with_id(near.id)
        ]
        members += [
            (at, cell, "") for at, cell in zip(staff.authors.tolist(), staff.departments, strict=True)
        ]
        for person, cell, name in members:
            for key in departments_in(cell):
                found[key][person] = name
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


def _cast(parties: list[Party], kind: ConflictKind, role: str) -> dict[int, Conflict]:
    """Say of everyone whom these entries may mean that they are, or may be, in a role."""
    possible = {
        one: f"May be {party.name}, who is {role}."
        for party in parties
        for one in party.namesakes + party.records + party.unpublished
    }
    sure = {party.person: f"Is {role}." for party in parties if party.person is not None}
    return {one: Conflict(kind, text, []) for one, text in (possible | sure).items()}


def _first_years(corpus: Corpus) -> Indices:
    years = np.where(corpus.years > 0, corpus.years, corpus.now)
    return corpus.over_papers(np.minimum, years)


def _both(matrix: csr_array, one: int, other: int) -> Indices:
    shared = set(row(matrix, one).tolist()).intersection(row(matrix, other).tolist())
    return np.array(sorted(shared), np.intp)
