"""The application factory."""

from importlib.metadata import version
from typing import Any

from apiflask import APIFlask
from flask.json.provider import DefaultJSONProvider
from werkzeug.routing import PathConverter

from interfield import limits
from interfield.api import call_routes, errors, guard, openapi, pages, routes, writing
from interfield.api.text_store import TextStore
from interfield.errors import InterfieldError
from interfield.workspace import Workspace


class _Id(PathConverter):
    """Unlike a path, an id may begin with a slash."""

    regex = ".+"
    part_isolating = False


class _Json(DefaultJSONProvider):
    sort_keys = False

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        """Flask takes only a ``ValueError`` for the caller's fault."""
        try:
            return super().loads(s, **kwargs)
        except RecursionError:
            raise ValueError("nested too deeply") from None


def create_app(workspace: Workspace, token: str | None = None, admin_token: str | None = None) -> APIFlask:
    """A WSGI application. With no ``token`` it answers only requests that are addressed to loopback.

    Only ``admin_token`` lets anyone change the workspace.
    """
    if admin_token and admin_token == token:
        raise InterfieldError("The token for making changes is the one for reading. Choose two.")
    app = APIFlask(
        "interfield.api",
        title="Interfield",
        version=version("interfield"),
        docs_path=None,
        static_folder=None,  # type: ignore[arg-type]
    )
    app.config.update(MAX_CONTENT_LENGTH=limits.LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=limits.LARGEST_REQUEST)
    app.config.update(MAX_FORM_PARTS=limits.MOST_UPLOADS)
    app.json = _Json(app)
    app.extensions["workspace"] = workspace
    app.url_map.converters["id"] = _Id
    app.register_blueprint(routes.api)
    app.register_blueprint(call_routes.api)
    app.register_blueprint(writing.api)
    pages.install(app)
    guard.protect(app, guard.AccessTokens(token, admin_token))
    app.extensions["texts"] = texts = TextStore(
        workspace._connection.home / "texts", app.config["SECRET_KEY"]
    )
    texts.prune()
    errors.explain(app)
    openapi.describe(app, token=bool(token))
    return app
