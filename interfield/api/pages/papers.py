"""The tab of the results page that lists papers, and not people."""

from flask import render_template
from flask.typing import ResponseReturnValue

from interfield.api.current import workspace
from interfield.api.pages.site import given, lines, site

_LISTED = 20


@site.get("/results/papers")
def found_papers() -> ResponseReturnValue:
    found = workspace().search_papers(
        given("text"),
        needs=lines("need"),
        without=lines("without"),
        keywords=given("keywords"),
        target=given("target"),
        top=_LISTED,
    )
    return render_template("papers.html", found=found)
