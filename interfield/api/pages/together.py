"""Two people: what they could do together, and a letter to start it."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.addresses import redirect_form
from interfield.api.pages.choosing import chosen
from interfield.api.pages.site import given, lines, site
from interfield.errors import InterfieldError, NotFoundError, UnavailableError
from interfield.schema.together import Together


@site.route("/together", methods=["GET", "POST"])
def together() -> ResponseReturnValue:
    try:
        if request.method == "POST":
            return redirect_form("site.together", dict(request.form.lists()))
        found = _together() if all(_people()) else None
    except UnavailableError:
        raise
    except InterfieldError as error:
        return render_template("pair.html", values=request.values, error=error), status_of(error)
    if not found:
        return render_template("pair.html", values=request.args)
    reasons = [*found.chains, *found.citations, *(subject.as_reason() for subject in found.together)]
    captions = workspace().captions(reasons)
    return render_template("together.html", found=found, captions=captions)


@site.get("/letter")
def letter() -> ResponseReturnValue:
    found, to = _together(), given("to")
    if not (drafts := [draft for draft in found.letters if to in (None, draft.to.id)]):
        raise NotFoundError("A letter goes to the partner, or to someone who has written with both of you.")
    return render_template("letter.html", found=found, letter=drafts[0])


def _people() -> tuple[str, str]:
    return chosen("name", "author") or "", chosen("partner_name", "partner") or ""


def _together() -> Together:
    """The question has the parameters that it has on the page of results."""
    return workspace().together(
        *_people(),
        text=given("text"),
        keywords=given("keywords"),
        needs=lines("need"),
        without=lines("without"),
    )
