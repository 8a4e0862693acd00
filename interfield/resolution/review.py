"""Where merging may have got a person wrong."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from interfield import limits
from interfield.resolution.disjoint_sets import Groups
from interfield.resolution.name_frequency import NameFrequency
from interfield.schema.records import Author, Bibliography, Paper, Person, is_made, namespace
from interfield.schema.reports import Doubt
from interfield.text.names import name_of, plain_spelling

_MOST_COMPARED = 200
"""Of the people who share an initial and a family name, only the most published are compared."""
_NOT_RARE = 0.4
_JOINED_BY_NAME = ("name", "orcid", "researcherid")
"""Someone with an id of these kinds may also have papers that were theirs by name alone."""


class _Case(NamedTuple):
    doubt: Doubt
    strength: float
    """How likely the doubt is to be right, on a rough scale."""
    makes_a_bridge: bool = False


def cases_to_review(bibliography: Bibliography) -> list[Doubt]:
    """List the authors who may be wrongly split or merged, with the cases that change answers first.

    Those are the people who bridge two fields only by their name, and those on the roster. Among them and
    among the rest, the order is by evidence and by the number of papers.
    """
    review, ours = _Review(bibliography), {author.id for author in bibliography.authors if author.on_roster}

    def rank(case: _Case) -> tuple[bool, float, list[str]]:
        is_urgent = case.makes_a_bridge or not ours.isdisjoint(case.doubt.authors)
        larger, smaller, *_ = map(len, case.doubt.papers)
        return not is_urgent, -case.strength * (larger * smaller) ** 0.5, case.doubt.authors

    cases = [*review.splits(), *review.splits_at_one_address(), *review.merges()]
    return [case.doubt for case in sorted(cases, key=rank)]


class _Review:
    def __init__(self, bibliography: Bibliography) -> None:
        self._authors = bibliography.authors
        self._names = {author.id: name_of(Person(author.name)) for author in bibliography.authors}
        self._frequency = NameFrequency(self._names.values())
        self._papers: dict[str, list[Paper]] = defaultdict(list)
        for paper in bibliography.papers:
            for person in paper.authors:
                self._papers[person.id].append(paper)

    def splits(self) -> Iterator[_Case]:
        blocks: dict[str, list[Author]] = defaultdict(list)
        for author in sorted(self._authors, key=lambda author: -len(self._papers[author.id])):
            blocks[self._names[author.id].block].append(author)
        for block in (block for block in blocks.values() if len(block) > 1):
            coauthors = {
                author.id: self._coauthors(self._papers[author.id]) for author in block[:_MOST_COMPARED]
            }
            for one, other in combinations(block[:_MOST_COMPARED], 2):
                if not self._names[one.id].fits(self._names[other.id]) or other.id in coauthors[one.id]:
                    continue
                weight, reason = self._grounds(one, other, len(coauthors[one.id] & coauthors[other.id]))
                if weight:
                    parts = [self._papers[one.id], self._papers[other.id]]
                    yield _Case(_doubt("same", [one, other], reason, parts), weight)

    def splits_at_one_address(self) -> Iterator[_Case]:
        """Colleagues whose names do not fit, but look like slips for each other."""
        blocks: dict[tuple[str, str], dict[str, Author]] = defaultdict(dict)
        for author in sorted(self._authors, key=lambda author: -len(self._papers[author.id])):
            mentions = (
                one for paper in self._papers[author.id] for one in paper.authors if one.id == author.id
            )
            for place in sorted({at.name for one in mentions for at in one.institutions}):
                for word in map(plain_spelling, self._names[author.id].whole_words):
                    blocks[place, word][author.id] = author
        seen = set()
        for (place, _), block in blocks.items():
            for one, other in combinations(list(block.values())[:_MOST_COMPARED], 2):
                ours, theirs = self._names[one.id], self._names[other.id]
                if (one.id, other.id) in seen or ours.fits(theirs) or not ours.resembles(theirs):
                    continue
                seen.add((one.id, other.id))
                parts = [self._papers[one.id], self._papers[other.id]]
                if not ((one.orcid and other.orcid) or other.id in self._coauthors(parts[0])):
                    reason = f"{other.name} may be another spelling, and both work at {place}."
                    yield _Case(_doubt("same", [one, other], reason, parts), 5)

    def merges(self) -> Iterator[_Case]:
        for author in self._authors:
            name, papers = self._names[author.id], self._papers[author.id]
            if len(papers) < 2 or namespace(author.id) not in _JOINED_BY_NAME:
                continue
            common = self._frequency.namesakes(name) >= _NOT_RARE
            strength = 1 if common else 0.3 if name.initials_only else 0.1
            main, *others = parts = self._circles(author)
            home = _fields(main)
            if apart := next(
                (p for p in others if home and _fields(p) and home.isdisjoint(_fields(p))), None
            ):
                reason = (
                    f"This person bridges {min(home)} and {min(_fields(apart))}, "
                    "but the papers in the two share no co-author."
                )
                parts = [main, apart, *(part for part in others if part is not apart)]
                yield _Case(_doubt("several", [author], reason, parts), strength, makes_a_bridge=True)
            elif others and is_made(author.id) and (common or name.initials_only):
                why = "The name is common" if common else "Only initials are known"
                reason = f"{why}, and the papers fall into {len(parts)} sets that share no co-author."
                yield _Case(_doubt("several", [author], reason, parts), strength)

    def _circles(self, author: Author) -> list[list[Paper]]:
        """A person's papers, in sets that are held together by co-authors, the largest first."""
        papers = self._papers[author.id]
        groups = Groups({} for _ in papers)
        groups.join_by((id, at) for at, p in enumerate(papers) for id in self._coauthors([p]) - {author.id})
        parts = [[papers[at] for at in part] for part in groups.members(range(len(papers)))]
        return sorted(parts, key=len, reverse=True)

    def _grounds(self, one: Author, other: Author, shared: int) -> tuple[float, str]:
        if one.orcid and other.orcid:
            return 10 * (one.orcid == other.orcid), "They have the same ORCID."
        if shared:
            return 1 + min(shared, 4), f"The names fit, and they share co-authors ({shared})."
        if max(self._frequency.namesakes(self._names[author.id]) for author in (one, other)) < _NOT_RARE:
            fields = [_fields(self._papers[author.id]) for author in (one, other)]
            if all(fields) and fields[0].isdisjoint(fields[1]):
                return 0.2, "The names fit, and are rare, but the papers are in different fields."
            return 1, "The names fit, and are rare."
        return 0, ""

    @staticmethod
    def _coauthors(papers: list[Paper]) -> set[str]:
        return {person.id for p in papers if len(p.authors) <= limits.LARGEST_TEAM for person in p.authors}


def _fields(papers: list[Paper]) -> set[str]:
    return {name for paper in papers for name in paper.domains}


def _doubt(
    kind: Literal["same", "several"], authors: list[Author], reason: str, parts: list[list[Paper]]
) -> Doubt:
    papers = [[paper.id for paper in part] for part in parts]
    return Doubt(
        kind, authors[0].name, [a.id for a in authors], reason, papers, [part[0].title for part in parts]
    )
