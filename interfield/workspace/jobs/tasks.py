"""The tasks that a job can run. A task's name is its HTTP route, and its keywords are the route's fields."""

import inspect
import logging
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, create_model

from interfield import limits
from interfield.errors import InterfieldError, NotReadyError, preceded
from interfield.io.validation import explain
from interfield.schema.jobs import LoadSummary, Message
from interfield.schema.queries import Query
from interfield.schema.updates import UpdateReport
from interfield.workspace import Workspace
from interfield.workspace.jobs.queue import BACKUP
from interfield.workspace.jobs.reporting import Reporter, Stage
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot

log = logging.getLogger("interfield")

Result = dict[str, str] | None
"""Parameters for the page that comes next."""
Function = TypeVar("Function", bound=Callable[..., Result])

Short = Annotated[str, Field(min_length=1, max_length=limits.LONGEST_ID)]
Long = Annotated[str, Field(min_length=1, max_length=limits.LONGEST_TEXT)]
Several = Annotated[list[Short], Field(min_length=1, max_length=limits.MOST_UPLOADS)]

FETCHED_YEARS, FETCHED_WORKS = 10, 20_000
"""How far back an institution's works are fetched by default, and how many at most."""

_LEARNING = (Stage.GROUP, Stage.TRAIN)


@dataclass(frozen=True)
class JobContext:
    workspace: Workspace
    connection: Connection
    folder: Path
    """The job's folder for uploads and downloads. It is kept if the job fails."""
    reporter: Reporter

    @property
    def uploads(self) -> list[Path]:
        return sorted(self.folder.glob("*/*"), key=lambda path: int(path.parent.name))


@dataclass(frozen=True)
class Task:
    run: Callable[..., Result]
    title: str
    arguments: type[BaseModel]
    stages: tuple[Stage, ...]
    takes_files: bool

    def stages_for(self, arguments: Mapping[str, Any]) -> tuple[Stage, ...]:
        return self.stages + _LEARNING * bool(arguments.get("train"))


TASKS: dict[str, Task] = {}


def task(name: str, *stages: Stage, files: bool = False) -> Callable[[Function], Function]:
    """Declare a task. The first line of its docstring is its title."""

    def declare(run: Function) -> Function:
        fields: dict[str, Any] = {
            one.name: (one.annotation, ... if one.default is one.empty else one.default)
            for one in list(inspect.signature(run).parameters.values())[1:]
        }
        model = create_model(run.__name__, __config__=ConfigDict(extra="forbid"), **fields)
        title = (run.__doc__ or "").partition("\n")[0].removesuffix(".")
        TASKS[name] = Task(run, title, model, stages or (Stage.CHANGE,), files)
        return run

    return declare


# Papers


@task("sources", Stage.LOAD, files=True)
def add_sources(
    job: JobContext,
    domain: Short | None = None,
    encoding: Short | None = None,
    train: bool = False,
    look_up_dois: bool = False,
) -> None:
    """Load files."""
    _load(job, job.uploads, domain, encoding, train=train, look_up_dois=look_up_dois)


@task("sources/removal")
def remove_sources(job: JobContext, id: Several) -> None:
    """Remove files."""
    from interfield.workspace.operations import unloading

    unloading.unload_sources(job.connection, id)


@task("sources/replacement")
def replace_source(job: JobContext, earlier: Short, later: Short) -> None:
    """Replace a file by its corrected version."""
    from interfield.workspace.operations import file_versions

    file_versions.replace_file(job.connection, earlier, later)


@task("sources/demo", Stage.LOAD, Stage.LABEL, Stage.TRAIN)
def demo(job: JobContext) -> None:
    """Set up the demo."""
    from interfield.workspace.operations import loading

    loading.load_demo(job.connection)
    job.workspace.train()


@task("sources/orcid", Stage.GATHER, Stage.LOAD, *_LEARNING)
def start(job: JobContext, orcid: Short, text: Long, keywords: Long) -> Result:
    """Find a partner from an ORCID."""
    report = job.workspace.start(orcid, text=text, keywords=keywords)
    if report.stopped:
        log.warning("%s The answer rests on what was fetched until then.", report.stopped)
    return {
        "author": report.answer.asker.id if report.answer.asker else "",
        "text": text,
        "keywords": keywords,
    }


