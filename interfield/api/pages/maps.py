"""The map, its downloads, and an answer shown on it."""

from flask import Response, abort, make_response, render_template, send_file, send_from_directory
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from interfield.api import guard
from interfield.api.current import workspace
from interfield.api.errors import status_of
from interfield.api.pages.data import first_page
from interfield.api.pages.site import attachment, given, lines, site
from interfield.errors import InterfieldError
from interfield.exports import maps
from interfield.schema.maps import Mapped
from interfield.schema.records import WITHOUT_PAPERS

_CONTROLS = Markup((maps.FOLDER / "map.html").read_text("utf-8"))


@site.get("/map", endpoint="map")
def map_page() -> ResponseReturnValue:
    """``you`` and ``them`` are people to pin. Someone with no paper has no place on it."""
    if not workspace().overview().papers:
        return first_page()
    marked = {
        name: [id for id in lines(name) if not id.startswith(WITHOUT_PAPERS)] for name in ("you", "them")
    }
    page = render_template(
        "map.html", controls=_CONTROLS, of=_mapped(), marked=marked, methods=workspace().methods()
    )
    return guard.with_plotly(make_response(page))


@site.get("/map.<format>")
def map_download(format: str) -> ResponseReturnValue:
    if format in ("js", "css"):
        return send_from_directory(maps.FOLDER, f"map.{format}")
    if format not in maps.FORMATS:
        abort(404)
    try:
        return attachment(
            f"map.{format}", maps.map_file(workspace().map(_mapped(), lines("them"), given("you")), format)
        )
    except InterfieldError as error:
        if format != "json":
            raise
        return {"error": error.cause}, status_of(error)


@site.get("/plotly.js")
def plotly() -> Response:
    return send_file(maps.plotly())


def _mapped() -> Mapped:
    return "people" if (given("of") or (given("them") and "people")) == "people" else "papers"
