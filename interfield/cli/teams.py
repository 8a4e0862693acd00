"""``team``."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer, prompt

from interfield.cli.answers import contact_of, print_bullet, warn_of_unmatched
from interfield.cli.options import Among, Csv, Home, Json, flags, people_in, spare
from interfield.cli.terminal import count, err, print_json, print_table, say, warn, workspace_at
from interfield.errors import InterfieldError
from interfield.exports.answer_tables import (
    alternate_of,
    brief,
    evidence_on,
    nearest_to,
    partner_of,
    team_headers,
    team_rows,
)
from interfield.exports.csv import open_sheet
from interfield.schema.answers import LISTED_IN_A_NOTICE
from interfield.schema.queries import TeamQuery
from interfield.schema.teams import CallNeeds, Team

commands = Typer()


@commands.command()
@flags(TeamQuery)
def team(
    *,
    call: Annotated[
        Path | None, Option(metavar="FILE", help="Propose needs from a call: PDF, Word, text or a web page.")
    ] = None,
    among: Among = None,
    csv: Csv = None,
    json: Json = False,
    home: Home = None,
    **options: Any,
) -> None:
    """Name teams that cover some needs with the fewest people. Name outside partners for the gaps."""
    needs = options.pop("needs", [])
    if not (needs or call):
        raise InterfieldError("Say what the team needs: give --need TEXT for each, or --call FILE.")
    spare(csv, call, among)
    people = people_in(among)
    with workspace_at(home) as workspace:
        if call:
            from interfield.loaders.query_files import read_problem

            proposal = workspace.propose_needs(read_problem(call))
            if json:
                print_json(proposal)
                return
            print_proposal(proposal)
            if not (needs or proposal.needs):
                return
            needs = list(dict.fromkeys([*needs, *(proposed.text for proposed in proposal.needs)]))
            asking = _at_a_terminal()
            needs = _edited(needs) if asking else needs
            say("\nTo ask for these teams again:" if asking else "\nEdit the needs, and run:", "dim")
            say(_command(need=needs, **options, among=among, csv=csv, home=home))
            if not asking:
                return
        found = workspace.team(*needs, among=people, **options)
    if csv:
        with open_sheet(csv, team_headers(found)) as add_rows:
            add_rows(team_rows(found))
    for rank, each in enumerate(found, 1):
        if json:
            print_json(each)
        else:
            print_team(rank, each)
    print_notices(found)


def _at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _edited(needs: list[str]) -> list[str]:
    while True:
        err.print("\n" + "\n".join(f"{number:>3}. {need}" for number, need in enumerate(needs, 1)))
        reply = prompt("Numbers to drop, a need to add, or Enter to go on", "", show_default=False).strip()
        if not reply:
            return needs
        numbers = reply.replace(",", " ").split()
        if all(number.isdecimal() for number in numbers):
            needs = [need for number, need in enumerate(needs, 1) if str(number) not in numbers]
        else:
            needs = [*needs, reply]


def _command(**options: Any) -> str:
    words = ["interfield", "team"]
    for name, given in options.items():
        if given is not None and given != getattr(TeamQuery, name, None):
            for value in given if isinstance(given, list) else [given]:
                words += [f"--{name.replace('_', '-')}", str(value)]
    return shlex.join(words)


_NEEDS_ACROSS = 6


def print_team(rank: int, team: Team) -> None:
    heading = f"Team {rank}: {count(len(team.members), 'member')}, {team.score} points"
    if not team.members:
        say("\nNo team: nobody who may be in one covers a need.", "bold")
    for start in range(0, len(team.needs) * bool(team.members), _NEEDS_ACROSS):
        needs = team.needs[start : start + _NEEDS_ACROSS]
        rows = ([seat.name, *(brief(evidence_on(seat, need)) for need in needs)] for seat in team.members)
        print_table("" if start else heading, ["Name", *needs], rows)
    if team.nobody_covers:
        say(f"Nobody in the loaded papers covers: {'; '.join(team.nobody_covers)}", "yellow")
    if lacking := [need for need in team.uncovered if need not in team.nobody_covers]:
        say(f"This team lacks, though others cover: {'; '.join(lacking)}", "yellow")
    for seat in team.members:
        facts = [
            "lead" * seat.lead,
            "not on the roster" * seat.outsider,
            seat.rank,
            seat.department,
            *seat.works_at[:1],
            f"id {seat.id}",
            contact_of(seat),
        ]
        say(f"\n  {' · '.join(filter(None, [seat.name, *facts]))}")
        for reason in seat.reasons:
            if reason.kind in ("paper", "stated"):
                say(f"    - {reason.text}")
        if seat.covers:
            say(f"    Alternate: {alternate_of(seat) or 'nobody else qualifies'}", "dim")
    if team.connections:
        say("\n  How they are connected")
        for chain in team.connections:
            say(f"    - {chain.text}")
    if team.partly:
        say("\n  Partly covered")
    for one in team.partly:
        print_bullet(nearest_to(one))
    for gap in team.outside:
        say(f"\n  Outside partners for {gap.need}")
        for partner in gap.partners:
            print_bullet(partner_of(partner))


def print_proposal(proposal: CallNeeds) -> None:
    say(f"\nProposed needs{f' of “{proposal.title}”' * bool(proposal.title)}", "bold")
    for notice in proposal.notices:
        say(f"  {notice}")
    for need in proposal.needs:
        held = f"{count(need.papers, 'paper')} here" if need.papers else "no paper here"
        say(f"  {need.text} ({'required' if need.required else 'theme'}, {held})")
        print_bullet(f"“{need.sentence}”")
    if proposal.others:
        say(f"\nThe call also speaks of: {'; '.join(need.text for need in proposal.others)}")
    if proposal.ruled_out:
        say("\nIt rules out", "bold")
    for sentence in proposal.ruled_out:
        print_bullet(sentence)


def print_notices(teams: list[Team]) -> None:
    for notice in dict.fromkeys(notice for team in teams for notice in team.notices):
        warn(notice)
    if len(teams[0].unmatched) > LISTED_IN_A_NOTICE:
        warn_of_unmatched(teams[0].unmatched)
