"""How a request fails: as ``{"error": "…"}`` from the API, and as a page anywhere else."""

from typing import Any

from apiflask import APIFlask, HTTPError
from flask import render_template, request

from interfield.api.current import workspace
from interfield.api.guard import wants_page
from interfield.errors import AmbiguousError, InterfieldError, NotFoundError, NotReadyError, UnavailableError
from interfield.workspace.operations import backups

_STATUS = {NotFoundError: 404, AmbiguousError: 409, NotReadyError: 409, UnavailableError: 503}
_NO_JSON = "Send the body as valid JSON, with Content-Type: application/json."
_BACKING_UP = "Interfield cannot answer while it works on a backup. It answers again as soon as that is done."


def status_of(error: InterfieldError) -> int:
    return next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 422)


def explain(app: APIFlask) -> None:
    @app.errorhandler(InterfieldError)
    def refused(error: InterfieldError) -> Any:
        if isinstance(error, UnavailableError) and backups.is_under_way(workspace()._connection.home):
            return _reply(_BACKING_UP, 503, "A backup is under way")
        return _reply(error, status_of(error))

    @app.error_processor
    def failed(error: HTTPError) -> Any:
        if error.message == "Bad Request" and request.endpoint and _wants_json():
            return _reply(_NO_JSON, 400)
        if error.status_code == 413:
            size, parts = request.max_content_length, request.max_form_parts
            return _reply(f"The request is over {size:,} bytes or {parts:,} files. Send less at once.", 413)
        if error.status_code in (401, 403) and not _wants_json():
            onward = request.script_root + request.full_path if request.method == "GET" else ""
            page = render_template("sign_in.html", refusal=error, next=onward)
            return page, error.status_code, error.headers
        fields = (item for place in error.detail.values() for item in place.items())
        complaints = "; ".join(f"{key}: {' '.join(messages)}" for key, messages in fields)
        return *_reply(complaints or str(error.message), error.status_code), error.headers


def _reply(message: str | InterfieldError, status: int, heading: str = "") -> tuple[Any, int]:
    if _wants_json():
        return {"error": str(message)}, status
    return render_template("error.html", message=message, status=status, heading=heading), status


def _wants_json() -> bool:
    """A page's form may be posted to the API."""
    is_api = request.path.startswith(("/api/", "/healthz", "/openapi.json"))
    return is_api and not (request.blueprint == "writing_api" and wants_page())
