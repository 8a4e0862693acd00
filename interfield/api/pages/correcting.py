"""Who is who: doubtful cases, two people side by side, and the corrections that were made."""

from flask import render_template
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.choosing import ChoiceError, chosen
from interfield.api.pages.site import given, site, window

_CASES, _ROWS = 10, 100


@site.get("/data/people")
def people() -> str:
    part, on_roster = window("from", _CASES), workspace().overview().on_roster
    doubts = workspace().review_authors(roster=bool(on_roster and given("roster")))
    return render_template(
        "people.html",
        cases=[(doubt, list(map(workspace().career, doubt.authors))) for doubt in doubts[part]],
        total=len(doubts),
        paging=(part, len(doubts) > part.stop),
        on_roster=on_roster,
    )


@site.get("/same")
def same() -> ResponseReturnValue:
    """Whom a person, or else a row of the roster, is the same as."""
    person = None if given("row") else workspace().career(given("id") or "")
    try:
        other = workspace().career(found) if (found := chosen("other_name", "other")) else None
    except ChoiceError as error:
        error.people = [one for one in error.people if not person or one.id != person.id]
        return render_template("same.html", person=person, error=error), status_of(error)
    if person and other and person.id == other.id:
        return render_template("same.html", person=person, error="That is this very person."), 422
    return render_template("same.html", person=person, other=other)


@site.get("/data/corrections")
def corrections() -> str:
    found, part = workspace().corrections(), window("from", _ROWS)
    return render_template("corrections.html", found=found[part], paging=(part, len(found) > part.stop))
