"""Calls: who should hear of each, and a digest for each person. The calls are not stored."""

from base64 import b64encode
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from interfield import limits
from interfield.answers.calls.digests import deadline_in_words
from interfield.api import uploads
from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.data import first_page
from interfield.api.pages.site import filters, given, number, site
from interfield.errors import InterfieldError, UnavailableError
from interfield.exports.csv import sheet_bytes
from interfield.exports.digests import DIGEST_HEADERS, digest_rows, drafts_zip
from interfield.schema.calls import CallQuery, CallRound
from interfield.workspace import read_calls

site.add_app_template_filter(deadline_in_words)


@site.route("/calls", methods=["GET", "POST"])
def calls() -> ResponseReturnValue:
    uploads.allow(limits.LARGEST_DOCUMENT)
    overview = workspace().overview()
    if not overview.papers:
        return first_page()
    values = request.form if request.method == "POST" else {"among": "roster" * bool(overview.on_roster)}
    page: dict[str, Any] = {"overview": overview, "values": values}
    if request.method == "GET":
        return render_template("calls.html", **page)
    try:
        found = _round()
    except UnavailableError:
        raise
    except InterfieldError as error:
        return render_template("calls.html", error=error, **page), status_of(error)
    sheet = b64encode(sheet_bytes(DIGEST_HEADERS, digest_rows(found.digests))).decode()
    drafts = b64encode(drafts_zip(found.digests)).decode()
    return render_template("calls.html", found=found, sheet=sheet, drafts=drafts, **page)


def _round() -> CallRound:
    with uploads.uploaded("file") as files:
        if not files:
            raise InterfieldError("Choose a sheet of calls, or their documents.")
        read = read_calls(*files)
    top = number("top", "The number of people") or CallQuery.top
    return workspace().calls(*read, top=top, all=bool(given("all")), again=bool(given("again")), **filters())
