"""The page of a job, and how jobs show on the others."""

import time

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interfield.api.current import queue, workspace
from interfield.api.guard import may_write, require_writer
from interfield.api.pages.addresses import address
from interfield.api.pages.site import counted, given, own_page, site
from interfield.api.writing import backup_name
from interfield.errors import Cure, Notice, UnavailableError
from interfield.schema.jobs import Job
from interfield.schema.reports import NEXT_STEPS, EarlierVersion
from interfield.text.listing import listing
from interfield.workspace.jobs.reporting import Stage
from interfield.workspace.jobs.tasks import TASKS

_ALWAYS_OPEN = ("site.job", "site.static", "site.sign_in", "site.sign_out")

site.add_app_template_global(backup_name)


@site.before_request
def first_load() -> ResponseReturnValue | None:
    """Every page leads to the job that brings the first papers or the first model, while that runs."""
    jobs = [] if request.endpoint in _ALWAYS_OPEN or request.method != "GET" else _active()
    if not (job := next((job for job in jobs if {Stage.LOAD, Stage.TRAIN} & set(_stages(job))), None)):
        return None
    try:
        if workspace().status()["trained" if Stage.TRAIN in _stages(job) else "loaded"]:
            return None
    except UnavailableError:
        if job.status.step != "Writing the graph":  # A large first load restarts the database in this step.
            raise
    if may_write():
        return redirect(url_for("site.job", id=job.id, follow="yes"), 303)
    return render_template("waiting.html", progress=job.status.progress, left=_left(job.status.ends_at))


@site.get("/job")
def job() -> ResponseReturnValue:
    """With ``follow``, a job that ended well and has nothing to say leads straight on."""
    require_writer()
    found = queue().job(given("id") or "")
    order, status = found.order, found.status
    onward, undecided = address(own_page(order.next), status.result), _undecided(found)
    has_more_to_say = status.loaded or status.notices or undecided or order.task == "backups"
    if given("follow") and status.state == "done" and not has_more_to_say:
        return redirect(onward, 303)
    advice, overview = [], None
    if status.loaded and status.state == "done":
        # The fields may have been found since the load, so what is in none is counted now.
        overview = workspace().overview()
        advice = [
            Notice(f"Papers in no field: {overview.without_domain:,}.", one.cure)
            if one.cure == Cure.ASSIGN_DOMAINS
            else one.notice()
            for one in status.loaded.advice
            if one.cure != Cure.ASSIGN_DOMAINS or overview.without_domain
        ]
    return render_template(
        "job.html",
        job=found,
        stages=[stage.title for stage in _stages(found)],
        undecided=undecided,
        onward=onward,
        form=url_for("site.start") if onward == url_for("site.find") else onward,
        left=_left(status.ends_at),
        overview=overview,
        steps=advice[:NEXT_STEPS],
        further_advice=advice[NEXT_STEPS:],
    )


@site.app_template_global()
def active_jobs() -> list[Job]:
    return _active() if may_write() else []


@site.app_template_filter()
def title_of(job: Job) -> str:
    return TASKS[job.order.task].title


@site.app_template_filter()
def facts_of(job: Job) -> list[str]:
    """Name a job's files, when it was ordered, and how long it took."""
    facts = [listing(job.order.files), f"{job.ordered_at:%Y-%m-%d, %H:%M %Z}"]
    if (took := job.status.took) is None:
        return facts
    length = counted(max(round(took), 1), "second") if took < 90 else counted(round(took / 60), "minute")
    return [*facts, f"took {length}"]


def _active() -> list[Job]:
    """List the jobs that run or wait, the earliest first."""
    if "active_jobs" not in g:
        g.active_jobs = [job for job in reversed(queue().jobs()) if job.active]
    return list(g.active_jobs)


def _stages(job: Job) -> tuple[Stage, ...]:
    return TASKS[job.order.task].stages_for(job.order.arguments)


def _undecided(job: Job) -> list[EarlierVersion]:
    """The earlier files of an uploaded one's name that are still loaded beside it."""
    if job.active or not job.status.earlier_versions:
        return []
    loaded = {file.id for file in workspace().files()}
    return [one for one in job.status.earlier_versions if {one.id, one.later_id} <= loaded]


def _left(ends_at: float | None) -> str:
    if ends_at is None:
        return ""
    minutes = round((ends_at - time.time()) / 60)
    return f"Roughly {minutes} minutes to go" if minutes > 1 else "A minute or less to go, roughly"
