"""Team: from a call to needs, and from needs to people."""

from typing import Any

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.site import download, filters, given, number, site
from interfield.errors import InterfieldError, UnavailableError
from interfield.exports.answer_tables import team_headers, team_rows
from interfield.schema.teams import Team


@site.route("/team", methods=["GET", "POST"])
def team() -> ResponseReturnValue:
    """A call is posted, since it is too long for an address. Nothing is stored."""
    overview = workspace().overview()
    if not overview.papers:
        return render_template("data.html", overview=overview, domains=[])
    page: dict[str, Any] = {"overview": overview, "values": request.values.to_dict(), "needs": _needs()}
    try:
        if request.method == "POST":
            page["proposal"] = proposal = workspace().propose_needs(given("call") or "")
            page["needs"] = [need.text for need in proposal.needs]
        elif "need" in request.args:
            page["teams"] = teams = _teams()
            page["common_notices"] = _common_notices(teams)
            page["captions"] = workspace().captions(reason for one in teams for reason in one.connections)
            people = [member.id for member in teams[0].members]
            page["browser"] = workspace().browser_link(
                authors=people + [id for chain in teams[0].connections for id in chain.authors]
            )
    except UnavailableError:
        raise
    except InterfieldError as error:
        return render_template("team.html", error=error, **page), status_of(error)
    return render_template("team.html", **page)


@site.get("/team.csv")
def team_sheet() -> Response:
    teams = _teams()
    return download("teams.csv", team_headers(teams), team_rows(teams))


def _needs() -> list[str]:
    """The form gives them a line each."""
    lines = (line.strip() for text in request.args.getlist("need") for line in text.splitlines())
    return list(filter(None, lines))


def _common_notices(teams: list[Team]) -> list[str]:
    """What holds for several teams alike is said once, above them."""
    first, *others = teams
    return [text for text in first.notices if others and all(text in team.notices for team in others)]


def _teams() -> list[Team]:
    kept = request.args.getlist("include")
    return workspace().team(
        *_needs(),
        lead=given("lead") or given("lead_name"),
        include=kept,
        exclude=request.args.getlist("exclude"),
        size=number("size", "The size"),
        min_departments=number("min_departments", "The number of departments"),
        teams=1 if kept or "exclude" in request.args else 3,
        **filters(),
    )
