"""Telling which paper a PDF is by its DOI: from the papers that are known, or from OpenAlex."""

import json
import logging
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from interfield.errors import Cure, InterfieldError, NotFoundError, Notice
from interfield.graph.link_store import titles_by_doi
from interfield.io.files import File
from interfield.loaders.formats.pdf import IN_DOUBT
from interfield.loaders.reading import ParsedFile, read_file
from interfield.progress import Progress
from interfield.schema.records import Paper
from interfield.text.folding import folded_words, title_key
from interfield.text.retractions import unmarked
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")

_LOOKED_UP = "OpenAlex's records of "
_FILES_NAMED = 3
_TITLE_PRINTED = 0.85
"""The share of a title's words that a first page must have. A formula or a Greek letter may be spelt out."""


def placed(readings: Sequence[ParsedFile], connection: Connection | None) -> list[ParsedFile]:
    """Give each PDF whose authors are in doubt to the paper with its DOI, in these files or in the graph."""
    dois = {one.doubtful.paper.doi for one in readings if one.doubtful} - {""}
    known = [(one.doi, one.title) for one in _records(readings) if one.doi in dois]
    if dois and connection:
        known += titles_by_doi(connection.database, sorted(dois))
    titles = dict(known)
    return [_given_to(titles, one) for one in readings]


def check_any_loads(readings: Sequence[ParsedFile]) -> None:
    """Raise if every file is a PDF that is skipped."""
    if readings and all(one.doubtful for one in readings):
        *others, last = _on_skipped(readings)
        for notice in others:
            log.warning(notice)
        raise InterfieldError(last)


def looked_up(readings: Sequence[ParsedFile], domain: str | None, progress: Progress) -> list[ParsedFile]:
    """Return OpenAlex's records of the PDFs that no other of these files describes, as one more file."""
    from interfield.loaders.web.client import Client
    from interfield.loaders.web.openalex import service

    wanted, works = _undescribed(readings), []
    with Client(service()) as client, TemporaryDirectory() as folder:
        for done, (doi, pdf) in enumerate(wanted.items(), 1):
            work = None
            with suppress(NotFoundError):
                work = client.json(f"works/doi:{quote(doi)}")
            if work and work.get("authorships") and _is_titled(pdf, str(work.get("title") or "")):
                works.append((pdf, json.dumps(work)))
            else:
                log.warning(f"{pdf.source.name}: OpenAlex does not have this paper under the DOI {doi}.")
            progress("Looking up DOIs", done, len(wanted))
        if not works:
            return []
        file = Path(folder, "works.jsonl")
        file.write_text("\n".join(line for _, line in works), encoding="utf-8")
        reading = read_file(File(file), domain, "openalex")
    name = _LOOKED_UP + _listed([pdf for pdf, _ in works])
    return [replace(reading, source=replace(reading.source, name=name))]


def advice(readings: Sequence[ParsedFile], has_added: bool) -> list[str]:
    """Say how to get in the PDFs that were skipped, and offer OpenAlex's fuller records of the others."""
    lines: list[str] = [*_on_skipped(readings)]
    alone = [pdf for pdf in _undescribed(readings).values() if any(_records([pdf]))]
    if alone and has_added:
        cause = f"{_listed(alone)}: a PDF gives no institutions, subjects or author ids."
        lines.append(Notice(cause, Cure.LOOK_UP_DOIS))
    return lines


def exports_among(readings: Sequence[ParsedFile]) -> list[ParsedFile]:
    """Leave out PDFs and their looked-up records, which no advice on exporting fits."""
    return [one for one in readings if one.format != "pdf" and not one.source.name.startswith(_LOOKED_UP)]


def _on_skipped(readings: Sequence[ParsedFile]) -> list[Notice]:
    doubtful = [(one, one.doubtful.paper.doi) for one in readings if one.doubtful]
    with_doi, without = [one for one, doi in doubtful if doi], [one for one, doi in doubtful if not doi]
    export = "Load it together with an export that has the paper."
    no_doi = "If it is a paper, load it from an export or a sheet instead."
    return [
        *[Notice(f"{_listed(with_doi)}: {IN_DOUBT}. {export}", Cure.LOOK_UP_DOIS)] * bool(with_doi),
        *[Notice(f"{_listed(without)}: {IN_DOUBT}, and no DOI is found. {no_doi}")] * bool(without),
    ]


def _given_to(titles: dict[str, str], pdf: ParsedFile) -> ParsedFile:
    if not (pdf.doubtful and _is_titled(pdf, title := titles.get(pdf.doubtful.paper.doi, ""))):
        return pdf
    source = replace(pdf.source, records=[replace(pdf.doubtful.paper, title=unmarked(title), year=None)])
    return replace(pdf, source=source, skipped=[], doubtful=None)


def _is_titled(pdf: ParsedFile, title: str) -> bool:
    """A DOI on a first page may be that of another paper, such as the one that a letter answers."""
    page = title_key(pdf.doubtful.first_page if pdf.doubtful else pdf.source.records[0].title)
    words = folded_words(re.sub("<[^<>]*>", " ", unmarked(title)))
    return sum(word in page for word in words) > _TITLE_PRINTED * len(words)


def _undescribed(readings: Sequence[ParsedFile]) -> dict[str, ParsedFile]:
    """By their DOIs, the PDFs of which these files have no other record."""
    described = {""} | {one.doi for one in _records(one for one in readings if one.format != "pdf")}
    pdfs = (one for one in readings if one.format == "pdf")
    by_doi = {(one.doubtful.paper if one.doubtful else one.source.records[0]).doi: one for one in pdfs}
    return {doi: pdf for doi, pdf in by_doi.items() if doi not in described}


def _records(readings: Iterable[ParsedFile]) -> Iterable[Paper]:
    return (record for one in readings for record in one.source.records if record.authors)


def _listed(readings: Sequence[ParsedFile]) -> str:
    more = len(readings) - _FILES_NAMED
    return ", ".join(one.source.name for one in readings[:_FILES_NAMED]) + f" and {more:,} more" * (more > 0)
