"""Teams, laid out for the terminal."""

from interfield.cli.answers import warn_of_unmatched
from interfield.cli.terminal import count, print_table, say, warn
from interfield.exports.team_tables import alternate_of, brief, evidence_on
from interfield.schema.answers import LISTED_IN_A_NOTICE
from interfield.schema.teams import Proposal, Team

_NEEDS_ACROSS = 6


def print_team(rank: int, team: Team) -> None:
    heading = f"Team {rank}: {count(len(team.members), 'member')}, {team.score} points"
    for start in range(0, len(team.needs), _NEEDS_ACROSS):
        needs = team.needs[start : start + _NEEDS_ACROSS]
        rows = ([seat.name, *(brief(evidence_on(seat, need)) for need in needs)] for seat in team.members)
        print_table("" if start else heading, ["Name", *needs], rows)
    if team.uncovered:
        say(f"Nobody covers: {'; '.join(team.uncovered)}", "yellow")
    for seat in team.members:
        facts = ["lead" * seat.lead, seat.rank, seat.department, *seat.works_at[:1], f"id {seat.id}"]
        say(f"\n  {' · '.join(filter(None, [seat.name, *facts]))}")
        for reason in seat.reasons:
            if reason.kind == "paper":
                say(f"    - {reason.text}")
        if seat.covers:
            say(f"    Alternate: {alternate_of(seat) or 'nobody else qualifies'}", "dim")
    if team.connections:
        say("\n  How they are connected")
        for chain in team.connections:
            say(f"    - {chain.text}")


def print_proposal(proposal: Proposal) -> None:
    if proposal.needs:
        rows = ([need.text, need.mentions, need.papers] for need in proposal.needs)
        print_table("Proposed needs", ["Need", "In the call", "Papers"], rows)
    if proposal.others:
        say(f"\nAlso in the papers: {'; '.join(need.text for need in proposal.others)}")
    if proposal.unmatched:
        say(f"\nIn the call, but in no paper: {'; '.join(proposal.unmatched)}", "yellow")


def print_notices(teams: list[Team]) -> None:
    for notice in dict.fromkeys(notice for team in teams for notice in team.notices):
        warn(notice)
    if len(teams[0].unmatched) > LISTED_IN_A_NOTICE:
        warn_of_unmatched(teams[0].unmatched)
