"""Team: from a call to needs, and from needs to people. One form holds all that was chosen, swaps too."""

from typing import Any

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from interfield import limits
from interfield.api import uploads
from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.addresses import here_but, redirect_form
from interfield.api.pages.choosing import chosen
from interfield.api.pages.data import first_page
from interfield.api.pages.site import download, filters, given, lines, number, site
from interfield.errors import AmbiguousError, InterfieldError, NotFoundError, UnavailableError
from interfield.exports.answer_tables import team_headers, team_rows
from interfield.schema.answers import common_notices
from interfield.schema.teams import CallNeeds, Seat, Team
from interfield.text.folding import folded_words, short_digest

_SWAPS = ("include", "exclude", "leave_open")


@site.route("/team", methods=["GET", "POST"])
def team() -> ResponseReturnValue:
    """The form is posted, and leads to the address of its teams. A new call is read, whatever the button."""
    uploads.allow(limits.LARGEST_DOCUMENT)
    overview = workspace().overview()
    if not overview.papers:
        return first_page()
    values = request.values.to_dict() or {"among": "roster" * bool(overview.on_roster)}
    page: dict[str, Any] = {"overview": overview, "values": values, "needs": lines("need"), "swaps": _swaps()}
    try:
        if request.method == "GET":
            page |= _shown(_teams()) if "need" in request.args else {}
        elif page["needs"] and not (given("propose") or _has_a_new_call()):
            form = {name: each for name, each in request.form.lists() if name != "read"}
            return redirect_form("site.team", form | {"need": page["needs"]})
        else:
            proposal = _proposal(values)
            if page["needs"]:  # The people who were chosen for those needs are not this call's.
                values["lead"] = values["lead_name"] = ""
            page |= {"proposal": proposal, "needs": [need.text for need in proposal.needs], "swaps": {}}
    except UnavailableError:
        raise
    except InterfieldError as error:
        return render_template("team.html", error=error, **page), status_of(error)
    return render_template("team.html", **page)


@site.get("/team.csv")
def team_sheet() -> Response:
    teams = _teams()
    return download("teams.csv", team_headers(teams), team_rows(teams))


@site.app_template_global()
def swapped(team: Team, seat: Seat) -> str:
    """The address of this team with a seat's alternate in it. Earlier swaps stay."""
    assert seat.alternate
    staying = [member.id for member in team.members if member is not seat and not member.lead]
    return here_but(
        include=[*staying, seat.alternate.id],
        exclude=[*lines("exclude"), seat.id],
        leave_open=list(dict.fromkeys([*lines("leave_open"), *seat.alternate.loses])),
    )


def _has_a_new_call() -> bool:
    """A form that was shown with needs has ``read``, the fingerprint of the call that it held then."""
    call, read = given("text"), given("read")
    return any(request.files.getlist("file")) or bool(call and read and fingerprint(call) != read)


@site.app_template_filter()
def fingerprint(call: str) -> str:
    """A browser changes the line ends of a text, and drops characters that it cannot show."""
    return short_digest(folded_words(call))


def _proposal(values: dict[str, str]) -> CallNeeds:
    from interfield.loaders.query_files import read_problem

    with uploads.uploaded("file") as files:
        values["text"] = read_problem(files[0]) if files else given("text") or ""
    if not values["text"]:
        raise InterfieldError("Paste the call or choose its file, or else fill in the needs.")
    return workspace().propose_needs(values["text"])


def _swaps() -> dict[str, dict[str, str]]:
    """For each kind of choice that swaps have made, its values and what to call them."""

    def name(id: str) -> str:
        try:
            return workspace().author(id).name
        except (NotFoundError, AmbiguousError):
            return id

    return {kind: {one: one if kind == "leave_open" else name(one) for one in lines(kind)} for kind in _SWAPS}


def _teams() -> list[Team]:
    swaps: dict[str, Any] = {kind: lines(kind) for kind in _SWAPS}
    return workspace().team(
        *lines("need"),
        lead=chosen("lead_name", "lead"),
        size=number("size", "The size"),
        min_departments=number("min_departments", "The number of departments"),
        teams=1 if any(swaps.values()) else 3,
        **swaps,
        **filters(),
    )


def _shown(teams: list[Team]) -> dict[str, Any]:
    people = [member.id for member in teams[0].members]
    return {
        "teams": teams,
        "common_notices": common_notices(teams),
        "captions": workspace().captions(reason for one in teams for reason in one.connections),
        "browser": workspace().browser_link(
            authors=people + [id for chain in teams[0].connections for id in chain.authors]
        ),
    }
