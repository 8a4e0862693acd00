"""Answers and teams as the rows of a CSV file: a row for each person."""

from collections.abc import Iterator

from interfield.errors import InterfieldError
from interfield.exports.csv import Row
from interfield.schema.answers import Answer, Collaborator
from interfield.schema.teams import Evidence, Expert, Partly, Seat, Team

_PERSON = ["rank", "id", "name", "homes", "papers", "last_year", "score", "text_only"]
_PERSON += ["works_at", "department", "position", "email"]
_REASONS = {"introduction": "introduction", "topic": "topics", "paper": "evidence", "citation": "citations"}
_ADDED = ["part", "together", "group", "colleague", "email_year", "orcid"]
"""They stand last, so that the earlier columns keep their places."""
ANSWER_HEADERS = ["asker", *_PERSON, *_REASONS.values(), "notices", "match", "terms", *_ADDED]
_BEFORE = ["team", "id", "name", "lead", "department", "position", "email", "works_at"]
_AFTER = [
    "connections",
    "alternate",
    "alternate_id",
    "uncovered",
    "notices",
    "outsider",
    "partly",
    "outside_partners",
]


def answer_rows(result: Answer | InterfieldError) -> list[Row]:
    """Return a row for each person, with the notices in the first. An error or no person gives one row.

    Those who were kept come first, with no rank.
    """
    nobody: Row = [None] * (len(_PERSON) + len(_REASONS))
    if isinstance(result, InterfieldError):
        return [[None, *nobody, str(result), *[None] * (2 + len(_ADDED))]]
    asker = result.asker.name if result.asker else None
    ranked = [*((None, person) for person in result.kept), *enumerate(result.collaborators, 1)]
    people = [(_cells(rank, person), _added(person)) for rank, person in ranked] or [
        (nobody, nobody[: len(_ADDED)])
    ]
    notices, terms = " ".join(result.notices), "; ".join(term.phrase for term in result.terms)
    return [
        [asker, *cells, None if n else notices, result.match, None if n else terms, *added]
        for n, (cells, added) in enumerate(people)
    ]


def _added(person: Collaborator) -> Row:
    subjects, colleague = (
        "; ".join(one.subject for one in person.together),
        "yes" if person.colleague else "no",
    )
    return [person.part, subjects, person.group, colleague, person.email_year, person.orcid]


def _cells(rank: int | None, person: Collaborator) -> Row:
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


def team_headers(teams: list[Team]) -> list[str]:
    return [*_BEFORE, *(f"need: {need}" for need in teams[0].needs), *_AFTER]


def team_rows(teams: list[Team]) -> list[Row]:
    """Return a row for each member of each team. What concerns a whole team is in its first row."""
    return [row for rank, team in enumerate(teams, 1) for row in _rows(rank, team)]


def _rows(rank: int, team: Team) -> Iterator[Row]:
    whole = [
        "; ".join(team.uncovered),
        " ".join(team.notices),
        " ".join(map(nearest_to, team.partly)),
        " ".join(f"{one.need}: {'; '.join(map(partner_of, one.partners))}." for one in team.outside),
    ]
    if not team.members:
        yield [rank, *[None] * (len(_BEFORE) + len(team.needs) + 2), *whole[:2], None, *whole[2:]]
    for n, seat in enumerate(team.members):
        once: Row = [None] * len(whole) if n else whole
        yield [
            *(rank, seat.id, seat.name, "yes" if seat.lead else "no"),
            *(seat.department, seat.rank, seat.email, "; ".join(seat.works_at)),
            *(_full(evidence_on(seat, need)) for need in team.needs),
            " ".join(reason.text for reason in seat.reasons if reason.kind == "introduction"),
            alternate_of(seat),
            seat.alternate.id if seat.alternate else None,
            *(*once[:2], "yes" if seat.outsider else "no", *once[2:]),
        ]


def evidence_on(seat: Seat, need: str) -> Evidence | None:
    return next((evidence for evidence in seat.evidence if evidence.need == need), None)


def brief(evidence: Evidence | None) -> str:
    if evidence is None:
        return "·"
    return f"{evidence.strength}%, {evidence.papers:,} paper" + "s" * (evidence.papers != 1)


def _full(evidence: Evidence | None) -> str:
    if evidence is None:
        return ""
    works = (f"“{work.title}”" + f" ({work.year})" * bool(work.year) for work in evidence.works)
    return f"{brief(evidence)}: {'; '.join(works)}"


def nearest_to(near: Partly) -> str:
    has = "".join(f" On {evidence.need}: {_full(evidence)}." for evidence in near.evidence)
    who = near.name + ", who is not in the team," * (not near.member)
    return f"{near.need}: {who} comes nearest. Missing: {'; '.join(near.missing)}.{has}"


def partner_of(partner: Expert) -> str:
    where = "".join(f"{place}, " for place in partner.works_at[:1])
    return f"{partner.name} ({where}id {partner.id}), {_full(partner.evidence[0])}"


def alternate_of(seat: Seat) -> str:
    if (other := seat.alternate) is None:
        return ""
    covers = "; ".join(f"{evidence.need}: {brief(evidence)}" for evidence in other.evidence)
    covers += "; not on the roster" * other.outsider
    if not other.covers:
        return f"{other.name} ({covers}), who is below the bar"
    loss = f", which leaves {'; '.join(other.loses)} uncovered" if other.loses else ""
    return f"{other.name} ({covers}){loss}"
