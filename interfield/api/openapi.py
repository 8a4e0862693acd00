"""The OpenAPI description. APIFlask describes the requests, and dataclasses describe the answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from apiflask import APIFlask
from pydantic import BaseModel, TypeAdapter

View = TypeVar("View", bound=Callable[..., Any])

_BEARER = {"type": "http", "scheme": "bearer"}
_FAILURES = {
    "400": "The body is not JSON, or the Host header is not this machine's",
    "401": "The token is missing or wrong",
    "403": "The token only reads, or another site sent the request",
    "404": "Nothing has this name or id",
    "409": "A name is ambiguous, or something has to be loaded or trained first",
    "413": "The body is too large",
    "422": "The request makes no sense",
    "503": "The database does not answer",
}


@dataclass(frozen=True)
class Failure:
    """Every failure has this shape. The message names the cause and the cure."""

    error: str


@dataclass(frozen=True)
class _Described:
    answer: type
    status: int
    fields: type[BaseModel] | None
    files: bool


_VIEWS: dict[str, _Described] = {}


def gives(
    kind: type, status: int = 200, takes: type[BaseModel] | None = None, files: bool = False
) -> Callable[[View], View]:
    """Say which dataclass a view's JSON is, and the fields and files of a view that reads a form itself."""

    def note(view: View) -> View:
        _VIEWS[view.__name__] = _Described(kind, status, takes, files)
        return view

    return note


def describe(app: APIFlask, *, token: bool) -> None:
    app.config.update(OPENAPI_VERSION="3.1.0", AUTO_OPERATION_ID=True)
    app.description = "Whom to work with in another field, on what, and why. Every change is a job."

    @app.spec_processor
    def complete(spec: Any) -> Any:
        answers = dict.fromkeys([Failure, *(view.answer for view in _VIEWS.values())])
        kinds: Any = [(kind, "serialization", TypeAdapter(kind)) for kind in answers]
        schemas, shared = TypeAdapter.json_schemas(kinds, ref_template="#/components/schemas/{model}")

        def response(kind: type, description: str) -> dict[str, Any]:
            media = "application/octet-stream" if kind is bytes else "application/json"
            return {
                "description": description,
                "content": {media: {"schema": schemas[kind, "serialization"]}},
            }

        components = spec["components"]
        components["schemas"] = shared["$defs"] | {
            name: schema for name, schema in components["schemas"].items() if not name.endswith("Error")
        }
        components["securitySchemes"] = {"admin_token": _BEARER} | ({"token": _BEARER} if token else {})
        for path in spec["paths"].values():
            for operation in path.values():
                blueprint, _, name = operation["operationId"].partition("_api_")
                view = _VIEWS[name]
                operation["operationId"] = name
                operation["responses"] = {
                    str(view.status): response(view.answer, operation["summary"]),
                    **{status: response(Failure, cause) for status, cause in _FAILURES.items()},
                }
                if blueprint.endswith("_writing"):
                    operation["security"] = [{"admin_token": []}]
                if view.fields and (view.files or view.fields.model_fields):
                    operation["requestBody"] = _body(view.fields.model_json_schema(), view.files)
        if token:
            spec["security"] = [{"token": []}]
        return spec


def _body(schema: dict[str, Any], files: bool) -> dict[str, Any]:
    if not files:
        return {"required": "required" in schema, "content": {"application/json": {"schema": schema}}}
    schema["properties"]["file"] = {"type": "array", "items": {"type": "string", "format": "binary"}}
    schema["required"] = [*schema.get("required", ()), "file"]
    return {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
