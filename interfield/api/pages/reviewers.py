"""Reviewers: for one proposal, or for a sheet or a set of documents. Nothing is stored."""

from base64 import b64encode
from dataclasses import fields
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter, ValidationError

from interfield import limits
from interfield.api import uploads
from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.choosing import chosen
from interfield.api.pages.data import first_page
from interfield.api.pages.site import filters, given, lines, number, site
from interfield.errors import InterfieldError, UnavailableError
from interfield.exports.csv import sheet_bytes
from interfield.exports.reviewer_tables import REVIEWER_HEADERS, reviewer_rows
from interfield.schema.answers import common_notices
from interfield.schema.queries import REVIEWERS, Filters, ReviewerQuery
from interfield.schema.reviewers import Reviewers, Submission

_SUBMISSIONS = TypeAdapter(list[Submission])
_RULES = ["top", "conflict_years", "internal", "most_load", "in", *(one.name for one in fields(Filters))]
"""What the next question keeps of this one: the panel and its rules, but no proposal and no person."""


@site.route("/reviewers", methods=["GET", "POST"])
def reviewers() -> ResponseReturnValue:
    """Proposals are confidential, so they are posted and never stand in an address."""
    uploads.allow(limits.LARGEST_DOCUMENT)
    overview = workspace().overview()
    if not overview.papers:
        return first_page()
    values = request.values.to_dict() if request.method == "POST" else {"apart": "yes", **request.args}
    page: dict[str, Any] = {"overview": overview, "values": values, "applicants": lines("applicant")}
    page["rules"] = {"apart": given("apart") or ""} | {name: given(name) for name in _RULES}
    if request.method == "GET":
        return render_template("reviewers.html", **page)
    try:
        if sent := _sent():
            page["sent"] = {"count": len(sent), "json": _SUBMISSIONS.dump_json(sent).decode()}
        elif not given("text"):
            raise InterfieldError("Paste the proposal, or choose a file.")
        found = _reviewers(sent or [Submission("this proposal", given("text") or "")])
    except UnavailableError:
        raise
    except InterfieldError as error:
        return render_template("reviewers.html", error=error, **page), status_of(error)
    return render_template(
        "reviewers.html",
        found=found,
        common_notices=common_notices(found),
        captions=workspace().captions(
            reason for one in found for person in one.reviewers for reason in person.reasons
        ),
        sheet=b64encode(sheet_bytes(REVIEWER_HEADERS, reviewer_rows(found))).decode(),
        **page,
    )


def _sent() -> list[Submission]:
    """The proposals of the files. The page carries them, since a browser does not choose files again."""
    from interfield.loaders.submissions import read_submissions

    with uploads.uploaded("file") as files:
        if files and given("text"):
            raise InterfieldError("A proposal is pasted and a file is chosen. Give only one of them.")
        if files:
            return read_submissions(files)
    try:
        return _SUBMISSIONS.validate_json(given("sent") or "[]")
    except ValidationError:
        raise InterfieldError("The proposals did not arrive whole. Choose their files again.") from None


def _reviewers(submissions: list[Submission]) -> list[Reviewers]:
    count, load = number("top", "The number of reviewers"), number("most_load", "The most")
    years = number("conflict_years", "The number of years")
    return workspace().reviewers(
        *submissions,
        top=count,
        assign=(count or REVIEWERS) if load else None,
        most_load=load,
        apart=bool(given("apart")),
        internal=bool(given("internal")),
        applicants=[*filter(None, [chosen("lead_name", "lead")]), *lines("applicant")],
        conflicts=lines("conflict"),
        conflict_years=ReviewerQuery.conflict_years if years is None else years,
        **filters(),
    )
