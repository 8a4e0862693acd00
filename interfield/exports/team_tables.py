"""Teams as rows of a sheet: a row for each seat, and a column for each need."""

from collections.abc import Iterator

from interfield.exports.csv import Row
from interfield.schema.teams import Evidence, Seat, Team

_BEFORE = ["team", "id", "name", "lead", "department", "position", "email", "works_at"]
_AFTER = ["connections", "alternate", "alternate_id", "uncovered", "notices"]


def headers_of(teams: list[Team]) -> list[str]:
    return [*_BEFORE, *(f"need: {need}" for need in teams[0].needs), *_AFTER]


def rows_of(teams: list[Team]) -> list[Row]:
    """What concerns a whole team stands in its first row."""
    return [row for rank, team in enumerate(teams, 1) for row in _rows(rank, team)]


def _rows(rank: int, team: Team) -> Iterator[Row]:
    for n, seat in enumerate(team.members):
        yield [
            *(rank, seat.id, seat.name, "yes" if seat.lead else "no"),
            *(seat.department, seat.rank, seat.email, "; ".join(seat.works_at)),
            *(_full(evidence_on(seat, need)) for need in team.needs),
            " ".join(reason.text for reason in seat.reasons if reason.kind == "introduction"),
            alternate_of(seat),
            seat.alternate.id if seat.alternate else None,
            None if n else "; ".join(team.uncovered),
            None if n else " ".join(team.notices),
        ]


def evidence_on(seat: Seat, need: str) -> Evidence | None:
    return next((evidence for evidence in seat.evidence if evidence.need == need), None)


def brief(evidence: Evidence | None) -> str:
    return (
        f"{evidence.strength}%, {evidence.papers:,} paper" + "s" * (evidence.papers != 1) if evidence else "·"
    )


def _full(evidence: Evidence | None) -> str:
    if evidence is None:
        return ""
    works = (f"“{work.title}”" + f" ({work.year})" * bool(work.year) for work in evidence.works)
    return f"{brief(evidence)}: {'; '.join(works)}"


def alternate_of(seat: Seat) -> str:
    if (other := seat.alternate) is None:
        return ""
    covers = "; ".join(f"{evidence.need}: {brief(evidence)}" for evidence in other.evidence)
    if not other.covers:
        return f"{other.name} ({covers}), who is below the bar"
    return f"{other.name} ({covers})" + f", which leaves {'; '.join(other.loses)} uncovered" * bool(
        other.loses
    )
