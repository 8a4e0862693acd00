"""Answers and teams as the rows of a CSV file: a row for each person."""

from interfield.errors import InterfieldError
from interfield.exports.csv import Row
from interfield.schema.answers import Answer, Collaborator, NeedEvidence, Profile, Reason
from interfield.schema.teams import Evidence, Expert, Partly, Seat, Team

ANSWER_HEADERS = [
    *("asker", "rank", "id", "name", "orcid", "homes", "papers", "last_year", "score", "text_only"),
    *("works_at", "colleague", "department", "position", "email", "email_year", "group", "part"),
    *("together", "introduction", "topics", "evidence", "citations", "notices", "match", "terms"),
    *("country", "needs_met", "needs_unmet", "quotes", "outside_filters", "stated"),
]
_COLUMN_OF_REASON = {
    "introduction": "introduction",
    "topic": "topics",
    "paper": "evidence",
    "citation": "citations",
    "stated": "stated",
}

Cells = dict[str, str | int | float | None]
"""Some cells of a row, by their column's header. The others stay empty."""


def answer_rows(result: Answer | InterfieldError) -> list[Row]:
    """Return a row for each person, with the notices in the first. An error or no person gives one row.

    Those who were kept come first, with no rank.
    """
    if isinstance(result, InterfieldError):
        return [_row(ANSWER_HEADERS, {"notices": str(result)})]
    ranked = [*((None, person) for person in result.kept), *enumerate(result.collaborators, 1)]
    people = [_collaborator_cells(person) | {"rank": rank} for rank, person in ranked] or [{}]
    people[0] |= {"notices": " ".join(result.notices), "terms": "; ".join(t.phrase for t in result.terms)}
    in_every_row: Cells = {"asker": result.asker.name if result.asker else None, "match": result.match}
    return [_row(ANSWER_HEADERS, in_every_row | person) for person in people]


def team_headers(teams: list[Team]) -> list[str]:
    return [
        *("team", "id", "name", "lead", "outsider", "department", "position", "email", "works_at"),
        *(f"need: {need}" for need in teams[0].needs),
        *(
            "connections",
            "alternate",
            "alternate_id",
            "uncovered",
            "nobody_covers",
            "partly",
            "outside_partners",
            "notices",
        ),
        "country",
    ]


def team_rows(teams: list[Team]) -> list[Row]:
    """Return a row for each member of each team. What concerns a whole team is in its first row."""
    headers = team_headers(teams)
    rows: list[Row] = []
    for rank, team in enumerate(teams, 1):
        seats = [_seat_cells(seat, team.needs) for seat in team.members] or [{}]
        seats[0] |= _team_cells(team)
        rows += (_row(headers, seat | {"team": rank}) for seat in seats)
    return rows


def _row(headers: list[str], cells: Cells) -> Row:
    return [cells.get(header) for header in headers]


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _said(reasons: list[Reason], kind: str) -> str:
    return " ".join(reason.text for reason in reasons if reason.kind == kind)


def _contact_cells(person: Profile) -> Cells:
    return {
        "id": person.id,
        "name": person.name,
        "works_at": "; ".join(person.works_at),
        "country": person.country,
        "department": person.department,
        "position": person.rank,
        "email": person.email,
    }


def _collaborator_cells(person: Collaborator) -> Cells:
    return {
        **_contact_cells(person),
        "orcid": person.orcid,
        "homes": ", ".join(person.homes),
        "papers": person.papers,
        "last_year": person.last_year,
        "score": person.score,
        "text_only": _yes_or_no(person.text_only),
        "colleague": _yes_or_no(person.colleague),
        "email_year": person.email_year,
        "group": person.group,
        "part": person.part,
        "needs_met": "; ".join(found.need for found in person.evidence if found.met),
        "needs_unmet": "; ".join(found.need for found in person.evidence if not found.met),
        "quotes": "\n".join(_quoted(found) for found in person.evidence if found.met),
        "outside_filters": _yes_or_no(person.outside_filters),
        "together": "; ".join(one.subject for one in person.together),
        **{column: _said(person.reasons, kind) for kind, column in _COLUMN_OF_REASON.items()},
    }


def _quoted(found: NeedEvidence) -> str:
    if found.stated:
        return f"{found.need}: “{found.quote}”, a stated interest"
    paper = f", in “{found.title}”" * (found.title != found.quote) + f" ({found.year})" * bool(found.year)
    return f"{found.need}: “{found.quote}”{paper}"


def _seat_cells(seat: Seat, needs: list[str]) -> Cells:
    return {
        **_contact_cells(seat),
        "lead": _yes_or_no(seat.lead),
        "outsider": _yes_or_no(seat.outsider),
        **{f"need: {need}": _full(evidence_on(seat, need)) for need in needs},
        "connections": _said(seat.reasons, "introduction"),
        "alternate": alternate_of(seat),
        "alternate_id": seat.alternate.id if seat.alternate else None,
    }


def _team_cells(team: Team) -> Cells:
    outside = (f"{one.need}: {'; '.join(map(partner_of, one.partners))}." for one in team.outside)
    return {
        "uncovered": "; ".join(team.uncovered),
        "nobody_covers": "; ".join(team.nobody_covers),
        "partly": " ".join(map(nearest_to, team.partly)),
        "outside_partners": " ".join(outside),
        "notices": " ".join(team.notices),
    }


def evidence_on(seat: Seat, need: str) -> Evidence | None:
    return next((evidence for evidence in seat.evidence if evidence.need == need), None)


def brief(evidence: Evidence | None) -> str:
    if evidence is None:
        return "·"
    papers = f"{evidence.papers:,} paper" + "s" * (evidence.papers != 1)
    return ", ".join(
        [f"{evidence.strength}%", *[papers] * bool(evidence.papers), *["stated"] * bool(evidence.stated)]
    )


def _full(evidence: Evidence | None) -> str:
    if evidence is None:
        return ""
    works = (f"“{work.title}”" + f" ({work.year})" * bool(work.year) for work in evidence.works)
    stated = [f"a stated interest in “{evidence.stated}”"] * bool(evidence.stated)
    return f"{brief(evidence)}: {'; '.join([*works, *stated])}"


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
