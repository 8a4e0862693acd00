"""``team``."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer, prompt

from interfield.cli.options import Home, Json
from interfield.cli.query_options import ActiveSince, Among, At, Csv, NotAt, people_in, spare
from interfield.cli.team_answers import print_notices, print_proposal, print_team
from interfield.cli.terminal import err, print_json, say, workspace_at
from interfield.errors import InterfieldError
from interfield.exports.csv import open_sheet
from interfield.exports.team_tables import headers_of, rows_of
from interfield.schema.teams import TeamQuery

commands = Typer()

Needs = Annotated[
    list[str] | None, Option(metavar="TEXT", help="Expertise that the team must have. Repeat it for each.")
]
Call = Annotated[Path | None, Option(metavar="FILE", help="Propose needs from a call, in plain text.")]
Lead = Annotated[str | None, Option(metavar="PERSON", help="Who leads every team: a name or an id.")]
Include = Annotated[list[str] | None, Option(metavar="PERSON", help="Keep them in every team. Repeatable.")]
Exclude = Annotated[list[str] | None, Option(metavar="PERSON", help="Leave them out. Repeatable.")]
Size = Annotated[int | None, Option(metavar="N", help="The most people in a team.")]
MinDepartments = Annotated[int | None, Option(metavar="N", help="The fewest departments, by the roster.")]
Teams = Annotated[int, Option(metavar="N", help="How many different teams to name.")]


@commands.command()
def team(
    need: Needs = None,
    call: Call = None,
    lead: Lead = None,
    include: Include = None,
    exclude: Exclude = None,
    size: Size = None,
    min_departments: MinDepartments = None,
    teams: Teams = TeamQuery.teams,
    among: Among = None,
    at: At = None,
    not_at: NotAt = None,
    active_since: ActiveSince = None,
    csv: Csv = None,
    json: Json = False,
    home: Home = None,
) -> None:
    """Name teams that cover some needs with the fewest people. It needs no training."""
    needs = need or []
    if not (needs or call):
        raise InterfieldError("Say what the team needs: give --need TEXT for each, or --call FILE.")
    spare(csv, call, among)
    options = {
        "lead": lead,
        "include": include or [],
        "exclude": exclude or [],
        "size": size,
        "min_departments": min_departments,
        "teams": teams,
        "at": at,
        "not_at": not_at,
        "active_since": active_since,
    }
    people = people_in(among)
    with workspace_at(home) as workspace:
        if call:
            from interfield.loaders.query_files import read_problem

            proposal = workspace.propose_needs(read_problem(call))
            if json:
                print_json(proposal)
                return
            print_proposal(proposal)
            needs = list(dict.fromkeys([*needs, *(proposed.text for proposed in proposal.needs)]))
            if not needs:
                raise InterfieldError(
                    "No phrase of the call is in two of the loaded papers. "
                    "Name the needs with --need, or load papers on its subject."
                )
            asking = _at_a_terminal()
            needs = _edited(needs) if asking else needs
            say("\nTo ask for these teams again:" if asking else "\nEdit the needs, and run:", "dim")
            say(_command(need=needs, **options, among=among, csv=csv, home=home))
            if not asking:
                return
        found = workspace.team(*needs, among=people, **options)
    if csv:
        with open_sheet(csv, headers_of(found)) as add_rows:
            add_rows(rows_of(found))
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
