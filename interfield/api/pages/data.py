"""Data: the three ways in, what is loaded, and the lists of fields, institutions and the roster."""

from typing import Any

from flask import render_template, url_for

from interfield.api.current import queue, workspace
from interfield.api.guard import may_write, require_writer
from interfield.api.pages.site import given, site, window
from interfield.errors import NotFoundError
from interfield.schema.options import declared
from interfield.schema.queries import Query
from interfield.workspace.jobs.tasks import FETCHED_WORKS, FETCHED_YEARS

_ROWS = 50


def first_page() -> str:
    """What stands in for a page that has no papers, or no model, to answer from."""
    return data() if workspace().files() else start()


@site.get("/start")
def start() -> str:
    fetched = {"years": FETCHED_YEARS, "works": FETCHED_WORKS}
    return render_template("start.html", files=workspace().files(), fetched=fetched)


@site.get("/data")
def data() -> str:
    overview = workspace().overview()
    if not overview.files:
        return start()
    jobs = queue().jobs() if may_write() else []
    return render_template("data.html", overview=overview, jobs=jobs, backs_up=queue().backs_up)


@site.get("/data/removal")
def removal() -> str:
    """Ask whether a file is really to be removed."""
    require_writer()
    files = {file.id: file for file in workspace().files()}
    if not (file := files.get(given("id") or "")):
        raise NotFoundError("That file is not loaded. It may have been removed already.")
    return render_template("removal.html", file=file, is_last=len(files) == 1)


@site.get("/data/updates")
def updates() -> str:
    shown = {"report": workspace().last_update(), "questions": workspace().questions()}
    return render_template(
        "updates.html", answers_to=_answers_to, found_nothing=given("found") == "nothing", **shown
    )


def _answers_to(query: Query) -> str:
    """The address of a saved question's results."""
    names = {name: (option and option.flag) or name for name, _, _, option in declared(Query)}
    asked: dict[str, Any] = {names[key]: one for key, one in vars(query).items() if one and key != "reasons"}
    return url_for("site.results", **asked)


@site.get("/data/fields")
def domains() -> str:
    return render_template("domains.html", overview=workspace().overview(), domains=workspace().domains())


@site.get("/data/institutions")
def institutions() -> str:
    part = window("from", _ROWS)
    found = workspace().institutions(given("q") or "", part.stop + 1)
    return render_template("institutions.html", found=found[part], paging=(part, len(found) > part.stop))


@site.get("/data/roster")
def roster() -> str:
    """The rows that wait for a decision come first, then those with no match."""
    rows = sorted(workspace().roster(), key=lambda row: (not row.near, bool(row.author)))
    part = window("from", _ROWS)
    return render_template(
        "roster.html",
        rows=rows[part],
        total=len(rows),
        matched=sum(bool(row.author) for row in rows),
        waiting=sum(bool(row.near) for row in rows),
        paging=(part, len(rows) > part.stop),
    )
