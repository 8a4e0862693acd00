"""Where merging may have got a person wrong."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from interfield import limits
from interfield.resolution.disjoint_sets import Groups
from interfield.resolution.name_frequency import NameFrequency
from interfield.schema.records import Author, Bibliography, Paper, Person, is_made
from interfield.schema.reports import Doubt
from interfield.text.names import name_of

_MOST_COMPARED = 200
"""Of the people who share an initial and a family name, only the most published are compared."""
_NOT_RARE = 0.4


def cases_to_review(bibliography: Bibliography) -> list[Doubt]:
    """List the authors who may be wrongly split or merged, ordered by papers affected and by evidence."""
    review = _Review(bibliography)
    found = [*review.splits(), *review.splits_at_one_address(), *review.merges()]
    return [doubt for _, doubt in sorted(found, key=lambda pair: (-pair[0], pair[1].authors))]


class _Review:
    def __init__(self, bibliography: Bibliography) -> None:
        self._authors = bibliography.authors
        self._names = {author.id: name_of(Person(author.name)) for author in bibliography.authors}
        self._frequency = NameFrequency(self._names.values())
        self._papers: dict[str, list[Paper]] = defaultdict(list)
        for paper in bibliography.papers:
            for person in paper.authors:
                self._papers[person.id].append(paper)

    def splits(self) -> Iterator[tuple[float, Doubt]]:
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
                    yield weight * len(parts[1]), _doubt("same", [one, other], reason, parts)

    def splits_at_one_address(self) -> Iterator[tuple[float, Doubt]]:
        """Colleagues whose names do not fit, but look like slips for each other."""
        blocks: dict[tuple[str, str], dict[str, Author]] = defaultdict(dict)
        for author in sorted(self._authors, key=lambda author: -len(self._papers[author.id])):
            mentions = (
                one for paper in self._papers[author.id] for one in paper.authors if one.id == author.id
            )
            for place in sorted({at.name for one in mentions for at in one.institutions}):
                for word in self._names[author.id].whole_words:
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
                    yield 5 * len(parts[1]), _doubt("same", [one, other], reason, parts)

    def merges(self) -> Iterator[tuple[float, Doubt]]:
        for author in self._authors:
            name, papers = self._names[author.id], self._papers[author.id]
            common = self._frequency.namesakes(name) >= _NOT_RARE
            if not is_made(author.id) or not (common or name.initials_only):
                continue
            groups = Groups({} for _ in papers)
            groups.join_by(
                (id, at) for at, p in enumerate(papers) for id in self._coauthors([p]) - {author.id}
            )
            parts = [[papers[at] for at in part] for part in groups.members(range(len(papers)))]
            if len(parts) > 1:
                parts.sort(key=len, reverse=True)
                why = "The name is common" if common else "Only initials are known"
                reason = f"{why}, and the papers fall into {len(parts)} sets that share no co-author."
                yield (1 if common else 0.3) * len(parts[1]), _doubt("several", [author], reason, parts)

    def _grounds(self, one: Author, other: Author, shared: int) -> tuple[float, str]:
        if one.orcid and other.orcid:
            return 10 * (one.orcid == other.orcid), "They have the same ORCID."
        if shared:
            return 1 + min(shared, 4), f"The names fit, and they share co-authors ({shared})."
        if max(self._frequency.namesakes(self._names[author.id]) for author in (one, other)) < _NOT_RARE:
            return 1, "The names fit, and are rare."
        return 0, ""

    @staticmethod
    def _coauthors(papers: list[Paper]) -> set[str]:
        return {person.id for p in papers if len(p.authors) <= limits.LARGEST_TEAM for person in p.authors}


def _doubt(
    kind: Literal["same", "several"], authors: list[Author], reason: str, parts: list[list[Paper]]
) -> Doubt:
    papers = [[paper.id for paper in part] for part in parts]
    return Doubt(
        kind, authors[0].name, [a.id for a in authors], reason, papers, [part[0].title for part in parts]
    )
