"""Reviewers as the rows of a CSV file: a row for each person named for each proposal."""

from collections.abc import Iterator

from interfield.exports.csv import Row
from interfield.schema.reviewers import Conflicted, Reviewer, Reviewers

_PERSON = ["id", "name", "affinity", "works_at", "department", "email", "orcid", "country"]
REVIEWER_HEADERS = ["proposal", "role", *_PERSON, "evidence", "notices"]


def reviewer_rows(found: list[Reviewers]) -> Iterator[Row]:
    """A proposal's notices are in its first row. One with nobody still has a row."""
    for one in found:
        rows: list[Row] = [
            *(["reviewer", *_cells(p), " ".join(reason.text for reason in p.reasons)] for p in one.reviewers),
            *(["conflict", *_cells(p), " ".join(conflict.text for conflict in p.why)] for p in one.conflicts),
        ]
        for at, row in enumerate(rows or [[None] * (len(_PERSON) + 2)]):
            yield [one.id, *row, None if at else " ".join(one.notices)]


def _cells(person: Reviewer | Conflicted) -> Row:
    where = "; ".join(person.works_at)
    return [
        person.id,
        person.name,
        round(person.affinity, 3),
        where,
        person.department,
        person.email,
        person.orcid,
        person.country,
    ]
