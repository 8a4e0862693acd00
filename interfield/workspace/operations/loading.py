"""Loading bibliography files into the graph."""

import logging
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from os import PathLike

from interfield.corpus.arrays import places_of
from interfield.corpus.corpus import Corpus
from interfield.errors import Cure, InterfieldError, Notice, preceded
from interfield.graph.bibliography_store import read_totals
from interfield.io.documents import is_pdf
from interfield.io.files import File, NoWorkbookError
from interfield.loaders.quality import advice, notes_on, quality_of
from interfield.loaders.reading import ParsedFile, UnknownFormatError, files_in, read_file
from interfield.loaders.tidy import tidy
from interfield.parallel import in_order
from interfield.progress import Progress, silent
from interfield.resolution.bibliography import merge_sources
from interfield.schema.records import DEMO, Bibliography, Source
from interfield.schema.reports import LoadReport, Totals
from interfield.workspace.operations import file_versions, pdfs
from interfield.workspace.processes import local_processes
from interfield.workspace.store import first_load
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")

Paths = Sequence[str | PathLike[str]]

_WORTH_PROCESSES = 2 << 20
"""Processes take a second to start. That pays if the files besides the largest have this many bytes."""


def read_files(
    paths: Paths,
    domain: str | None,
    progress: Progress = silent,
    *,
    format: str | None = None,
    strict: bool = False,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    known: Container[str] = (),
    executor: Executor | None = None,
    faults: list[InterfieldError] | None = None,
) -> list[ParsedFile]:
    """Read files and folders into records. It writes nothing, so a bad file leaves the graph as it was.

    Files whose ids are ``known`` are passed over. If ``faults`` is given, the error of a bad file is added
    to it, and the other files are read. It is always an error if no file is good.
    """
    if not paths:
        raise InterfieldError("Name at least one file.")
    bad: list[InterfieldError] = []
    strays: list[InterfieldError] = []

    def on_fault(error: InterfieldError) -> None:
        if faults is None:
            raise error
        bad.append(error)

    found, readings = list(files_in(paths, encoding, on_fault)), []
    files = [(file, named) for file, named in found if not (known and _is_among(file, known))]
    read = partial(read_file, domain=domain, format=format, strict=strict, columns=columns)
    with _reading(read, [file for file, _ in files], executor) as results:
        for done, ((file, named), reading) in enumerate(zip(files, results, strict=True)):
            progress("Reading files", done, len(files))
            try:
                readings.append(_with_origin(reading(), file, domain))
            except InterfieldError as error:
                # A folder or an archive may hold other things beside its exports. Each PDF stands alone.
                is_stray = not named and isinstance(error, UnknownFormatError | NoWorkbookError)
                if not strict and (is_stray or is_pdf(file)):
                    strays.append(error)
                else:
                    on_fault(error)
    if not readings and len(files) == len(found):
        raise (
            none_loaded(bad + strays) if bad or strays else InterfieldError(f"{paths[0]}: it holds no files.")
        )
    for stray in strays:
        log.warning(preceded("Passed over", _briefly(stray)))
    if faults is not None:
        faults += bad
    progress("Reading files", len(files), len(files))
    return readings


@contextmanager
def _reading(
    read: Callable[[File], ParsedFile], files: list[File], executor: Executor | None
) -> Iterator[Iterator[Callable[[], ParsedFile]]]:
    """Read on the executor, or else large files side by side. Yield a callable for each file, in order."""
    sizes = sorted(file.size for file in files)
    if executor:
        yield in_order(read, (file.portable() for file in files), executor)
    elif sum(sizes[:-1]) < _WORTH_PROCESSES:
        yield in_order(read, files, None)
    else:
        with local_processes(len(files)) as processes:
            yield in_order(read, files, processes)


def none_loaded(errors: Sequence[InterfieldError]) -> InterfieldError:
    """Return the error for files that are all bad. If there are several, each one's fault is logged."""
    if len(errors) == 1:
        return errors[0]
    for error in errors:
        log.warning(_briefly(error))
    cure = Cure.BRING_EXPORT if any(error.cure == Cure.BRING_EXPORT for error in errors) else None
    return InterfieldError(f"None of the {len(errors):,} files can be loaded.", cure)


def _briefly(error: InterfieldError) -> Notice:
    """Leave out what to bring, which would be the same for each file of a list."""
    return Notice(error.cause, None if error.cure == Cure.BRING_EXPORT else error.cure)


def _is_among(file: File, ids: Container[str]) -> bool:
    with suppress(InterfieldError):  # The fault is reported when the file is read.
        return file.digest() in ids
    return False


def _with_origin(reading: ParsedFile, file: File, domain: str | None) -> ParsedFile:
    """Add the file's path, and the request to OpenAlex that it answered, if any."""
    source = replace(reading.source, path=str(file.path.resolve()))
    if reading.format == "openalex":
        from interfield.loaders.web.download import fetch_of

        if fetch := fetch_of(file.path):
            source = replace(source, fetches=[replace(fetch, domain=domain)])
    return replace(reading, source=source)


