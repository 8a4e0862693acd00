"""Turning a running job's progress and notices into its status."""

import logging
import os
import re
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import Any

from interfield.errors import Cure, InterfieldError, Notice, NotReadyError, UnavailableError
from interfield.schema.jobs import JobStatus, LoadSummary, Message

_EVERY_SECONDS = 0.25
_ESTIMATE_AFTER = 0.05
"""The share of a job that must be done before its end is estimated."""
_MOST_NOTICES = 100


class Stage(Enum):
    """A part of a job, as its progress bar shows it.

    Each has a title, a weight that is roughly its duration, and the weights of the steps that it reports.
    """

    GATHER = "Fetch the papers", 3, {"Fetching first pages": 1, "Fetching the rest": 3}
    FETCH = "Fetch the works", 3, {"Fetching works": 1}
    SENTENCES = "Fetch the sentences", 6, {"Fetching sentences": 1}
    LOAD = "Load the papers", 3, {"Reading files": 2, "Writing the graph": 6}
    GROUP = "Find the fields", 1, {"Grouping the papers": 1}
    TRAIN = (
        "Train the model",
        6,
        {
            "Reading the papers for their meaning": 10,
            "Learning each domain's topics": 2,
            "Learning collaboration topics": 1,
            "Learning the topics of the past": 1,
            "Learning to rank people": 2,
            "Learning to rank for a text": 1,
            "Writing the model": 2,
        },
    )
    LABEL = "Label the citations", 2, {"Learning the pages' topics": 1, "Labelling links": 2}
    CHANGE = "Make the change", 1, {"Writing the graph": 1}
    BACK_UP = "Write the backup", 1, {"Writing the backup": 1}

    def __init__(self, title: str, weight: int, steps: dict[str, int]) -> None:
        self.title, self.weight, self.steps = title, weight, steps

    def share(self, step: str, part: float) -> float | None:
        """Return the share of the stage done after ``part`` of a step, or None if it has no such step."""
        before = 0
        for name, weight in self.steps.items():
            if step == name:
                return (before + part * weight) / sum(self.steps.values())
            before += weight
        return None


class Reporter(logging.Handler):
    """Writes a job's status. It is the job's ``Progress``, and a handler of the ``interfield`` logger."""

    def __init__(self, stages: Sequence[Stage], files: Path, report: Callable[[JobStatus], None]) -> None:
        super().__init__(logging.WARNING)
        self._stages, self._report = stages, report
        self._folders = re.compile(re.escape(f"{files}{os.sep}") + rf"(?:\d+{re.escape(os.sep)})?")
        self._at, self._began, self._reported = 0, time.time(), 0.0
        self._status, self._changing = JobStatus(), threading.RLock()
        self._change(state="running", stage=stages[0].title)

    def __call__(self, task: str, done: int, total: int, note: str = "") -> None:
        with self._changing:
            now, progress = time.time(), self._status.progress
            for at, stage in list(enumerate(self._stages))[self._at :]:
                if (share := stage.share(task, done / max(total, 1))) is not None:
                    weights = [each.weight for each in self._stages]
                    progress = max(progress, (sum(weights[:at]) + share * stage.weight) / sum(weights))
                    self._at = at
                    break
            if task != self._status.step or done == total or now - self._reported > _EVERY_SECONDS:
                can_estimate = _ESTIMATE_AFTER < progress < 1
                self._change(
                    stage=self._stages[self._at].title,
                    step=task,
                    progress=round(min(progress, 0.99), 3),
                    ends_at=self._began + (now - self._began) / progress if can_estimate else None,
                )

    def emit(self, record: logging.LogRecord) -> None:
        """Add a warning to the job's notices, unless it asks for training, which every page says already."""
        message = self._message(record.msg if isinstance(record.msg, Notice) else record.getMessage())
        with self._changing:
            notices = self._status.notices
            if version := getattr(record, "earlier_version", None):
                self._change(earlier_versions=[*self._status.earlier_versions, version])
            elif message.cure != Cure.TRAIN and message not in notices and len(notices) < _MOST_NOTICES:
                self._change(notices=[*notices, message])

    def loaded(self, summary: LoadSummary) -> None:
        with self._changing:
            self._change(loaded=replace(summary, notices=self._status.notices), notices=[])

    def done(self, result: dict[str, str]) -> None:
        self._end(state="done", step="", progress=1, result=result)

    def failed(self, error: str | InterfieldError) -> None:
        only_read = self._status.step in ("", "Reading files") and not self._status.loaded
        refused = only_read and not isinstance(error, str | UnavailableError | NotReadyError)
        self._end(state="failed", error=self._message(error), refused=refused)

    def _end(self, **changes: Any) -> None:
        self._change(ends_at=None, took=time.time() - self._began, **changes)

    def _message(self, message: str | InterfieldError) -> Message:
        """Convert a message, and shorten the paths of uploaded files to the names that the user knows."""
        cause, cure = getattr(message, "cause", str(message)), getattr(message, "cure", None)
        return Message(self._folders.sub("", cause).encode(errors="replace").decode(), cure)

    def _change(self, **changes: Any) -> None:
        with self._changing:
            self._status, self._reported = replace(self._status, **changes), time.time()
            self._report(self._status)