@task("sources/institution", Stage.FETCH, Stage.LOAD, *_LEARNING)
def fetch_institution(job: JobContext, institution: Short, from_year: int | None = None) -> None:
    """Fetch an institution's papers."""
    from interfield.workspace.operations import fetching

    since = from_year or date.today().year - FETCHED_YEARS
    name = " ".join(re.findall(r"\w+", institution))[:50]
    fetched = fetching.fetch_openalex(
        file := job.folder / f"Works of {name} since {since}.jsonl",
        institution=[institution],
        from_year=since,
        limit=FETCHED_WORKS,
        progress=job.connection.progress,
    )
    if fetched.saved == FETCHED_WORKS < fetched.matching:
        log.warning(f"These are {fetched.saved:,} of its {fetched.matching:,} works. Fewer years would fit.")
    _load(job, [file], train=True)


@task("update", Stage.FETCH, Stage.LOAD, Stage.TRAIN)
def update(job: JobContext) -> Result:
    """Fetch what is new."""
    return _outcome(job.workspace.update())


@task("update/files", Stage.LOAD, Stage.TRAIN, files=True)
def update_from_files(job: JobContext, domain: Short | None = None) -> Result:
    """Update from files."""
    return _outcome(job.workspace.update(*job.uploads, domain=domain))


def _outcome(report: UpdateReport) -> Result:
    """Tell the next page if an update found nothing, since no report is stored in that case."""
    return None if report.has_news or report.failures else {"found": "nothing"}


@task("questions")
def save_question(job: JobContext, query: Long) -> None:
    """Save a question.

    ``query`` is the JSON of a request to ``batch``.
    """
    try:
        asked = TypeAdapter(Query).validate_json(query)
    except ValidationError as error:
        raise InterfieldError(f"This is no question: {explain(error)}.") from error
    job.workspace.save_question(asked)


@task("questions/removal")
def remove_question(job: JobContext, id: Short) -> None:
    """Remove a saved question."""
    job.workspace.remove_question(id)


@task("calls/told")
def mark_told(job: JobContext, receipt: Long) -> None:
    """Mark the calls as told."""
    job.workspace.mark_told(receipt)


@task("training", Stage.TRAIN)
def training(job: JobContext) -> None:
    """Train the model."""
    from interfield.workspace.operations import loading

    loading.repair(job.connection)
    job.workspace.train()


@task("repair")
def repair(job: JobContext) -> None:
    """Put the papers back as they were."""
    from interfield.workspace.operations import loading

    loading.repair(job.connection)


@task("backups", Stage.BACK_UP)
def back_up(job: JobContext) -> None:
    """Make a backup."""
    job.workspace.backup(file := job.folder.parent / BACKUP)
    for earlier in set(file.parents[1].glob(f"*/{BACKUP}")) - {file}:
        earlier.unlink()


def _load(
    job: JobContext,
    files: list[Path],
    domain: str | None = None,
    encoding: str | None = None,
    *,
    train: bool,
    look_up_dois: bool = False,
) -> None:
    """Load bibliographies and documents together. A file that cannot be read is named, and the rest load."""
    from interfield.loaders.quality import notes_on
    from interfield.loaders.reading import UnknownFormatError
    from interfield.workspace.operations import file_versions, link_extraction, loading, pdfs

    readings, documents, faults = [], [], list[InterfieldError]()
    for done, file in enumerate(files):
        job.connection.progress("Reading files", done, len(files))
        try:
            try:
                readings += loading.read_files([file], domain, encoding=encoding, faults=faults)
            except UnknownFormatError as unknown:
                documents += link_extraction.read_if_document(file, otherwise=unknown)
        except InterfieldError as error:
            faults.append(error)
    if not (readings or documents):
        raise loading.none_loaded(faults)
    for fault in faults:
        log.warning(preceded("Not loaded:", fault))
    if look_up_dois:
        readings += pdfs.looked_up(readings, domain, job.connection.progress)
    if documents and all(one.doubtful for one in pdfs.placed(readings, job.connection)):
        for line in pdfs.advice(readings, has_added=False):  # Skipped PDFs must not fail the full texts.
            log.warning(line)
        readings = []
    summary = LoadSummary("", [], [], [(one.source.name, notes_on(one)) for one in readings])
    if readings:
        report = loading.load(job.connection, readings)
        file_versions.tell(report.earlier_versions)
        advice = [
            Message(getattr(line, "cause", line), getattr(line, "cure", None)) for line in report.advice
        ]
        facts = [report.why_skipped()] * bool(report.skipped)
        summary = replace(summary, headline=report.headline(), facts=facts, advice=advice)
    if documents:
        links = sum(one.links for one in link_extraction.store(job.connection, documents))
        found = f"Full texts read: {len(documents):,}. Citations and links found in them: {links:,}."
        summary = replace(summary, facts=[*summary.facts, found])
    job.reporter.loaded(summary)
    if train:
        _learn(job)


