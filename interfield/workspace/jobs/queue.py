"""The jobs of a workspace, kept in its folder so that they outlive the server.

A job is a folder with its order, its uploaded files, the id of its process, and the status that the process
writes. No state is held in memory. A job whose process has gone without a final status has failed.
"""

import os
import re
import secrets
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import psutil
from pydantic import TypeAdapter

from interfield import limits
from interfield.errors import NotFoundError, NotReadyError
from interfield.graph.database import Address
from interfield.graph.local.process import end, is_alive
from interfield.io.saving import when_free, whole_file, writing_to
from interfield.schema.jobs import Job, JobStatus, Message, Order

T = TypeVar("T")

RUNNER = "interfield.workspace.jobs.runner"
BACKUP = "interfield.dump"
"""The file in which a job leaves a backup. Only a later backup deletes it."""
CUT_SHORT = Message("It was cut short: its process ended without a word, as when a machine is turned off.")

_ID = re.compile("[0-9a-f]{22}")
_ABANDONED_SECONDS = 86_400
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class Queue:
    def __init__(self, home: Path, address: Address | None = None) -> None:
        self._home, self._address = home, address
        self._jobs = home / "jobs"

    def submit(self, order: Callable[[Path], Order]) -> str:
        """Start a job, and return its id. ``order`` is given the folder for its files."""
        jobs = self.jobs()
        if sum(job.active for job in jobs) >= limits.MOST_JOBS:
            raise NotReadyError(f"{limits.MOST_JOBS} jobs are waiting. Let some of them finish first.")
        self._prune([job for job in jobs if not job.active][limits.MOST_JOBS - 1 :])
        id = f"{time.time_ns() // 1000:014x}{secrets.token_hex(4)}"  # Ids sort by age.
        try:
            with writing_to(self._jobs):
                self._jobs.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.files(id).mkdir(parents=True)
                _write(self._jobs / id / "order.json", order(self.files(id)))
                self._start(id)
        except BaseException:
            shutil.rmtree(self._jobs / id, ignore_errors=True)
            raise
        return id

    def retry(self, id: str) -> str:
        """Start a failed or cancelled job anew, on the files that it has kept, and return the new id."""
        job = self.job(id)
        if job.status.state not in ("failed", "cancelled"):
            raise NotReadyError(f"The job is {job.status.state}. Only one that stopped can be tried again.")

        def order(folder: Path) -> Order:
            shutil.copytree(self.files(id), folder, dirs_exist_ok=True)
            return job.order

        new = self.submit(order)
        self._prune([job])
        return new

    def cancel(self, id: str) -> None:
        """End the job's process. A change is published in one transaction, so none is left half made."""
        if self.job(id).active:
            (self._jobs / id / "cancelled").touch()
            if process := self._process(id):
                end(process, gently=False)

    def job(self, id: str) -> Job:
        if _ID.fullmatch(id):
            with suppress(FileNotFoundError):
                return self._job(id)
        raise NotFoundError(f"No job has the id {id!r}. The last {limits.MOST_JOBS} are kept.")

    def jobs(self) -> list[Job]:
        """List the jobs, the latest first."""
        found = []
        for folder in sorted(self._jobs.glob("*"), reverse=True):
            with suppress(NotFoundError):
                found.append(self.job(folder.name))
        return found

    @property
    def backs_up(self) -> bool:
        """Whether a job can make a backup, which only the private server allows."""
        return self._address is None

    def order(self, id: str) -> Order:
        return _read(self._jobs / id / "order.json", Order)

    def files(self, id: str) -> Path:
        return self._jobs / id / "files"

    def report(self, id: str, status: JobStatus) -> None:
        _write(self._jobs / id / "status.json", status)

    def backups(self) -> list[Path]:
        """Return the backups that jobs have made."""
        return sorted(self._jobs.glob(f"*/{BACKUP}"))

    def erase(self) -> None:
        """Delete every finished job with its files, unless it holds a backup."""
        self._prune([job for job in self.jobs() if not job.active])

    def _job(self, id: str) -> Job:
        folder = self._jobs / id
        alive = self._process(id)  # Asked first, since a process writes its last status before it ends.
        status = (
            _read(folder / "status.json", JobStatus) if (folder / "status.json").exists() else JobStatus()
        )
        if status.state in ("queued", "running") and not alive:
            cancelled = (folder / "cancelled").exists()
            status = replace(
                status,
                state="cancelled" if cancelled else "failed",
                error=None if cancelled else CUT_SHORT,
                ends_at=None,
            )
        return Job(id, self.order(id), status)

    def _start(self, id: str) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
        if self._address:
            environment |= {f"NEO4J_{key.upper()}": value for key, value in asdict(self._address).items()}
        with (self._jobs / id / "log.txt").open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", RUNNER, str(self._home), id],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment,
                # Ctrl-C and a closed terminal end the server, and must not reach the job.
                start_new_session=True,
                # On Windows a virtual environment's python.exe starts the real one. With no console to
                # inherit, that would open a window, whose closing kills it. So it gets a hidden console.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        threading.Thread(target=process.wait, daemon=True).start()
        _write(self._jobs / id / "process.json", process.pid)

    def _process(self, id: str) -> psutil.Process | None:
        """Return the job's process if it is running.

        After a reboot its pid may be another program's, so the command line must name the job too.
        """
        pid = _read(self._jobs / id / "process.json", int)
        with suppress(psutil.Error):
            # A process that is just starting or ending has no command line.
            if is_alive(process := psutil.Process(pid)) and process.cmdline()[-1:] in ([id], []):
                return process
        return None

    def _prune(self, jobs: list[Job]) -> None:
        """Delete those of these jobs that hold no backup, and any upload that a killed server left."""
        for job in jobs:
            if not (self._jobs / job.id / BACKUP).exists():
                shutil.rmtree(self._jobs / job.id, ignore_errors=True)
        for folder in self._jobs.glob("*"):
            if _ID.fullmatch(folder.name) and not (folder / "process.json").exists():
                with suppress(FileNotFoundError):
                    if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                        shutil.rmtree(folder, ignore_errors=True)


def _read(path: Path, kind: type[T]) -> T:
    return _adapter(kind).validate_json(when_free(path.read_bytes))


def _write(path: Path, value: object) -> None:
    with whole_file(path) as stream:
        stream.write(_adapter(type(value)).dump_json(value))