def merged(readings: Iterable[ParsedFile]) -> Bibliography:
    return merge_sources(reading.source for reading in readings)


def bibliography_of(paths: Paths, progress: Progress) -> Bibliography:
    """Return the bibliography that loading these files would give, without a database."""
    readings = pdfs.placed(read_files(paths, None, progress), None)
    pdfs.check_any_loads(readings)
    for reading in readings:
        if reading.skipped:
            first = reading.skipped[0]
            message = "%s: skipped %d records. The first, at %s: %s."
            log.warning(message, first.file, len(reading.skipped), first.place, first.reason)
    return merged(readings)


def corpus_of(paths: Paths, progress: Progress) -> Corpus:
    return Corpus.of(bibliography_of(paths, progress))


def rehearse(readings: list[ParsedFile]) -> LoadReport:
    """Report what loading these records into an empty database would give."""
    pdfs.check_any_loads(readings := pdfs.placed(readings, None))
    return _report(readings, merged(readings), papers_before=0)


def load(
    connection: Connection,
    readings: list[ParsedFile],
    *,
    about_to_train: bool = False,
    lean: bool = False,
) -> LoadReport:
    """Add the records to the graph. A ``lean`` load makes no arrays, and so holds no abstracts."""
    readings = pdfs.placed(readings, connection)
    if not about_to_train:  # An update meets a folder's skipped PDFs each time, and must go on.
        pdfs.check_any_loads(readings)
    noted = (replace(one.source, notes=notes_on(one)) for one in readings if not one.doubtful)
    sources = [file_versions.placed(source, connection) for source in noted]
    if imported := first_load.try_import(connection, sources, lean):
        return _report(readings, imported, papers_before=0)
    with changing(connection, about_to_train=about_to_train, lean=lean) as changeset:
        papers_before = read_totals(connection.database).papers * (DEMO not in changeset.files)
        if papers_before and (gone := _deleted_by(sources)):
            papers_before -= len(places_of(gone, changeset.before.corpus.paper_ids))
        earlier = file_versions.add(changeset, sources)
        replaces = any(one.outcome == "replaced" for one in earlier)
        former_ids = set(changeset.before.corpus.paper_ids) if replaces and papers_before else None
        deleted = _deleted_by(changeset.sources())
    if former_ids:  # The papers that went with an earlier version must not hide those that are new.
        papers_before = sum(paper.id in former_ids for paper in changeset.outcome.papers)
    report = _report(readings, changeset.outcome, papers_before, deleted)
    return replace(report, earlier_versions=file_versions.with_undo(earlier, changeset))


def warn(report: LoadReport) -> None:
    """Log what must not go unseen, for a caller who does not show the report."""
    if report.skipped:
        log.warning(report.why_skipped())
    file_versions.tell(report.earlier_versions)
    for line in report.advice:
        if isinstance(line, Notice) and line.cure in (Cure.REGROUP, Cure.NAME_ENCODING, Cure.LOOK_UP_DOIS):
            log.warning(line)


def load_demo(connection: Connection) -> Totals:
    from interfield.loaders.sample import sample_papers, with_sentences

    with changing(connection) as changeset:
        if changeset.files.keys() - {DEMO}:
            raise InterfieldError("Papers are loaded, and the demo's made-up people would mix with theirs.")
        changeset.put([Source(DEMO, "The demo", [tidy(paper) for paper in with_sentences(sample_papers())])])
    return changeset.totals


def repair(connection: Connection) -> None:
    """Put the graph back as it was before a change that was cut short."""
    if connection.state().loading:
        with changing(connection):
            pass


def _deleted_by(sources: Iterable[Source]) -> set[str]:
    return {id for source in sources for id in source.deleted}


def _report(
    readings: list[ParsedFile],
    merged: Bibliography,
    papers_before: int,
    deleted: Iterable[str] = (),
) -> LoadReport:
    gone = _deleted_by(reading.source for reading in readings).union(deleted)
    left_out = sum(record.id in gone for reading in readings for record in reading.source.records)
    skipped = [record for reading in readings for record in reading.skipped]
    records = sum(reading.records for reading in readings)
    added = max(len(merged.papers) - papers_before, 0)
    quality = quality_of(merged)
    exports = pdfs.exports_among(readings)
    return LoadReport(
        records=records,
        author_slots=sum(reading.author_slots for reading in readings),
        papers=len(merged.papers),
        authors=len(merged.authors),
        added=added,
        duplicates=max(records - len(skipped) - left_out - added, 0),
        skipped=len(skipped),
        skipped_records=skipped,
        quality=quality,
        advice=pdfs.advice(readings, added > 0) + advice(exports, quality, merged),
        unused={reading.source.name: reading.unused for reading in readings if reading.unused},
    )