def _learn(job: JobContext) -> None:
    from interfield.workspace.operations import discovery

    try:
        corpus = Snapshot(job.connection, job.connection.state()).corpus
    except NotReadyError:
        log.warning("The files hold no papers with authors, so there is nothing to train on.")
        return
    discovery.discover_if_none(job.connection, corpus)
    job.workspace.train()


# The roster


@task("roster", files=True)
def load_roster(job: JobContext) -> None:
    """Load a roster."""
    if len(job.uploads) > 1:
        raise InterfieldError("A roster is one sheet. Send one file.")
    job.workspace.load_roster(job.uploads[0])


@task("roster/match")
def accept_match(job: JobContext, name: Short, person: Short) -> None:
    """Accept a match for the roster."""
    job.workspace.accept_match(name, person)


@task("roster/rejection")
def reject_match(job: JobContext, name: Short, person: Short | None = None) -> None:
    """Reject a match for the roster."""
    job.workspace.reject_match(name, person)


@task("roster/removal")
def clear_roster(job: JobContext) -> None:
    """Remove the roster."""
    job.workspace.clear_roster()


# Corrections


@task("domains/discovery", Stage.GROUP, Stage.CHANGE)
def discover_domains(
    job: JobContext, count: int | None = None, all: bool = False, fine: bool = False
) -> None:
    """Find the fields."""
    job.workspace.discover_domains(count, all=all, fine=fine)


@task("domains/rename")
def rename_domain(job: JobContext, old: Short, new: Short) -> None:
    """Rename a field."""
    job.workspace.rename_domain(old, new)


@task("domains/merge")
def merge_domains(job: JobContext, name: Several, into: Short | None = None) -> None:
    """Merge fields."""
    job.workspace.merge_domains(*name, into=into)


@task("institutions/rename")
def rename_institution(job: JobContext, id: Short, name: Short) -> None:
    """Rename an institution."""
    job.workspace.rename_institution(id, name)


@task("institutions/merge")
def merge_institutions(job: JobContext, id: Several) -> None:
    """Merge institutions."""
    job.workspace.merge_institutions(*id)


@task("institutions/split")
def split_institution(job: JobContext, id: Short, spelling: Several) -> None:
    """Split an institution."""
    job.workspace.split_institution(id, *spelling)


@task("people/rename")
def rename_author(job: JobContext, id: Short, name: Short) -> None:
    """Rename a person."""
    job.workspace.rename_author(id, name)


@task("people/statement")
def describe_author(
    job: JobContext, id: Short, interests: str | None = None, named: bool | None = None
) -> None:
    """Save what a person says of themselves."""
    job.workspace.describe_author(id, interests=interests, named=named)


@task("people/merge")
def merge_authors(job: JobContext, id: Several) -> None:
    """Make one person of several."""
    job.workspace.merge_authors(*id)


@task("people/split")
def split_author(job: JobContext, id: Short, paper: Several) -> None:
    """Give papers to a namesake."""
    job.workspace.split_author(id, *paper)


@task("people/confirmation")
def confirm_authors(job: JobContext, id: Several) -> None:
    """Confirm who is who."""
    job.workspace.confirm_authors(*id)


@task("corrections/undo")
def undo(job: JobContext, id: Short) -> None:
    """Undo a correction."""
    job.workspace.undo(id)


# Citations


@task("citations/sentences", Stage.SENTENCES, Stage.LOAD, Stage.LABEL)
def fetch_contexts(job: JobContext) -> None:
    """Fetch the citing sentences."""
    total = job.workspace.fetch_contexts().total
    log.warning(f"Papers with their citing sentences: {total.covered:,} of {total.papers:,}.")


@task("citations/labels", Stage.LABEL)
def label_links(job: JobContext) -> None:
    """Label all citations anew."""
    report = job.workspace.label_links()
    if report.without_context:
        log.warning(f"With no sentence, and so no category: {report.without_context:,} of {report.edges:,}.")


@task("citations/label")
def set_link(
    job: JobContext, source: Short, target: Short, category: Short, grade: Short | None = None
) -> None:
    """Change a citation's label."""
    job.workspace.set_link(source, target, category=category, grade=grade)
