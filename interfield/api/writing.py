"""The routes that change the workspace. Each starts a job, and only a writer may call any."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, get_origin

from apiflask import APIBlueprint
from flask import redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from interfield import limits
from interfield.api import guard, uploads
from interfield.api.current import queue, workspace
from interfield.api.openapi import gives
from interfield.errors import InterfieldError, NotFoundError, NotReadyError
from interfield.graph.state import UNFINISHED
from interfield.schema.jobs import Job, JobState, Order
from interfield.workspace.jobs.queue import BACKUP
from interfield.workspace.jobs.tasks import TASKS, Task

api = APIBlueprint("writing_api", __name__, url_prefix="/api/v1")
api.before_request(guard.require_writer)

_TO_TICK = {
    "domains/merge": ("name", 2, "Tick at least two fields in the list, and then merge them."),
    "institutions/merge": ("id", 2, "Tick at least two institutions in the list, and then merge them."),
    "institutions/split": ("spelling", 1, "Tick the spellings that mean another institution."),
    "people/split": ("paper", 1, "Tick the papers that someone else wrote."),
}
"""For each form with boxes: their name, how many must be ticked, and what to say if fewer are."""


@dataclass(frozen=True)
class Accepted:
    job: str


@dataclass(frozen=True)
class JobReport:
    id: str
    state: JobState
    stage: str
    progress: float
    """From 0 to 1."""
    error: str | None
    notices: list[str]


@api.get("/jobs/<id>")
@gives(JobReport)
def job(id: str) -> dict[str, Any]:
    """How far a job is"""
    now = queue().job(id).status
    error = str(now.error.notice()) if now.error else None
    notices = [str(one.notice()) for one in now.notices] + [one.sentence() for one in now.earlier_versions]
    if loaded := now.loaded:
        said = (str(one.notice()) for one in loaded.advice + loaded.notices)
        notices = [*filter(None, [loaded.headline]), *loaded.facts, *said, *notices]
    return asdict(JobReport(id, now.state, now.stage, now.progress, error, notices))


@api.post("/jobs/<id>/cancellation")
@gives(Accepted, status=202)
def cancel(id: str) -> ResponseReturnValue:
    """Stop a job, and put back what it had half written"""
    found = queue().job(id)
    if found.order.task == "backups" and found.status.state == "running":
        raise NotReadyError("A backup has stopped the database, and has to finish in order to start it.")
    queue().cancel(id)
    if found.status.state == "running" and _is_half_written():
        queue().submit(lambda _: Order("repair", {}))
    return _accepted(id)


@api.post("/jobs/<id>/retry")
@gives(Accepted, status=202)
def retry(id: str) -> ResponseReturnValue:
    """Start a failed or cancelled job again, on the files that it has kept"""
    return _accepted(queue().retry(id))


@api.get("/backups/<id>")
@gives(bytes)
def backup(id: str) -> ResponseReturnValue:
    """The backup that a job has made"""
    if not (name := backup_name(queue().job(id))):
        raise NotFoundError("That job has made no backup, or a later one has replaced it.")
    file = queue().files(id).parent / BACKUP
    return send_file(file, "application/octet-stream", as_attachment=True, download_name=name)


def backup_name(job: Job) -> str | None:
    """Return the name under which a job's backup is downloaded, or None if it holds none."""
    holds_one = job.status.state == "done" and (queue().files(job.id).parent / BACKUP).exists()
    return f"interfield-{job.ordered_at:%Y-%m-%d}.backup" if holds_one else None


def _starter(name: str, task: Task) -> Callable[[], ResponseReturnValue]:
    def start() -> ResponseReturnValue:
        if task.takes_files:
            request.max_content_length = limits.LARGEST_UPLOAD
        if name in _TO_TICK and guard.wants_page():
            boxes, fewest, request_to_tick = _TO_TICK[name]
            if len(request.form.getlist(boxes)) < fewest:
                raise InterfieldError(request_to_tick)
        arguments = _arguments(task)

        def order(folder: Path) -> Order:
            files = [path.name for path in uploads.save("file", folder)] if task.takes_files else []
            if task.takes_files and not files:
                raise InterfieldError("No file came. Choose one, or send it as a part named file.")
            if name == "sources/removal":
                files = [file.name for file in workspace().files() if file.id in arguments["id"]]
            return Order(name, arguments, request.form.get("next", ""), files)

        return _accepted(queue().submit(order))

    start.__name__, start.__doc__ = task.run.__name__, task.title
    return gives(Accepted, status=202, takes=task.arguments, files=task.takes_files)(start)


def _arguments(task: Task) -> dict[str, Any]:
    """Read the fields from JSON or from a form. A form's blank field is none."""
    fields, given = task.arguments.model_fields, request.json if request.is_json and request.data else {}
    for name, values in request.form.lists():
        if name != "next" and (filled := [value for value in values if value.strip()]):
            several = name in fields and get_origin(fields[name].annotation) is list
            given[name] = filled if several else filled[0]
    try:
        return task.arguments.model_validate(given).model_dump()
    except ValidationError as error:
        faults = (
            f"Nothing was given for “{fault['loc'][0]}”."
            if fault["type"] == "missing"
            else f"{' '.join(map(str, fault['loc'][:1]))}: {fault['msg']}.".lstrip(": ")
            for fault in error.errors()
        )
        raise InterfieldError(" ".join(faults)) from None


def _is_half_written() -> bool:
    try:
        return UNFINISHED in workspace().notices()
    except InterfieldError:
        return True  # A large first load restarts the database, and a repair starts it if that was cut short.


def _accepted(id: str) -> ResponseReturnValue:
    if guard.wants_page():
        return redirect(url_for("site.job", id=id, follow="yes"), 303)
    return asdict(Accepted(id)), 202, {"Location": url_for("writing_api.job", id=id)}


for _name, _task in TASKS.items():
    api.post(f"/{_name}")(_starter(_name, _task))
