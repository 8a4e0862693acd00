"""What is known of a job that runs in the background."""

from dataclasses import dataclass, field
from typing import Literal

from interfield.errors import Cure, Notice
from interfield.schema.reports import EarlierVersion

JobState = Literal["queued", "running", "done", "failed", "cancelled"]


@dataclass(frozen=True)
class Message:
    """A ``Notice`` as a dataclass, so that it can be saved as JSON."""

    cause: str
    cure: Cure | None = None

    def notice(self) -> Notice:
        return Notice(self.cause, self.cure)


@dataclass(frozen=True)
class JobStatus:
    """What a job's own process reports."""

    state: JobState = "queued"
    stage: str = ""
    step: str = ""
    """What it is doing within the stage."""
    progress: float = 0
    """From 0 to 1."""
    ends_at: float | None = None
    """An estimate, in seconds since 1970."""
    error: Message | None = None
    notices: list[Message] = field(default_factory=list)
    earlier_versions: list[EarlierVersion] = field(default_factory=list)
    """Loaded files with the name of an uploaded one. The job's page asks what to do with each."""
    result: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Order:
    """What a job is to do: the name of its task, and the task's arguments."""

    task: str
    arguments: dict[str, object]
    next: str = ""
    """The page that the browser opens when the job is done."""


@dataclass(frozen=True)
class Job:
    id: str
    order: Order
    status: JobStatus

    @property
    def active(self) -> bool:
        return self.status.state in ("queued", "running")
