"""The page of a job, and how jobs show on the others."""

import time

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from interfield.api.current import queue, workspace
from interfield.api.guard import may_write, require_writer
from interfield.api.pages.addresses import address
from interfield.api.pages.site import given, own_page, site
from interfield.schema.jobs import Job
from interfield.schema.reports import EarlierVersion
from interfield.workspace.jobs.tasks import TASKS


@site.get("/job")
def job() -> ResponseReturnValue:
    """With ``follow``, a job that ended well and has nothing to say leads straight on."""
    require_writer()
    found = queue().job(given("id") or "")
    order, status = found.order, found.status
    onward, undecided = address(own_page(order.next), status.result), _undecided(found)
    has_more_to_say = status.notices or undecided or order.task == "backups"
    if given("follow") and status.state == "done" and not has_more_to_say:
        return redirect(onward, 303)
    stages = [stage.title for stage in TASKS[order.task].stages_for(order.arguments)]
    return render_template(
        "job.html", job=found, stages=stages, undecided=undecided, onward=onward, left=_left(status.ends_at)
    )


@site.app_template_global()
def active_jobs() -> list[Job]:
    return [job for job in reversed(queue().jobs()) if job.active] if may_write() else []


@site.app_template_filter()
def title_of(job: Job) -> str:
    return TASKS[job.order.task].title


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
