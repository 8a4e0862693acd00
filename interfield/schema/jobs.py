"""What is known of a job that runs in the background."""

from dataclasses import dataclass, field
from datetime import datetime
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
class LoadSummary:
    """What the page of a finished load says."""

    headline: str
    facts: list[str]
    advice: list[Message]
    """What is worth doing next. What matters most comes first."""
    files: list[tuple[str, list[str]]]
    """Each file's name, and the notes on how it was read."""
    notices: list[Message] = field(default_factory=list)
    """The warnings of the load itself. Those that stay in the job's status are then the training's."""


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
    took: float | None = None
    """How many seconds it ran, once it has ended."""
    error: Message | None = None
    refused: bool = False
    """Whether the error is in what the job was given, so that the same job would fail again."""
    loaded: LoadSummary | None = None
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
    files: list[str] = field(default_factory=list)
    """The names of the files that it loads or removes."""


@dataclass(frozen=True)
class Job:
    id: str
    order: Order
    status: JobStatus

    @property
    def ordered_at(self) -> datetime:
        """When it was submitted, in local time. An id begins with that, as microseconds in hexadecimal."""
        return datetime.fromtimestamp(int(self.id[:14], 16) / 1e6).astimezone()

    @property
    def active(self) -> bool:
        return self.status.state in ("queued", "running")
