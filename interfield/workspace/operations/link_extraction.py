"""Extracting citations and wiki links from documents, into the graph or as records."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from interfield.errors import InterfieldError
from interfield.io.files import File
from interfield.loaders.documents import Extraction, read_document
from interfield.loaders.reading import files_in
from interfield.models.links.page_topics import opening
from interfield.progress import Progress
from interfield.resolution.bibliography import merge_sources
from interfield.schema.links import Extracted
from interfield.schema.records import Bibliography, Link, Mention, Page
from interfield.workspace.operations import file_versions
from interfield.workspace.operations.loading import Paths
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")

Documents = list[tuple[File, Extraction]]


def read(paths: Paths, paper: str | None, progress: Progress) -> Documents:
    files, documents = list(files_in(paths)), []
    for done, (file, named) in enumerate(files, 1):
        try:
            found = read_document(file, paper=paper or "")
            if named or _has_links(found):
                documents.append((file, found))
        except InterfieldError as error:
            if named:
                raise
            log.warning("Passed over %s", error)
        progress("Reading documents", done, len(files))
    if not documents:
        raise InterfieldError("Name at least one document, or a folder that holds one.")
    return documents


def read_if_document(path: Path, otherwise: InterfieldError) -> Documents:
    with suppress(InterfieldError):
        if _has_links(found := read_document(File(path))):
            return [(File(path), found)]
    raise otherwise


def _has_links(found: Extraction) -> bool:
    """Any text passes for an article, so without this a folder's notes would become papers."""
    return bool(found.source.pages) or any(record.works_cited for record in found.source.records)


def store(connection: Connection, documents: Documents) -> list[Extracted]:
    with changing(connection) as changeset:
        sources = (
            replace(found.source, id=found.source.id + file_versions.LINKS_OF, path=str(file.path.resolve()))
            for file, found in documents
        )
        earlier = file_versions.add(changeset, (file_versions.placed(one, connection) for one in sources))
    file_versions.tell(earlier)
    return summaries(documents, changeset.outcome)


def links_alone(documents: Documents) -> tuple[list[Link], list[Extracted]]:
    """Return the documents' links and a summary of each document, with no database."""
    bibliography = merge_sources(found.source for _, found in documents)
    return list(_links(bibliography)), summaries(documents, bibliography)


def summaries(documents: Documents, bibliography: Bibliography) -> list[Extracted]:
    among_pages = {page.id: sum(len(link.mentions) for link in page.links) for page in bibliography.pages}
    return [
        Extracted(
            str(file.path),
            found.format,
            sum(len(work.mentions) for record in found.source.records for work in record.works_cited)
            + sum(among_pages.get(page.id, 0) for page in found.source.pages),
            found.unresolved,
        )
        for file, found in documents
    ]


def _links(bibliography: Bibliography) -> Iterator[Link]:
    ends = {work.id: Page(work.id, work.title or work.text) for work in bibliography.references}
    ends |= {paper.id: Page(paper.id, paper.title, paper.abstract) for paper in bibliography.papers}
    ends |= {page.id: Page(page.id, page.title, opening(page.text)) for page in bibliography.pages}
    mentions: dict[str, dict[str, tuple[Mention, ...]]] = bibliography.mentions | {
        page.id: {link.id: link.mentions for link in page.links} for page in bibliography.pages
    }
    for source, targets in mentions.items():
        for target, found in targets.items():
            for number, one in enumerate(found, 1):
                yield Link(
                    f"{source} > {target} #{number}", ends[source], ends[target], one.context, one.section
                )
