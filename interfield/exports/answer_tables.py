"""Answers as rows of a sheet, a person a row."""

from interfield.errors import InterfieldError
from interfield.exports.csv import Row
from interfield.schema.answers import Answer, Collaborator

_PERSON = ["rank", "id", "name", "homes", "papers", "last_year", "score", "text_only"]
_PERSON += ["works_at", "department", "position", "email"]
_REASONS = {"introduction": "introduction", "topic": "topics", "paper": "evidence", "citation": "citations"}
HEADERS = ["asker", *_PERSON, *_REASONS.values(), "notices"]


def rows_of(result: Answer | InterfieldError) -> list[Row]:
    """The notices stand in the first row. With nobody to name there is still that row, to say why."""
    nobody: list[Row] = [[None] * (len(_PERSON) + len(_REASONS))]
    if isinstance(result, InterfieldError):
        return [[None, *nobody[0], str(result)]]
    asker = result.asker.name if result.asker else None
    people = [_cells(rank, person) for rank, person in enumerate(result.collaborators, 1)] or nobody
    return [[asker, *cells, None if n else " ".join(result.notices)] for n, cells in enumerate(people)]


def _cells(rank: int, person: Collaborator) -> Row:
    return [
        rank,
        person.id,
        person.name,
        ", ".join(person.homes),
        person.papers,
        person.last_year,
        person.score,
        "yes" if person.text_only else "no",
        "; ".join(person.works_at),
        person.department,
        person.rank,
        person.email,
        *(" ".join(reason.text for reason in person.reasons if reason.kind == kind) for kind in _REASONS),
    ]
