"""The pages: Jinja and SVG, one module of views for each part of the site."""

from flask import Flask

from interfield.api.pages import (  # noqa: F401
    addresses,
    calls,
    correcting,
    data,
    details,
    fields,
    finding,
    jobs,
    maps,
    papers,
    reviewers,
    signing_in,
    teams,
    together,
)
from interfield.api.pages.site import site


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.register_blueprint(site)
